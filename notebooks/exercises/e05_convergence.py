"""Lesson 05: two stopping rules, and what an update step gains."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from kmeans_teach.exercises.exercise import Case, Exercise, case

from .e02_centroids import inertia
from .e03_lloyd import assign, update
from .inputs import (
    SCALES,
    any_labels,
    between,
    clusters,
    digits,
    features,
    tables,
)


def has_settled(old: np.ndarray, new: np.ndarray, tolerance: float) -> bool:
    moved = np.sqrt(np.sum((new - old) ** 2, axis=1))  # One distance for each centre.
    return bool(moved.max() <= tolerance)


def moves(old: np.ndarray, new: np.ndarray) -> np.ndarray:
    return np.linalg.norm(new - old, axis=1)


OLD = [[0, 0], [10, 10]]

EXACTLY = "Here a centre moves by exactly the tolerance."


def one_update(rng: Generator, size: int) -> Case:
    k, m, scale = between(rng, 1, size), features(rng, size // 2 + 1), rng.choice(SCALES)
    (old,) = tables(rng, [k], m, [1])
    new = old + rng.integers(-6, 7, (k, m)) * (rng.random((k, 1)) < 0.8)
    largest = moves(old, new).max()
    tolerance = max(0, round(largest) + rng.choice([-3, -1, -0.5, 0, 0.5, 1, 3]))
    note = EXACTLY if largest == tolerance else ""
    return case(old * scale, new * scale, float(tolerance * scale), note=note)


def settled_by(measure: Callable) -> Callable:
    """A test that compares another measure of `new - old` with the tolerance."""
    return lambda old, new, tolerance: measure(new - old) <= tolerance


HAS_SETTLED = Exercise(
    solution=has_settled,
    explanation="Each row is a centre, so `axis=1` gives the distance that each centre moved. If "
    "the largest move is within the tolerance, all of them are.",
    hints=(
        "Find how far each centre moved. Which one of those distances decides the answer?",
        "`new - old` has one row for each centre. Square it, sum with `axis=1`, and take the "
        "square root.",
        "Return whether the largest of the K distances is `<= tolerance`.",
    ),
    cases=[
        case(OLD, [[3, 4], [10, 10]], 6),
        case(OLD, [[3, 4], [10, 10]], 4.5),
        case(OLD, [[0, 0], [7, 6]], 1),
        case(OLD, [[0, 4], [10, 14]], 5),
        case(OLD, [[0.3, 0], [10, 10.3]], 0.1),
        case([[0, 0, 0], [5, 5, 5], [9, 0, 1]], [[0, 0, 0], [5, 5, 5], [9, 0, 3]], 1),
        case(OLD, [[3, 4], [10, 10]], 5, note=EXACTLY),
        case(OLD, OLD, 0, note="Here the tolerance is 0, and no centre moves."),
    ],
    generate=one_update,
    draws=250,  # True or False says little, so it takes more inputs.
    mistakes={
        "Your answer is `True` as soon as one centre has settled. All of them must: test the "
        "largest move.": settled_by(lambda d: np.linalg.norm(d, axis=1).min()),
        "Your answer depends only on the first centre. All of them must have settled.": (
            settled_by(lambda d: np.linalg.norm(d[0]))
        ),
        "Your answer depends only on the last centre. All of them must have settled.": (
            settled_by(lambda d: np.linalg.norm(d[-1]))
        ),
        "Your answer follows the mean move, which can hide one large move. Test the largest.": (
            settled_by(lambda d: np.linalg.norm(d, axis=1).mean())
        ),
        "Your answer follows the sum of the moves. Test the distance of each centre alone.": (
            settled_by(lambda d: np.linalg.norm(d, axis=1).sum())
        ),
        "Your answer follows one distance for the whole table. Find one for each centre, with "
        "`axis=1`, and test the largest.": settled_by(np.linalg.norm),
        "Your answer follows one distance for each feature. A centre is a row, so use `axis=1`.": (
            settled_by(lambda d: np.linalg.norm(d, axis=0).max())
        ),
        "Your answer compares a squared distance with the tolerance. Take the square root first.": (
            settled_by(lambda d: np.sum(d**2, axis=1).max())
        ),
        "Your answer follows the largest change in one coordinate. Test the distance that each "
        "centre moved.": settled_by(lambda d: abs(d).max()),
        "Your answer follows Manhattan distances. Use the Euclidean distance.": (
            settled_by(lambda d: abs(d).sum(axis=1).max())
        ),
        "Your answer is `False` for a move that equals the tolerance. Only a move of more than "
        "the tolerance is too far.": lambda old, new, tolerance: moves(old, new).max() < tolerance,
        "Your answer is reversed. Return `True` when the centres have stopped.": (
            lambda old, new, tolerance: not has_settled(old, new, tolerance)
        ),
    },
)


def same_groups(labels_a: np.ndarray, labels_b: np.ndarray) -> bool:
    for i in range(len(labels_a)):
        group_a = labels_a == labels_a[i]  # The points that are together with point i.
        group_b = labels_b == labels_b[i]
        if not np.array_equal(group_a, group_b):
            return False
    return True


def stay_together(a: np.ndarray, b: np.ndarray) -> bool:
    return all(len(set(b[a == j])) == 1 for j in a)


def two_labellings(rng: Generator, size: int) -> Case:
    """The same groups under other numbers, and then often one small difference."""
    n = between(rng, 1, 2 * size)
    a = any_labels(rng, n, size)
    b = rng.permutation(a.max() + 2)[a]
    i, j = rng.integers(n, size=2)
    match rng.choice(["none", "move", "swap", "join", "split"]):
        case "move":
            b[i] = b[j]
        case "swap":
            b[[i, j]] = b[[j, i]]
        case "join":
            b[b == b[i]] = b[j]
        case "split":
            b[i] = b.max() + 1
    return case(a, b)


SAME_GROUPS = Exercise(
    solution=same_groups,
    explanation="The code never compares a label in one list with a label in the other. It only "
    "asks whether each point has the same companions in both, so the numbers do not matter.",
    hints=(
        "Forget the numbers. What matters is which points are together.",
        "`labels_a == labels_a[i]` marks the points that are together with point `i`.",
        "For every `i`, compare that mask with `labels_b == labels_b[i]`, using `np.array_equal`. "
        "Return `False` at the first difference, and `True` after the loop.",
    ),
    cases=[
        case(digits("001"), digits("001")),
        case(digits("001"), digits("110")),
        case(digits("010"), digits("012")),
        case(digits("0011"), digits("0101")),
        case(digits("0012"), digits("0011")),
        case(digits("0011"), digits("0012")),
        case(digits("0011"), digits("0001")),
        case(digits("012012"), digits("201201")),
        case(digits("001122"), digits("001212")),
        case(digits("0101"), digits("5252"), note="Here the two labellings use other numbers."),
    ],
    generate=two_labellings,
    draws=300,  # True or False says little, so it takes more inputs.
    mistakes={
        "Your answer is `True` only for equal label numbers. Two labellings can make the same "
        "groups with different numbers, so compare which points are together.": (
            lambda a, b: np.array_equal(a, b)
        ),
        "Your answer follows the sizes of the groups. The same points must be in them too.": (
            lambda a, b: sorted(np.unique_counts(a).counts) == sorted(np.unique_counts(b).counts)
        ),
        "Your answer follows only samples that are next to each other. Compare every pair.": (
            lambda a, b: np.array_equal(a[1:] == a[:-1], b[1:] == b[:-1])
        ),
        "Your answer follows only the group of the first sample. Compare every pair.": (
            lambda a, b: np.array_equal(a == a[0], b == b[0])
        ),
        "Your answer follows only how many groups there are. Compare which points are together.": (
            lambda a, b: len(set(a)) == len(set(b))
        ),
        "Your answer is `True` when each group of `labels_a` stays together. But `labels_b` may "
        "join two of them, so check the other direction too.": stay_together,
        "Your answer is `True` when each group of `labels_b` stays together. But `labels_a` may "
        "join two of them, so check the other direction too.": lambda a, b: stay_together(b, a),
    },
    ready_made=["adjusted_rand", "rand_score", "adjusted_rand_score"],
)


def update_gain(X: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> float:
    gain = 0.0
    for j in range(len(centres)):
        members = X[labels == j]
        move = members.mean(axis=0) - centres[j]
        gain += len(members) * np.sum(move**2)
    return gain


def before_an_update(rng: Generator, size: int) -> Case | None:
    k = between(rng, 1, size)
    n = between(rng, k, k + size + 2)
    X, centres = tables(rng, [n, k], features(rng, size))
    labels = clusters(rng, n, k)
    return case(X, labels, centres) if update_gain(X, labels, centres) > 0 else None


UPDATE_GAIN = Exercise(
    solution=update_gain,
    explanation="Each cluster gains its size times the squared distance that its centre moves. "
    "This equals the inertia before minus the inertia after, and it can never be negative.",
    hints=(
        "The update step moves each centre to the mean of its members. The labels stay the same.",
        "One way is to find the inertia with the old centres and with the new ones, and subtract.",
        "Or, for each cluster, multiply its number of members by the squared distance from its "
        "old centre to its mean. Then add these up.",
    ),
    cases=[
        case([[0, 0], [4, 0]], digits("00"), [[2, 3]]),
        case([[0, 0], [2, 0], [3, 0], [13, 2]], digits("0111"), [[0, 0], [2, 0]]),
        case([[1, 0, 2], [9, 9, 8], [3, 2, 2], [7, 8, 9]], digits("1010"), [[9, 9, 9], [0, 0, 1]]),
        case([[0, 0], [4, 2]], digits("00"), [[2, 1]], note="Here the centre is already the mean."),
    ],
    generate=before_an_update,
    mistakes={
        "The sign is reversed. The gain is the inertia before minus the inertia after.": (
            lambda X, labels, centres: -update_gain(X, labels, centres)
        ),
        "This is the inertia after the update. Subtract it from the inertia before.": (
            lambda X, labels, centres: inertia(X, labels, update(X, labels, centres))
        ),
        "Each centre's squared move is counted once. Count it once for each of its members.": (
            lambda X, labels, centres: np.sum((update(X, labels, centres) - centres) ** 2)
        ),
        "This uses the plain distance that each centre moves. Inertia needs its square.": (
            lambda X, labels, centres: moves(centres, update(X, labels, centres))[labels].sum()
        ),
        "This includes the next assign step. Keep the labels as they are.": (
            lambda X, labels, centres: (
                inertia(X, labels, centres)
                - inertia(X, assign(X, new := update(X, labels, centres)), new)
            )
        ),
        "Only clusters 0 and 1 count in your result. There are `len(centres)` clusters.": (
            lambda X, labels, centres: update_gain(X, labels, centres[:2])
        ),
        "Each centre's squared move is counted once for every row of `X`. Count it only for the "
        "members of its own cluster.": (
            lambda X, labels, centres: len(X) * np.sum((update(X, labels, centres) - centres) ** 2)
        ),
    },
)

EXERCISES = [HAS_SETTLED, SAME_GROUPS, UPDATE_GAIN]
