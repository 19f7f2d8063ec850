"""Show a figure: in a notebook, once and with its alt text, or else in a window."""

import html
import io
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.figure import Figure
from PIL import Image

from .style import DPI, HEIGHT, WIDTH, add_panels, panels

# JupyterLab and nbconvert give an output image no alt text, so a line for screen readers follows
# it. Where scripts may run, that line becomes the alt text.
_MOVE_LINE_TO_ALT = """<script>{
const line = document.currentScript.previousElementSibling;
const image = line.closest(".jp-OutputArea-child")?.previousElementSibling?.querySelector("img");
if (image) [image.alt, line.hidden] = [line.textContent, true];
}</script>"""


@contextmanager
def figure(
    alt: str, widths: Sequence[float] = (1,), height: float = HEIGHT, width: float = WIDTH
) -> Iterator[Any]:
    """Give a panel to draw on, or one for each of `widths`, and show them when the block ends.

    `alt` describes the picture to a reader who cannot see it. Outside a notebook, the figure
    opens in a window, as with `plt.show()`.
    """
    if _in_notebook():
        drawing, axes = panels(widths, height, width)
        yield axes if len(axes) > 1 else axes[0]
        show(render(drawing), alt, photo=has_photo(drawing))
        return
    import matplotlib.pyplot as plt  # only here, since it looks for a screen

    axes = add_panels(window := plt.figure(figsize=(width, height)), widths)
    yield axes if len(axes) > 1 else axes[0]
    plt.show()
    if not plt.isinteractive():
        plt.close(window)


def _in_notebook() -> bool:
    return hasattr(get_ipython(), "kernel")


def render(drawing: Figure) -> Image.Image:
    """The figure's pixels, with a margin that grows or shrinks to hold every word."""
    file = io.BytesIO()
    drawing.savefig(file, format="tiff", dpi=DPI, bbox_inches="tight", facecolor="white")
    return Image.open(file).convert("RGB")


def has_photo(drawing: Figure) -> bool:
    """Whether the figure holds a colour image, which 256 colours would falsify."""
    return any(np.ndim(image.get_array()) == 3 for ax in drawing.axes for image in ax.images)  # type: ignore[arg-type]


def jpeg(picture: Image.Image, quality: int = 90) -> bytes:
    """Encode quickly, keeping thin coloured lines sharp."""
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=quality, subsampling=0)
    return file.getvalue()


def few_colours(picture: Image.Image) -> Image.Image:
    """A drawing in 256 colours, which looks the same in less than half the space."""
    return picture.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)


def show(picture: Image.Image, alt: str, *, photo: bool = False, markup: str = "") -> None:
    """Display two outputs: the picture, then its alt text with any further `markup`."""
    if not _in_notebook():
        print(alt)
        return
    if photo:
        kind, data = "image/jpeg", jpeg(picture, 75)
    else:
        few_colours(picture).save(file := io.BytesIO(), "PNG")
        kind, data = "image/png", file.getvalue()
    details = {"width": picture.width * 100 // DPI, "alt": alt}
    bundle = {kind: b64encode(data).decode("ascii"), "text/plain": alt}
    display(bundle, metadata={kind: details}, raw=True)
    line = f'<p class="jp-sr-only">{html.escape(alt)}</p>'
    display({"text/html": line + _MOVE_LINE_TO_ALT + markup}, raw=True)
