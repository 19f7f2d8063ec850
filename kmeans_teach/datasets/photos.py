"""A user's own photograph."""

import io
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms, ImageOps

from kmeans_teach.files import existing_file

MOST_PIXELS = 120_000_000  # a phone's ordinary photograph has 12 million
TIFF_SAMPLE_FORMAT = 339  # the tag that says whether whole numbers can be negative
USUAL_WHITES = (1, 2**8 - 1, 2**16 - 1, 2**31 - 1, 2**32 - 1)
TOO_DARK = 1 / 16  # of white: a picture with nothing brighter was made to some other scale


def read_photo(source: str | Path | bytes, longest: int = 600) -> NDArray[np.uint8]:
    """A picture, upright, on white, in sRGB, at most `longest` pixels: shape (rows, columns, 3)."""
    file: io.BytesIO | Path
    if isinstance(source, bytes):
        file, name = io.BytesIO(source), "This file"
    else:
        file = existing_file(source)
        name = file.name
    too_large = f"{name} has more than {MOST_PIXELS // 10**6} million pixels. Save a smaller copy."
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise ValueError(too_large)
            opened.draft(None, (longest, longest))  # a JPEG can be decoded small, and much faster
            signed = getattr(opened, "tag_v2", {}).get(TIFF_SAMPLE_FORMAT) == (2,)
            image = ImageOps.exif_transpose(opened)
    except Image.DecompressionBombError:
        raise ValueError(too_large) from None
    except (OSError, SyntaxError) as error:
        raise ValueError(
            f"{name} is not a picture that can be read, or it is damaged. Use a JPEG or PNG file. "
            "An iPhone's HEIC file must be saved as JPEG first."
        ) from error
    if image.mode.startswith(("I", "F")):  # more than 256 greys, which converting would clip
        image = Image.fromarray(_greys(np.asarray(image), signed))
    image = _in_srgb(image)
    image.thumbnail((longest, longest))
    white = Image.new("RGBA", image.size, "white")
    return np.array(Image.alpha_composite(white, image).convert("RGB"))


def _greys(values: NDArray, signed: bool) -> NDArray[np.uint8]:
    """Give greys from 0 to 255. Only a 16-bit file says which value is white."""
    if values.itemsize == 2:
        return (values // 257).astype(np.uint8)
    if values.dtype.kind == "i" and not signed:
        values = values.astype(np.uint32)  # Pillow reads the upper half of these as negative
    levels = np.nan_to_num(values.astype(float), posinf=0, neginf=0)
    levels -= min(levels.min(), 0)
    brightest = levels.max()
    fitting = [white for white in USUAL_WHITES if TOO_DARK * white < brightest <= white]
    white = min(fitting, default=brightest or 1)
    return (levels * 255 / white).round().astype(np.uint8)


def _in_srgb(image: Image.Image) -> Image.Image:
    """Give RGBA pixels that look on a screen as the picture's own colour profile intends."""
    plain = image.convert("RGBA")
    profile = image.info.get("icc_profile")
    if not profile:
        return plain
    mode = {"CMYK": "CMYK", "L": "L", "LA": "L"}.get(image.mode, "RGB")
    colours = plain.convert("RGB") if mode == "RGB" else image.convert(mode)
    try:
        srgb = ImageCms.createProfile("sRGB")
        transform = ImageCms.buildTransform(io.BytesIO(profile), srgb, mode, "RGB")
    except ImageCms.PyCMSError:  # a damaged or mismatched profile, which viewers ignore too
        return plain
    converted = transform.apply(colours)
    converted.putalpha(plain.getchannel("A"))
    return converted
