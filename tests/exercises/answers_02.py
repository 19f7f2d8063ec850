"""Correct answers for lesson 02, written differently from the solutions."""

import math

import numpy as np


def inertia(X, labels, centres):
    return sum(math.dist(x, centres[k]) ** 2 for x, k in zip(X, labels, strict=True))


def medoid(X):
    """The last of the rows that tie."""
    return tuple(min(X[::-1], key=lambda point: sum(math.dist(point, x) for x in X)))


def merge(centre_a, n_a, centre_b, n_b):
    return np.mean([centre_a] * n_a + [centre_b] * n_b, axis=0).tolist()


def inertia__in_loops(X, labels, centres):
    total = 0
    for j in range(len(centres)):
        members = X[labels == j]
        if len(members) == 0:
            continue
        total += np.sum((members - centres[j]) ** 2)
    return total


def medoid__in_loops(X):
    best, lowest = None, np.inf
    for i in range(len(X)):
        cost = 0
        for j in range(len(X)):
            cost += np.linalg.norm(X[i] - X[j])
        if cost < lowest:
            best, lowest = X[i], cost
    return best


def merge__by_shares(centre_a, n_a, centre_b, n_b):
    return centre_a + n_b / (n_a + n_b) * (centre_b - centre_a)
