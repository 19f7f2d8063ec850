"""How a scene takes a lecturer's own points and start, in one feature or two."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from kmeans_teach import plots
from kmeans_teach.core.checks import Floats, as_centres, as_count, as_k, as_points, count_distinct

from .live import slider

HIGHEST_K, HIGHEST_START = 8, 20  # where the sliders end, unless they are asked to open higher
MOST_DIGITS = 25  # that fit along a number line


def as_drawable(X: ArrayLike) -> Floats:
    """A copy of X, which must have one feature or two."""
    X = as_points(X).copy()
    if X.shape[1] > 2:
        raise ValueError(
            f"This picture shows one feature or two, but X has {X.shape[1]}. "
            "Choose two columns, as in X[:, [0, 1]]."
        )
    return X


def as_start(init: ArrayLike, X: Floats, k: int | None) -> Floats:
    """The first centres, shape (k, m). With no `k`, there may be any number of them."""
    if isinstance(init, str):
        raise ValueError(f"init must list the first centres, such as [2, 4], but it is {init!r}.")
    start = as_centres(init, X, "init")
    if as_k(len(start) if k is None else k, X) != len(start):
        have = plots.count(len(start), "centre")
        raise ValueError(f"K is {k}, but init has {have}. Give one for each cluster.")
    return start


def start_sliders(X: Floats, k: int | None, usual_k: int, start: int) -> dict[str, Any]:
    """Sliders for K and for the number of a random start."""
    if k is None:  # the usual K, or fewer if its clusters could not have two points each
        k = max(count_distinct(X, 2 * usual_k) // 2, 1)
    k = as_k(k, X)
    start = as_count(start, "start", 0)
    return {
        "k": slider("K", 1, count_distinct(X, max(k, HIGHEST_K)), k),
        "start": slider("start", 0, max(start, HIGHEST_START), start),
    }


def fit_panel(ax: Axes, X: Floats, start: Floats | None = None) -> None:
    """Fit a plane round the points and the start or, for one feature, a number line."""
    everything = X if start is None else np.vstack([X, start])
    if X.shape[1] == 2:
        plots.plane(ax, everything)
        return
    span = np.ptp(everything) or 1
    ax.set(xlim=(everything.min() - span / 10, everything.max() + span / 10), ylim=(-0.1, 1))
    ax.set_yticks([])
    ax.spines["left"].set_visible(False)
    plots.axis_names(ax, "value", "")
    values = np.unique(X)
    names = [plots.number(value, decimals(span)) for value in values]
    widths = np.array([len(name) for name in names]) * span / MOST_DIGITS
    if (np.diff(values) >= (widths[:-1] + widths[1:]) / 2).all():  # each point can show its value
        ax.set_xticks(values, names)


def places(points: Floats, height: float = 0) -> Floats:
    """Where to draw `points`, shape (n, 2). With one feature, they are `height` above the line."""
    if points.shape[1] == 2:
        return points
    return np.column_stack([points, np.full(len(points), height)])


def decimals(size: float) -> int:
    """Two decimal places, or as many as a number of this size needs to keep three figures.

    >>> decimals(150), decimals(0.0123)
    (2, 4)
    """
    return 2 - int(np.floor(np.log10(size))) if 0 < size < 1 else 2
