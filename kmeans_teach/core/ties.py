"""Undo the gaps that come from how values were written down, so that none counts as a valley."""

import numpy as np
from numpy.random import Generator

from kmeans_teach.core.checks import Floats, Ints
from kmeans_teach.core.starts import sorted_rows

CROWDED = 0.2  # rows that fill this share of a grid's places will often be equal by chance
PILE = 3  # a value is a pile if it is over this many times as common as the values beside it


def untie(X: Floats) -> tuple[Ints, Floats]:
    """Give the rows of X that are not copies, and those rows with their equal values spread out.

    >>> rows, spread = untie(np.array([[0.31], [0.31], [5.2], [0.3], [9.9]]))
    >>> rows.tolist(), spread.ravel().tolist()
    ([3, 0, 2, 4], [0.3, 0.31, 5.2, 9.9])
    """
    rows = sorted_rows(X)
    is_new = np.diff(X[rows], axis=0, prepend=np.inf).any(axis=1)
    if not _fill_a_grid(X[rows[is_new]]):  # ratings do: two people can give the same answers
        rows = rows[is_new]
    spread, rng = X[rows], np.random.default_rng(0)
    for column in spread.T:
        _spread_piles(column, rng)
        _spread_steps(column, rng)
    return rows, spread


def _fill_a_grid(different_rows: Floats) -> bool:
    places = 1.0
    for column in different_rows.T:
        steps = np.diff(np.unique(column))
        if len(steps):
            places *= float(steps.sum()) / float(steps.min()) + 1
    return len(different_rows) >= CROWDED * places


def _spread_piles(column: Floats, rng: Generator) -> None:
    """Spread each pile, such as a filled-in blank, over as many of the nearest other values."""
    values, at, counts = np.unique(column, return_inverse=True, return_counts=True)
    beside = np.pad(counts, 1, mode="reflect")
    is_pile = counts > PILE * np.maximum(beside[:-2], beside[2:])
    others = column[~is_pile[at]]
    for pile in np.flatnonzero(is_pile):
        nearest_first = np.argsort(abs(others - values[pile]), kind="stable")
        column[at == pile] = rng.choice(others[nearest_first[: counts[pile]]], counts[pile])


def _spread_steps(column: Floats, rng: Generator) -> None:
    """Spread coarse values over the step between them: answers of 3 and 4 have no valley."""
    values, at, counts = np.unique(column, return_inverse=True, return_counts=True)
    if 1 < len(values) <= len(column) / 2:
        gaps = np.diff(values, prepend=-np.inf, append=np.inf)
        steps = np.minimum(gaps[:-1], gaps[1:])[at]
        widths = np.where(counts[at] > 1, np.maximum(steps, np.median(steps)), 0)
        column += widths * rng.uniform(-0.5, 0.5, len(column))
