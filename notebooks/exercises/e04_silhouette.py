"""Lesson 04: cohesion, separation and the silhouette."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from kmeans_teach.exercises.exercise import Case, Exercise, case

from .e01_distance import distance, distance_matrix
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

TWO = [[0, 0], [3, 4], [-6, 8], [12, 5], [12, -9]], digits("00011")
THREE = [[0, 0], [0, 2], [4, 3], [4, -3], [9, 0], [10, 4]], digits("110022")
MIXED = [[1, 0, 2], [8, 1, 1], [2, 2, 0], [7, 3, 3], [0, 1, 5], [3, 1, 1]], digits("010101")
ALONE = [[0, 0], [1, 0], [4, 3], [4, -3], [10, 0], [11, 0], [1, 3]], digits("0011223")


def from_point(X: np.ndarray, i: int) -> np.ndarray:
    return distance_matrix(X[[i]], X)[0]


def other_clusters(labels: np.ndarray, i: int) -> list[np.ndarray]:
    return [labels == j for j in np.unique(labels) if j != labels[i]]


def cohesion(X: np.ndarray, labels: np.ndarray, i: int) -> float:
    members = X[labels == labels[i]]
    distances = np.sqrt(np.sum((members - X[i]) ** 2, axis=1))
    return distances.sum() / (len(members) - 1)


def a_with_itself(X: np.ndarray, labels: np.ndarray, i: int) -> float:
    return from_point(X, i)[labels == labels[i]].mean()


def a_to_centre(X: np.ndarray, labels: np.ndarray, i: int) -> float:
    return distance(X[i], X[labels == labels[i]].mean(axis=0))


def clustered(rng: Generator, size: int) -> tuple[np.ndarray, np.ndarray]:
    k = between(rng, 2, size // 2 + 2)
    n = between(rng, k + 1, k + size + 2)
    (X,) = tables(rng, [n], features(rng, size), HUGE_SCALES)
    return with_twin(rng, X), clusters(rng, n, k)


def note_on(X: np.ndarray, labels: np.ndarray | None = None) -> str:
    if len(np.unique(X, axis=0)) < len(X):
        return "Here two samples are at the same place. They still count, with distance 0."
    if labels is not None and np.bincount(labels).min() == 1:
        return "Here a cluster has only one point."
    return ""


def point_with_company(rng: Generator, size: int) -> Case:
    X, labels = clustered(rng, size)
    i = rng.choice(np.flatnonzero(np.bincount(labels)[labels] > 1))
    return case(X, labels, int(i), note=note_on(X))


def a_from(distances: np.ndarray, labels: np.ndarray, i: int) -> float:
    return distances[labels == labels[i]].sum() / (sum(labels == labels[i]) - 1)


COUNTS_ITSELF = (
    "For a, the sum is divided by the size of the cluster, so the point counts itself. It has "
    "only size − 1 neighbours: divide by that."
)


COHESION = Exercise(
    solution=cohesion,
    explanation="The point's distance to itself is 0, so it adds nothing to the sum. But it must "
    "not be counted, and so you divide by the size of the cluster minus 1.",
    hints=(
        "a is the mean distance from point `i` to the other members of its own cluster.",
        "`X[labels == labels[i]]` holds the members. Point `i` itself is one of them.",
        "Add up the distances from `X[i]` to all the members. Divide by `len(members) - 1`.",
    ),
    cases=[
        case(*TWO, 0),
        case(*TWO, 4),
        case(*THREE, 2),
        case(*MIXED, 5),
        case(
            [[0, 0], [0, 0], [3, 4], [9, 9], [9, 8]],
            digits("00011"),
            1,
            note="Here another member is at the same place. It still counts, with distance 0.",
        ),
    ],
    generate=point_with_company,
    mistakes={
        COUNTS_ITSELF: a_with_itself,
        "This is the distance to the centre. a is the mean distance to the other members.": (
            a_to_centre
        ),
        "This is the mean of the squared distances. The silhouette uses plain ones: take each "
        "square root.": lambda X, labels, i: a_from(from_point(X, i) ** 2, labels, i),
        "The square root comes too late. Take one root for each member, and then their mean.": (
            lambda X, labels, i: np.sqrt(a_from(from_point(X, i) ** 2, labels, i))
        ),
        "This is the mean size of the single differences. With several features, square the "
        "differences, sum with `axis=1`, and take the root.": (
            lambda X, labels, i: a_from(abs(X - X[i]).mean(axis=1), labels, i)
        ),
        "These are Manhattan distances. Square the differences, add them, and take the root.": (
            lambda X, labels, i: a_from(abs(X - X[i]).sum(axis=1), labels, i)
        ),
        "This is the mean for cluster number `i`. But `i` is a sample, and its cluster is "
        "`labels[i]`.": (
            lambda X, labels, i: from_point(X, i)[labels == i].sum() / (sum(labels == i) - 1)
        ),
        "Every distance of 0 is left out. Leave out only point `i` itself.": (
            lambda X, labels, i: np.mean([d for d in from_point(X, i)[labels == labels[i]] if d])
        ),
        "This is the sum of the distances. Now divide by the number of other members.": (
            lambda X, labels, i: from_point(X, i)[labels == labels[i]].sum()
        ),
        "The sum is right, but it is divided by n − 1. Divide by the number of other members of "
        "the cluster.": (
            lambda X, labels, i: from_point(X, i)[labels == labels[i]].sum() / (len(X) - 1)
        ),
        "This is the mean distance to all the points. Use only those with the same label as point "
        "`i`.": lambda X, labels, i: from_point(X, i).sum() / (len(X) - 1),
        "The cluster's first member is left out. Leave out point `i`, wherever it comes.": (
            lambda X, labels, i: from_point(X, i)[labels == labels[i]][1:].mean()
        ),
    },
    ready_made=["silhouette", "silhouettes"],
)


def separation(X: np.ndarray, labels: np.ndarray, i: int) -> float:
    distances = np.sqrt(np.sum((X - X[i]) ** 2, axis=1))
    means = [distances[labels == j].mean() for j in np.unique(labels) if j != labels[i]]
    return min(means)


def b_over_all(X: np.ndarray, labels: np.ndarray, i: int) -> float:
    return from_point(X, i)[labels != labels[i]].mean()


def b_to_centre(X: np.ndarray, labels: np.ndarray, i: int) -> float:
    return min(distance(X[i], X[other].mean(axis=0)) for other in other_clusters(labels, i))


def any_point(rng: Generator, size: int) -> Case | None:
    X, labels = clustered(rng, size)
    i = between(rng, 0, len(X) - 1)
    # With two nearest points, "the cluster of the nearest point" could not be recognised.
    is_tied = has_tie(from_point(X, i)[labels != labels[i]])
    return None if is_tied else case(X, labels, i, note=note_on(X))


def b_chosen_by(measure: Callable) -> Callable:
    """The mean distance to the other cluster for which `measure(members - point)` is smallest."""

    def b(X: np.ndarray, labels: np.ndarray, i: int) -> float:
        chosen = min(other_clusters(labels, i), key=lambda other: measure(X[other] - X[i]))
        return from_point(X, i)[chosen].mean()

    return b


def b_from(distances: np.ndarray, labels: np.ndarray, i: int, rule: Callable) -> float:
    return min(rule(distances[other]) for other in other_clusters(labels, i))


POOLS_CLUSTERS = (
    "Your b is one mean over all the points outside the cluster. Take one mean for each other "
    "cluster, and keep the smallest."
)


SEPARATION = Exercise(
    solution=separation,
    explanation="Each other cluster gets its own mean distance. The smallest belongs to the "
    "neighbouring cluster: the one that the point would join if it had to move.",
    hints=(
        "Find the mean distance from point `i` to each other cluster. b is the smallest of these.",
        "First find the distances from `X[i]` to all the points. Then `distances[labels == j]` "
        "picks out cluster `j`.",
        "For each `j` in `np.unique(labels)` except `labels[i]`, put "
        "`distances[labels == j].mean()` in a list. Return the `min` of the list.",
    ),
    cases=[
        case(*TWO, 0),
        case(*THREE, 0),
        case(*THREE, 3),
        case(*MIXED, 5),
        case(*ALONE, 0, note="Here the neighbouring cluster has only one point."),
    ],
    generate=any_point,
    mistakes={
        POOLS_CLUSTERS: b_over_all,
        "This is the distance to a cluster's centre. b is the mean distance to its members.": (
            b_to_centre
        ),
        "This is the distance to the nearest point. Take the mean over each whole cluster.": (
            lambda X, labels, i: b_from(from_point(X, i), labels, i, np.min)
        ),
        "This is a sum of distances. Take the mean for each cluster.": (
            lambda X, labels, i: b_from(from_point(X, i), labels, i, np.sum)
        ),
        "This is a mean of squared distances. Take each square root first.": (
            lambda X, labels, i: b_from(from_point(X, i) ** 2, labels, i, np.mean)
        ),
        "Each sum is divided by size − 1. That is only for a: point `i` is not in "
        "these clusters.": (
            lambda X, labels, i: b_from(
                from_point(X, i), labels, i, lambda d: sum(d) / (len(d) - 1)
            )
        ),
        "This is the mean for the farthest cluster. b is the smallest of the means.": (
            b_chosen_by(lambda d: -np.linalg.norm(d, axis=1).mean())
        ),
        "This is the mean for the cluster of the nearest point. Another cluster can be nearer on "
        "average, so find every cluster's mean, and keep the smallest.": (
            b_chosen_by(lambda d: np.linalg.norm(d, axis=1).min())
        ),
        "This is the mean for the cluster with the nearest centre. Another cluster can be nearer "
        "on average, so find every cluster's mean, and keep the smallest.": (
            b_chosen_by(lambda d: np.linalg.norm(d.mean(axis=0)))
        ),
        "Cluster number `i` is skipped. But `i` is a sample, and its cluster is `labels[i]`.": (
            lambda X, labels, i: min(from_point(X, i)[labels == j].mean() for j in {*labels} - {i})
        ),
        "The point's own cluster is among your choices. Skip the cluster `labels[i]`.": (
            lambda X, labels, i: min(from_point(X, i)[labels == j].mean() for j in set(labels))
        ),
        "This is the second smallest of all the means, but a point's own cluster is not always "
        "the nearest. Skip the cluster `labels[i]`.": (
            lambda X, labels, i: sorted(from_point(X, i)[labels == j].mean() for j in {*labels})[1]
        ),
        "This is the mean for the last of the other clusters, near or not. Keep the mean of each "
        "one, and return the smallest.": (
            lambda X, labels, i: from_point(X, i)[labels == max({*labels} - {labels[i]})].mean()
        ),
    },
    ready_made=["silhouette", "silhouettes"],
)


def silhouette_values(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    s = np.zeros(len(X))
    for i in range(len(X)):
        distances = np.sqrt(np.sum((X - X[i]) ** 2, axis=1))
        own = distances[labels == labels[i]]
        if len(own) > 1:  # In a cluster of one, s stays 0.
            a = own.sum() / (len(own) - 1)
            b = min(distances[labels == j].mean() for j in np.unique(labels) if j != labels[i])
            if max(a, b) > 0:  # If a = b = 0, s stays 0.
                s[i] = (b - a) / max(a, b)
    return s


def silhouette_with(
    a: Callable = cohesion,
    b: Callable = separation,
    s: Callable = lambda a, b: (b - a) / max(a, b) if a or b else 0,
    alone: float = 0,
) -> Callable:
    """The silhouette with one of its parts replaced."""
    return lambda X, labels: [
        s(a(X, labels, i), b(X, labels, i)) if sum(labels == labels[i]) > 1 else alone
        for i in range(len(X))
    ]


def all_points(rng: Generator, size: int) -> Case:
    X, labels = clustered(rng, size)
    if rng.random() < 0.1:  # Then a = b = 0 for some points, but not for all.
        X[labels < 2] = X[0]
    return case(X, labels, note=note_on(X, labels))


SILHOUETTE_VALUES = Exercise(
    solution=silhouette_values,
    explanation="Every s starts at 0, so the two special cases need no more than an `if` each. In "
    "your own version, call your `cohesion` and `separation` for a and b.",
    hints=(
        "Loop over the points. Your `cohesion` and `separation` give a and b for each one.",
        "s = (b − a) / max(a, b). Test for a cluster of one before you call `cohesion`, and for "
        "a = b = 0 before you divide.",
        "Start with `s = np.zeros(len(X))`. Skip point `i` if `np.sum(labels == labels[i]) == 1`. "
        "Otherwise find a and b, and fill in `s[i]` only `if max(a, b) > 0`.",
    ),
    cases=[
        case([[0, 0], [0, 3], [4, 0], [4, 3]], digits("0011")),
        case(*THREE),
        case(*MIXED),
        case(*ALONE, note="Here the last point is alone in its cluster, so its s is 0."),
        case([[0, 0], [0, 0], [5, 0], [5, 2]], digits("0011"), note="Here a = 0, but b is not 0."),
        case([[3, 3]] * 4, digits("0011"), note="Here a = b = 0, so every s is 0."),
    ],
    generate=all_points,
    draws=80,
    describe=lambda s, *_: "Every s must lie from −1 to 1." if abs(s).max() > 1 else "",
    mistakes={
        COUNTS_ITSELF: silhouette_with(a=a_with_itself),
        POOLS_CLUSTERS: silhouette_with(b=b_over_all),
        "Your a and b are distances to centres. Both are mean distances to the members of a "
        "cluster.": silhouette_with(a=a_to_centre, b=b_to_centre),
        "The sign is reversed. The top of the fraction is b − a.": (
            lambda X, labels: -silhouette_values(X, labels)
        ),
        "Your s is always b − a over b. Divide by the larger of a and b, so that s stays above "
        "−1.": silhouette_with(s=lambda a, b: (b - a) / b if b else 0),
        "Only a gets divided. The subtraction must come first: `(b - a) / max(a, b)`.": (
            silhouette_with(s=lambda a, b: b - a / max(a, b) if a or b else 0)
        ),
        "Your s is never negative. It must be, where a is larger than b.": (
            lambda X, labels: abs(silhouette_values(X, labels))
        ),
        "This is the mean score. Return one value for each point.": (
            lambda X, labels: silhouette_values(X, labels).mean()
        ),
        "Your values are in the order of the clusters. Value `i` must belong to `X[i]`.": (
            lambda X, labels: silhouette_values(X, labels)[np.argsort(labels, kind="stable")]
        ),
        "Your s is 0 whenever a = 0. That is right only if b is 0 too, or the point is alone.": (
            silhouette_with(s=lambda a, b: (b - a) / max(a, b) if a else 0)
        ),
        "A cluster of one gets a perfect s of 1. By definition, its s is 0.": (
            silhouette_with(alone=1)
        ),
        "If one point is alone in its cluster, your whole result is a single 0. Only that point's "
        "s is 0, so store it and go on: `return` ends the whole function.": lambda X, labels: (
            0 if 1 in np.bincount(labels) else silhouette_values(X, labels)
        ),
        "Where a = b = 0, you get `nan` (not a number) from 0 / 0. Test `max(a, b)` first.": (
            silhouette_with(s=lambda a, b: (b - a) / max(a, b))
        ),
        "Each s has lost its decimals. An array of integers, such as `np.zeros_like(labels)`, "
        "cannot hold them. Store the values in `np.zeros(len(X))`.": (
            lambda X, labels: np.trunc(silhouette_values(X, labels))
        ),
    },
    ready_made=["silhouette", "silhouettes", "silhouette_samples"],
)

EXERCISES = [COHESION, SEPARATION, SILHOUETTE_VALUES]
