"""Lesson 01: distance, standardising and the distance matrix."""

import numpy as np
from numpy.random import Generator

from kmeans_teach.exercises.exercise import Case, Exercise, case

from .inputs import (
    between,
    features,
    tables,
)


def distance(p: np.ndarray, q: np.ndarray) -> float:
    differences = p - q
    return np.sqrt(np.sum(differences**2))


def two_points(rng: Generator, size: int) -> Case:
    p, q = tables(rng, [2], features(rng, 2 * size))[0]
    return case(p, q)


DISTANCE_FUNCTIONS = [
    "distances",
    "squared_distances",
    "pairwise_distances",
    "euclidean_distances",
    "paired_euclidean_distances",
]


DISTANCE = Exercise(
    solution=distance,
    explanation="`p - q` has one difference for each feature, so the same lines work for any "
    "number of them.",
    hints=(
        "Each feature adds one squared difference. Your code must not assume that there are two.",
        "`p - q` gives all the differences at once, and `** 2` squares each of them.",
        "Add up `(p - q) ** 2` with `np.sum`. Then return `np.sqrt` of that sum.",
    ),
    cases=[
        case([1, 2], [4, 6]),
        case([5, -1], [-7, 4]),
        case([0.5, 2], [1.5, 1]),
        case([2, 3], [2, 3], note="Here the two points are the same."),
        case([1, 2, 3], [3, 5, 9], note="These points have three features."),
        case([1, 0, -2, 4, 3], [2, 5, 1, 0, 3.5], note="These points have five features."),
    ],
    generate=two_points,
    mistakes={
        "This is the squared distance. One step is missing: take the square root of the sum.": (
            lambda p, q: np.sum((p - q) ** 2)
        ),
        "This is the sum of the sizes of the differences, which is the Manhattan distance. Add up "
        "all the squares first, and take one square root last.": lambda p, q: np.sum(abs(p - q)),
        "The differences are added before they are squared, so a positive one cancels a negative "
        "one. Square first, then add.": lambda p, q: abs(np.sum(p - q)),
        "Only the first two features count in your result. Add a squared difference for every "
        "feature.": lambda p, q: distance(p[:2], q[:2]),
        "This is the root of the mean of the squared differences. The distance needs their sum.": (
            lambda p, q: np.sqrt(np.mean((p - q) ** 2))
        ),
        "This is only the largest difference. Every feature adds its squared difference.": (
            lambda p, q: abs(p - q).max()
        ),
        "This is how much farther one point is from the origin than the other. Subtract the "
        "points first, feature by feature.": (
            lambda p, q: abs(np.linalg.norm(p) - np.linalg.norm(q))
        ),
        "This is half of the squared distance. `x ** 1/2` means `(x ** 1) / 2`. A square root is "
        "`np.sqrt(x)`.": lambda p, q: np.sum((p - q) ** 2) / 2,
    },
    ready_made=DISTANCE_FUNCTIONS,
)


def standardise(X: np.ndarray) -> np.ndarray:
    Z = np.zeros(X.shape)
    for j in range(X.shape[1]):
        column = X[:, j]
        if column.max() > column.min():  # A constant column stays at zero.
            Z[:, j] = (column - column.mean()) / column.std()
    return Z


def table_in_mixed_units(rng: Generator, size: int) -> Case:
    n, m = between(rng, 1, 2 * size), features(rng, size)
    X = np.hstack([tables(rng, [n], 1)[0] for _ in range(m)])
    if rng.random() < 0.4:
        constant = rng.integers(m, size=2)
        X[:, constant] = X[0, constant]
    return case(X, note="" if np.ptp(X, axis=0).all() else "Here a column is constant.")


def scaled(X: np.ndarray, middle: np.ndarray | float, spread: np.ndarray) -> np.ndarray:
    return (X - middle) / np.where(spread > 0, spread, 1)


def stopping_at_a_constant(X: np.ndarray) -> np.ndarray:
    return standardise(X) * np.cumprod(np.ptp(X, axis=0) > 0)


STANDARDISE = Exercise(
    solution=standardise,
    explanation="Each column uses its own mean and its own standard deviation. A constant column "
    "has a standard deviation of 0, so you must not divide by it.",
    hints=(
        "Treat each column alone: subtract its mean, then divide by its standard deviation.",
        "`X.mean(axis=0)` and `X.std(axis=0)` give one number for each column. What is the "
        "standard deviation of a constant column?",
        "Start with `Z = np.zeros(X.shape)`, and loop over the columns. Fill in `Z[:, j]` only "
        "`if X[:, j].max() > X[:, j].min()`.",
    ),
    cases=[
        case([[1, 10], [3, 50]]),
        case([[0, 100], [3, 400], [9, 100]]),
        case([[1, -2, 30], [2, 0, 10], [4, 5, 20], [9, 1, 80]]),
        case([[1, 7], [2, 7], [6, 7]], note="Here the last column is constant."),
        case([[-1, 3], [0, -6], [1, 3]], note="Here the means are 0 already."),
    ],
    generate=table_in_mixed_units,
    mistakes={
        "Each row of your result is standardised, but a feature is a column. For columns, the "
        "mean and the standard deviation need `axis=0`.": lambda X: standardise(X.T).T,
        "The means and standard deviations in your result are those of the rows. For the columns, "
        "use `axis=0`.": lambda X: (X - X.mean(axis=1)) / X.std(axis=1),
        "Only the mean gets divided. The subtraction must come first, so it needs brackets.": (
            lambda X: X - X.mean(axis=0) / X.std(axis=0)
        ),
        "Your result uses one mean and one standard deviation for the whole table. Each column "
        "needs its own: use `axis=0`.": lambda X: (X - X.mean()) / X.std(),
        "Your result has one row for each feature. Keep one row for each sample, as `X` has.": (
            lambda X: standardise(X).T
        ),
        "The mean is subtracted, which is right. Now also divide by the standard deviation.": (
            lambda X: X - X.mean(axis=0)
        ),
        "The columns are divided, but their means are not 0. Subtract each mean first.": (
            lambda X: scaled(X, 0, X.std(axis=0))
        ),
        "Your result is divided by the variance. Divide by its square root, the standard "
        "deviation.": lambda X: scaled(X, X.mean(axis=0), X.var(axis=0)),
        "Your standard deviation divides by n − 1. In this course it divides by n, as `np.std` "
        "does.": lambda X: standardise(X) * np.sqrt(1 - 1 / len(X)),
        "Your columns go from 0 to 1, which is min–max scaling. A z-score subtracts the mean, and "
        "divides by the standard deviation.": lambda X: scaled(X, X.min(axis=0), np.ptp(X, axis=0)),
        "A column with a standard deviation of 0 makes you divide 0 by 0, which gives `nan` (not "
        "a number). Such a column should become zeros.": (
            lambda X: (X - X.mean(axis=0)) / X.std(axis=0)
        ),
        "A constant column keeps its old values. It should become zeros.": (
            lambda X: np.where(np.ptp(X, axis=0) > 0, standardise(X), X)
        ),
        "One constant column turns the whole table into zeros. The other columns must still be "
        "standardised.": lambda X: standardise(X) * np.ptp(X, axis=0).all(),
        "The columns after a constant one are left as zeros. Skip only the constant column, and "
        "go on: `continue` does that, and `break` does not.": stopping_at_a_constant,
    },
    ready_made=["scale", "transform"],
)


def distance_matrix(X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    differences = X[:, None, :] - Y[None, :, :]  # Shape (len(X), len(Y), m).
    return np.sqrt(np.sum(differences**2, axis=2))


def two_tables(rng: Generator, size: int) -> Case:
    X, Y = tables(rng, [between(rng, 1, size), between(rng, 1, size)], features(rng, size))
    return case(X, X.copy() if rng.random() < 0.1 else Y)


DISTANCE_MATRIX = Exercise(
    solution=distance_matrix,
    explanation="Broadcasting pairs every row of `X` with every row of `Y`. The sum over the last "
    "axis adds up the features, and leaves one number for each pair.",
    hints=(
        "Row `i`, column `j` of the result is the distance from `X[i]` to `Y[j]`.",
        "Start with `D = np.zeros((len(X), len(Y)))` and fill it in a loop. Or use broadcasting: "
        "`X[:, None, :] - Y[None, :, :]` holds the differences of all the pairs.",
        "Those differences have shape `(len(X), len(Y), m)`. Square them, sum with `axis=2`, and "
        "take the square root.",
    ),
    cases=[
        case([[0, 0]], [[3, 4], [6, 8]]),
        case([[0, 0], [3, 0]], [[0, 4], [3, 0]]),
        case([[1, 2], [-3, 5], [0, 0]], [[4, 6], [1, -1]]),
        case([[1, 2, 3], [0, -1, 5]], [[3, 5, 9], [1, 2, 3], [0, 0, 0], [2.5, 1, 1]]),
    ],
    generate=two_tables,
    mistakes={
        "These are the squared distances. One step is missing: take the square root.": (
            lambda X, Y: distance_matrix(X, Y) ** 2
        ),
        "Your rows and columns are swapped. Give each point of `X` a row, and each point of `Y` "
        "a column.": lambda X, Y: distance_matrix(Y, X),
        "Your result adds up the points of `Y`, and keeps the features apart. The features are on "
        "the last axis, so sum with `axis=2`.": (
            lambda X, Y: np.sqrt(np.sum((X[:, None] - Y) ** 2, axis=1))
        ),
        "All the pairs are added into one number. Sum over the features only, with `axis=2`.": (
            lambda X, Y: np.sqrt(np.sum((X[:, None] - Y) ** 2))
        ),
        "These are Manhattan distances. Add up all the squares of a pair first, and take one "
        "square root last.": lambda X, Y: abs(X[:, None] - Y).sum(axis=2),
        "The differences are added before they are squared. Square first, then add.": (
            lambda X, Y: abs((X[:, None] - Y).sum(axis=2))
        ),
        "Only the first two features count in your result. Use all of them.": (
            lambda X, Y: distance_matrix(X[:, :2], Y[:, :2])
        ),
        "Your distances have lost their decimals. An array of integers cannot hold any, so start "
        "from `np.zeros(shape)`.": lambda X, Y: np.floor(distance_matrix(X, Y)),
        "Your diagonal is always 0. `X[i]` and `Y[i]` are different points, so measure them too.": (
            lambda X, Y: distance_matrix(X, Y) * (1 - np.eye(len(X), len(Y)))
        ),
    },
    ready_made=DISTANCE_FUNCTIONS,
)

EXERCISES = [DISTANCE, STANDARDISE, DISTANCE_MATRIX]
