"""Parts for the exercises' inputs.

Coordinates are whole numbers times a scale that floats hold exactly. So a tie is a true tie, and
a distance that should equal a limit does, in whichever order an answer calculates.
"""

import numpy as np
from numpy.random import Generator

SCALES = [1, 1, 1, 1, 0.25, 2.0**-10, 1000, 1e6]
# For a search that starts from a large number. Not for a result that may cancel out to 0.
HUGE_SCALES = [*SCALES, 2.0**40]


def digits(text: str) -> np.ndarray:
    """Labels for a case, one digit for each point.

    >>> digits("0012")
    array([0, 0, 1, 2])
    """
    return np.array([int(digit) for digit in text])


def between(rng: Generator, low: int, high: int) -> int:
    """A whole number from `low` to `high`, both included."""
    return int(rng.integers(low, high + 1))


def features(rng: Generator, size: int) -> int:
    """A number of features. Two is the commonest, as in the lessons."""
    return 2 if rng.random() < 0.25 else between(rng, 1, size)


def tables(rng: Generator, rows: list[int], m: int, scales: list = SCALES) -> list[np.ndarray]:
    """Tables with these numbers of rows and `m` features, all in one place and at one scale."""
    scale, middle = rng.choice(scales), rng.choice([0, 0, 9, 40, -40])
    return [(middle + rng.integers(-9, 10, (n, m))) * float(scale) for n in rows]


def clusters(rng: Generator, n: int, k: int) -> np.ndarray:
    """Labels from 0 to k − 1 for n points, in any order. No cluster is empty."""
    return rng.permutation(np.append(np.arange(k), rng.integers(k, size=n - k)))


def has_tie(values: np.ndarray) -> bool:
    """Are the two smallest values equal, or so near that rounding could swap them?"""
    ordered = np.sort(values)
    return len(values) > 1 and ordered[1] - ordered[0] <= 1e-6 * np.abs(values).max()


def any_labels(rng: Generator, n: int, size: int) -> np.ndarray:
    """Labels for n points, with numbers that need not start at 0 or follow each other."""
    k = between(rng, 1, size)
    return rng.choice(rng.choice([k, 3 * size]), k, replace=False)[rng.integers(k, size=n)]


def with_twin(rng: Generator, X: np.ndarray) -> np.ndarray:
    """The table, in which one row has sometimes become a copy of another."""
    rows = np.arange(len(X))
    if rng.random() < 0.3:
        rows[rng.integers(len(X))] = rng.integers(len(X))
    return X[rows]
