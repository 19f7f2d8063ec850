"""Lesson 11: fuzzy shares, three more linkages, and one swap of PAM."""

import numpy as np
from numpy.random import Generator

from kmeans_teach.exercises.exercise import Case, Exercise, case

from .e01_distance import distance_matrix
from .inputs import HUGE_SCALES, between, digits, features, tables


def fuzzy_shares(X: np.ndarray, centres: np.ndarray) -> np.ndarray:
    squares = np.sum((X[:, None, :] - centres[None, :, :]) ** 2, axis=2)  # Shape (n, K).
    weights = 1 / squares
    return weights / weights.sum(axis=1, keepdims=True)


def shares_of(weights: np.ndarray, axis: int | None = 1) -> np.ndarray:
    return weights / weights.sum(axis=axis, keepdims=True)


def points_off_the_centres(rng: Generator, size: int) -> Case | None:
    rows = [between(rng, 1, 2 * size), between(rng, 1, size)]
    X, centres = tables(rng, rows, features(rng, size))
    return case(X, centres) if distance_matrix(X, centres).all() else None


FUZZY_SHARES = Exercise(
    solution=fuzzy_shares,
    explanation="Only the weight differs from `soft_assign`. It has no width in it, so the shares "
    "stay the same if you double every distance.",
    hints=(
        "Make a table of weights, with one row for each sample and one column for each centre.",
        "`1 / kt.distances(X, centres) ** 2` is that table. Each row must then add up to 1.",
        "Divide the table by `weights.sum(axis=1, keepdims=True)`, as `soft_assign` does.",
    ),
    cases=[
        # With n = K, a missing `keepdims` gives a result that can be recognised, and no error.
        case([[1, 0], [4, 0]], [[0, 0], [3, 0]]),
        case([[1, 0], [4, 0], [2, 2]], [[0, 0], [3, 0]]),
        case([[1, 1, 0], [5, 0, 2], [0, 4, 4]], [[0, 0, 0], [4, 0, 0], [0, 3, 3]]),
        case([[1, 1], [2, 0], [7, 2], [0, 3]], [[3, 3]], note="Here there is only one centre."),
    ],
    generate=points_off_the_centres,
    mistakes={
        "These are the weights. Divide each row by its sum, to get shares.": (
            lambda X, centres: 1 / distance_matrix(X, centres) ** 2
        ),
        "These shares come from the weight 1 / d. Square the distance.": (
            lambda X, centres: shares_of(1 / distance_matrix(X, centres))
        ),
        "The farthest centre has the largest share. The weight is 1 / d², not d².": (
            lambda X, centres: shares_of(distance_matrix(X, centres) ** 2)
        ),
        "Each column adds up to 1, but each row should. Sum with `axis=1, keepdims=True`.": (
            lambda X, centres: shares_of(1 / distance_matrix(X, centres) ** 2, axis=0)
        ),
        "The whole table adds up to 1, but each row should. Sum with `axis=1, keepdims=True`.": (
            lambda X, centres: shares_of(1 / distance_matrix(X, centres) ** 2, axis=None)
        ),
        "This is 1 minus each share of the squared distances, which is right only for two centres. "
        "Start from the weights 1 / d².": (
            lambda X, centres: 1 - shares_of(distance_matrix(X, centres) ** 2)
        ),
        "These shares come from the weight 1 / d⁴. If your distances are squared already, do not "
        "square them again.": lambda X, centres: shares_of(1 / distance_matrix(X, centres) ** 4),
        "Column j is divided by the sum of row j, but each row needs its own sum. Keep the sums in "
        "a column, with `keepdims=True`.": lambda X, centres: (
            distance_matrix(X, centres) ** -2 / np.sum(distance_matrix(X, centres) ** -2, axis=1)
        ),
    },
)


def linkages(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    distances = np.sqrt(np.sum((A[:, None, :] - B[None, :, :]) ** 2, axis=2))
    return np.array([distances.min(), distances.max(), distances.mean()])


def two_clusters(rng: Generator, size: int) -> Case:
    rows = [between(rng, 1, size), between(rng, 1, size)]
    return case(*tables(rng, rows, features(rng, size), HUGE_SCALES))


def summary(distances: np.ndarray) -> list[float]:
    return [distances.min(), distances.max(), distances.mean()]


LINKAGES = Exercise(
    solution=linkages,
    explanation="Single linkage can follow a curved chain, as DBSCAN does. Complete linkage keeps "
    "clusters narrow, and average linkage lies between the two.",
    hints=(
        "All three come from one table: the distance from each row of `A` to each row of `B`.",
        "`kt.distances(A, B)` is that table. You need three numbers from the whole of it.",
        "With the table in `D`, return `D.min(), D.max(), D.mean()`.",
    ),
    cases=[
        case([[0, 0], [0, 3]], [[4, 0], [8, 6]]),
        case([[0, 0, 0], [1, 2, 2], [5, 0, 1]], [[3, 4, 0], [9, 9, 9]]),
        case([[1, 1]], [[4, 5], [1, 3], [7, 9]], note="Here `A` has only one sample."),
    ],
    generate=two_clusters,
    mistakes={
        "These come from squared distances. Take the square root of each distance first.": (
            lambda A, B: summary(distance_matrix(A, B) ** 2)
        ),
        "Your third number is the distance between the two means. It should be the mean of all "
        "the distances.": lambda A, B: [
            *linkages(A, B)[:2],
            np.linalg.norm(A.mean(axis=0) - B.mean(axis=0)),
        ],
        "The order is wrong. Return the smallest, then the largest, then the mean.": (
            lambda A, B: np.sort(linkages(A, B))
        ),
        "These use only each sample's nearest partner in `B`. Use every pair.": (
            lambda A, B: summary(distance_matrix(A, B).min(axis=1))
        ),
        "These pair each row of `A` only with the same row of `B`, as `zip` does. Use every pair: "
        "one loop inside another.": lambda A, B: summary(distance_matrix(A, B).diagonal()),
        "Your third number divides the sum by `len(A) + len(B)`. The number of distances is "
        "`len(A) * len(B)`.": lambda A, B: [
            *linkages(A, B)[:2],
            distance_matrix(A, B).sum() / (len(A) + len(B)),
        ],
    },
)


def best_swap(D: np.ndarray, medoids: np.ndarray) -> float:
    costs = []
    for j in range(len(medoids)):
        for row in range(len(D)):
            if row not in medoids:
                swapped = list(medoids)  # A copy, so that each swap starts from the same medoids.
                swapped[j] = row
                costs.append(D[:, swapped].min(axis=1).sum())
    return min(costs)


def cost(D: np.ndarray, medoids: np.ndarray) -> float:
    return D[:, medoids].min(axis=1).sum()


def others(D: np.ndarray, medoids: np.ndarray) -> np.ndarray:
    return np.setdiff1d(np.arange(len(D)), medoids)


def on_a_line(*values: float) -> list:
    """The distance matrix of samples with one feature."""
    return np.abs(np.subtract.outer(values, values)).tolist()


def distances_and_medoids(rng: Generator, size: int) -> Case:
    n = between(rng, size, size + 2)
    (X,) = tables(rng, [n], features(rng, size), HUGE_SCALES)
    manhattan = np.abs(X[:, None] - X).sum(axis=2)  # whole numbers are easier to read
    return case(manhattan, rng.permutation(n)[: between(rng, 1, n - 1)])


def with_swaps_left_in(D: np.ndarray, medoids: np.ndarray) -> float:
    swapped, costs = medoids.copy(), []
    for j in range(len(medoids)):
        for row in others(D, medoids):
            swapped[j] = row
            costs.append(cost(D, swapped))
    return min(costs)


BEST_SWAP = Exercise(
    solution=best_swap,
    explanation="PAM makes the best swap if it lowers the sum, and repeats. Like moving a wasted "
    "centre in lesson 06, a swap can carry a medoid across to another group.",
    hints=(
        "Use two loops: one over the medoid to take out, and one over the sample to put in.",
        "The sum for any list of medoids is `D[:, swapped].min(axis=1).sum()`.",
        "For each try, make a new `swapped = list(medoids)`, and set `swapped[j] = row`. Skip "
        "the rows that are medoids already, and keep the lowest sum.",
    ),
    cases=[
        case(on_a_line(0, 2, 9, 12), digits("01")),
        case(on_a_line(0, 2, 3, 10, 13), digits("31"), note="Here no swap lowers the sum."),
        case(on_a_line(0, 3, 5, 12), digits("3"), note="Here there is only one medoid."),
        case(on_a_line(0, 2, 4, 20, 23), digits("10")),
    ],
    generate=distances_and_medoids,
    mistakes={
        "This is the sum before any swap. Each try must put in a sample that is not a medoid.": (
            cost
        ),
        "This is the sum after adding a medoid. A swap also takes one out.": lambda D, medoids: min(
            cost(D, np.append(medoids, row)) for row in others(D, medoids)
        ),
        "This is the best swap of the first medoid only. Try taking out each medoid.": (
            lambda D, medoids: min(
                cost(D, np.append(medoids[1:], row)) for row in others(D, medoids)
            )
        ),
        "This is a sum of squared distances. K-medoids adds the plain distances in `D`.": (
            lambda D, medoids: best_swap(D**2, medoids)
        ),
        "This is how much the best swap lowers the sum. Return the new sum itself.": (
            lambda D, medoids: cost(D, medoids) - best_swap(D, medoids)
        ),
        "This is the result if a swap stays in place when you go on to the next medoid. Start each "
        "try from a new copy of `medoids`.": with_swaps_left_in,
    },
)

EXERCISES = [FUZZY_SHARES, LINKAGES, BEST_SWAP]
