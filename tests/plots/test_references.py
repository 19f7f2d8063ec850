"""The main figures against reference images, since nbval ignores pictures.

Words and axes are left out: they differ between matplotlib versions, and other tests read them.
To accept a new look, delete the reference, run this file to make it again, and look at it.
"""

from pathlib import Path

import numpy as np
import pytest
from matplotlib.text import Text
from PIL import Image

import kmeans_teach as kt
from kmeans_teach import datasets
from kmeans_teach.explorers import centroids, choosing_k, convergence, distance, lloyd, silhouette
from kmeans_teach.explorers.starts import AgainstTheBest
from kmeans_teach.plots.style import panels

REFERENCES = Path(__file__).with_name("references")


def spokes():
    figure, (ax,) = panels()
    model = kt.Kmeans()
    model(datasets.uniform(100).X, 4)
    model.plot(ax)
    return figure


FIGURES = {
    "triangle": lambda: distance.Triangle().figure,
    "bowl": lambda: centroids.Bowl().figure,
    "regions": lambda: centroids.Regions().figure,
    "half_steps": lambda: lloyd.HalfSteps().figure,
    "spokes": spokes,
    "one_point": lambda: silhouette.OnePoint().figure,
    "gap_and_spread": lambda: silhouette.GapAndSpread().figure,
    "animation": lambda: convergence.Animation().figure,
    "against_the_best": lambda: AgainstTheBest().figure,
    "fade_to_noise": lambda: choosing_k.FadeToNoise().figure,
}


@pytest.mark.parametrize("name", FIGURES)
def test_figure_looks_like_its_reference(name, tmp_path):
    figure = FIGURES[name]()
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
