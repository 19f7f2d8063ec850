"""Correct answers for lesson 05, written differently from the solutions."""

import math

import numpy as np


def has_settled(old, new, tolerance):
    return not any(math.dist(p, q) > tolerance for p, q in zip(old, new, strict=True))


def has_settled__squared(old, new, tolerance):
    return np.all(((new - old) ** 2).sum(axis=1) <= tolerance**2)


def same_groups(labels_a, labels_b):
    pairs = set(zip(labels_a, labels_b, strict=True))
    return len(pairs) == len(set(labels_a)) == len(set(labels_b))


def update_gain(X, labels, centres):
    means = np.array([X[labels == k].mean(axis=0) for k in labels])
    return ((X - centres[labels]) ** 2).sum() - ((X - means) ** 2).sum()


def has_settled__in_loops(old, new, tolerance):
    settled = True
    for j in range(len(old)):
        if np.linalg.norm(new[j] - old[j]) > tolerance:
            settled = False
    return settled


def same_groups__in_loops(labels_a, labels_b):
    for i in range(len(labels_a)):
        for j in range(i + 1, len(labels_a)):
            if (labels_a[i] == labels_a[j]) != (labels_b[i] == labels_b[j]):
                return False
    return True
