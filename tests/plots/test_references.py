"""The main figures against reference images, since nbval ignores pictures.

Words and axes are left out: they differ between matplotlib versions, and other tests read them.
To accept a new look, delete the reference, run this file to make it again, and look at it.
"""

import copy
from pathlib import Path

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from PIL import Image

import kmeans_teach as kt
from kmeans_teach import datasets
from kmeans_teach.plots.style import panels

REFERENCES = Path(__file__).with_name("references")


def spokes():
    figure, (ax,) = panels()
    model = kt.Kmeans()
    model(datasets.uniform(100).X, 4)
    model.plot(ax)
    return figure


# Each explorer's lesson and name.
EXPLORERS = {
    "triangle": (1, "Triangle"),
    "bowl": (2, "Bowl"),
    "regions": (2, "Regions"),
    "half_steps": (3, "HalfSteps"),
    "one_point": (4, "OnePoint"),
    "gap_and_spread": (4, "gap_and_spread"),
    "animation": (5, "Animation"),
    "against_the_best": (6, "AgainstTheBest"),
    "fade_to_noise": (7, "fade_to_noise"),
}


@pytest.mark.parametrize("name", ["spokes", *EXPLORERS])
def test_figure_looks_like_its_reference(name, scenes, tmp_path):
    if name in EXPLORERS:
        lesson, explorer = EXPLORERS[name]
        figure = copy.deepcopy(scenes(lesson)[explorer].figure)  # other tests use the original
        FigureCanvasAgg(figure)
    else:
        figure = spokes()
    for ax in figure.axes:
        ax.set_axis_off()
    for text in figure.findobj(Text):
        text.set_visible(False)
    figure.set_dpi(200)
    figure.canvas.draw()
    picture = Image.fromarray(np.asarray(figure.canvas.buffer_rgba())).convert("RGB").reduce(4)
    path = REFERENCES / f"{name}.png"
    if not path.exists():
        picture.save(path)
        pytest.fail(f"There was no reference, so {path} has been made. Look at it.")
    with Image.open(path) as reference:
        changed = (abs(np.asarray(picture, int) - reference).max(axis=2) > 60).sum()
    picture.save(tmp_path / path.name)
    assert changed < 20, f"{changed} pixels differ; see {tmp_path / path.name}"
