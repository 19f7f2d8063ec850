"""A photograph is drawn as `imshow` would draw it."""

import io

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from kmeans_teach import plots

PIXELS = np.random.default_rng(0).integers(256, size=(3, 4, 3), dtype=np.uint8)


def saved(draw, view, kind="png"):
    ax = Figure((4, 4)).add_subplot()
    draw(ax)
    ax.set(**view)
    ax.set_axis_off()
    ax.figure.savefig(file := io.BytesIO(), format=kind)
    return file


@pytest.mark.parametrize("view", [{}, {"xlim": (0, 2)}, {"ylim": (-0.5, 2.5)}])
def test_whole_zoomed_or_turned_over(view):
    ours = np.array(Image.open(saved(lambda ax: plots.photo(ax, PIXELS), view)), dtype=int)
    theirs = np.array(Image.open(saved(lambda ax: ax.imshow(PIXELS), view)), dtype=int)
    assert np.mean(np.abs(ours - theirs) > 1) < 0.02  # an edge may be one pixel off


def test_it_can_be_saved_in_a_vector_file():
    assert b"<image" in saved(lambda ax: plots.photo(ax, PIXELS), {}, "svg").getvalue()
