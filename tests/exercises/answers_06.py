"""Correct answers for lesson 06, written differently from the solutions."""

import math

import numpy as np


def restarts_needed(chance, wanted):
    return math.ceil(math.log(1 - wanted) / math.log(1 - chance))


def farthest_first(X, k):
    picked = [list(X[0])]
    for _ in range(k - 1):
        picked += [list(max(X, key=lambda x: min(math.dist(x, c) for c in picked)))]
    return picked


def removal_costs(X, centres):
    costs = [0] * len(centres)
    for x in X:
        (first, j), (second, _) = sorted((math.dist(x, c), j) for j, c in enumerate(centres))[:2]
        costs[j] += second**2 - first**2
    return costs


def restarts_needed__in_loops(chance, wanted):
    runs, all_fail = 0, 1
    while all_fail > 1 - wanted:
        all_fail *= 1 - chance
        runs += 1
    return runs


def farthest_first__in_loops(X, k):
    rows, nearest = [0], np.full(len(X), np.inf)
    for _ in range(1, k):
        nearest = np.minimum(nearest, np.linalg.norm(X - X[rows[-1]], axis=1))
        rows.append(nearest.argmax())
    return X[rows]
