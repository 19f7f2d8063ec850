"""Lloyd's loop: assign, update, repeat. Every fit and every animation runs on it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from kmeans_teach.core.centroids import errors, update
from kmeans_teach.core.checks import (
    Floats,
    Ints,
    as_clusters,
    as_k,
    as_pair,
    as_points,
    in_column_order,
)
from kmeans_teach.core.distance import assign
from kmeans_teach.core.quick_steps import Points, QuickAssign, QuickUpdate
from kmeans_teach.progress_bar import progress_bar

Assign = Callable[[Floats, Floats], Ints]
Update = Callable[[Floats, Ints, Floats], Floats]

GLANCE = 1000  # labels to look at before counting them all


@dataclass(frozen=True, eq=False)
class Step:
    """The labels, shape (n,), and the centres, shape (k, m), after a half-step on X."""

    kind: Literal["assign", "update"]
    X: Floats
    labels: Ints
    centres: Floats
    last: bool = False  # whether the loop stops here

    @cached_property
    def inertia(self) -> float:
        """The sum of the squared distances from the points to their own centres."""
        return float(errors(self.X, self.labels, self.centres).sum())

    def __repr__(self) -> str:
        return f"Step({self.kind!r}, K={len(self.centres)}, inertia={self.inertia:.6g})"


def lloyd(
    X: ArrayLike | Points,
    centres: ArrayLike,
    *,
    assign: Assign = assign,
    update: Update = update,
) -> Iterator[Step]:
    """Yield assign, update, assign, update, ... until an update moves no centre.

    You can give it your own steps: `assign(X, centres)` and `update(X, labels, centres)`.

    >>> [step.inertia for step in lloyd([0, 2, 10], [0, 10])]
    [4.0, 2.0, 2.0, 2.0]
    """
    X, centres, assign, update = _checked(X, centres, assign, update)
    visited = {centres.tobytes()}  # where the centres have been; a set cannot hold an array
    stopped = False
    while not stopped:
        labels = assign(X, centres)  # each point joins its nearest centre
        yield Step("assign", X, labels.copy(), centres.copy())  # hand it out, then go on

        labels = fill_empty(X, labels, centres)
        centres = update(X, labels, centres)  # each centre moves to its mean
        # Stop when no centre has moved. Rounding could lead back to an older place: stop then too.
        stopped = centres.tobytes() in visited
        visited.add(centres.tobytes())
        yield Step("update", X, labels.copy(), centres.copy(), stopped)


def fill_empty(X: Floats, labels: Ints, centres: Floats) -> Ints:
    """Give each empty cluster the point that is farthest from its own centre.

    >>> fill_empty(np.array([[0], [1], [5]]), np.array([0, 0, 0]), np.array([[1.0], [9.0]]))
    array([0, 0, 1])
    """
    k = len(centres)
    some = labels[:: len(labels) // GLANCE + 1]  # all of a short list, or a part of a long one
    if np.count_nonzero(np.bincount(some)) == k:  # a glance shows a point in every cluster
        return labels
    empties = np.flatnonzero(np.bincount(labels, minlength=k) == 0)
    if len(empties) == 0:
        return labels
    labels, squares = labels.copy(), errors(X, labels, centres)
    for empty in empties:
        sizes = np.bincount(labels)
        has_company = sizes[labels] > 1  # taking a lone point would empty another
        labels[np.where(has_company, squares, -1).argmax()] = empty
    return labels


@dataclass(frozen=True, eq=False)
class Clustering:
    """Where the loop ended, after `n_iter` rounds of assign and update."""

    labels: Ints
    centres: Floats
    inertia: float
    n_iter: int
    converged: bool
    columns: tuple[object, ...] = ()  # the names of the features, if X was a DataFrame

    def predict(self, X: ArrayLike) -> Ints:
        """Give the cluster whose centre is nearest to each row of X. Columns match by name."""
        return assign(in_column_order(X, self.columns), self.centres)

    def __repr__(self) -> str:
        state = "converged" if self.converged else f"not converged at max_iter={self.n_iter}"
        size = f"K={len(self.centres)}, n={len(self.labels)}"
        return f"Clustering({size}, inertia={self.inertia:.6g}, {state})"


def run(points: Points, centres: Floats, max_iter: int) -> Clustering:
    """Run the loop with the quick steps, for at most `max_iter` rounds."""
    k = len(centres)
    steps = lloyd(points, centres, assign=QuickAssign(points, k), update=QuickUpdate(points, k))
    n_iter = 0
    for step in progress_bar(steps, "K-means", points.X.size * k):
        if step.kind == "update":
            n_iter += 1
        if n_iter == max_iter:
            break
    return Clustering(step.labels, step.centres, step.inertia, n_iter, converged=step.last)


def _checked(
    X: ArrayLike | Points, centres: ArrayLike, assign: Assign, update: Update
) -> tuple[Floats, Floats, Assign, Update]:
    """Give the loop clean arrays, and steps that say so if their result cannot be right."""
    if isinstance(X, Points):  # from `run`, where all is checked already
        return X.X, np.asarray(centres), assign, update
    X, centres = as_pair(X, centres)
    k, shape = as_k(len(centres), X), centres.shape
    X = X.copy()
    X.flags.writeable = False  # every step shares it

    def checked_assign(X: Floats, centres: Floats) -> Ints:
        result = assign(X, centres.copy())
        try:
            return as_clusters(result, X, k)[0]
        except ValueError as error:
            raise ValueError(f"assign must return a label for each point. {error}") from None

    def checked_update(X: Floats, labels: Ints, centres: Floats) -> Floats:
        result = as_points(update(X, labels.copy(), centres), "The result of update")
        if result.shape != shape:
            raise ValueError(f"update must return centres of shape {shape}, not {result.shape}.")
        return result

    return X, centres, checked_assign, checked_update
