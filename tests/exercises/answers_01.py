"""Correct answers for lesson 01, written differently from the solutions."""

import math

import numpy as np
from sklearn.preprocessing import scale


def distance(p, q):
    return math.dist(p, q)


def standardise(X):
    return scale(X)


def standardise__as_hinted(X):
    spread = X.std(axis=0)
    spread[spread == 0] = 1
    return (X - X.mean(axis=0)) / spread


def standardise__cleaning_up_nan(X):
    return np.nan_to_num((X - X.mean(axis=0)) / X.std(axis=0))


def distance_matrix(X, Y):
    return [[distance(x, y) for y in Y] for x in X]


def distance_matrix__by_products(X, Y):
    return np.sqrt((X**2).sum(1)[:, None] - 2 * X @ Y.T + (Y**2).sum(1))


def distance__in_loops(p, q):
    total = 0
    for f in range(len(p)):
        total += (p[f] - q[f]) ** 2
    return total**0.5


def standardise__in_loops(X):
    Z = np.zeros(X.shape)
    for j in range(X.shape[1]):
        if X[:, j].std() == 0:
            continue
        for i in range(len(X)):
            Z[i, j] = (X[i, j] - X[:, j].mean()) / X[:, j].std()
    return Z


def distance_matrix__in_loops(X, Y):
    D = np.zeros((len(X), len(Y)))
    for i in range(len(X)):
        for j in range(len(Y)):
            for f in range(X.shape[1]):
                D[i, j] += (X[i, f] - Y[j, f]) ** 2
    return np.sqrt(D)
