"""How well each point fits its cluster."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kmeans_teach.core.checks import Floats, Ints, as_count, as_groups, as_points
from kmeans_teach.core.distance import BLOCK, blocks
from kmeans_teach.core.quick_steps import Points, product
from kmeans_teach.core.starts import sample_rows
from kmeans_teach.progress_bar import progress_bar

MOST_WORK = 2e12  # n² × (features + clusters + PAIR_COST): a minute or two
PAIR_COST = 50  # the work of a square root, counted in multiplications
MOST_CLUSTERS = 200  # to add up in one pass over the distances
FEWEST_ROWS = 32  # to measure from at a time: a thinner matrix product is slow
MOST_TOTALS = 4_000_000  # to hold at a time: 32 MB


@dataclass(frozen=True, eq=False)
class Silhouette:
    """Cohesion a, separation b and s = (b - a) / max(a, b), for each of these `rows` of X."""

    cohesion: Floats
    separation: Floats
    values: Floats
    rows: Ints

    @property
    def score(self) -> float:
        """The mean of s."""
        return float(self.values.mean())

    def __repr__(self) -> str:
        return f"Silhouette(n={len(self.values)}, score={self.score:z.4f})"


def silhouette(
    X: ArrayLike,
    labels: ArrayLike,
    *,
    sample: int | None = None,
    seed: int = 0,
    totals: Iterator[Floats] | None = None,
) -> Silhouette:
    """Score each point from -1 to 1. Labels may be any values; a cluster of one scores 0.

    With `sample`, use only that many random rows. `totals` is for `sweep`, which has them ready.

    >>> silhouette([0, 1, 10], ["a", "a", "b"]).values.round(2).tolist()
    [0.9, 0.89, 0.0]
    """
    X, labels, rows = _checked(X, labels, sample, seed)
    if totals is None:
        totals = total_distances(X, clusters_of(labels))
    a = np.zeros(len(X))  # the mean distance to the other points of its own cluster
    b = np.full(len(X), np.inf)  # the least of its mean distances to another cluster
    # `inside` marks one cluster's points. `total` is each point's sum of distances to them.
    for inside, total in zip(clusters_of(labels), totals, strict=False):
        size = inside.sum()
        a[inside] = total[inside] / max(size - 1, 1)
        b[~inside] = np.minimum(b, total / size)[~inside]
    sizes = np.bincount(labels)
    scored = (sizes[labels] > 1) & (a != b)  # for the others, s is 0
    s = np.zeros(len(X))
    s[scored] = (b - a)[scored] / np.maximum(a, b)[scored]
    return Silhouette(a, b, s, rows)


def clusters_of(labels: Ints) -> Iterator[NDArray[np.bool]]:
    """For each cluster in turn, mark its points."""
    return (labels == j for j in range(labels.max() + 1))


def total_distances(X: Floats, clusters: Iterable[NDArray[np.bool]]) -> Iterator[Floats]:
    """For each cluster in turn, add up the distances from each point to it. Shape (n,).

    That is `distances(X, X[inside]).sum(axis=1)`, done a few rows at a time to save memory.
    """
    points, clusters = Points(X), iter(clusters)
    while batch := list(islice(clusters, min(MOST_TOTALS // len(X), MOST_CLUSTERS))):
        members = np.array(batch, dtype=float)  # 1 where a point is in a cluster, or else 0
        totals = np.zeros(members.shape)
        used = np.flatnonzero(members.any(axis=0))
        parts = blocks(len(used), 1, max(BLOCK // len(X), FEWEST_ROWS))
        for part in progress_bar(parts, "Silhouette", X.size * len(parts)):
            rows = used[part]
            distances = points.squares(X[rows])  # from these rows to every point
            np.sqrt(distances, out=distances)
            totals += product(members[:, rows], distances.T)
        yield from totals


def silhouettes(X: Floats, labellings: list[Ints], rows: Ints) -> list[Silhouette]:
    """Score several labellings of X on X[rows], measuring the distances once for them all."""
    X = X[rows]
    labellings = [as_groups(labels[rows], X) for labels in labellings]
    totals = total_distances(X, (inside for each in labellings for inside in clusters_of(each)))
    return [replace(silhouette(X, labels, totals=totals), rows=rows) for labels in labellings]


def rows_to_score(X: Floats, clusters: int, sample: int | None, seed: int) -> Ints:
    """Pick the rows to use, or refuse if they would take minutes."""
    size = len(X) if sample is None else min(as_count(sample, "sample", 2), len(X))
    most = int((MOST_WORK / (X.shape[1] + min(clusters, MOST_CLUSTERS) + PAIR_COST)) ** 0.5)
    if size > most:
        raise ValueError(
            f"The silhouette of {size:,} points measures every pair, which would take minutes. "
            f"Pass sample={min(most, 10_000)} to use that many random points (at most {most:,})."
        )
    return sample_rows(len(X), size, as_count(seed, "seed", 0))


def _checked(
    X: ArrayLike, labels: ArrayLike, sample: int | None, seed: int
) -> tuple[Floats, Ints, Ints]:
    """Give the points to score, their labels as 0, 1, 2 and so on, and their row numbers."""
    X = as_points(X)
    labels = as_groups(labels, X)
    rows = rows_to_score(X, labels.max() + 1, sample, seed)
    if len(rows) < len(X):
        X = X[rows]
        labels = as_groups(labels[rows], X)  # the sample may have missed a cluster
    if labels.max() == 0:
        raise ValueError(
            "The silhouette needs at least two clusters to compare, but all "
            f"{len(rows):,} points that it was given are in one."
        )
    return X, labels, rows
