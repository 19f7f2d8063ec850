"""Would other samples give the same clusters?"""

import numpy as np

from kmeans_teach.core.checks import Floats, Ints, count_distinct
from kmeans_teach.core.lloyd import Clustering
from kmeans_teach.core.quick_steps import Points
from kmeans_teach.core.search import breathe

RESAMPLES = 10


def stability(X: Floats, fit: Clustering, seed: int) -> float:
    """Cluster resamples of X, and give their mean adjusted Rand index with `fit`, on all of X."""
    rng, agreements = np.random.default_rng(seed), []
    for _ in range(RESAMPLES):
        resample = rng.choice(X, len(X))
        k = count_distinct(resample, len(fit.centres))
        again = breathe(Points(resample), k, rng, patience=1, fussy=False)
        agreements.append(adjusted_rand(fit.labels, again.predict(X)))
    return float(np.mean(agreements))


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
