"""Correct answers for lesson 03, written differently from the solutions."""

import math

import numpy as np
from sklearn.cluster import KMeans


def assign(X, centres):
    """A tie goes to the highest number."""
    return [min(reversed(range(len(centres))), key=lambda k: math.dist(x, centres[k])) for x in X]


def update(X, labels, centres):
    """An empty cluster takes the point farthest from its own centre."""
    farthest = X[np.linalg.norm(X - centres[labels], axis=1).argmax()]
    groups = [[x for x, j in zip(X, labels, strict=True) if j == k] for k in range(len(centres))]
    return [sum(group) / len(group) if group else farthest for group in groups]


def update__by_the_lessons_rule(X, labels, centres):
    """An empty cluster takes that point away from its cluster, unless it is alone there."""
    labels = labels.copy()
    far = np.linalg.norm(X - centres[labels], axis=1)
    for j in range(len(centres)):
        if j not in labels:
            labels[np.where(np.bincount(labels)[labels] > 1, far, -1).argmax()] = j
    return np.array([X[labels == j].mean(axis=0) for j in range(len(centres))])


def run_lloyd(X, centres):
    """Numbers the clusters backwards, and stops when the labels stop."""
    centres, labels = centres[::-1], None
    while labels != (labels := assign(X, centres)):
        centres = np.array(update(X, labels, centres))
    return [labels, centres]


def run_lloyd__with_a_cap_and_a_tolerance(X, centres):
    for _ in range(100):
        labels = np.argmin(np.sum((X[:, None] - centres) ** 2, axis=2), axis=1)
        old, centres = centres, update__by_the_lessons_rule(X, labels, centres)
        if np.allclose(old, centres):
            break
    return labels, centres


def run_lloyd__by_scikit_learn(X, centres):
    model = KMeans(len(centres), init=centres, n_init=1, tol=0).fit(X)
    return model.labels_, model.cluster_centers_


def assign__in_loops(X, centres):
    labels = []
    for i in range(len(X)):
        best, nearest = 0, np.inf
        for j in range(len(centres)):
            d = np.sqrt(np.sum((X[i] - centres[j]) ** 2))
            if d < nearest:
                best, nearest = j, d
        labels.append(best)
    return np.array(labels)


def update__in_loops(X, labels, centres):
    sums, counts = np.zeros(centres.shape), np.zeros(len(centres))
    for i in range(len(X)):
        sums[labels[i]] += X[i]
        counts[labels[i]] += 1
    for j in range(len(centres)):
        if counts[j] == 0:
            sums[j] = centres[j]
            continue
        sums[j] /= counts[j]
    return sums
