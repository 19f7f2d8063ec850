"""The middle of each cluster, and how far its points are from it."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_teach.core.checks import Floats, Ints, as_clusters, as_points
from kmeans_teach.core.distance import blocks


def centroids(X: ArrayLike, labels: ArrayLike, k: int | None = None) -> Floats:
    """Give the mean of each cluster, shape (k, m). Labels run from 0 to k - 1.

    >>> centroids([1, 3, 10], [0, 0, 1]).tolist()
    [[2.0], [10.0]]
    """
    X = as_points(X)
    labels, k = as_clusters(labels, X, k)
    means = []
    for j in range(k):
        members = X[labels == j]
        if len(members) == 0:
            raise ValueError(
                f"Cluster {j} is empty, so it has no mean. "
                "Give it a point, or number the clusters from 0 with no gaps."
            )
        means.append(members.mean(axis=0))
    # Rounding must not carry a mean outside the data: a constant feature stays constant.
    features = X.T.copy()
    return np.clip(means, features.min(axis=1), features.max(axis=1))


def update(X: Floats, labels: Ints, centres: Floats) -> Floats:
    """The update step: move each centre to the mean of its cluster."""
    return centroids(X, labels, len(centres))


def errors(X: Floats, labels: Ints, centres: Floats) -> Floats:
    """Give the squared distance from each point to its own centre. Their sum is the inertia."""
    squares = np.empty(len(X))
    for rows in blocks(len(X), X.shape[1]):
        offsets = centres.take(labels[rows], axis=0)  # centres[labels[rows]], but quicker
        offsets -= X[rows]
        squares[rows] = np.einsum("ij,ij->i", offsets, offsets)  # each row's sum of squares
    return squares
