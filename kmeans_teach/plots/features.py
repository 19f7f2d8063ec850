"""Pictures of many features at once: a flat projection, and each cluster's profile."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

import kmeans_teach as kt

from ..core.checks import Floats, as_points
from .charts import box
from .scatter import points
from .style import axis_names, note, plane, tick_names
from .words import brief

ABOVE, BELOW = np.array([0.84, 0.38, 0.30]), np.array([0.45, 0.42, 0.78])  # no cluster's colours
MOST_FEATURES = 12


@dataclass(frozen=True, eq=False)
class Projection:
    """The samples on a page."""

    places: Floats  # (n, 2), or (n, 1) for one feature
    names: list[str]  # of the axes
    kept: float  # the share of the variance that the picture keeps


def project(X: ArrayLike, names: Sequence[str]) -> Projection:
    """Keep the two directions of greatest spread. One or two features stay as they are.

    >>> round(project([[3, 0, 0], [-3, 0, 0], [0, 2, 1], [0, -2, 1], [0, 0, -2]], "xyz").kept, 4)
    0.8125
    """
    X = as_points(X)
    if X.shape[1] <= 2:
        return Projection(X, list(names), 1.0)
    X = X - X.mean(axis=0)
    _, spreads, directions = np.linalg.svd(X, full_matrices=False)
    # A direction's sign is arbitrary. Fix it, so that every machine draws the same picture.
    directions = np.array([row * np.sign(row[abs(row).argmax()]) for row in directions[:2]])
    shares = spreads[:2] ** 2 / np.sum(spreads**2)
    names = [f"direction {i} ({share:.0%} of variance)" for i, share in enumerate(shares, 1)]
    return Projection(X @ directions.T, names, float(shares.sum()))


def projection(ax: Axes, flat: Projection, labels: ArrayLike | None = None) -> list[Artist]:
    """Draw a projection. A single feature is spread out by row, so that its samples show."""
    places = flat.places
    if places.shape[1] == 2:
        plane(ax, places, flat.names)
    else:
        places = np.column_stack([places, np.arange(1, len(places) + 1)])
        (left, _), (right, top), pad = places.min(0), places.max(0), np.ptp(flat.places) / 15
        ax.set(xlim=(left - pad, right + pad), ylim=(-top / 20, 1.1 * top), aspect="auto")
        axis_names(ax, flat.names[0], "row")
    # Unscaled data has long numbers, which fit only along the axis.
    for axis in ax.xaxis, ax.yaxis:
        axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 3, 4, 5, 10]))
        axis.set_major_formatter(lambda value, _: f"{value:z.6g}".replace("-", "−"))
    numbers = ax.get_yticklabels()
    long = max(len(label.get_text()) for label in numbers) > 3
    for label in numbers:
        label.set(rotation=90 * long, va="center")
    return [*points(ax, places, labels)]


def shorten(name: str, letters: int) -> str:
    """A name cut to fit, keeping both ends. A Chinese letter is as wide as two Latin ones."""
    half = letters // (2 if name.isascii() else 3)
    return name if len(name) <= 2 * half else f"{name[:half]}…{name[1 - half :]}"


def contrast(values: Floats, labels: np.ndarray) -> tuple[Floats, np.ndarray]:
    """Each cluster's mean z-score, shape (K, m), and the features from most to least telling."""
    z = kt.centroids(kt.standardise(values), labels)
    return z, np.argsort(-(np.bincount(labels) @ z**2).round(6), kind="stable")


def shade(z: float) -> str:
    """Red above the overall mean and violet below it, at full strength from z = 2."""
    return to_hex(1 - min(abs(z) / 2, 1) * 0.8 * (1 - (ABOVE if z > 0 else BELOW)))


def profiles(ax: Axes, values: ArrayLike, labels: ArrayLike, names: Sequence[str]) -> list[Artist]:
    """Each cluster's means in the units of `values`, for the features that differ most."""
    values, labels = as_points(values), np.asarray(labels)
    z, order = contrast(values, labels)
    shown = order[:MOST_FEATURES]
    means = np.vstack([kt.centroids(values, labels), values.mean(axis=0)])
    drawn: list[Artist] = []
    for j, i in np.ndindex(len(means), len(shown)):
        fill = shade(z[j, shown[i]] if j < len(z) else 0)
        drawn.append(box(ax, (j - 0.49, i - 0.47), (0.98, 0.94), fc=fill))
        drawn.append(note(ax, (j, i), brief(means[j, shown[i]]), fontsize=10))
    sizes = [f"cluster {j}\nn = {size}" for j, size in enumerate(np.bincount(labels))]
    tick_names(ax.xaxis, [*sizes, f"all\nn = {len(labels)}"])
    tick_names(ax.yaxis, [shorten(names[i], 36) for i in shown])
    ax.set(xlim=(-0.5, len(means) - 0.5), ylim=(len(shown) - 0.5, -0.5), frame_on=False)
    ax.tick_params(length=0)
    return drawn
