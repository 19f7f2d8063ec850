"""Correct answers for lesson 11, written differently from the solutions."""

import math
import statistics
from itertools import combinations

from scipy.spatial.distance import cdist


def fuzzy_shares(X, centres):
    """The textbook's form, with a ratio of distances."""
    return [
        [
            1 / sum((math.dist(x, c) / math.dist(x, other)) ** 2 for other in centres)
            for c in centres
        ]
        for x in X
    ]


def linkages(A, B):
    pairs = [math.dist(a, b) for a in A for b in B]
    return min(pairs), max(pairs), statistics.fmean(pairs)


def linkages__as_a_list(A, B):
    D = cdist(A, B)
    return [D.min(), D.max(), D.mean()]


def best_swap(D, medoids):
    choices = combinations(range(len(D)), len(medoids))
    one_away = [rows for rows in choices if len(set(rows) - set(medoids)) == 1]
    return min(sum(min(row[j] for j in rows) for row in D) for rows in one_away)
