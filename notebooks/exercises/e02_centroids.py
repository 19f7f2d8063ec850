"""Lesson 02: inertia, the medoid, and joining two clusters."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from kmeans_teach.exercises.exercise import Case, Exercise, case
from kmeans_teach.exercises.results import close

from .e01_distance import distance_matrix
from .inputs import (
    HUGE_SCALES,
    between,
    digits,
    features,
    has_tie,
    tables,
    with_twin,
)


def inertia(X: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> float:
    own_centres = centres[labels]  # Row i is the centre of point i.
    return np.sum((X - own_centres) ** 2)


def any_clustering(rng: Generator, size: int) -> Case:
    n, k = between(rng, 1, 2 * size), between(rng, 1, size)
    X, centres = tables(rng, [n, k], features(rng, size))
    labels = rng.integers(k, size=n)
    note = "Here a cluster is empty." if len(set(labels)) < k else ""
    return case(X, labels, centres, note=note)


def squares(X: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return np.sum((X - centres[labels]) ** 2, axis=1)


INERTIA = Exercise(
    solution=inertia,
    explanation="`centres[labels]` puts each point's own centre beside it. A squared distance is "
    "a sum of squared differences, so one sum covers all the features and all the points.",
    hints=(
        "Each point adds one number: its squared distance to the centre of its own cluster.",
        "Point `X[i]` belongs to the centre `centres[labels[i]]`. You need no square root.",
        "`X - centres[labels]` gives all the differences at once. Square them and add them up.",
    ),
    cases=[
        case([[0, 0], [6, 8]], digits("00"), [[3, 4]]),
        case([[0, 0], [4, 0], [9, 5]], digits("001"), [[1, 0], [9, 2]]),
        case([[1, 2, 3], [7, 0, 1], [2, 2, 5]], digits("101"), [[6, 0, -1], [1.5, 2, 4]]),
        case(
            [[0, 0], [2, 0], [8, 0], [9, 3]],
            digits("0001"),
            [[1, 1], [9, 1]],
            note="Here one point's label is not its nearest centre.",
        ),
    ],
    generate=any_clustering,
    mistakes={
        "This is the sum of the plain distances. Inertia adds squared distances.": (
            lambda X, labels, centres: np.sqrt(squares(X, labels, centres)).sum()
        ),
        "This is the square root of the total. Inertia has no square root.": (
            lambda X, labels, centres: np.sqrt(inertia(X, labels, centres))
        ),
        "This is the mean over the points. Inertia is the sum.": (
            lambda X, labels, centres: squares(X, labels, centres).mean()
        ),
        "Each cluster is counted once for each of its members, as a loop over `labels` would do. "
        "Count each cluster once: loop over `range(len(centres))`.": (
            lambda X, labels, centres: squares(X, labels, centres) @ np.bincount(labels)[labels]
        ),
        "Each point is measured to every centre. Measure it only to its own centre.": (
            lambda X, labels, centres: np.sum(distance_matrix(X, centres) ** 2)
        ),
        "Each point is measured to its nearest centre. Use the centre that `labels` gives it.": (
            lambda X, labels, centres: np.sum(distance_matrix(X, centres).min(axis=1) ** 2)
        ),
        "Each point is measured to its cluster's mean. Use the `centres` that you are given, "
        "which may not be the means.": lambda X, labels, centres: sum(
            X[labels == j].var(axis=0).sum() * sum(labels == j) for j in set(labels)
        ),
        "A point's differences are added before they are squared. Square first, then add.": (
            lambda X, labels, centres: np.sum((X - centres[labels]).sum(axis=1) ** 2)
        ),
        "Only clusters 0 and 1 count in your result. There are `len(centres)` clusters.": (
            lambda X, labels, centres: squares(X, labels, centres)[labels < 2].sum()
        ),
        "This is the square of the sum of the distances. Square each distance first, then add.": (
            lambda X, labels, centres: np.sqrt(squares(X, labels, centres)).sum() ** 2
        ),
    },
    ready_made=["errors", "total_inertia"],
)


def medoid(X: np.ndarray) -> np.ndarray:
    costs = []
    for point in X:
        distances = np.sqrt(np.sum((X - point) ** 2, axis=1))
        costs.append(distances.sum())
    return X[np.argmin(costs)]


def is_a_row(got: np.ndarray, X: np.ndarray) -> bool:
    return any(close(got, row) for row in X)


def is_a_medoid(got: np.ndarray, expected: np.ndarray, X: np.ndarray) -> bool:
    return is_a_row(got, X) and close(*distance_matrix(np.array([got, expected]), X).sum(axis=1))


def one_cluster(rng: Generator, size: int) -> Case:
    (X,) = tables(rng, [between(rng, 1, 2 * size)], features(rng, size), HUGE_SCALES)
    X = with_twin(rng, X)
    return case(X, note=ROWS_TIE if has_tie(distance_matrix(X, X).sum(axis=1)) else "")


def cheapest(cost: Callable) -> Callable:
    """A medoid with another cost, which is worked out from the differences to all the rows."""
    return lambda X: X[np.argmin([cost(X - point) for point in X])]


ROWS_TIE = "Here rows tie, and any of them is right."

MEDOID = Exercise(
    solution=medoid,
    explanation="Try each point as the centre, and keep the one with the lowest sum of distances. "
    "The distances are not squared, so one far point pulls the medoid much less than the mean.",
    hints=(
        "Try each row of `X` as the centre. What is the cost of that choice?",
        "`np.sqrt(np.sum((X - point) ** 2, axis=1))` gives the distances from `point` to all the "
        "rows. Their sum is its cost. Make a list with one cost a row.",
        "`np.argmin(costs)` is the position of the lowest cost. Return that row of `X`.",
    ),
    cases=[
        case([[1], [2], [3], [4], [25]]),
        case([[0, 0], [9, 3], [3, 3]]),
        case([[4, 1, 2], [0, 0, 0], [9, 5, 1], [7, 1, 6]]),
        case([[0, 0], [2, 0], [4, 0], [6, 0]], note=ROWS_TIE),
    ],
    generate=one_cluster,
    accepts=is_a_medoid,
    describe=lambda got, X: (
        "" if is_a_row(got, X) else "The medoid must be one of the rows of `X`."
    ),
    mistakes={
        "This is the position of the best row. Return the row itself: `X[position]`.": (
            lambda X: np.argmin(distance_matrix(X, X).sum(axis=1))
        ),
        "This is the lowest cost. Return the row of `X` that has it.": (
            lambda X: distance_matrix(X, X).sum(axis=1).min()
        ),
        "This is the mean, which is usually not a data point. The medoid is a row of `X`.": (
            lambda X: X.mean(axis=0)
        ),
        "This is the median of each feature, which need not be a data point. The medoid is a row "
        "of `X`.": lambda X: np.median(X, axis=0),
        "This is the row with the highest cost. The medoid has the lowest.": (
            cheapest(lambda d: -np.linalg.norm(d, axis=1).sum())
        ),
        "This is the row nearest to the mean, which has the lowest sum of squared distances. The "
        "medoid adds plain distances: take one square root for each row, and then add. "
        "`np.linalg.norm` gives one distance for each row if you add `axis=1`.": (
            cheapest(lambda d: np.sum(d**2))
        ),
        "This row is the best if differences are added before they are squared, so that they "
        "cancel. Square first, then add, and take each row's root.": (
            cheapest(lambda d: np.sum(d) ** 2)
        ),
        "This row is the best by Manhattan distances. Use Euclidean ones.": (
            cheapest(lambda d: abs(d).sum())
        ),
        "This row is the best in the first feature alone. Measure in all the features.": (
            cheapest(lambda d: abs(d[:, 0]).sum())
        ),
        "This is the row nearest to the median, which need not have the lowest sum of distances. "
        "Work out that sum for every row.": (
            cheapest(lambda d: np.linalg.norm(np.median(d, axis=0)))
        ),
        "This is always the first row. Each row needs a sum of its own, to compare with the "
        "others. If you keep a running total, set it back to 0 for each row.": lambda X: X[0],
    },
)


def merge(centre_a: np.ndarray, n_a: int, centre_b: np.ndarray, n_b: int) -> np.ndarray:
    total = n_a * centre_a + n_b * centre_b  # The sum of all the points.
    return total / (n_a + n_b)


def two_clusters(rng: Generator, size: int) -> Case | None:
    a, b = tables(rng, [2], features(rng, size))[0]
    n_a, n_b = between(rng, 1, size**2), between(rng, 1, size**2)
    return case(a, n_a, b, n_b) if merge(a, n_a, b, n_b).any() else None


MERGE = Exercise(
    solution=merge,
    explanation="A mean times its count gives back the sum of the points. So you can find the new "
    "mean without the points themselves, and the larger cluster pulls harder.",
    hints=(
        "The new centre is the sum of all the points, divided by how many there are.",
        "You do not have the points. But their mean is their sum divided by their count, so you "
        "can get the sum back.",
        "The points of the first cluster add up to `n_a * centre_a`. Add the sum of the second "
        "cluster, and divide by `n_a + n_b`.",
    ),
    cases=[
        case([0, 0], 3, [8, 4], 1),
        case([1, 5], 2, [4, -1], 2),
        case([-2, 1], 1, [3, 2], 99),
        case([1, 2, 3], 4, [6, 0, -2.5], 6),
    ],
    generate=two_clusters,
    mistakes={
        "This is the point halfway between the centres. The larger cluster should pull harder, "
        "so use `n_a` and `n_b` too.": lambda a, n_a, b, n_b: (a + b) / 2,
        "The counts are swapped. `n_a` goes with `centre_a`, and `n_b` with `centre_b`.": (
            lambda a, n_a, b, n_b: merge(a, n_b, b, n_a)
        ),
        "This is the sum of all the points. Now divide it by how many there are.": (
            lambda a, n_a, b, n_b: n_a * a + n_b * b
        ),
        "Brackets are missing. Divide the whole sum by the whole of `(n_a + n_b)`.": (
            lambda a, n_a, b, n_b: n_a * a + n_b * b / n_a + n_b
        ),
        "Only the second cluster's sum gets divided. Put brackets round both sums.": (
            lambda a, n_a, b, n_b: n_a * a + n_b * b / (n_a + n_b)
        ),
        "The sum is divided by 2, the number of clusters. Divide by the number of points.": (
            lambda a, n_a, b, n_b: (n_a * a + n_b * b) / 2
        ),
        "Each centre counts only once in your sum. It stands for all the points of its cluster, "
        "so multiply it by their number.": lambda a, n_a, b, n_b: (a + b) / (n_a + n_b),
    },
)

EXERCISES = [MEDOID, INERTIA, MERGE]
