"""Correct answers for lesson 04, written differently from the solutions."""

import math
from statistics import fmean

import numpy as np
from sklearn.metrics import silhouette_samples


def mean_distance(X, labels, i, k):
    return fmean(math.dist(X[i], X[j]) for j in range(len(X)) if labels[j] == k and j != i)


def cohesion(X, labels, i):
    return mean_distance(X, labels, i, labels[i])


def separation(X, labels, i):
    return min(mean_distance(X, labels, i, k) for k in range(max(labels) + 1) if k != labels[i])


def silhouette_values(X, labels):
    return silhouette_samples(X, labels)


def cohesion__in_loops(X, labels, i):
    total, count = 0, 0
    for j in range(len(X)):
        if j == i or labels[j] != labels[i]:
            continue
        total += np.linalg.norm(X[i] - X[j])
        count += 1
    return total / count


def separation__in_loops(X, labels, i):
    b = np.inf
    for k in np.unique(labels):
        if k == labels[i]:
            continue
        b = min(b, np.linalg.norm(X[labels == k] - X[i], axis=1).mean())
    return b


def silhouette_values__in_loops(X, labels):
    s = np.zeros(len(X))
    for i in range(len(X)):
        if np.sum(labels == labels[i]) == 1:
            continue
        a, b = cohesion__in_loops(X, labels, i), separation__in_loops(X, labels, i)
        if a == 0 and b == 0:
            continue
        s[i] = (b - a) / max(a, b)
    return s
