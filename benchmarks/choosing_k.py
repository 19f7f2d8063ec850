"""Measure `choose_k` against its rivals, and print Markdown tables."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
from numpy.random import Generator, default_rng

from kmeans_teach.core.checks import Floats

Shape = tuple[int, int]


def correlated(rng: Generator, shape: Shape) -> Floats:
    return rng.normal(size=shape) @ rng.normal(size=(shape[1], shape[1]))


def ratings(rng: Generator, shape: Shape) -> Floats:
    """Answers from 1 to 5, from people who differ in how generous they are."""
    mood = rng.normal(3, 0.7, (shape[0], 1))
    return np.clip((mood + rng.normal(size=shape)).round(), 1, 5)


def many_zeros(rng: Generator, shape: Shape) -> Floats:
    return rng.lognormal(size=shape) * (rng.random(shape) < 0.5)


def an_outlier(rng: Generator, shape: Shape) -> Floats:
    X = rng.normal(size=shape)
    X[0, 0] = rng.uniform(10, 100)
    return X


def repeated_rows(rng: Generator, shape: Shape) -> Floats:
    return rng.choice(rng.normal(size=(shape[0] // 3, shape[1])), shape[0])


def partly_rounded(rng: Generator, shape: Shape) -> Floats:
    X = rng.normal(size=shape)
    return np.where(rng.random(shape) < 0.5, X.round(), X)


def filled_blanks(rng: Generator, shape: Shape) -> Floats:
    """A quarter of the cells are blank, and are filled with the median or with zero."""
    X = rng.uniform(5, 10, shape)
    fill = np.median(X, axis=0) if rng.random() < 0.5 else 0
    return np.where(rng.random(shape) < 0.25, fill, X)


CLOUDS: dict[str, Callable[[Generator, Shape], Floats]] = {
    "uniform": lambda rng, shape: rng.random(shape),
    "correlated": correlated,
    "skewed": lambda rng, shape: rng.lognormal(size=shape),
    "heavy-tailed": lambda rng, shape: rng.standard_t(2, shape),
    "ratings": ratings,
    "many zeros": many_zeros,
    "an outlier": an_outlier,
    "repeated rows": repeated_rows,
    "partly rounded": partly_rounded,
    "filled blanks": filled_blanks,
}
FEATURES = (1, 2, 5, 20)


def groups(rng: Generator, sizes: np.ndarray, m: int, gap: float) -> Floats:
    """Round groups of σ = 1 at random places, of which the nearest two are `gap` apart."""
    centres = [np.zeros(m)]
    side = 2 * len(sizes) ** (1 / m) if m < 10 else 1  # room for all, but not much more
    while len(centres) < len(sizes):
        new = rng.random(m) * side
        if np.linalg.norm(new - centres, axis=1).min() > 1:
            centres.append(new)
        side *= 1.001  # so that a crowded start cannot leave no room
    apart = np.linalg.norm(np.array(centres)[:, None] - centres, axis=2)
    X = np.repeat(centres, sizes, axis=0) * gap / apart[apart > 0].min()
    return rng.permutation(X + rng.normal(size=X.shape))


# The least and the most points in a group, and how many σ lie between the nearest two.
GROUPS = {
    "4 to 8 points, equal, 10σ": (4, 8, True, 10),
    "4 to 40 points, unequal, 10σ": (4, 40, False, 10),
    "60 to 100 points, equal, 4σ": (60, 100, True, 4),
    "60 to 240 points, unequal, 4σ": (60, 240, False, 4),
    "60 to 100 points, equal, 6σ": (60, 100, True, 6),
    "60 to 240 points, unequal, 6σ": (60, 240, False, 6),
}


def cases(seed: int) -> Iterator[tuple[str, Floats, int]]:
    """Give each data set's kind, its points and its true K."""
    rng = default_rng(seed)
    for (kind, make), m, n in product(CLOUDS.items(), FEATURES, (20, 60, 300, 2000)):
        yield kind, make(rng, (n, m)), 1
    for kind, m, (low, high) in product(GROUPS, FEATURES, [(2, 2), (3, 5), (6, 10), (11, 25)]):
        least, most, equal, gap = GROUPS[kind]
        k = int(rng.integers(low, high + 1))
        sizes = (least * (most / least) ** rng.random(1 if equal else k)).round().astype(int)
        yield kind, groups(rng, np.resize(sizes, k), m, gap), k
