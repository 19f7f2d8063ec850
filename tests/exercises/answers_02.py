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
