"""Correct answers for lesson 07, written differently from the solutions."""

import numpy as np
from sklearn.metrics import rand_score


def elbow(ks, inertias):
    return int(ks[np.argmin(inertias - np.interp(ks, ks[[0, -1]], inertias[[0, -1]]))])


def best_above_band(ks, scores, tops):
    kept = [(s, k) for k, s, top in zip(ks, scores, tops, strict=True) if s > top]
    return max(kept, default=(0, 1))[1]


def pair_agreement(labels_a, labels_b):
    return rand_score(labels_a, labels_b)


def elbow__in_loops(ks, inertias):
    best, widest = ks[0], 0
    for i in range(1, len(ks) - 1):
        share = (ks[i] - ks[0]) / (ks[-1] - ks[0])
        gap = (1 - share) * inertias[0] + share * inertias[-1] - inertias[i]
        if gap > widest:
            best, widest = ks[i], gap
    return best


def best_above_band__in_loops(ks, scores, tops):
    best, highest = 1, -1
    for i in range(len(ks)):
        if scores[i] > tops[i] and scores[i] > highest:
            best, highest = ks[i], scores[i]
    return best


def pair_agreement__in_loops(labels_a, labels_b):
    n, count = len(labels_a), 0
    for i in range(n):
        for j in range(n):
            if i == j:
                continue
            count += (labels_a[i] == labels_a[j]) == (labels_b[i] == labels_b[j])
    return count / (n * (n - 1))
