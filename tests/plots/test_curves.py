"""The pictures for choosing K show their numbers, and no word covers them."""

import numpy as np
import pytest

import kmeans_teach as kt
from kmeans_teach import plots
from kmeans_teach.plots.style import panels


def test_any_score_fits_its_panel_and_a_blank_does_no_harm():
    _, (ax,) = panels()
    _, ring = plots.curve(ax, [1, 2, 3], [np.nan, 480, 440], "Calinski–Harabasz", 3)
    bottom, top = ax.get_ylim()
    assert 400 < bottom < 440 < 480 < top < 520
    assert ring.get_xydata().tolist() == [[3, 440]]


@pytest.mark.parametrize("width", [2.7, 4.5])
@pytest.mark.parametrize("low", [[0.1, 0.15, 0.3, 0.35, 0.35], [0.3] * 5, [0.02] * 5])
def test_the_bands_name_covers_neither_band_nor_curve(width, low):
    ks, low = np.arange(2, 7), np.array(low)
    sweep = kt.Sweep(ks, 1 / ks, np.array([0.5, 0.8, 0.6, 0.4, 0.2]), ())
    figure, (ax,) = panels(width=width)
    curve, _, band, name = plots.silhouette_curve(
        ax, sweep, kt.Band(ks, low, low + 0.1, low + 0.2, np.empty(0))
    )
    figure.canvas.draw()
    words = name.get_window_extent()
    assert not ax.transData.transform_path(band.get_path()).intersects_bbox(words)
    assert not ax.transData.transform_path(curve.get_path()).intersects_bbox(words, filled=False)


def test_the_valley_shades_the_windows_that_it_counted():
    X = kt.datasets.blobs(60, 2, gap=20).X
    found, (_, (ax,)) = kt.valley(X, kt.kmeans(X, 2)), panels()
    plots.valley(ax, found)
    shaded = [box.get_bbox().intervalx for box in ax.patches[:3]]
    assert np.allclose(shaded, found.windows)
    assert [int(text.get_text()) for text in ax.texts] == list(found.counts)
    assert sum(box.get_height() for box in ax.patches[3:]) == 60
