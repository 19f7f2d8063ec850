"""Points, centres and the lines between them, in two features."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from ..core.checks import Floats
from .style import GREY, INK, colour, marker, plane, tint


def line(ax: Axes, places: ArrayLike, color: Any = INK, **style: Any) -> Line2D:
    """Join `places`, shape (n, 2), in order. Unlike `ax.plot`, this leaves the limits alone."""
    x, y = np.reshape(np.asarray(places, dtype=float), (-1, 2)).T
    ax.add_artist(drawn := Line2D(x, y, color=color, **style))
    return drawn


def dots(ax: Axes, X: ArrayLike, color: Any = GREY, size: float = 6, **style: Any) -> Line2D:
    """Mark each row of `X`. A line without its stroke draws three times faster than `scatter`."""
    style = {"marker": "o", "mew": 0, "zorder": 3, **style}
    return line(ax, X, color, ls="", ms=size, **style)


def segments(ax: Axes, starts: ArrayLike, ends: ArrayLike, color: Any, **style: Any) -> Line2D:
    """A separate stroke from each start to its end. Either may be a single point."""
    starts, ends = np.broadcast_arrays(np.atleast_2d(starts), ends)
    return line(ax, np.stack([starts, ends, starts * np.nan], axis=1), color, **style)


def dot_size(n: int) -> float:
    """A marker size at which `n` points fill a panel without hiding each other."""
    return float(np.clip(22 / max(n, 1) ** 0.27, 2, 10))


def points(
    ax: Axes, X: ArrayLike, labels: ArrayLike | None = None, size: float | None = None
) -> list[Line2D]:
    """Draw samples in their cluster's colour and shape. With no label, or -1, they are grey."""
    X = np.asarray(X)
    labels = np.full(len(X), -1) if labels is None else np.asarray(labels)
    size = size or dot_size(len(X))
    drawn = []
    for j in np.unique(labels):
        members = X[labels == j]
        if j < 0:
            drawn.append(dots(ax, members, GREY, size, gid="unassigned"))
        else:
            drawn.append(dots(ax, members, colour(j), size, marker=marker(j), gid=f"cluster {j}"))
    return drawn


def centres(ax: Axes, centres: ArrayLike, size: float = 16) -> list[Line2D]:
    """Draw each centre as a disc that carries its cluster's number."""
    drawn = []
    for j, centre in enumerate(np.asarray(centres)):
        disc = {"mew": 2.6, "mec": colour(j), "gid": f"centre {j}"}
        numeral_size = size * (0.52 if j < 10 else 0.68)  # two digits need more of the disc
        drawn.append(dots(ax, centre, "white", size, zorder=6, **disc))
        drawn.append(dots(ax, centre, INK, numeral_size, marker=_numeral(j), zorder=6))
    return drawn


@cache
def _numeral(number: int) -> Path:
    outline = TextPath(
        (0, 0), str(number), prop=FontProperties(family="DejaVu Sans", weight="bold")
    )
    x, y = outline.get_extents().get_points().mean(axis=0)
    return outline.transformed(Affine2D().translate(-x, -y))


def spokes(ax: Axes, X: ArrayLike, labels: ArrayLike, centres: ArrayLike) -> list[Line2D]:
    """Join each sample to the centre of its cluster."""
    X, labels = np.asarray(X), np.asarray(labels)
    width = dot_size(len(X)) / 7
    return [
        segments(ax, X[labels == j], centre, tint(j, 0.5), lw=width, gid=f"spokes {j}")
        for j, centre in enumerate(np.asarray(centres))
    ]


def rings(ax: Axes, X: ArrayLike, size: float = 13, color: Any = INK, **style: Any) -> Line2D:
    """Circle the samples that deserve a look."""
    style = {"mfc": "none", "mew": size / 11, "zorder": 5, "gid": "rings", **style}
    return dots(ax, X, color, size, **style)


def ovals(ax: Axes, centres: ArrayLike, covariances: ArrayLike) -> list[Line2D]:
    """Outline each Gaussian two standard deviations from its centre. Shapes (k, 2), (k, 2, 2)."""
    angles = np.linspace(0, 2 * np.pi, 80)
    circle = 2 * np.column_stack([np.cos(angles), np.sin(angles)])
    stretches = np.linalg.cholesky(np.asarray(covariances, dtype=float))
    return [
        line(ax, centre + circle @ stretches[j].T, colour(j), lw=2, zorder=4, gid=f"oval {j}")
        for j, centre in enumerate(np.asarray(centres))
    ]


def regions(ax: Axes, centres: ArrayLike) -> PolyCollection:
    """Shade the part of the panel that is nearest to each centre. Set the limits first."""
    centres = np.asarray(centres, dtype=float)
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    shapes = []
    for j, centre in enumerate(centres):
        shape = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
        for i, other in enumerate(centres):
            if (other != centre).any():
                shape = _cut(shape, (shape - (centre + other) / 2) @ (other - centre))
            elif i < j:  # a tie goes to the lowest number
                shape = shape[:0]
        shapes.append(shape)
    fills = [tint(j) for j in range(len(centres))]
    drawn = PolyCollection(shapes, fc=fills, ec="#a9afba", lw=0.9, zorder=0.5, gid="regions")
    ax.add_collection(drawn, autolim=False)
    return drawn


def _cut(shape: Floats, beyond: Floats) -> Floats:
    """The part of a convex polygon where `beyond`, given at its corners, is not above zero."""
    if (beyond <= 0).all():
        return shape
    kept = []
    for i in range(len(shape)):
        if (beyond[i - 1] > 0) != (beyond[i] > 0):
            share = beyond[i] / (beyond[i] - beyond[i - 1])
            kept.append(shape[i] + share * (shape[i - 1] - shape[i]))
        if beyond[i] <= 0:
            kept.append(shape[i])
    return np.reshape(kept, (-1, 2))


def clusters(
    ax: Axes,
    X: ArrayLike,
    labels: ArrayLike | None = None,
    at: ArrayLike | None = None,
    names: Sequence[str] = ("feature 1", "feature 2"),
) -> list[Artist]:
    """The usual picture in one call: equal scales, the samples, and the centres `at`, if given."""
    plane(ax, X, names)
    drawn: list[Artist] = [*points(ax, X, labels)]
    if at is not None:
        drawn += centres(ax, at)
    return drawn
