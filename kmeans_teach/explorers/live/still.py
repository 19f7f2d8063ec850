"""The picture that a saved notebook keeps in place of an explorer."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ... import plots
from ...plots.show import show
from ...plots.style import DPI, WIDTH

HOW_TO_WAKE = "Choose Run → Run All Cells to bring this picture to life."

# An explorer is three outputs in a row: a picture, a mark and a widget. Show the widget while it
# has a kernel. If not, show the picture and how to wake it, and never "model not found".
# An untrusted notebook loses this style, and shows the widget's plain text, which says the same.
_OUTPUT = ":is(.jp-OutputArea-child, .output_area)"  # in Jupyter, and in nbconvert's classic page
_LIVE = ".kt-explorer:not(.jupyter-widgets-disconnected) .kt-picture"
_SPARE_PICTURE = f"{_OUTPUT}:has(+ * .kt-stored):has(+ * + * {_LIVE})"
_DEAD_WIDGET = f"{_OUTPUT}:has(.kt-stored) + :not(:has({_LIVE}))"
_MARK = f".lm-Widget.jp-OutputArea-child:not(:has(+ * {_LIVE})) .kt-stored"  # not on a web page
_PICTURE_OR_WIDGET = (
    '<span class="kt-stored"></span><style>'
    f"{_SPARE_PICTURE}, {_DEAD_WIDGET} {{display: none}} "
    f'{_MARK}::after {{content: "{HOW_TO_WAKE}"}}</style>'
)


def with_readout(frame: Image.Image, readout: str) -> Image.Image:
    """A frame with its arithmetic written underneath."""
    lines = [part for line in readout.split("\n") for part in textwrap.wrap(line, 108)]
    strip = Figure((WIDTH, 0.22 * len(lines) + 0.1), dpi=DPI, facecolor="white")
    ax = strip.add_axes((0, 0, 1, 1), frame_on=False, xticks=[], yticks=[])
    plots.note(ax, (0.012, 0.5), "\n".join(lines), ha="left", fontsize=10, linespacing=1.4)
    canvas: Any = FigureCanvasAgg(strip)
    canvas.draw()
    return Image.fromarray(np.vstack([np.asarray(frame), canvas.buffer_rgba()])[..., :3])


def show_still(frame: Image.Image, readout: str, alt: str, photo: bool) -> None:
    """Display the two outputs that go before an explorer's widget."""
    words = f"{alt} {' '.join(readout.splitlines())}"
    show(with_readout(frame, readout), words, photo=photo, markup=_PICTURE_OR_WIDGET)
