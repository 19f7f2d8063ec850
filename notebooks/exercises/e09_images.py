"""Lesson 09: counting bits, safe arithmetic on pixels, and the most typical member."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from kmeans_teach.exercises.exercise import Case, Exercise, case

from .e01_distance import distance_matrix
from .inputs import (
    HUGE_SCALES,
    between,
    clusters,
    digits,
    features,
    has_tie,
    tables,
    with_twin,
)


def size_in_bits(n: int, k: int) -> int:
    label_bits = 0
    while 2**label_bits < k:
        label_bits += 1
    return n * label_bits + 24 * k


def pixels_and_colours(rng: Generator, size: int) -> Case:
    """Often K is a power of 2, or one more, which is where the bits of a label change."""
    power = 2 ** between(rng, 1, size)
    k = int(rng.choice([power, power + 1, between(rng, 2, power)]))
    return case(between(rng, k, k + 9 * size**2), k)


SIZE_IN_BITS = Exercise(
    solution=size_in_bits,
    explanation="Every pixel stores a label, in a whole number of bits. The palette is stored "
    "once.",
    hints=(
        "There are two parts: one label for each of the `n` pixels, and `k` colours of 24 bits.",
        "3 bits give 8 different labels. So 5, 6, 7 and 8 colours all need 3 bits a label.",
        "Start with `bits = 0`, and add 1 while `2**bits < k`. Multiply by `n`, and add `24 * k`.",
    ),
    cases=[
        case(100, 4),
        case(1000, 5),
        case(2000, 100),
        case(50, 1, note="With one colour, a label needs no bits at all."),
    ],
    generate=pixels_and_colours,
    mistakes={
        "This is only the palette. Each pixel must also store its label.": lambda n, k: 24 * k,
        "These are only the labels. Add the palette: 24 bits for each colour.": (
            lambda n, k: size_in_bits(n, k) - 24 * k
        ),
        "Your palette has 8 bits for each colour. It needs 24: 8 each for red, green and blue.": (
            lambda n, k: size_in_bits(n, k) - 16 * k
        ),
        "A label takes a whole number of bits here. Round `np.log2(k)` up.": (
            lambda n, k: n * np.log2(k) + 24 * k
        ),
        "The bits of a label are rounded down, so some colours get no label. Round up.": (
            lambda n, k: n * np.floor(np.log2(k)) + 24 * k
        ),
        "Your labels have one bit too many when `k` is a power of 2. They go from 0 to k − 1, so "
        "2 bits are enough for 4 colours.": lambda n, k: n * k.bit_length() + 24 * k,
        "Your labels always have 3 bits, which suits 5 to 8 colours only. The bits depend "
        "on `k`.": (lambda n, k: 3 * n + 24 * k),
        "A label does not need `k` bits. Each extra bit doubles the number of labels.": (
            lambda n, k: n * k + 24 * k
        ),
        "Your palette has a colour for every possible label. It needs only `k` colours.": (
            lambda n, k: size_in_bits(n, 2 ** (k - 1).bit_length())
        ),
        "The bits of a label follow the natural logarithm, `log`. Each bit doubles the number of "
        "labels, so use `log2`.": lambda n, k: n * np.ceil(np.log(k)) + 24 * k,
        "Only the total is rounded up. Each label takes a whole number of bits, so round up before "
        "you multiply by `n`.": lambda n, k: np.ceil(n * np.log2(k)) + 24 * k,
    },
)


def colour_error(pixels: np.ndarray, painted: np.ndarray) -> float:
    differences = pixels.astype(float) - painted.astype(float)  # Convert first, then subtract.
    return np.sqrt(np.sum(differences**2, axis=1)).mean()


def _pixels(*rows: tuple[int, int, int]) -> np.ndarray:
    return np.array(rows, dtype=np.uint8)


def two_pictures(rng: Generator, size: int) -> Case:
    pixels, painted = rng.integers(256, size=(2, between(rng, 1, size), 3), dtype=np.uint8)
    is_exact = rng.random((len(pixels), 1)) < 0.2
    return case(pixels, np.where(is_exact, pixels, painted))


def errors_in(kind: type, pixels: np.ndarray, painted: np.ndarray) -> np.ndarray:
    """Each pixel's distance, calculated in this type of number."""
    return np.sqrt(np.sum((pixels.astype(kind) - painted) ** 2, axis=1))


COLOUR_ERROR = Exercise(
    solution=colour_error,
    explanation="A `uint8` cannot hold a negative difference or a large square, so convert before "
    "both.",
    hints=(
        "Find one Euclidean distance for each row, then take their mean. Mind the type of number.",
        "In `uint8`, 10 − 20 is 246. Use `.astype(float)` before you subtract.",
        "Square the float differences, sum with `axis=1`, take the root, and then the mean.",
    ),
    cases=[
        case(_pixels((10, 0, 0), (0, 200, 90)), _pixels((40, 40, 0), (0, 100, 90))),
        case(
            _pixels((255, 255, 255), (0, 0, 0), (9, 9, 9)),
            _pixels((0, 0, 0), (3, 4, 12), (9, 9, 9)),
        ),
        case(_pixels((7, 80, 200)), _pixels((7, 80, 200)), note="Here the copy is perfect."),
    ],
    generate=two_pictures,
    mistakes={
        "This is the result in `uint8`, which wraps around past 0 and 255. Begin with "
        "`pixels = pixels.astype(float)`.": lambda a, b: errors_in(np.uint8, a, b).mean(),
        "This is the result in `int16`, which cannot hold 255 squared. Use `float`.": (
            lambda a, b: errors_in(np.int16, a, b).mean()
        ),
        "The subtraction is still in `uint8`, where 10 − 20 is 246. Convert before you subtract.": (
            lambda a, b: np.linalg.norm(a - b, axis=1).mean()
        ),
        "This is the mean of the squared distances. Take each pixel's square root first.": (
            lambda a, b: np.mean(errors_in(float, a, b) ** 2)
        ),
        "The square root comes too late. Take each pixel's root first, and then the mean.": (
            lambda a, b: np.sqrt(np.mean(errors_in(float, a, b) ** 2))
        ),
        "This is the sum of the distances. Return their mean.": (
            lambda a, b: errors_in(float, a, b).sum()
        ),
        "This is the mean difference in one channel. Find one Euclidean distance for each pixel.": (
            lambda a, b: abs(a.astype(float) - b).mean()
        ),
        "This is one root of all the squares in the table, divided by n. Each pixel needs its own "
        "distance: use `axis=1`, and then take the mean.": (
            lambda a, b: np.linalg.norm(errors_in(float, a, b)) / len(a)
        ),
    },
)


def most_typical(X: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> list:
    rows = []
    for j in range(len(centres)):
        members = np.arange(len(X))[labels == j]  # Their row numbers in X.
        squares = np.sum((X[members] - centres[j]) ** 2, axis=1)
        rows.append(members[np.argmin(squares)])
    return rows


def _within(X: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> list:
    return [distance_matrix(X[labels == j], centres)[:, j].argmin() for j in range(len(centres))]


def are_typical(
    got: np.ndarray, expected: list, X: np.ndarray, labels: np.ndarray, centres: np.ndarray
) -> bool:
    if not np.isin(got, range(len(X))).all():
        return False
    rows = got.astype(int)
    mine, best = (np.sum((X[r] - centres) ** 2, axis=1) for r in (rows, expected))
    return np.array_equal(labels[rows], range(len(centres))) and np.array_equal(mine, best)


def members_and_centres(rng: Generator, size: int) -> Case:
    k = between(rng, 1, size)
    n = between(rng, k, k + 2 * size)
    X, centres = tables(rng, [n, k], features(rng, size), HUGE_SCALES)
    X, labels = with_twin(rng, X), clusters(rng, n, k)
    D = distance_matrix(X, centres)
    is_tied = any(has_tie(D[labels == j, j]) for j in range(k))
    return case(X, labels, centres, note="Here members tie, and any is right." if is_tied else "")


def member_with(choose: Callable) -> Callable:
    """For each cluster, the member at the position `choose(members, centre)`."""
    return lambda X, labels, centres: [
        np.flatnonzero(labels == j)[choose(X[labels == j], centre)]
        for j, centre in enumerate(centres)
    ]


MOST_TYPICAL = Exercise(
    solution=most_typical,
    explanation="`np.argmin` gives a position among the members. `members` turns it back into a "
    "row of `X`.",
    hints=(
        "For each cluster, measure from its centre to its own members, and find the nearest.",
        "Keep the members' row numbers: `members = np.arange(len(X))[labels == j]`.",
        "`np.argmin` of their squared distances is a position in `members`. Look it up there.",
    ),
    cases=[
        case([[0, 0], [9, 0], [2, 0], [7, 0]], digits("0101"), [[1.5, 0], [7.5, 0]]),
        case(
            [[8, 8, 1], [0, 1, 0], [5, 0, 9], [9, 9, 0], [0, 0, 2]],
            digits("20120"),
            [[0, 0, 3], [5, 0, 8], [9, 9, 1]],
        ),
        case(
            [[0, 0], [5, 0], [3, 0], [9, 0]],
            digits("0011"),
            [[2.6, 0], [7, 0]],
            note="Here the sample nearest to centre 0 is not one of its members.",
        ),
    ],
    generate=members_and_centres,
    accepts=are_typical,
    mistakes={
        "These are positions inside each cluster. Turn them back into row numbers of `X`.": _within,
        "These are the samples. Return their row numbers.": (
            lambda X, labels, centres: X[most_typical(X, labels, centres)]
        ),
        "These are the nearest of all the samples. Search only the members of each cluster.": (
            lambda X, labels, centres: distance_matrix(X, centres).argmin(axis=0)
        ),
        "This is each cluster's first member. You need one distance for each member to choose "
        "from. Without `axis=1`, a sum or a norm gives only one number.": (
            member_with(lambda members, centre: 0)
        ),
        "This is each cluster's last member. If you keep a best distance so far, renew it "
        "whenever you find a better one.": member_with(lambda members, centre: -1),
        "This is each cluster's farthest member. The most typical has the smallest distance.": (
            member_with(lambda members, centre: np.sum((members - centre) ** 2, axis=1).argmax())
        ),
        "These members are the nearest by Manhattan distance. Use the Euclidean distance.": (
            member_with(lambda members, centre: abs(members - centre).sum(axis=1).argmin())
        ),
        "These members are the nearest to their cluster's mean. Use the `centres` that you are "
        "given.": member_with(
            lambda members, _: np.sum((members - members.mean(axis=0)) ** 2, axis=1).argmin()
        ),
        "Samples outside the cluster win, as if their distance were 0. Leave them out, or give "
        "them the distance `np.inf`.": lambda X, labels, centres: [
            np.argmin(column * (labels == j))
            for j, column in enumerate(distance_matrix(X, centres).T)
        ],
    },
)

EXERCISES = [SIZE_IN_BITS, COLOUR_ERROR, MOST_TYPICAL]
