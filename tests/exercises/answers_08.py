"""Correct answers for lesson 08, written differently from the solutions."""

import math
import statistics
from collections import Counter

from sklearn.cluster import DBSCAN


def is_outlier(X, centres, factor):
    nearest = [min(math.dist(x, c) for c in centres) for x in X]
    return [d / statistics.median(nearest) > factor for d in nearest]


def purity(labels, truth):
    counts = Counter(zip(labels, truth, strict=True))
    return sum(max(counts[j, c] for c in truth) for j in set(labels)) / len(truth)


def is_core(X, eps, min_samples):
    core = DBSCAN(eps, min_samples=min_samples).fit(X).core_sample_indices_
    return [i in core for i in range(len(X))]


def is_core__in_loops(X, eps, min_samples):
    core = []
    for i in range(len(X)):
        count = 1
        for j in range(len(X)):
            if j != i and math.dist(X[i], X[j]) <= eps:
                count += 1
        core.append(count >= min_samples)
    return core
