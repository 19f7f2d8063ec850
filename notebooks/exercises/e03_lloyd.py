"""Lesson 03: the assign step, the update step, and the loop."""

import itertools
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from kmeans_teach.exercises.exercise import LARGEST_SIZE, Case, Exercise, case
from kmeans_teach.exercises.results import close

from .e01_distance import distance_matrix
from .inputs import (
    HUGE_SCALES,
    between,
    clusters,
    digits,
    features,
    has_tie,
    tables,
)


def assign(X: np.ndarray, centres: np.ndarray) -> np.ndarray:
    labels = np.zeros(len(X), dtype=int)
    for i in range(len(X)):
        squared_distances = np.sum((centres - X[i]) ** 2, axis=1)
        labels[i] = np.argmin(squared_distances)
    return labels


def are_nearest(labels: np.ndarray, _: object, X: np.ndarray, centres: np.ndarray) -> bool:
    return all(
        label in np.flatnonzero(row <= row.min() * (1 + 1e-6))
        for label, row in zip(labels, distance_matrix(X, centres), strict=True)
    )


def is_tied(X: np.ndarray, centres: np.ndarray) -> bool:
    return any(map(has_tie, distance_matrix(X, centres)))


def points_and_centres(rng: Generator, size: int) -> Case:
    rows = [between(rng, 1, 2 * size), between(rng, 1, size + 2)]
    X, centres = tables(rng, rows, features(rng, size), HUGE_SCALES)
    if rng.random() < 0.3:  # As at the start of a run.
        centres[rng.integers(len(centres))] = rng.choice(X)
    return case(X, centres, note=A_TIE if is_tied(X, centres) else "")


def least(measure: Callable) -> Callable:
    """An assign step that measures a point's differences from the centres in another way."""
    return lambda X, centres: [np.argmin(measure(centres - point)) for point in X]


A_TIE = "Here a point is equally near to two centres, and either is right."


def with_one_best_distance(X: np.ndarray, centres: np.ndarray) -> list:
    D = distance_matrix(X, centres)
    return [D[: i + 1].argmin() % len(centres) for i in range(len(X))]


ASSIGN = Exercise(
    solution=assign,
    explanation="`np.argmin` gives the position of the smallest value, and that position is the "
    "label. You need no square root, because it does not change which centre is nearest.",
    hints=(
        "For each point, measure to all K centres. The label is the number of the nearest one.",
        "`np.sum((centres - X[i]) ** 2, axis=1)` gives the K squared distances of point `i`.",
        "Loop over the points. Take `np.argmin` of the K squared distances, and collect the "
        "results in a list. Return `np.array` of that list.",
    ),
    cases=[
        case([[1, 0], [9, 1], [2, 2]], [[0, 0], [8, 0]]),
        case([[0, 0], [6, 1], [4, 4], [-1, 7]], [[5, 0], [3, 3], [0, 9]]),
        case([[1, 1, 0], [1, 1, 9], [7, 0, 2], [2, 0, 8]], [[1, 2, 9], [1, 0, 1], [8, 1, 1]]),
        case([[0, 0], [2, 0], [4, 0], [5, 0]], [[0, 0], [4, 0]], note=A_TIE),
    ],
    generate=points_and_centres,
    accepts=are_nearest,
    mistakes={
        "Each point gets its farthest centre. It needs the one with the smallest distance.": (
            least(lambda d: -np.sum(d**2, axis=1))
        ),
        "This is the nearest point for each centre, but you need the nearest centre for each "
        "point: one label for each row of `X`.": lambda X, centres: assign(centres, X),
        "These are the smallest distances. A label is the position of the smallest, which "
        "`np.argmin` gives.": lambda X, centres: distance_matrix(X, centres).min(axis=1),
        "These are the smallest squared distances. Return their positions, with `np.argmin`.": (
            lambda X, centres: distance_matrix(X, centres).min(axis=1) ** 2
        ),
        "These are the nearest centres themselves. Return their numbers: 0, 1, 2 and so on.": (
            lambda X, centres: centres[assign(X, centres)]
        ),
        "These centres are the nearest by Manhattan distance. K-means adds up the squares of the "
        "differences.": least(lambda d: abs(d).sum(axis=1)),
        "These centres are the nearest if differences are added before they are squared, so that "
        "they cancel. Square first, then add.": least(lambda d: d.sum(axis=1) ** 2),
        "Every label is 0. Each point needs K distances to choose from, one for each centre. Do "
        "you have them, and do you store the choice?": lambda X, centres: np.zeros(len(X)),
        "Each point gets the last centre, near or not. If you keep a best distance so far, renew "
        "it whenever you find a better one.": (
            lambda X, centres: np.full(len(X), len(centres) - 1)
        ),
        "Your labels are the numbers of features, not of centres. Sum the squares with `axis=1`, "
        "to get one number for each centre.": least(lambda d: np.sum(d**2, axis=0)),
        "Your labels start at 1. Clusters are numbered from 0, like the rows of `centres`.": (
            lambda X, centres: assign(X, centres) + 1
        ),
        "Only the first two features count in your result. Use all of them.": (
            lambda X, centres: assign(X[:, :2], centres[:, :2])
        ),
        "Only the first two centres are ever chosen. There are `len(centres)` of them.": (
            lambda X, centres: assign(X, centres[:2])
        ),
        "Each point gets the last centre that is nearer than centre 0. If you keep a best "
        "distance so far, renew it whenever you find a better one.": lambda X, centres: [
            np.flatnonzero(row < row[0]).max(initial=0) for row in distance_matrix(X, centres)
        ],
        "A point keeps the label of the point before it, unless it is nearer to a centre than any "
        "earlier point was. Start the best distance again for each point.": with_one_best_distance,
    },
    ready_made=[
        "nearest",
        "lloyd",
        "predict",
        "KMeans.fit",
        "kneighbors",
        "pairwise_distances_argmin_min",
        "pairwise_distances_argmin",
    ],
)


def update(X: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> np.ndarray:
    new_centres = np.array(centres, dtype=float)  # Work on a copy.
    for j in range(len(centres)):
        members = X[labels == j]
        if len(members) > 0:  # An empty cluster keeps its old centre.
            new_centres[j] = members.mean(axis=0)
    return new_centres


def are_means(
    got: np.ndarray, _: object, X: np.ndarray, labels: np.ndarray, centres: np.ndarray
) -> bool:
    """An empty cluster may keep its centre, or go to a sample. It may also take that sample."""
    places = {}  # For each empty cluster, the samples that it sits on. None is its old centre.
    for j in set(range(len(centres))) - set(labels):
        places[j] = [i for i, place in [(None, centres[j]), *enumerate(X)] if close(got[j], place)]
    for choice in itertools.product(*places.values()):
        taken = labels.copy()
        for j, i in zip(places, choice, strict=True):
            if i is not None:
                taken[i] = j
        for members in (labels, taken):
            if close(got[labels], update(X, members, centres)[labels]) and {*labels} <= {*members}:
                return True
    return False


def labelled_points(rng: Generator, size: int) -> Case:
    k = between(rng, 1, size + 2)
    n = between(rng, k, k + size + 2)
    X, centres = tables(rng, [n, k], features(rng, size))
    labels = clusters(rng, n, k)
    if k > 1 and rng.random() < 0.4:
        for _ in range(between(rng, 1, 2)):
            labels[labels == rng.integers(k)] = rng.choice(labels)
    return case(X, labels, centres, note=AN_EMPTY if len(set(labels)) < k else "")


def stopping_at_an_empty(X: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> np.ndarray:
    reached = np.cumprod(np.isin(range(len(centres)), labels))
    return np.where(reached[:, None], update(X, labels, centres), centres)


def update_with(rule: Callable) -> Callable:
    """An update step that turns each cluster's members into a centre by `rule`."""
    return lambda X, labels, centres: [rule(X[labels == j]) for j in range(len(centres))]


AT_ORIGIN = "Here the members of a cluster are all zeros, but it is not empty."
AN_EMPTY = "Here a cluster is empty. It may keep its old centre, or take a sample."


UPDATE = Exercise(
    solution=update,
    explanation="`labels == j` picks out the members of cluster `j`, and `axis=0` gives one mean "
    "for each feature. An empty cluster has no mean, so here it keeps its old centre.",
    hints=(
        "The new centre of cluster `j` is the mean of the points whose label is `j`.",
        "`X[labels == j]` holds those points. Take the mean with `axis=0`. What if there are none?",
        "Start with `new_centres = centres.astype(float)`. For each `j`, set "
        "`new_centres[j]` to the mean of the members, but only `if len(members) > 0`.",
    ),
    cases=[
        case([[0, 0], [2, 6], [8, 1], [9, 4]], digits("0011"), [[0, 0], [8, 1]]),
        case([[9, 0], [1, 2], [7, 4], [2, 8], [9, 3]], digits("10102"), [[1, 2], [9, 0], [9, 3]]),
        case([[1, 0, 2], [2, 0, 4], [9, 3, 9], [5, 5, 5]], digits("1110"), [[5, 5, 4], [1, 1, 1]]),
        case(
            [[50, 50], [52, 51], [58, 54], [59, 56]],
            digits("0022"),
            [[50, 51], [55, 59], [58, 55]],
            note=AN_EMPTY,
        ),
        case([[0, 0], [5, 1], [0, 0], [7, 3]], digits("0101"), [[1, 2], [5, 0]], note=AT_ORIGIN),
    ],
    generate=labelled_points,
    accepts=are_means,
    mistakes={
        "These are the means of the rows. `axis=0` gives one mean for each feature.": (
            update_with(lambda members: members.mean(axis=1))
        ),
        "Each centre repeats one mean of all its cluster's numbers. Use `axis=0` to keep the "
        "features apart.": update_with(lambda members: np.full(members.shape[1], members.mean())),
        "Your mean is one number for each cluster, but a centre is a point. Use `axis=0`.": (
            update_with(np.mean)
        ),
        "These are the sums of the members. Now divide by how many members each cluster has.": (
            update_with(lambda members: members.sum(axis=0))
        ),
        "These are the medians of the members. A centre is their mean.": (
            update_with(lambda members: np.median(members, axis=0))
        ),
        "Each cluster's sum is divided by the number of all the samples. Divide by the number of "
        "its own members.": lambda X, labels, centres: [
            X[labels == j].sum(axis=0) / len(X) for j in range(len(centres))
        ],
        "The old centre is part of your sum. Start each sum from zeros.": (
            lambda X, labels, centres: [
                (X[labels == j].sum(axis=0) + centre) / max(sum(labels == j), 1)
                for j, centre in enumerate(centres)
            ]
        ),
        "These are the old centres. Store each mean in a new array, and return that array.": (
            lambda X, labels, centres: centres
        ),
        "These are the means after a new assign step. Use the `labels` that you are given.": (
            lambda X, labels, centres: update(X, assign(X, centres), centres)
        ),
        "An empty cluster gets the mean of no points, which is `nan` (not a number). Test for "
        "that first.": update_with(lambda members: members.mean(axis=0)),
        "An empty cluster gets a centre of zeros, which can be far from all the data. Keep its "
        "old centre.": update_with(lambda members: members.sum(axis=0) / max(len(members), 1)),
        "An empty cluster loses its centre. Always return all K centres.": (
            lambda X, labels, centres: update(X, labels, centres)[np.unique(labels)]
        ),
        "An empty last cluster loses its centre. K is `len(centres)`: the labels cannot "
        "tell you.": (lambda X, labels, centres: update(X, labels, centres)[: labels.max() + 1]),
        "The clusters after an empty one are not updated. Skip only the empty one, and go on: "
        "`continue` does that, and `break` does not.": stopping_at_an_empty,
    },
    ready_made=["centroids", "lloyd", "KMeans.fit", "NearestCentroid.fit"],
)


def run_lloyd(X: np.ndarray, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    while True:
        # Assign: each point joins its nearest centre.
        labels = np.array([np.argmin(np.sum((centres - point) ** 2, axis=1)) for point in X])
        # Update: each centre moves to the mean of its members.
        new_centres = np.array(centres, dtype=float)
        for j in np.unique(labels):
            new_centres[j] = X[labels == j].mean(axis=0)
        if np.array_equal(new_centres, centres):
            return labels, new_centres
        centres = new_centres


def has_one_end(X: np.ndarray, centres: np.ndarray) -> bool:
    """Is the run free of ties and empty clusters, whose rules are the student's to choose?"""
    while True:
        labels = assign(X, centres)
        if is_tied(X, centres) or len(set(labels)) < len(centres):
            return False
        old, centres = centres, update(X, labels, centres)
        if np.array_equal(old, centres):
            return True


def why_not_an_end(got: tuple, X: np.ndarray, start: np.ndarray) -> str:
    labels, centres = got
    if not np.isin(labels, range(len(start))).all():
        return "A label must be the number of a centre: from 0 to K − 1."
    if not (are_nearest(labels, None, X, centres) and close(update(X, *got), centres)):
        if close(update(X, assign(X, centres), centres), centres):
            return (
                "These centres have stopped, but the labels are not theirs. Return the last ones."
            )
        return (
            "These centres have not stopped: one more round would move them. The loop must go on "
            "until no centre moves at all, in any direction, however many rounds that takes."
        )
    known = np.vstack([X, start])
    if not close(np.clip(centres, known.min(axis=0), known.max(axis=0)), centres):
        return "The centre of an empty cluster has left the data. Keep its old place."
    return ""


def has_stopped(got: tuple, expected: tuple, X: np.ndarray, start: np.ndarray) -> bool:
    if why_not_an_end(got, X, start):
        return False
    labels, centres = got
    same_end = close(centres[labels.astype(int)], expected[1][expected[0]])
    return same_end or not has_one_end(X, start)


# From the last two places as a start, one point changes sides in each round.
SLOW = [0] * 6 + [229, 244, 257, 267, 277, 286, 294, 301, 307, 314, 319, 325, 330, 335, 340, 344]
SLOW += [349, 353, 358, 362, 366, 370, 374, 378, 382, 386, 390, 394, 398, 403, 407, 411, 416, 421]
SLOW += [426, 431, 436, 442, 448, 454, 461, 469, 477, 487, 497, 509, 523, 540, 562, 588, 637, 642]
SLOW += [922, 922]


def a_start(rng: Generator, size: int) -> Case:
    if size == LARGEST_SIZE:
        X = np.array(SLOW)[:, None] + rng.integers(100) * 1.0
        return case(X, X[-3:-1], note="This input needs more than 50 rounds.")
    k = between(rng, 1, min(size, 5))
    n = between(rng, k + 1, 3 * size)
    # The smallest scale still leaves each move above 0.0001, a usual tolerance.
    X, centres = tables(rng, [n, k], between(rng, 1, 4), [1, 1, 1, 2.0**-8, 2.0**40])
    if rng.random() < 0.7:
        centres = rng.choice(X, k, replace=False)
    return case(X, centres, note="" if has_one_end(X, centres) else YOUR_RULE)


AT_ONCE = "Here the second round moves no centre, so the loop must end there."
YOUR_RULE = "Here a point has a tie on the way, or a cluster becomes empty. Any fixed rule is fine."


def lloyd_until(stop: Callable) -> Callable:
    """A loop that ends when `stop(old, new, round)` is true."""

    def loop(X: np.ndarray, centres: np.ndarray, number: int = 1) -> tuple:
        labels = assign(X, centres)
        new = update(X, labels, centres)
        return (labels, new) if stop(centres, new, number) else loop(X, new, number + 1)

    return loop


RUN_LLOYD = Exercise(
    solution=run_lloyd,
    explanation="The loop keeps the old centres until it has compared them with the new ones. In "
    "your own version, call your `assign` and `update` in place of the lines that do those two "
    "steps.",
    hints=(
        "Repeat your `assign` and your `update`. Stop when an update moves no centre.",
        "Give the result of `update` a new name, so that you can compare it with the old "
        "centres. `np.array_equal(new_centres, centres)` is `True` when nothing moved.",
        "Inside `while True:`, assign and then update. If nothing moved, "
        "`return labels, new_centres`. If something moved, set `centres = new_centres`.",
    ),
    cases=[
        case([[0, 0], [1, 1], [4, 0], [6, 3], [15, 1]], [[1, 1], [4, 0]]),
        case([[0, 0], [0, 1], [4, 0], [4, 1]], [[0, 0], [0, 1]], note=AT_ONCE, turns=30),
        case([[0, 2], [1, 2], [4, 2], [6, 2], [17, 2]], [[1, 2], [4, 2]]),
        case([[0, 0], [1, 1], [4, 0], [11, 2], [40, 9]], [[0, 0], [1, 1], [40, 9]]),
        case([[1, 0, 2], [2, 1, 2], [3, 3, 1], [8, 9, 7], [9, 7, 9]], [[9, 7, 9], [8, 9, 7]]),
        case(
            [[6, 1], [7, 1], [18, 1], [19, 1], [20, 1], [30, 1]],
            [[6, 1], [7, 1], [30, 1]],
            note=YOUR_RULE,
        ),
        case([[0, 0], [1, -1], [4, -4], [6, -6], [17, -17]], [[1, -1], [4, -4]]),
        case([[-17], [-6], [-4], [-1], [1], [4], [6], [17]], [[-4], [-1], [1], [4]]),
    ],
    generate=a_start,
    draws=40,
    accepts=has_stopped,
    describe=why_not_an_end,
    mistakes={
        "This is the result of one round. Is `return` inside the loop with no test before it? Or "
        "do you compare the new centres with themselves?": (
            lloyd_until(lambda old, new, number: True)
        ),
        "Your centres never move. Do you keep what `update` returns? And if your `assign` returns "
        "a list, then `labels == j` is just `False`: return `np.array(labels)`.": (
            lambda X, centres: (assign(X, centres), centres)
        ),
        "Your loop ends as soon as one centre stays still. Go on until all of them stay still.": (
            lloyd_until(lambda old, new, number: (old == new).all(axis=1).any())
        ),
        "Your loop ends as soon as one coordinate stays the same. Go on until every one does, "
        "which `np.array_equal(new_centres, centres)` tells you.": (
            lloyd_until(lambda old, new, number: (old == new).any())
        ),
        "Your loop ends when the moves add up to 0, but a move to the left can cancel one to the "
        "right. Go on until `np.array_equal(new_centres, centres)`.": (
            lloyd_until(lambda old, new, number: np.isclose(np.sum(new - old), 0))
        ),
        "The two results are in the wrong order. Return the labels first, then the centres.": (
            lambda X, centres: run_lloyd(X, centres)[::-1]
        ),
    },
    ready_made=["kmeans", "lloyd", "KMeans.fit"],
)

EXERCISES = [ASSIGN, UPDATE, RUN_LLOYD]
