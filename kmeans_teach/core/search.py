"""The search behind `kmeans`: move wasted centres to where they are needed.

One *breath* adds a few centres where the error is large, lets Lloyd's loop place them, then
merges the clusters that cost least to merge (after Fritzke's breathing k-means, 2020).
"""

from itertools import count

import numpy as np
from numpy.random import Generator

from kmeans_teach.core.centroids import errors
from kmeans_teach.core.checks import Floats
from kmeans_teach.core.distance import squared_distances
from kmeans_teach.core.lloyd import Clustering, run
from kmeans_teach.core.quick_steps import Points, QuickUpdate
from kmeans_teach.core.starts import ROUNDING, add_centres, first_least, plus_plus, sample_rows
from kmeans_teach.progress_bar import progress_bar

# These trade time for quality, and benchmarks/maths.py measures both. One breath:
DEPTH = 5  # centres that it adds
DRAWS = 3  # samples that it tries for each
ROUNDS_IN = 3  # rounds of the loop with the extra centres
ROUNDS_OUT = 10  # rounds after merging: enough to show whether the breath has helped
REAL_GAIN = 0.005  # a gain below this share of one cluster's inertia counts as a failure
MOST_PATIENCE = 6  # failures in a row before a search for many clusters ends

# Small data, where more care costs little:
SMALL = 30_000  # points × clusters up to which single points are moved
MOST_PASSES = 30  # over the points, in search of such moves
FEW_MEMBERS = 60  # clusters smaller than this allow many near-equal answers, so be fussy
PROMISING = 1.05  # a fussy search moves single points in any fit within this factor of the best
TRY_BUDGET = 130  # it makes this many more tries, divided by the size of a cluster
MOST_TRIES = 10
FEW_CLUSTERS = 10  # up to here, starting again helps more than breathing on
FEW_POINTS = 2000  # and up to here, plain runs are tried as well
PLAIN_RUNS = 6
PLAIN_ROUNDS = 30

# Large data, where most of the work is done on a sample:
SAMPLE = 10_000  # points, at least
SAMPLE_PER_CLUSTER = 200


def search(points: Points, k: int, rng: Generator, max_iter: int) -> Clustering:
    """Give the best clustering found by a few independent tries."""
    n = len(points.X)
    small = n * k < SMALL
    fussy = small and n < FEW_MEMBERS * k
    if fussy:
        tries, patience = min(2 + TRY_BUDGET * k // n, MOST_TRIES), 2
    elif k <= FEW_CLUSTERS:
        tries, patience = 2, 2
    else:
        tries, patience = 1, min(2 + k // FEW_CLUSTERS, MOST_PATIENCE)
    fits = [breathe(points, k, rng, patience, fussy) for _ in range(tries)]
    if n <= FEW_POINTS and k <= FEW_CLUSTERS and not fussy:
        # Merging favours one kind of answer. Plain runs find others, as on the penguins.
        fits += [run(points, plus_plus(points.X, k, rng), PLAIN_ROUNDS) for _ in range(PLAIN_RUNS)]
    best = fits[first_least(np.array([fit.inertia for fit in fits]))]
    if small:
        best = _move_points(points, best)
    return run(points, best.centres, max_iter)


def breathe(points: Points, k: int, rng: Generator, patience: int, fussy: bool) -> Clustering:
    """Breathe until `patience` breaths in a row have gained next to nothing.

    A `fussy` search varies its new centres more, and moves single points in any promising fit.
    """
    X = points.X
    size = max(SAMPLE, SAMPLE_PER_CLUSTER * k)
    if len(X) > 2 * size:
        sample = Points(X[sample_rows(len(X), size, rng)])
        rough = breathe(sample, k, rng, patience=3, fussy=fussy)
        best = run(points, rough.centres, ROUNDS_OUT)
        patience = 1  # to find a small, far group that the sample has missed
    else:  # begin with one centre, which any breath will beat
        first = X[[rng.integers(len(X))]]
        best = Clustering(np.zeros(len(X), np.intp), first, np.inf, n_iter=0, converged=False)
    failures = 0
    for _ in progress_bar(count(), "Searching", X.size * k):
        fit = _breath(points, best, k, rng, draws=1 if fussy else DRAWS)
        is_new = fit.inertia != best.inertia
        is_promising = fit.inertia < PROMISING * best.inertia
        if fussy and is_new and is_promising:
            fit = _move_points(points, fit)
        has_gained = fit.inertia < best.inertia * (1 - REAL_GAIN / k)
        failures = 0 if has_gained else failures + 1
        if fit.inertia < best.inertia * (1 - ROUNDING):
            best = fit
        if failures == patience:
            break
    return best


def _breath(points: Points, fit: Clustering, k: int, rng: Generator, draws: int) -> Clustering:
    """Breathe in to more than k centres, and out to k again."""
    X = points.X
    more = min(k + DEPTH, 2 * k, len(X))
    centres = add_centres(points, fit.centres, errors(X, fit.labels, fit.centres), more, rng, draws)
    crowded = run(points, centres, ROUNDS_IN)
    return run(points, merge(crowded, k), ROUNDS_OUT)


def merge(fit: Clustering, k: int) -> Floats:
    """Join the pair of clusters that adds least inertia (Ward's rule) until k are left."""
    centres, sizes = fit.centres.copy(), np.bincount(fit.labels)
    while len(centres) > k:
        costs = squared_distances(centres, centres) / np.add.outer(1 / sizes, 1 / sizes)
        np.fill_diagonal(costs, np.inf)
        i, j = divmod(first_least(costs.ravel()), len(centres))
        sizes[i] += sizes[j]
        centres[i] += (centres[j] - centres[i]) * (sizes[j] / sizes[i])
        centres[j], sizes[j] = centres[-1], sizes[-1]  # the last cluster takes the place of j
        centres, sizes = centres[:-1], sizes[:-1]
    return centres


def _move_points(points: Points, fit: Clustering) -> Clustering:
    """Move single points while that lowers inertia (Hartigan's rule).

    Lloyd's loop misses these moves: it does not see that both centres will shift as well.
    """
    labels, centres = fit.labels.copy(), fit.centres
    rows = np.arange(len(labels))
    update = QuickUpdate(points, len(centres))
    for _ in range(MOST_PASSES):
        sizes, squares = np.bincount(labels), points.squares(centres)
        leaving = np.where(sizes > 1, sizes / np.maximum(sizes - 1, 1), 0)  # a lone point stays
        joining = sizes / (sizes + 1)
        savings = squares[labels, rows] * leaving[labels]
        costs = squares * joining[:, None]
        costs[labels, rows] = np.inf
        gains = savings * (1 - ROUNDING) - costs.min(axis=0)
        movers = np.flatnonzero(gains > 0)
        if len(movers) == 0:
            break
        shares = (gains[movers] / fit.inertia).round(11)  # so that rounding cannot reorder them
        changed: set[int] = set()
        for row in movers[np.argsort(-shares, kind="stable")]:
            source, target = labels[row], first_least(costs[:, row])
            if source not in changed and target not in changed:  # or its gain is out of date
                labels[row] = target
                changed |= {source, target}
        centres = update(points.X, labels, centres)
    if centres is fit.centres:
        return fit
    return run(points, centres, ROUNDS_IN)
