"""Photographs and digits."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.image import AxesImage
from matplotlib.transforms import IdentityTransform
from numpy.typing import ArrayLike
from PIL import Image


class _Pixels(AxesImage):
    """An image of bytes. Pillow resizes it far faster than matplotlib, which uses floats."""

    def make_image(self, renderer: Any, magnification: float = 1.0, unsampled: bool = False) -> Any:
        assert self.axes is not None
        whole = (self.axes.get_xlim() + self.axes.get_ylim()) == tuple(self.get_extent())
        pixels = np.asarray(self.get_array())
        if unsampled or magnification != 1 or pixels.ndim == 2 or not whole:
            # A vector file, a colour map or a view zoomed in needs matplotlib's own way.
            return super().make_image(renderer, magnification, unsampled)
        box = self.axes.bbox
        size = max(round(box.width), 1), max(round(box.height), 1)
        picture = Image.fromarray(pixels[::-1]).resize(size, Image.Resampling.NEAREST)
        return np.array(picture.convert("RGBA")), box.x0, box.y0, IdentityTransform()


def photo(ax: Axes, pixels: ArrayLike) -> AxesImage:
    """Show red-green-blue values from 0 to 255, shape (rows, columns, 3), with no axes."""
    image = _Pixels(ax, interpolation="nearest")
    image.set_data(np.asarray(pixels, dtype=np.uint8))
    left, right, bottom, top = image.get_extent()
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    image.set_extent((left, right, bottom, top))
    image.set_clip_path(ax.patch)
    ax.set_axis_off()
    return ax.add_image(image)


def digits(ax: Axes, rows: ArrayLike, across: int = 10) -> AxesImage:
    """Show rows of 64 values as 8 × 8 pictures, `across` in a line. Each is 9 units wide."""
    tiles = np.pad(np.reshape(rows, (-1, 8, 8)) + 1.0, ((0, 0), (0, 1), (0, 1)))
    tiles = np.pad(tiles, ((0, -len(tiles) % across), (0, 0), (0, 0)))
    sheet = tiles.reshape(-1, across, 9, 9).swapaxes(1, 2).reshape(-1, 9 * across)
    ax.set_axis_off()
    return ax.imshow(sheet[:-1, :-1], cmap="gray_r", vmin=0, vmax=17, interpolation="nearest")
