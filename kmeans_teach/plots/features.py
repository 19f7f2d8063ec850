"""Pictures of many features at once: a flat projection, and each cluster's profile."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from ..core.centroids import centroids
from ..core.checks import Floats, as_points
from ..core.distance import standardise
from .charts import box
from .scatter import points
from .style import axis_names, note, plane, tick_names
from .words import brief

ABOVE, BELOW = np.array([0.84, 0.38, 0.30]), np.array([0.45, 0.42, 0.78])  # no cluster's colours
MOST_FEATURES = 12
MOST_DRAWN = 3000  # rows; more would only hide each other
FEWEST_DRAWN = 20  # rows of each cluster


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
    """Draw a projection. A single feature is spread out by row, so that its samples show.

    Of a long table, only some rows are drawn, and the picture says so.
    """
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
        label.set(rotation=90 if long else 0, va="center")
    labels = np.full(len(places), -1) if labels is None else np.asarray(labels)
    rows = np.union1d(rows_to_draw(labels), [places.argmin(axis=0), places.argmax(axis=0)])
    drawn: list[Artist] = [*points(ax, places[rows], labels[rows])]
    if len(rows) < len(places):
        words = f"{len(rows):,} of {len(places):,} rows are drawn"
        drawn.append(note(ax, (1, 0.97), words, ha="right", fontsize=9, transform=ax.transAxes))
    return drawn


def rows_to_draw(labels: np.ndarray) -> np.ndarray:
    """Every row, or about MOST_DRAWN random ones, among which a small cluster is not lost."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    few_of_each = [shuffled[labels[shuffled] == j][:FEWEST_DRAWN] for j in np.unique(labels)]
    return np.unique(np.concatenate([shuffled[:MOST_DRAWN], *few_of_each]))


def shorten(names: Sequence[str], letters: int) -> list[str]:
    """Names cut to fit, and still all different. Each keeps its ends, or what sets it apart.

    >>> shorten(["spending in the north, in yuan", "spending in the south, in yuan", "age"], 16)
    ['spending …north…', 'spending …south…', 'age']
    """
    short = [_ends(name, letters) for name in names]
    for cut in set(short):
        twins = [i for i, other in enumerate(short) if other == cut]
        if len(twins) > 1:
            words = [re.findall(r"[A-Za-z]+|\d+|.", names[i]) for i in twins]
            before = _shared_start(words)
            after = _shared_start([parts[before:][::-1] for parts in words])
            for i, parts in zip(twins, words, strict=True):
                own = _ends("".join(parts[before : len(parts) - after]), 2 * letters // 3)
                start, room = "".join(parts[:before]), max(len(cut) - len(own) - 2, 1)
                short[i] = f"{start}{own}…" if len(start) <= room else f"{start[:room]}…{own}…"
    return [f"{cut} ({i})" if short.count(cut) > 1 else cut for i, cut in enumerate(short, 1)]


def _shared_start(lists: list[list[str]]) -> int:
    differ = [len(set(items)) > 1 for items in zip(*lists, strict=False)]
    return [*differ, True].index(True)


def _ends(name: str, letters: int) -> str:
    half = letters // (2 if name.isascii() else 3)  # a Chinese letter is wider than a Latin one
    return name if len(name) <= 2 * half else f"{name[:half]}…{name[1 - half :]}"


def contrast(values: Floats, labels: np.ndarray) -> tuple[Floats, np.ndarray]:
    """Each cluster's mean z-score, shape (K, m), and the features from most to least telling."""
    z = centroids(standardise(values), labels)
    return z, np.argsort(-(np.bincount(labels) @ z**2).round(6), kind="stable")


def shade(z: float) -> str:
    """Red above the overall mean and violet below it, at full strength from z = 2."""
    return to_hex(1 - min(abs(z) / 2, 1) * 0.8 * (1 - (ABOVE if z > 0 else BELOW)))


def profiles(ax: Axes, values: ArrayLike, labels: ArrayLike, names: Sequence[str]) -> list[Artist]:
    """Each cluster's means in the units of `values`, for the features that differ most."""
    values, labels = as_points(values), np.asarray(labels)
    z, order = contrast(values, labels)
    shown = order[:MOST_FEATURES]
    means = np.vstack([centroids(values, labels), values.mean(axis=0)])
    drawn: list[Artist] = []
    for j, i in np.ndindex(len(means), len(shown)):
        fill = shade(z[j, shown[i]] if j < len(z) else 0)
        drawn.append(box(ax, (j - 0.49, i - 0.47), (0.98, 0.94), fc=fill))
        drawn.append(note(ax, (j, i), brief(means[j, shown[i]]), fontsize=10))
    short = shorten(names, 36)
    sizes = [f"cluster {j}\nn = {size}" for j, size in enumerate(np.bincount(labels))]
    tick_names(ax.xaxis, [*sizes, f"all\nn = {len(labels)}"])
    tick_names(ax.yaxis, [short[i] for i in shown])
    ax.set(xlim=(-0.5, len(means) - 0.5), ylim=(len(shown) - 0.5, -0.5), frame_on=False)
    ax.tick_params(length=0)
    return drawn
