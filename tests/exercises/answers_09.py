"""Correct answers for lesson 09, written differently from the solutions."""

import math

import numpy as np


def size_in_bits(n, k):
    return n * np.ceil(np.log2(k)) + k * 24


def colour_error(pixels, painted):
    return sum(map(math.dist, pixels.tolist(), painted.tolist())) / len(pixels)


def most_typical(X, labels, centres):
    squares = ((X[:, None] - centres) ** 2).sum(axis=2)
    return np.where(labels[:, None] == range(len(centres)), squares, np.inf).argmin(axis=0)


def size_in_bits__by_bit_length(n, k):
    return n * (k - 1).bit_length() + 3 * 8 * k


def colour_error__in_float32(pixels, painted):
    return np.linalg.norm(pixels.astype(np.float32) - painted, axis=1).mean()


def most_typical__in_loops(X, labels, centres):
    """A tie goes to the last member."""
    rows, nearest = [0] * len(centres), [np.inf] * len(centres)
    for i in range(len(X)):
        d = math.dist(X[i], centres[labels[i]])
        if d <= nearest[labels[i]]:
            rows[labels[i]], nearest[labels[i]] = i, d
    return rows
