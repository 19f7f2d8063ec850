"""Lesson 08: finding outliers, comparing with known classes, and the first step of DBSCAN."""

import statistics
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from kmeans_teach.exercises.exercise import Case, Exercise, case

from .e01_distance import distance_matrix
from .inputs import (
    HUGE_SCALES,
    SCALES,
    between,
    clusters,
    digits,
    features,
    tables,
    with_twin,
)


def is_outlier(X: np.ndarray, centres: np.ndarray, factor: float) -> np.ndarray:
    nearest = np.array([np.sqrt(np.sum((centres - x) ** 2, axis=1)).min() for x in X])
    return nearest > factor * np.median(nearest)


def _over(values: np.ndarray, factor: float, typical: Callable = np.median) -> np.ndarray:
    return values > factor * typical(values)


AT_THE_LIMIT = "Here a distance equals the limit, so it is not more than the limit."


def nearest_distances(X: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return distance_matrix(X, centres).min(axis=1)


def points_and_factor(rng: Generator, size: int) -> Case | None:
    rows = [between(rng, 2, 2 * size), between(rng, 1, size)]
    X, centres = tables(rng, rows, features(rng, size), HUGE_SCALES)
    X[rng.integers(len(X), size=2)] *= between(rng, 1, 4)
    factor = float(rng.choice([0.5, 1.25, 1.5, 2, 2.5, 3, 5]))
    nearest = nearest_distances(X, centres)
    is_close_call = np.isclose(nearest, factor * np.median(nearest), atol=0).any()
    return None if is_close_call else case(X, centres, factor)


def in_each_cluster(X: np.ndarray, centres: np.ndarray, factor: float) -> list:
    labels, nearest = distance_matrix(X, centres).argmin(axis=1), nearest_distances(X, centres)
    return [
        d > factor * np.median(nearest[labels == j]) for d, j in zip(nearest, labels, strict=True)
    ]


IS_OUTLIER = Exercise(
    solution=is_outlier,
    explanation="The median says what an ordinary distance is. Unlike the mean, an outlier cannot "
    "pull it up.",
    hints=(
        "First find one number for each sample: its plain distance to the nearest centre.",
        "`np.median` of those numbers is the ordinary distance. The limit is `factor` times that.",
        "With the distances in an array `nearest`, return `nearest > factor * np.median(nearest)`.",
    ),
    cases=[
        case([[1, 0], [0, 1], [-1, 0], [0, 2], [4, 0], [0, 30]], [[0, 0]], 3),
        case([[1, 0], [0, 1], [50, 1], [51, 0], [0, 9], [2, 0], [50, 2]], [[0, 0], [50, 0]], 3),
        case([[0, 1], [1, 0], [9, 1], [10, 0], [9, -2], [4, 5], [9, 40]], [[0, 0], [9, 0]], 2.5),
        case(
            [[0, 0, 1], [0, 1, 1], [5, 5, 6]],
            [[0, 0, 0], [5, 5, 5]],
            3,
            note="Here there is no outlier.",
        ),
        case([[1, 0], [0, 2], [-2, 0], [0, 6], [7, 0]], [[0, 0]], 3, note=AT_THE_LIMIT),
    ],
    generate=points_and_factor,
    mistakes={
        "Your limit comes from the mean distance, which the outliers themselves pull up. Use the "
        "median.": lambda X, centres, factor: _over(nearest_distances(X, centres), factor, np.mean),
        "Your median includes the far centres. Take the median of the nearest distances only.": (
            lambda X, centres, factor: (
                nearest_distances(X, centres) > factor * np.median(distance_matrix(X, centres))
            )
        ),
        "Your limit is different for each cluster. Take one median, over all the samples.": (
            in_each_cluster
        ),
        "Your answer follows the squared distances. Take the square root first.": (
            lambda X, centres, factor: _over(nearest_distances(X, centres) ** 2, factor)
        ),
        "Your limit is `factor` itself. It should be `factor` times the median distance.": (
            lambda X, centres, factor: nearest_distances(X, centres) > factor
        ),
        "Your limit is always 3 times the median. Use the `factor` that you are given.": (
            lambda X, centres, factor: is_outlier(X, centres, 3)
        ),
        "A distance that equals the limit counts as an outlier in your answer. It must be more.": (
            lambda X, centres, factor: is_outlier(X, centres, factor - 1e-9)
        ),
        "These are row numbers. Return one True or False for every sample.": (
            lambda X, centres, factor: np.flatnonzero(is_outlier(X, centres, factor))
        ),
        "With an even number of samples, your median is the upper of the middle two. It is their "
        "mean, as `np.median` gives.": lambda X, centres, factor: _over(
            nearest_distances(X, centres), factor, statistics.median_high
        ),
    },
)


def purity(labels: np.ndarray, truth: np.ndarray) -> float:
    right = 0
    for cluster in np.unique(labels):
        classes = truth[labels == cluster]
        right += np.bincount(classes).max()  # The count of the commonest class.
    return right / len(labels)


def clusters_and_classes(rng: Generator, size: int) -> Case:
    n = between(rng, size + 1, 3 * size)
    return case(
        clusters(rng, n, between(rng, 1, size)), clusters(rng, n, between(rng, 1, size + 1))
    )


PURITY = Exercise(
    solution=purity,
    explanation="Each cluster is named after its commonest class, so the cluster numbers do not "
    "matter.",
    hints=(
        "Take one cluster at a time. How many of its members have its commonest class?",
        "`truth[labels == cluster]` holds the classes in a cluster. `np.bincount` counts each.",
        "Add up `np.bincount(truth[labels == cluster]).max()` over the clusters. Divide by n.",
    ),
    cases=[
        case(digits("000011"), digits("111022")),
        case(digits("0000012"), digits("0011100")),
        case(digits("0011"), digits("1100"), note="Here the groups are perfect."),
        case(digits("0123"), digits("0001"), note="Here every sample is alone."),
    ],
    generate=clusters_and_classes,
    mistakes={
        "This is the share of equal numbers, but cluster numbers are only names. Find each "
        "cluster's commonest class.": lambda labels, truth: np.mean(labels == truth),
        "This gives each class its commonest cluster. Do it the other way round.": (
            lambda labels, truth: purity(truth, labels)
        ),
        "This is the mean of the clusters' shares, so a small cluster counts as much as a large "
        "one. Add up the counts, and divide once, by n.": lambda labels, truth: np.mean(
            [purity(labels[labels == j], truth[labels == j]) for j in np.unique(labels)]
        ),
        "This adds up the numbers of the commonest classes. Add up how many members have them.": (
            lambda labels, truth: (
                sum(np.bincount(truth[labels == j]).argmax() for j in set(labels)) / len(labels)
            )
        ),
        "This is a count. Divide it by the number of samples.": (
            lambda labels, truth: purity(labels, truth) * len(labels)
        ),
    },
)


def is_core(X: np.ndarray, eps: float, min_samples: int) -> np.ndarray:
    distances = np.sqrt(np.sum((X[:, None, :] - X[None, :, :]) ** 2, axis=2))
    neighbours = np.sum(distances <= eps, axis=1)  # Each sample counts itself, at distance 0.
    return neighbours >= min_samples


EXACTLY_EPS = "Here two samples are exactly `eps` apart."


def points_and_radius(rng: Generator, size: int) -> Case:
    n, scale = between(rng, 1, 2 * size), rng.choice(SCALES)
    X = with_twin(rng, tables(rng, [n], features(rng, size // 2 + 1), [1])[0])
    D = distance_matrix(X, X)
    eps = max(0.5, round(2 * rng.choice(D.ravel())) / 2)
    min_samples = int(rng.choice(np.sum(eps >= D, axis=1))) + between(rng, 0, 1)
    note = EXACTLY_EPS if eps in D else ""
    return case(X * scale, float(eps * scale), min_samples, note=note)


IS_CORE = Exercise(
    solution=is_core,
    explanation="A sum of True and False values counts the True ones, so each row gives one "
    "sample's count.",
    hints=(
        "For each sample, count the samples within `eps` of it. Its own distance, 0, counts too.",
        "Make the distance matrix of `X` with itself. `distances <= eps` marks the neighbours.",
        "`np.sum(distances <= eps, axis=1)` gives the counts. Compare with `>= min_samples`.",
    ),
    cases=[
        case([[0, 0], [2, 0], [4, 0], [9, 0]], 2.5, 3),
        case([[0, 0, 0], [0, 0.3, 0], [0.3, 0, 0], [0, 0, 0.6], [3, 3, 3]], 0.5, 2),
        case([[0, 0], [3, 4], [20, 0]], 5, 2, note=EXACTLY_EPS),
    ],
    generate=points_and_radius,
    mistakes={
        "Your answer needs one neighbour too many. A sample counts itself, and `min_samples` is "
        "enough.": lambda X, eps, min_samples: is_core(X, eps, min_samples + 1),
        "Your answer needs one neighbour too few. A sample counts itself, but only once.": (
            lambda X, eps, min_samples: is_core(X, eps, min_samples - 1)
        ),
        "Your answer compares squared distances with `eps`. Take the square root first.": (
            lambda X, eps, min_samples: is_core(X, np.sqrt(eps), min_samples)
        ),
        "Your answer leaves out a sample at a distance of exactly `eps`. It is a neighbour too.": (
            lambda X, eps, min_samples: is_core(X, eps * (1 - 1e-9), min_samples)
        ),
        "Your answer follows Manhattan distances. Use the Euclidean distance.": (
            lambda X, eps, min_samples: (
                np.sum(abs(X[:, None] - X).sum(axis=2) <= eps, axis=1) >= min_samples
            )
        ),
        "Your answer tests each feature alone, which makes a square. Use the Euclidean distance.": (
            lambda X, eps, min_samples: (
                np.sum(abs(X[:, None] - X).max(axis=2) <= eps, axis=1) >= min_samples
            )
        ),
        "Each sample's count includes the counts of all the samples before it. Start again from 0 "
        "for each sample.": lambda X, eps, min_samples: (
            np.sum(distance_matrix(X, X) <= eps, axis=1).cumsum() >= min_samples
        ),
        "Your answer leaves out other samples at the same place. They are neighbours too.": (
            lambda X, eps, min_samples: [
                1 + np.count_nonzero(row[row <= eps]) >= min_samples
                for row in distance_matrix(X, X)
            ]
        ),
    },
    ready_made=["DBSCAN.fit"],
)

EXERCISES = [IS_OUTLIER, PURITY, IS_CORE]
