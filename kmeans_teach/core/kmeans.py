"""Fit K-means: one plain run of the loop, or a search for the best clustering."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from kmeans_teach.core.centroids import centroids
from kmeans_teach.core.checks import Floats, as_count, as_k, as_pair, as_points, column_names
from kmeans_teach.core.lloyd import Clustering, run
from kmeans_teach.core.quick_steps import Points
from kmeans_teach.core.search import search
from kmeans_teach.core.starts import plus_plus, random_start, sorted_rows

STARTS = {"random": random_start, "k-means++": plus_plus}


def kmeans(
    X: ArrayLike, k: int, *, init: str | ArrayLike | None = None, seed: int = 0, max_iter: int = 300
) -> Clustering:
    """Split the rows of X, shape (n, m), into k clusters.

    By default, search for the lowest inertia, and number the clusters from left to right. The
    order of the rows makes no difference to that search.
    With `init` as "random", "k-means++" or k centres, make one plain run of Lloyd's loop.
    `max_iter` and the result's `n_iter` count the rounds of the last run.

    >>> kmeans([10, 9, 2, 1], 2)
    Clustering(K=2, n=4, inertia=1, converged)
    """
    columns = column_names(X)
    if init is None or isinstance(init, str):
        X = as_points(X)
    else:
        X, init = as_pair(X, init, "init")
    k = as_k(k, X)
    max_iter = as_count(max_iter, "max_iter")
    seed = as_count(seed, "seed", least=0)
    if init is None:
        fit = _best_fit(X, k, seed, max_iter)
    else:
        fit = run(Points(X), _start(X, k, init, seed), max_iter)
    return replace(fit, columns=columns) if columns else fit


def _best_fit(X: Floats, k: int, seed: int, max_iter: int) -> Clustering:
    rows = sorted_rows(X)
    X = X[rows]
    fit = search(Points(X), k, np.random.default_rng(seed), max_iter)
    # Fresh means, whose last digits owe nothing to the path that the search took.
    left_to_right = sorted_rows(centroids(X, fit.labels, k))
    new_number = left_to_right.argsort()
    labels = np.empty_like(fit.labels)
    labels[rows] = new_number[fit.labels]  # renumbered, and back in the user's order of rows
    return replace(fit, labels=labels, centres=fit.centres[left_to_right])


def _start(X: Floats, k: int, init: str | Floats, seed: int) -> Floats:
    if isinstance(init, str):
        if init not in STARTS:
            raise ValueError(f"init must be 'random', 'k-means++' or K centres, not {init!r}.")
        return STARTS[init](X, k, np.random.default_rng(seed))
    if len(init) != k:
        raise ValueError(f"K is {k}, but init has {len(init)} centres. Give one for each cluster.")
    return init
