"""Would other samples give the same clusters?"""

from collections.abc import Sequence

import numpy as np

from kmeans_teach.core.checks import Floats, Ints
from kmeans_teach.core.distance import assign
from kmeans_teach.core.lloyd import Clustering
from kmeans_teach.core.rough_fits import rough_fits
from kmeans_teach.progress_bar import progress_bar

RESAMPLES = 10
STABLE = 0.8  # clusters with this stability come back in other samples


def stability(X: Floats, fits: Sequence[Clustering], seed: int) -> Floats:
    """For each fit, the mean adjusted Rand index between its labels and those from a resample."""
    rng, ks = np.random.default_rng(seed), [len(fit.centres) for fit in fits]
    agreements = np.zeros((RESAMPLES, len(fits)))
    for row in progress_bar(agreements, "Resampling", X.size * sum(ks)):
        for at, again in enumerate(rough_fits(rng.choice(X, len(X)), ks, rng)):
            row[at] = adjusted_rand(fits[at].labels, assign(X, again.centres))
    return agreements.mean(axis=0)


def adjusted_rand(first: Ints, second: Ints) -> float:
    """How well two labellings agree on which pairs are together: 1 fully, 0 as by chance.

    >>> adjusted_rand(np.array([0, 0, 1, 1]), np.array([1, 1, 0, 0]))
    1.0
    """
    in_first, in_second = _pairs_together(first), _pairs_together(second)
    in_both = _pairs_together(first * (second.max() + 1) + second)
    if in_both == in_first == in_second:
        return 1.0
    by_chance = in_first * in_second / (len(first) * (len(first) - 1) / 2)
    return (in_both - by_chance) / ((in_first + in_second) / 2 - by_chance)


def _pairs_together(labels: Ints) -> float:
    sizes = np.bincount(labels)
    return float(sizes @ (sizes - 1) / 2)
