import io
from base64 import b64decode

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import kmeans_teach as kt
from kmeans_teach import plots
from kmeans_teach.plots import show
from kmeans_teach.plots.style import panels

places = st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=1, max_size=7)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(places)
def test_each_place_is_shaded_for_its_nearest_centre_only(centres):
    _, (ax,) = panels()
    plots.plane(ax, [(-6, -6), (6, 6)])
    probes = np.random.default_rng(0).uniform(-6, 6, (200, 2))
    inside = [path.contains_points(probes) for path in plots.regions(ax, centres).get_paths()]
    assert np.array_equal(inside, np.eye(len(centres))[kt.assign(probes, centres)].T)


@settings(derandomize=True, max_examples=20, deadline=None)
@given(places, st.sampled_from([1e-6, 1, 1e6]))
def test_a_plane_holds_every_point_on_one_scale(points, scale):
    _, (ax, _) = panels((2, 1))
    plots.plane(ax, X := scale * np.array(points))
    assert all(ax.viewLim.contains(*point) for point in X)
    across, up = ax.bbox.size / ax.viewLim.size
    assert across == pytest.approx(up)


def test_a_plane_says_that_it_needs_two_features():
    with pytest.raises(ValueError, match=r"two features.*\(4, 3\)"):
        plots.clusters(panels()[1][0], np.ones((4, 3)))


def test_silhouette_bars_are_sorted_within_named_clusters():
    _, (ax,) = panels()
    plots.silhouette(ax, [0.1, -0.5, 0.9, 0.3], ["b", "a", "b", "a"])
    assert [bars.get_xy()[1:5:2, 0].tolist() for bars in ax.patches] == [[0.3, -0.5], [0.9, 0.1]]


def test_a_figure_is_shown_once_with_its_alt_text_as_text(monkeypatch):
    shown = []
    monkeypatch.setattr(show, "_in_notebook", lambda: True)
    monkeypatch.setattr(show, "display", lambda bundle, **options: shown.append(bundle))
    with plots.figure("<b> & $") as ax:
        plots.clusters(ax, [(0, 0), (1, 2)], names=("cost $ (US$)", r"$\nonsense$"))
    picture, words = shown
    assert Image.open(io.BytesIO(b64decode(picture["image/png"]))).width > 1700
    assert "&lt;b&gt; &amp; $" in words["text/html"]


def test_a_script_gets_a_window_and_prints_nothing(monkeypatch, capsys):
    windows = []
    monkeypatch.setattr(plt, "show", lambda: windows.append(plt.gcf()))
    kt.Kmeans()([(0, 0), (1, 2), (5, 5)], 2)
    (window,) = windows
    assert "centre 1" in [line.get_gid() for line in window.axes[0].lines]
    assert capsys.readouterr().out == ""
