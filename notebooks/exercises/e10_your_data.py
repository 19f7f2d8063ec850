"""Lesson 10: filling blanks, centres in their own units, and which features matter."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from kmeans_teach.exercises.exercise import Case, Exercise, case

from .inputs import (
    between,
    clusters,
    digits,
    features,
    tables,
)


def fill_blanks(X: np.ndarray, code: float) -> np.ndarray:
    filled = X.astype(float)  # A copy.
    for f in range(X.shape[1]):
        column = X[:, f]
        filled[column == code, f] = np.median(column[column != code])
    return filled


def filled_with(fill: Callable) -> Callable:
    return lambda X, code: np.where(code == X, fill(np.where(code == X, np.nan, X)), X)


def fills_whole_rows(X: np.ndarray, code: float, *, reads_copy: bool = False) -> np.ndarray:
    filled = X.astype(float)
    for column in (filled if reads_copy else X).T:
        filled[column == code] = np.median(column[column != code])
    return filled


def table_with_blanks(rng: Generator, size: int) -> Case | None:
    (X,) = tables(rng, [between(rng, 2, 2 * size)], features(rng, size))
    code = int(rng.choice([-999, -200, -1, 0, 9, 99, 999]))
    X[rng.random(X.shape) < rng.choice([0.1, 0.3, 0.6])] = code
    return None if np.all(code == X, axis=0).any() else case(X, code)


FILL_BLANKS = Exercise(
    solution=fill_blanks,
    explanation="`column != code` keeps the real values, so the codes have no part in the median.",
    hints=(
        "Take one column at a time. Find the median of the cells that do not hold the code.",
        "With `column = X[:, f]`, the real values are `column[column != code]`.",
        "Start with a copy that can hold decimals, `filled = X.astype(float)`. Then "
        "`filled[column == code, f] = ...` fills one column.",
    ),
    cases=[
        case([[1, 10], [2, -200], [9, 20], [-200, 90]], -200),
        case([[999, 5, 1], [4, 999, 2], [6, 7, 999], [20, 30, 9], [999, 8, 3]], 999),
        case([[3, -5], [4, 8]], -1, note="Here no cell holds the code."),
    ],
    generate=table_with_blanks,
    mistakes={
        "Your medians include the codes. Take each median from the other cells only.": (
            lambda X, code: np.where(code == X, np.median(X, axis=0), X)
        ),
        "The codes are still there. Put each column's median in their place.": lambda X, code: X,
        "The blanks get the mean. One far value pulls a mean a long way, so use the median.": (
            filled_with(lambda X: np.nanmean(X, axis=0))
        ),
        "The blanks get one median for the whole table. Each column needs its own.": (
            filled_with(np.nanmedian)
        ),
        "The blanks get their row's median, which mixes different units. Use their column's.": (
            filled_with(lambda X: np.nanmedian(X, axis=1, keepdims=True))
        ),
        "With an even number of real values, your median is the upper of the middle two. It is "
        "their mean, as `np.median` gives.": (
            filled_with(lambda X: np.nanquantile(X, 0.5, axis=0, method="higher"))
        ),
        "The blanks are `nan`. Note that `== np.nan` is never True, and that `np.median` gives "
        "`nan` if it meets one. `np.isnan` and `np.nanmedian` are made for this.": filled_with(
            lambda X: np.median(X, axis=0)
        ),
        "Your medians come only from rows with no blank. Use all the real values of a column.": (
            filled_with(lambda X: np.median(X[~np.isnan(X).any(axis=1)], axis=0))
        ),
        "Your medians leave out the values below the code. Only the code itself is a blank.": (
            lambda X, code: np.where(code == X, [np.median(c[c > code]) for c in X.T], X)
        ),
        "Every blank gets the first column's median. Fill only one column at a time, each with its "
        "own median.": filled_with(lambda X: np.nanmedian(X[:, 0])),
        "A median fills the whole row of a blank, so real values are lost. Give the column as well "
        "as the rows: `filled[column == code, f]`.": fills_whole_rows,
        "A median fills the whole row of a blank, and later medians include it. Give the column as "
        "well as the rows: `filled[column == code, f]`.": (
            lambda X, code: fills_whole_rows(X, code, reads_copy=True)
        ),
    },
    ready_made=["transform"],
)


def original_units(centres: np.ndarray, X: np.ndarray) -> np.ndarray:
    return centres * X.std(axis=0) + X.mean(axis=0)


def z_scores_and_table(rng: Generator, size: int) -> Case | None:
    m = features(rng, size)
    (X,) = tables(rng, [between(rng, 2, 2 * size)], m)
    centres = rng.integers(-8, 9, (between(rng, 1, size), m)) / 4
    cancels_out = abs(original_units(centres, X)).max() < 0.001 * abs(X).max()
    return case(centres, X) if np.ptp(X, axis=0).all() and not cancels_out else None


ORIGINAL_UNITS = Exercise(
    solution=original_units,
    explanation="Standardising subtracts the mean and then divides. To undo it, take the opposite "
    "steps in the opposite order. The result is each cluster's mean in the original units.",
    hints=(
        "A z-score is z = (x − mean) / sd. Solve this for x.",
        "Each column of `X` has its own mean and standard deviation: use `axis=0`.",
        "Multiply `centres` by `X.std(axis=0)`. Then add the means.",
    ),
    cases=[
        case([[-1, 1], [1, -1]], [[2, 300], [6, 100]]),
        case([[2, -1, 0]], [[1, 10, 7], [2, 40, 3], [9, 70, 5]]),
        case([[-0.5], [0], [2]], [[10], [10], [10], [10], [35]]),
    ],
    generate=z_scores_and_table,
    mistakes={
        "The mean is added before the multiplication. Undo the last step first: multiply, then "
        "add.": lambda centres, X: (centres + X.mean(axis=0)) * X.std(axis=0),
        "This is how far each centre is from the mean. Now add the mean.": (
            lambda centres, X: centres * X.std(axis=0)
        ),
        "This uses one mean and one spread for the whole table. Use `axis=0` for both.": (
            lambda centres, X: centres * X.std() + X.mean()
        ),
        "Your standard deviation divides by n − 1. In this course it divides by n, as `np.std` "
        "does.": lambda centres, X: centres * X.std(axis=0, ddof=1) + X.mean(axis=0),
        "The centres are standardised again. They are z-scores already, so go the other way.": (
            lambda centres, X: (centres - X.mean(axis=0)) / X.std(axis=0)
        ),
        "The mean and the standard deviation have changed places. Multiply by the standard "
        "deviation, and add the mean.": lambda centres, X: centres * X.mean(axis=0) + X.std(axis=0),
    },
    ready_made=["inverse_transform"],
)


def explained_share(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    total = np.sum((X - X.mean(axis=0)) ** 2, axis=0)
    within = np.zeros(X.shape[1])
    for j in np.unique(labels):
        members = X[labels == j]
        within += np.sum((members - members.mean(axis=0)) ** 2, axis=0)
    return 1 - within / total


def variances(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    return np.array([X[labels == j].var(axis=0) for j in np.unique(labels)])


def clustered_table(rng: Generator, size: int) -> Case | None:
    k = between(rng, 1, size)
    n = between(rng, k + 1, k + size + 2)
    (X,) = tables(rng, [n], features(rng, size))
    return case(X, clusters(rng, n, k)) if np.ptp(X, axis=0).all() else None


def with_mixed_means(X: np.ndarray, labels: np.ndarray) -> np.ndarray:
    own_means = np.array([[X[labels == j].mean()] for j in labels])
    return 1 - np.sum((X - own_means) ** 2, axis=0) / np.sum((X - X.mean()) ** 2, axis=0)


EXPLAINED_SHARE = Exercise(
    solution=explained_share,
    explanation="`within` is the inertia, kept apart for each feature, and `total` is the same "
    "with one cluster. The units cancel, so it does not matter whether `X` is standardised.",
    hints=(
        "You need two sums of squares for each column: from the column's mean, and from the "
        "mean of each row's own cluster.",
        "`np.sum((X - X.mean(axis=0)) ** 2, axis=0)` gives the totals. The same line on "
        "`X[labels == j]` gives one cluster's part of `within`.",
        "Add up the clusters' parts in a loop over `np.unique(labels)`. Return "
        "`1 - within / total`.",
    ),
    cases=[
        case([[0, 1], [2, 5], [10, 2], [12, 4]], digits("0011")),
        case([[1, 9, 0], [8, 2, 1], [2, 7, 5], [3, 3, 4], [9, 1, 2]], digits("01001")),
        case([[0, 4], [1, 0], [5, 5], [9, 1], [11, 2], [13, 9]], digits("001222")),
    ],
    generate=clustered_table,
    mistakes={
        "This is the share that is left inside the clusters. Subtract it from 1.": (
            lambda X, labels: 1 - explained_share(X, labels)
        ),
        "This is one number for the whole table. Keep the features apart, with `axis=0`.": (
            lambda X, labels: np.average(explained_share(X, labels), weights=X.var(axis=0))
        ),
        "This uses the mean of the clusters' variances, so a small cluster counts as much as a "
        "large one. Add up their squares instead.": (
            lambda X, labels: 1 - variances(X, labels).mean(axis=0) / X.var(axis=0)
        ),
        "This uses the sum of the clusters' variances, but a variance is a mean of squares. Add "
        "up the squares themselves.": (
            lambda X, labels: 1 - variances(X, labels).sum(axis=0) / X.var(axis=0)
        ),
        "Only the last cluster is in your `within`. Start it at 0 before the loop, and add each "
        "cluster's part with `+=`.": lambda X, labels: (
            1 - variances(X, labels)[-1] * np.mean(labels == labels.max()) / X.var(axis=0)
        ),
        "Your differences are from means that mix all the features. Each column needs its own: use "
        "`axis=0` in both means.": with_mixed_means,
    },
)

EXERCISES = [FILL_BLANKS, ORIGINAL_UNITS, EXPLAINED_SHARE]
