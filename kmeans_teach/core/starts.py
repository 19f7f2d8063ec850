"""Where the centres begin. X is checked already, and has at least k different rows."""

import numpy as np
from numpy.random import Generator

from kmeans_teach.core.checks import Floats, Ints
from kmeans_teach.core.quick_steps import Points
from kmeans_teach.progress_bar import progress_bar

ROUNDING = 1e-9  # costs this close count as equal, so that every machine makes the same choice


def random_start(X: Floats, k: int, rng: Generator) -> Floats:
    """Pick k samples at random, no two at the same place. Shape (k, m)."""
    picks: dict[tuple[float, ...], int] = {}
    for row in rng.permutation(len(X)):
        picks.setdefault(tuple(X[row]), row)
        if len(picks) == k:
            break
    return X[list(picks.values())]


def plus_plus(X: Floats, k: int, rng: Generator) -> Floats:
    """Pick one sample at random, then each next with a chance in proportion to D². Shape (k, m).

    D is the distance from a sample to the nearest pick so far.
    """
    points = Points(X)
    first = X[[rng.integers(len(X))]]
    return add_centres(points, first, points.squares(first)[0], k, rng, draws=1)


def add_centres(
    points: Points, centres: Floats, errors: Floats, k: int, rng: Generator, draws: int
) -> Floats:
    """Grow to k centres as k-means++ does. `errors` holds each sample's D².

    For each new centre, draw `draws` samples and keep the one that lowers the inertia most.
    """
    picks = []
    tickets = rng.random((k - len(centres), draws))
    for ticket in progress_bar(tickets, "Placing centres", points.X.size * len(tickets)):
        running = errors.cumsum()  # each sample owns a stretch of this, as long as its D²
        drawn = running.searchsorted(ticket * running[-1])
        errors_after = np.minimum(points.squares(points.X[drawn]), errors)  # a row for each draw
        best = first_least(errors_after.sum(axis=1))
        picks.append(drawn[best])
        errors = errors_after[best]
    return np.concatenate([centres, points.X[picks]])


def first_least(costs: Floats) -> int:
    """Give the index of the lowest cost, or of the first that differs from it only by rounding."""
    return int((costs <= costs.min() * (1 + ROUNDING)).argmax())


def sample_rows(n: int, size: int, seed: int | Generator) -> Ints:
    """Pick `size` of n row numbers, or all of them if that is no more, in rising order."""
    if n <= size:
        return np.arange(n)
    return np.sort(np.random.default_rng(seed).permutation(n)[:size])


def sorted_rows(X: Floats) -> Ints:
    """Give the row numbers in order of the first feature, with ties settled by the next.

    Random picks from `X[sorted_rows(X)]` are the same whatever order the rows came in.

    >>> sorted_rows(np.array([[2, 0], [1, 9], [1, 5]])).tolist()
    [2, 1, 0]
    """
    order = X[:, 0].argsort()
    has_ties = (np.diff(X[order, 0]) == 0).any()
    return np.lexsort(X.T[::-1]) if has_ties else order
