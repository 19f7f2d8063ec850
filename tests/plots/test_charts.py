import numpy as np
import pytest

from kmeans_teach import plots
from kmeans_teach.plots.style import panels


@pytest.mark.parametrize(("lowest", "left"), [(0.4, -0.15), (-0.1, -0.15), (-0.3, -0.5), (-1, -1)])
def test_a_silhouette_plot_reaches_as_far_left_as_its_bars(lowest, left):
    _, (ax,) = panels()
    plots.silhouette(ax, [lowest, 0.5, 0.6, 0.9], [0, 0, 1, 1])
    assert ax.get_xlim() == (left, 1)


def test_names_stay_off_the_bars_and_off_each_other_in_a_narrow_plot():
    figure, (ax, _) = panels((2.6, 6.4))
    rng = np.random.default_rng(0)
    plots.silhouette(ax, rng.uniform(-1, 1, 500), rng.integers(25, size=500), mean=0.25)
    *names, mean = (text.get_window_extent(figure.canvas.get_renderer()) for text in ax.texts)
    assert ax.texts[-1].get_text() == "mean 0.25"
    assert len(names) > 8
    assert all(0 < name.x0 < name.x1 < ax.bbox.x0 < mean.x0 for name in names)
    assert all(name.count_overlaps(names) == 1 for name in names)
