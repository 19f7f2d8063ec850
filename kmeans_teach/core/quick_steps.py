"""Quick ways to the answers that the plain steps give. Skip this file on a first reading.

`kmeans` hands these steps to `lloyd`. Three ideas make them quick:

1. All the squared distances come from one matrix product (`Points`).
2. A point that cannot have switched cluster is not measured again (`QuickAssign`).
3. A cluster's sum changes only by the points that join it or leave it (`QuickUpdate`).
"""

from math import isqrt

import numpy as np

from kmeans_teach.core.checks import Floats, Ints
from kmeans_teach.core.distance import BLOCK, assign, blocks, squared_distances

# The sizes at which one way of working overtakes another. They change the time, not the answer.
ONE_THREAD = 500_000  # multiplications in a matrix product before NumPy brings in more threads
FEW_DIFFERENCES = 10_000  # up to here, subtraction is quicker than a matrix product
WORTH_SKIPPING = 500_000  # the work in an assign step from which margins pay for their upkeep
PAIR_COST = 16  # that work for one point and one centre, beyond one for each column
MOSTLY_DUE = 0.7  # when this share of the points needs measuring, picking them out does not pay
SMALL_TABLE = 5000  # up to this many numbers, adding them all is quicker than finding the changes
FEW_CLUSTERS = 24  # up to here, a matrix product can add up clusters quicker than counting can

# Guards against rounding.
FAR_FROM_ZERO = 16  # a feature's median, in interquartile ranges
DOUBTFUL = 1e-6  # a squared distance below this share of |y|² has lost too many digits
PRODUCT_ERROR = 1e-14  # for each column, as a share of |x|² + distance²
MARGIN_ERROR = 1e-9  # as a share of the distance
NEARLY_ALL = 0.999  # if this share of a sum is taken away, the rest has lost too many digits
TINY = 1e-290  # keeps |x|² clear of underflow, where the error is no longer a share of it


def product(A: Floats, B: Floats) -> Floats:
    """Give A @ B.T in pieces too small for NumPy to use threads, which stall on a busy machine."""
    entries = ONE_THREAD // A.shape[1] + 1  # in a piece
    if len(A) * len(B) <= entries:
        return A.dot(B.T)
    height = min(len(A), isqrt(entries))
    result = np.empty((len(A), len(B)))
    for i in blocks(len(A), 1, height):
        for j in blocks(len(B), height, entries):
            np.matmul(A[i], B[j].T, out=result[i, j])
    return result


class Points:
    """The rows of X, laid out so that |x - y|² = |x|² - 2 x·y + |y|² is one matrix product.

    That sum loses digits when the distance is tiny beside |x|. So a feature that lies far from
    zero is measured from its median, and whatever is still in doubt is redone by subtraction.
    """

    def __init__(self, X: Floats) -> None:
        self.X = X
        some = np.sort(X[:: len(X) // 32 + 1], axis=0)  # 32 rows are enough for rough quartiles
        low, median, high = (some[len(some) * quarter // 4] for quarter in (1, 2, 3))
        self.origin = np.where(abs(median) > FAR_FROM_ZERO * (high - low), median, 0.0)
        self.table = np.empty((len(X), X.shape[1] + 2))  # a row is x, |x|², 1
        moved = np.subtract(X, self.origin, out=self.table[:, :-2])
        self.table[:, -2] = np.vecdot(moved, moved) + TINY
        self.table[:, -1] = 1

    def factors(self, Y: Floats) -> Floats:
        """Give the other side of the product: a row is -2y, 1, |y|²."""
        moved = Y - self.origin
        factors = np.empty((len(Y), Y.shape[1] + 2))
        factors[:, :-2] = -2 * moved
        factors[:, -2] = 1
        factors[:, -1] = np.vecdot(moved, moved)
        return factors

    def squares(self, Y: Floats, rows: slice = slice(None)) -> Floats:
        """Give squared distances from Y to X[rows], good to about ten digits."""
        X = self.X[rows]
        if len(Y) * X.size <= FEW_DIFFERENCES:
            return squared_distances(Y, X)
        factors = self.factors(Y)
        squares = product(factors, self.table[rows])
        (doubtful,) = (squares < DOUBTFUL * factors[:, -1:]).ravel().nonzero()
        if len(doubtful) > squares.size // 8:  # too many to pick out one by one
            return squared_distances(Y, X)
        if len(doubtful):
            i, j = np.divmod(doubtful, len(X))
            differences = Y.take(i, axis=0) - X.take(j, axis=0)
            squares.put(doubtful, np.vecdot(differences, differences))
        return squares


class QuickAssign:
    """The assign step for one run. It gives exactly the labels that `assign` gives.

    A point's margin is how much nearer its own centre is than any other. A move of the centres
    can use up only so much of it, and while some is left the label stands (after Hamerly, 2010).
    """

    def __init__(self, points: Points, k: int) -> None:
        n, width = points.table.shape
        self.points = points
        self.skips = k > 1 and n * k * (width + PAIR_COST) > WORTH_SKIPPING
        self.numbers = np.arange(k, dtype=np.min_scalar_type(k))[:, None]
        self.labels = np.zeros(n, np.intp)
        self.margins = np.zeros(n)
        self.centres: Floats | None = None

    def __call__(self, X: Floats, centres: Floats) -> Ints:
        factors = self.points.factors(centres)
        if not self.skips:
            return self._measure(centres, factors, slice(None))
        if self.centres is not None:
            moves = np.sqrt(np.square(centres - self.centres).sum(axis=1))
            self.margins -= (moves + moves.max()).take(self.labels)
        self.centres = centres
        (due,) = (self.margins <= 0).nonzero()
        parts: list[slice] | list[Ints]
        if len(due) > MOSTLY_DUE * len(X):
            parts = blocks(len(X), len(centres))
        else:
            parts = [due[part] for part in blocks(len(due), len(centres))]
        for rows in parts:
            self.labels[rows] = self._measure(centres, factors, rows)
        return self.labels

    def _measure(self, centres: Floats, factors: Floats, rows: slice | Ints) -> Ints:
        """Give the labels of these rows, and renew their margins."""
        table = self.points.table
        table = table[rows] if isinstance(rows, slice) else table.take(rows, axis=0)
        squares = product(factors, table)
        least = np.minimum.reduce(squares)
        error = PRODUCT_ERROR * table.shape[1] * (table[:, -2] + least)
        least += error
        could_be_nearest = squares <= least
        labels = np.maximum.reduce(could_be_nearest * self.numbers).astype(np.intp)  # as argmin
        if self.skips:
            own = labels * len(labels) + np.arange(len(labels))
            squares.ravel()[own] = np.inf
            second = np.maximum(np.minimum.reduce(squares) - error, 0)
            self.margins[rows] = np.sqrt(second) * (1 - MARGIN_ERROR) - np.sqrt(least)
        if np.count_nonzero(could_be_nearest) > len(labels):
            tied = could_be_nearest.sum(axis=0) > 1
            labels[tied] = assign(self.points.X[rows][tied], centres)
        return labels


class QuickUpdate:
    """The update step for one run. It keeps the sum of each cluster's rows of the table."""

    def __init__(self, points: Points, k: int) -> None:
        self.points = points
        self.cells = np.arange(k * points.table.shape[1]).reshape(k, -1)
        self.sums = np.zeros(self.cells.shape)
        self.labels: Ints | None = None

    def __call__(self, X: Floats, labels: Ints, centres: Floats) -> Floats:
        table = self.points.table
        if self.labels is None or table.size <= SMALL_TABLE:
            self.sums = self._sum(table, labels)
            self.labels = labels.copy()
        else:
            (switched,) = (labels != self.labels).nonzero()
            movers = table.take(switched, axis=0)
            before, after = self.labels[switched], labels[switched]
            self.labels[switched] = after
            left = self._sum(movers, before)
            if np.count_nonzero(left[:, -2] > NEARLY_ALL * self.sums[:, -2]):
                self.sums = self._sum(table, labels)
            else:
                self.sums += self._sum(movers, after) - left
        totals, sizes = self.sums[:, :-2], self.sums[:, -1:]
        return self.points.origin + totals / sizes

    def _sum(self, table: Floats, labels: Ints) -> Floats:
        """Add up the rows of each cluster."""
        if table.size > BLOCK and len(table) > 1:
            half = len(table) // 2
            return self._sum(table[:half], labels[:half]) + self._sum(table[half:], labels[half:])
        k, width = self.cells.shape
        if table.size > SMALL_TABLE and k <= min(width, FEW_CLUSTERS):
            members = labels == np.arange(k)[:, None]
            return product(members.astype(float), table.T)
        cells = self.cells.take(labels, axis=0).ravel()
        sums = np.bincount(cells, table.ravel(), self.cells.size)
        return sums.reshape(k, width).astype(float, copy=False)
