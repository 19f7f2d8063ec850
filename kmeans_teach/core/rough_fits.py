"""Quick fits for many K at once, for data that is clustered again and again."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from kmeans_teach.core.checks import Floats, count_distinct
from kmeans_teach.core.lloyd import Clustering, run
from kmeans_teach.core.quick_steps import Points
from kmeans_teach.core.search import DEPTH, DRAWS, FEW_CLUSTERS, ROUNDS_IN, ROUNDS_OUT, merge
from kmeans_teach.core.starts import ROUNDING, add_centres


def rough_fits(X: Floats, ks: Sequence[int], rng: Generator) -> list[Clustering]:
    """Start with too many centres, and merge them down through each K in turn.

    A K above the number of different points gets one cluster for each of them.
    """
    points, first = Points(X), X[[rng.integers(len(X))]]
    too_many = count_distinct(X, max(ks) * 3 // 2 + DEPTH)
    centres = add_centres(points, first, points.squares(first)[0], too_many, rng, DRAWS)
    fit, fits = run(points, centres, ROUNDS_IN), {}
    for k in np.unique(ks)[::-1]:
        fit = run(points, merge(fit, k), ROUNDS_OUT)
        if k <= FEW_CLUSTERS:  # a few large clusters may need another layout altogether
            fresh = run(points, centres[:k], ROUNDS_OUT)
            if fresh.inertia < fit.inertia * (1 - ROUNDING):
                fit = fresh
        fits[k] = fit
    return [fits[k] for k in ks]
