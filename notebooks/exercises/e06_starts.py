"""Lesson 06: restarts, spreading the first centres, and finding a wasted one."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from kmeans_teach.exercises.exercise import Case, Exercise, case

from .e01_distance import distance_matrix
from .inputs import (
    HUGE_SCALES,
    between,
    features,
    has_tie,
    tables,
    with_twin,
)


def restarts_needed(chance: float, wanted: float) -> int:
    runs = 1
    while 1 - (1 - chance) ** runs < wanted:
        runs += 1
    return runs


MOST_RUNS = 2000  # The check would take a longer loop for an endless one.


def two_chances(rng: Generator, size: int) -> Case | None:
    chance = between(rng, 1, 9) / 10 if size < 3 else between(rng, 1, 99) / rng.choice([100, 1000])
    wanted = rng.choice([between(rng, 1, 99) / 100, 0.99, 0.999])
    runs = np.log(1 - wanted) / np.log(1 - chance)
    if runs > MOST_RUNS or np.isclose(runs, round(runs)):
        return None
    return case(float(chance), float(wanted), note=ONE_RUN if runs < 1 else "")


def too_few_or_many(runs: float, chance: float, wanted: float) -> str:
    if runs < restarts_needed(chance, wanted):
        return "These runs are too few. Go on until the chance is reached, however many that takes."
    return "Fewer runs are enough. Stop as soon as the chance is `wanted` or more."


ONE_RUN = "Here one run is already enough."


RESTARTS_NEEDED = Exercise(
    solution=restarts_needed,
    explanation="All the runs fail with chance `(1 - chance) ** runs`. Add runs until that is "
    "rare enough.",
    hints=(
        "What is the chance that all the runs fail? At least one succeeds in every other case.",
        "With `runs` runs, the chance of at least one success is `1 - (1 - chance) ** runs`.",
        "Start with `runs = 1`. While that chance is below `wanted`, add 1 to `runs`.",
    ),
    cases=[
        case(0.5, 0.9),
        case(0.3, 0.99),
        case(0.02, 0.95),
        case(0.5, 0.75, note="Here two runs give exactly the chance that is wanted."),
        case(0.9, 0.8, note=ONE_RUN),
    ],
    generate=two_chances,
    describe=too_few_or_many,
    mistakes={
        "This is the answer if the chances of the runs add up, but they do not. Multiply the "
        "chances that they fail.": lambda chance, wanted: np.ceil(wanted / chance),
        "This is one run too few. If you use logarithms, round up.": (
            lambda chance, wanted: restarts_needed(chance, wanted) - 1
        ),
        "This is one run too many. Stop as soon as the chance is `wanted` or more.": (
            lambda chance, wanted: restarts_needed(chance, wanted) + 1
        ),
        "This is one run too many when the chance is exactly `wanted`, which is enough.": (
            lambda chance, wanted: np.floor(np.log2(1 - wanted) / np.log2(1 - chance)) + 1
        ),
        "A number of runs is a whole number. Round your answer up, with `np.ceil`.": (
            lambda chance, wanted: np.log(1 - wanted) / np.log(1 - chance)
        ),
        "This is the answer if a run fails with `chance`. It fails with `1 - chance`.": (
            lambda chance, wanted: np.ceil(np.log(1 - wanted) / np.log(chance))
        ),
        "These runs all fail with a chance below `wanted`. It must be at most `1 - wanted`.": (
            lambda chance, wanted: np.ceil(np.log(wanted) / np.log(1 - chance))
        ),
        "This is the exact number of runs, rounded to the nearest whole number. That can be one "
        "too few, so always round up, with `np.ceil`.": (
            lambda chance, wanted: np.round(np.log(1 - wanted) / np.log(1 - chance))
        ),
    },
)


def farthest_first(X: np.ndarray, k: int) -> np.ndarray:
    centres = [X[0]]
    while len(centres) < k:
        squares = [np.sum((X - centre) ** 2, axis=1) for centre in centres]
        to_nearest = np.min(squares, axis=0)  # One number for each sample.
        centres.append(X[np.argmax(to_nearest)])
    return np.array(centres)


def _picks(X: np.ndarray, k: int, score: Callable) -> list[int]:
    """Farthest-first rows, with another way to score the distances to the rows picked so far."""
    rows = [0]
    while len(rows) < k:
        rows.append(int(np.argmax(score(distance_matrix(X, X[rows])))))
    return rows


def points_and_k(rng: Generator, size: int) -> Case | None:
    n = between(rng, 1, size + 4)
    (X,) = tables(rng, [n], features(rng, size), HUGE_SCALES)
    k = between(rng, 1, n)
    D = distance_matrix(X, farthest_first(X, k))
    is_tied = any(has_tie(-D[:, :picked].min(axis=1)) for picked in range(1, k))
    return None if is_tied else case(X, k, note=ONE_CENTRE if k == 1 else "")


def unpicked(score: Callable) -> Callable:
    """The same score, but a row that is a centre already is never picked again."""
    return lambda D: np.where(D.min(axis=1) > 0, score(D), -1)


def picks_by(score: Callable) -> Callable:
    return lambda X, k: X[_picks(X, k, score)]


ONE_CENTRE = "Here only one centre is wanted."
NEEDS_NEAREST = "Each sample needs the distance to its nearest centre: the `min` over all so far."


FARTHEST_FIRST = Exercise(
    solution=farthest_first,
    explanation="Each sample looks at its nearest centre. The sample for which that is farthest "
    "comes next.",
    hints=(
        "Keep a list of centres that begins with `X[0]`. Add one at a time until there are `k`.",
        "For each sample, find the distance to its nearest centre so far, as k-means++ does.",
        "Do not pick by chance. `np.argmax` of those distances is the row of the next centre.",
    ),
    cases=[
        case([[0, 0], [1, 0], [10, 0], [6, 0]], 3),
        case([[4, 4], [0, 1], [9, 9], [10, 0], [5, 3], [1, 8]], 4),
        case([[1, 2, 3], [9, 2, 0], [1, 2, 5], [4, 8, 3]], 2),
        case([[3, 1], [5, 5]], 1, note=ONE_CENTRE),
    ],
    generate=points_and_k,
    mistakes={
        f"Each pick is the sample farthest from the latest centre. {NEEDS_NEAREST}": (
            picks_by(lambda D: D[:, -1])
        ),
        f"Each pick is the new sample farthest from the latest centre. {NEEDS_NEAREST}": (
            picks_by(unpicked(lambda D: D[:, -1]))
        ),
        f"Each pick is the new sample farthest from the first centre. {NEEDS_NEAREST}": (
            picks_by(unpicked(lambda D: D[:, 0]))
        ),
        f"Each pick is the sample farthest from its farthest centre. {NEEDS_NEAREST}": (
            picks_by(lambda D: D.max(axis=1))
        ),
        f"Each pick has the largest sum of distances to the centres. {NEEDS_NEAREST}": (
            picks_by(lambda D: D.sum(axis=1))
        ),
        "Every pick is `X[0]` again, whose distance is 0. Pick the largest distance.": (
            lambda X, k: X[[0] * k]
        ),
        "These are row numbers. Return the rows themselves: `X[rows]`.": (
            lambda X, k: _picks(X, k, lambda D: D.min(axis=1))
        ),
        "These are k + 1 centres. `X[0]` is one of the `k`, so pick only k − 1 more.": (
            lambda X, k: farthest_first(X, k + 1)
        ),
    },
)


def removal_costs(X: np.ndarray, centres: np.ndarray) -> np.ndarray:
    squares = np.sum((X[:, None, :] - centres[None, :, :]) ** 2, axis=2)  # Shape (n, K).
    now = squares.min(axis=1).sum()
    without = [np.delete(squares, j, axis=1).min(axis=1).sum() for j in range(len(centres))]
    return np.array(without) - now


def _inertia(X: np.ndarray, centres: np.ndarray) -> float:
    return np.sum(distance_matrix(X, centres).min(axis=1) ** 2)


def _in_plain_distances(X: np.ndarray, centres: np.ndarray, power: int = 1) -> np.ndarray:
    D = distance_matrix(X, centres)
    return np.bincount(D.argmin(axis=1), np.diff(np.sort(D))[:, 0] ** power, len(centres))


def some_centres(rng: Generator, size: int) -> Case | None:
    rows = [between(rng, 1, 2 * size), between(rng, 2, size)]
    X, centres = tables(rng, rows, features(rng, size), HUGE_SCALES)
    centres = with_twin(rng, centres)
    is_unused = len(set(distance_matrix(X, centres).argmin(axis=1))) < len(centres)
    note = UNUSED if is_unused else ""
    return case(X, centres, note=note) if removal_costs(X, centres).any() else None


UNUSED = "Here a centre has no samples."


def per_cluster(X: np.ndarray, centres: np.ndarray, rank: int) -> np.ndarray:
    """For each centre, its samples' squared distances to their nearest (0) or next (1) centre."""
    D = distance_matrix(X, centres)
    return np.bincount(D.argmin(axis=1), np.sort(D)[:, rank] ** 2, len(centres))


REMOVAL_COSTS = Exercise(
    solution=removal_costs,
    explanation="Without centre `j`, its samples go to their second-nearest centre. No other "
    "sample changes.",
    hints=(
        "For each centre, find the inertia without it. Then subtract the inertia with all of them.",
        "Make the table of squared distances, shape (n, K). The inertia adds each row's smallest.",
        "`np.delete(squares, j, axis=1)` is that table without centre `j`. Find its inertia too.",
    ),
    cases=[
        case([[0, 0], [2, 0], [10, 0]], [[1, 0], [10, 0]]),
        case([[0, 0], [1, 1], [8, 0], [9, 5], [14, 2]], [[0, 0], [1, 2], [10, 2]]),
        case(
            [[0, 1, 0], [4, 0, 2]],
            [[0, 0, 0], [4, 0, 0], [50, 9, 9]],
            note=UNUSED,
        ),
    ],
    generate=some_centres,
    mistakes={
        "This is the inertia without each centre. Subtract the inertia with all the centres.": (
            lambda X, centres: removal_costs(X, centres) + _inertia(X, centres)
        ),
        "These are rises in plain distances. Inertia adds squared distances.": _in_plain_distances,
        "The sign is wrong. Take the inertia without the centre, minus the inertia with it.": (
            lambda X, centres: -removal_costs(X, centres)
        ),
        "This is what each cluster costs now. Find how much more its samples would cost at their "
        "second-nearest centres.": lambda X, centres: per_cluster(X, centres, 0),
        "This is what each cluster's samples would cost at their second-nearest centres. Subtract "
        "what they cost now.": lambda X, centres: per_cluster(X, centres, 1),
        "These are squares of differences. Square each distance first, and then subtract.": (
            lambda X, centres: _in_plain_distances(X, centres, power=2)
        ),
    },
)

EXERCISES = [RESTARTS_NEEDED, FARTHEST_FIRST, REMOVAL_COSTS]
