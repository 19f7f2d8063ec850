"""How far apart points are, and which centre is nearest."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_teach.core.checks import Floats, Ints, as_pair, as_points

BLOCK = 65_536  # numbers to work on at a time: about what a processor's cache holds


def blocks(n: int, width: int, size: int = BLOCK) -> list[slice]:
    """Cut n rows of `width` numbers into runs of about `size` numbers, to save memory."""
    step = max(size // width, 1)
    return [slice(start, start + step) for start in range(0, n, step)]


def squared_distances(X: Floats, Y: Floats) -> Floats:
    """Subtract, square and add. Shape (len(X), len(Y)); quickest when Y is the longer."""
    features = Y.T.copy()
    squares = np.empty((len(X), len(Y)))
    for rows in blocks(len(X), Y.size):
        # Broadcasting gives each row of X minus each row of Y, in shape (rows, m, len(Y)).
        differences = np.subtract(X[rows, :, None], features, order="C")
        differences **= 2
        differences.sum(axis=1, out=squares[rows])
    return squares


def distances(X: ArrayLike, Y: ArrayLike) -> Floats:
    """Give the Euclidean distance from each row of X to each row of Y, shape (len(X), len(Y)).

    >>> distances([[0, 0]], [[3, 4], [0, 1]]).tolist()
    [[5.0, 1.0]]
    """
    squares = squared_distances(*as_pair(X, Y, "Y"))
    return np.sqrt(squares, out=squares)


def assign(X: ArrayLike, centres: ArrayLike) -> Ints:
    """Give the index of each point's nearest centre, shape (n,). A tie goes to the lowest.

    >>> assign([0, 5, 9], [0, 10]).tolist()
    [0, 0, 1]
    """
    X, centres = as_pair(X, centres)
    labels = np.empty(len(X), dtype=np.intp)
    for rows in blocks(len(X), len(centres)):
        squares = squared_distances(centres, X[rows])  # a row for each centre, a column a point
        labels[rows] = squares.argmin(axis=0)  # the least square is the least distance
    return labels


def standardise(X: ArrayLike) -> Floats:
    """Give each column mean 0 and standard deviation 1. A constant column becomes zeros.

    >>> standardise([[10, 7], [30, 7]]).tolist()
    [[-1.0, 0.0], [1.0, 0.0]]
    """
    X = as_points(X)
    # Measured from its lowest value, a constant column is exactly zero. Its mean might not be.
    X = X - X.min(axis=0)
    in_order = np.sort(X, axis=0)  # so that not even the last digit depends on the row order
    mean, spread = in_order.mean(axis=0), in_order.std(axis=0)
    return (X - mean) / np.where(spread > 0, spread, 1)
