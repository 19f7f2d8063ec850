"""Real clusters have a valley between them, where few points lie. Slices of one cloud do not."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from kmeans_teach.core.checks import Floats, Ints, as_centres, as_labels, as_points
from kmeans_teach.core.distance import squared_distances
from kmeans_teach.core.lloyd import Clustering
from kmeans_teach.core.ties import untie

# Tuned on benchmarks/choosing_k.py, with other seeds than those that it reports.
NEIGHBOURS = 2  # with one, long groups side by side could be cut across and still pass
REACH = 2  # an end window reaches this many standard deviations either side of its centre,
MOST_REACH = 0.2  # but no more than this share of the way to the other centre
MOST_TAIL = 0.35  # the middle window begins where the tails end, or here at the latest
TUBE = 0.75  # the share of the two clusters' points that marks out "close to the line"
LIMIT = 0.1  # a dip is a valley if its chance is below this


@dataclass(frozen=True, eq=False)
class Valley:
    """The points around the line that joins two centres, seen along that line."""

    pair: tuple[int, int]  # the two clusters
    positions: Floats  # of the points: 0 is at the first centre and 1 at the second
    windows: Floats  # where each of three begins and ends: at 0, in the middle, and at 1
    counts: tuple[int, int, int]  # of the points in each window
    chance: float  # that level ground would leave so few in the middle

    @property
    def passed(self) -> bool:
        """Whether the dip counts as a valley."""
        return self.chance < LIMIT

    @property
    def depth(self) -> float:
        """The chance, as a number of standard errors."""
        return -NormalDist().inv_cdf(min(max(self.chance, 1e-300), 1 - 1e-16))

    def __repr__(self) -> str:
        return f"Valley(pair={self.pair}, counts={self.counts}, passed={self.passed})"


def valley(X: ArrayLike, clustering: Clustering) -> Valley:
    """Look for a valley between each cluster and its neighbours, and give the shallowest.

    Copies of a row count once, and equal values are first spread out.

    >>> from kmeans_teach.core.kmeans import kmeans
    >>> X = [*range(30), *range(100, 130)]
    >>> valley(X, kmeans(X, 2))
    Valley(pair=(0, 1), counts=(30, 0, 30), passed=True)
    """
    X = as_points(X)
    centres, labels = as_centres(clustering.centres, X), as_labels(clustering.labels, X)
    if len(centres) < 2:
        raise ValueError("A valley needs at least two clusters, but this clustering has one.")
    rows, spread = untie(X)
    return valleys(spread, labels[rows], centres)[-1]


def valleys(X: Floats, labels: Ints, centres: Floats) -> list[Valley]:
    """Give the dips between neighbours, from deepest to shallowest. X comes from `untie`."""
    dips = [_between(X, labels, centres, pair) for pair in _neighbours(centres)]
    return sorted(dips, key=lambda dip: dip.chance)


def _neighbours(centres: Floats) -> list[tuple[int, int]]:
    """Pair each centre with the nearest few, unless a third centre lies between the two."""
    apart, pairs = squared_distances(centres, centres), set()
    for i, distances in enumerate(apart):
        for j in distances.argsort(kind="stable")[1 : 1 + NEIGHBOURS].tolist():
            # By Pythagoras, this finds any centre in the ball that has i and j at opposite ends.
            if not (apart[i] + apart[j] < apart[i, j]).any():
                pairs.add((min(i, j), max(i, j)))
    return sorted(pairs)


def _between(X: Floats, labels: Ints, centres: Floats, pair: tuple[int, int]) -> Valley:
    first, second = labels == pair[0], labels == pair[1]
    either = first | second
    offsets, line = X - centres[pair[0]], centres[pair[1]] - centres[pair[0]]
    positions = np.vecdot(offsets, line) / (line @ line)
    aside = np.vecdot(offsets, offsets) / (line @ line) - positions**2  # squared, from the line
    windows = _windows(np.concatenate([positions[first], positions[second] - 1]))

    # Each point pulls its own centre towards itself. With many features and few points, that
    # alone would make a valley, so move the point to where it would lie without its pull.
    positions[first] += aside[first] / first.sum()
    positions[second] -= aside[second] / second.sum()
    # Count other clusters' points close to the line, or the ground that they cover looks empty.
    own = np.sort(aside[either])
    positions = positions[either | (aside <= own[int(TUBE * len(own))] + 1e-9)]

    a, middle, b = (int(np.sum((low <= positions) & (positions <= high))) for low, high in windows)
    end_width, middle_width, _ = np.ptp(windows, axis=1)
    chance = at_most(middle, middle + min(a, b), middle_width / (middle_width + end_width))
    return Valley(pair, positions, windows, (a, middle, b), chance)


def _windows(offsets: Floats) -> Floats:
    """Fit three windows to two clusters, from each point's position less that of its centre."""
    n = max(len(offsets), 3)
    deviation = max(np.sqrt(np.square(offsets).sum() / (n - 2)), 1e-9)
    reach = min(REACH * deviation, MOST_REACH)
    # Of n / 2 Gaussian points, the farthest lies about this far out.
    tail = np.clip(deviation * np.sqrt(2 * np.log(n / 2)), reach, MOST_TAIL)
    return np.array([(-reach, reach), (tail, 1 - tail), (1 - reach, 1 + reach)])


def at_most(heads: int, tosses: int, p: float) -> float:
    """The chance of at most this many heads, from a coin that gives heads with chance p.

    >>> round(at_most(1, 3, 0.5), 6)
    0.5
    """
    h = np.arange(heads + 1)
    log_ways = np.cumsum(np.log([1, *((tosses + 1 - h[1:]) / h[1:])]))  # of (tosses choose h)
    chances = np.exp(log_ways + h * np.log(p) + (tosses - h) * np.log1p(-p))
    return min(float(chances.sum()), 1.0)
