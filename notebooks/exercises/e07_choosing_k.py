"""Lesson 07: the elbow, the noise band, and how well two clusterings agree."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from kmeans_teach.exercises.exercise import Case, Exercise, case

from .inputs import (
    SCALES,
    any_labels,
    between,
    digits,
    has_tie,
    with_twin,
)


def elbow(ks: np.ndarray, inertias: np.ndarray) -> int:
    slope = (inertias[-1] - inertias[0]) / (ks[-1] - ks[0])
    straight = inertias[0] + slope * (ks - ks[0])  # The height of the line at each K.
    return ks[np.argmax(straight - inertias)]


def some_ks(rng: Generator, first: int, count: int) -> np.ndarray:
    steps = rng.integers(1, rng.choice([2, 5]), size=count)
    return first - 1 + steps.cumsum()


def gaps(ks: np.ndarray, inertias: np.ndarray) -> np.ndarray:
    return np.interp(ks, ks[[0, -1]], inertias[[0, -1]]) - inertias


def a_curve(rng: Generator, size: int) -> Case | None:
    count = between(rng, 3, size + 2)
    ks, falls = some_ks(rng, between(rng, 1, 3), count), rng.integers(1, 30, size=count)
    if rng.random() < 0.5:  # A smooth bend. Otherwise parts of the curve may be above the line.
        falls.sort()
    inertias = falls.cumsum()[::-1] * 1.0
    if gaps(ks, inertias).max() < 0.01 or has_tie(-gaps(ks, inertias)):
        return None
    return case(ks, inertias * rng.choice(SCALES))


ELBOW = Exercise(
    solution=elbow,
    explanation="Find the line's height at every K, subtract the inertia, and take the K with the "
    "widest gap.",
    hints=(
        "The line passes through the first and the last point. How high is it at each K?",
        "Its slope is `(inertias[-1] - inertias[0]) / (ks[-1] - ks[0])`. Use it from `ks[0]`.",
        "The line is `inertias[0] + slope * (ks - ks[0])`. Subtract `inertias`, take `np.argmax`, "
        "and return that entry of `ks`.",
    ),
    cases=[
        case(digits("12345"), [100, 55, 15, 12, 10]),
        case(digits("234567"), [90, 65, 42, 20, 18, 17]),
        case(digits("1234"), [80, 20, 12, 8]),
        case(digits("12349"), [100, 70, 50, 36, 10], note="Here the K values are unevenly spaced."),
    ],
    generate=a_curve,
    mistakes={
        "This is a position in the array. Return the K that is there: `ks[position]`.": (
            lambda ks, inertias: np.argmax(gaps(ks, inertias))
        ),
        "This is the position plus 1, but `ks` need not be 1, 2, 3. Return `ks[position]`.": (
            lambda ks, inertias: np.argmax(gaps(ks, inertias)) + 1
        ),
        "This is always the last K, which has the lowest inertia. Measure from the line.": (
            lambda ks, inertias: ks[-1]
        ),
        "This is the K after the largest single fall. Measure from the straight line instead.": (
            lambda ks, inertias: ks[1 + np.argmin(np.diff(inertias))]
        ),
        "This is the K with the smallest gap below the line. Take the line minus the inertia, and "
        "find the largest.": lambda ks, inertias: ks[np.argmin(gaps(ks, inertias))],
        "This K is the farthest from the line on either side. Only points below it count.": (
            lambda ks, inertias: ks[np.argmax(abs(gaps(ks, inertias)))]
        ),
        "Your line falls by equal steps from one entry to the next, but `ks` may be unevenly "
        "spaced. Work out its height from the values of K.": (
            lambda ks, inertias: ks[np.argmax(gaps(np.arange(len(ks)), inertias))]
        ),
        "Your line starts at K = 1, but the first K is `ks[0]`.": lambda ks, inertias: ks[
            np.argmax(np.interp(ks, [1, ks[-1]], inertias[[0, -1]]) - inertias)
        ],
        "Your line is too flat, so it misses the last point. Its slope is the change in inertia "
        "divided by the change in K, which is `ks[-1] - ks[0]`.": lambda ks, inertias: ks[
            np.argmax((inertias[-1] - inertias[0]) / ks[-1] * ks - inertias)
        ],
        "Your slope divides the change in inertia by the number of points, so the line misses the "
        "last one. Divide by the change in K, which is `ks[-1] - ks[0]`.": lambda ks, inertias: ks[
            np.argmax((inertias[-1] - inertias[0]) / len(ks) * ks - inertias)
        ],
    },
)


def best_above_band(ks: np.ndarray, scores: np.ndarray, tops: np.ndarray) -> int:
    above = scores > tops
    if not above.any():
        return 1
    return ks[above][np.argmax(scores[above])]


ON_THE_TOP = "Here a score equals its top, so it is not above."
ALL_IN_BAND = "Here no score is above the band."


def scores_and_band(rng: Generator, size: int) -> Case | None:
    count = between(rng, 1, size + 1)
    lowest = -count if rng.random() < 0.15 else 0  # A silhouette can be negative.
    scores = lowest + rng.choice(count + 1 if lowest else 80, count, replace=False)
    scores = with_twin(rng, scores)
    tops = scores + rng.choice([-20, -9, -5, -2, -1, 0, 1, 4, 15], count)
    if has_tie(-scores[scores > tops]):
        return None
    note = ON_THE_TOP if any(scores == tops) else "" if any(scores > tops) else ALL_IN_BAND
    return case(some_ks(rng, 2, count), scores / 100, tops / 100, note=note)


def or_one(choose: Callable) -> Callable:
    """A rule that is right to answer 1 when no score is above the band."""
    return lambda ks, scores, tops: choose(ks, scores, tops) if any(scores > tops) else 1


BEST_ABOVE_BAND = Exercise(
    solution=best_above_band,
    explanation="First keep only the K values that beat the band. Then choose among those that "
    "are left.",
    hints=(
        "There are two steps: throw away every K that does not beat the band, then choose.",
        "`above = scores > tops` marks the K values to keep. What if none is True?",
        "Return 1 if `not above.any()`. Otherwise use `np.argmax(scores[above])` in `ks[above]`.",
    ),
    cases=[
        case(digits("234"), [0.5, 0.7, 0.6], [0.45, 0.45, 0.45]),
        case(digits("234"), [0.6, 0.55, 0.5], [0.65, 0.45, 0.3]),
        case(digits("3456"), [0.3, 0.35, 0.4, 0.55], [0.4, 0.4, 0.3, 0.3]),
        case(
            digits("23"),
            [0.5, 0.4],
            [0.5, 0.3],
            note=ON_THE_TOP,
        ),
        case(digits("23"), [0.62, 0.58], [0.66, 0.63], note=ALL_IN_BAND),
        case(digits("234"), [0.6, 0.6, 0.5], [0.7, 0.5, 0.4], note="Here two scores are equal."),
    ],
    generate=scores_and_band,
    draws=250,
    mistakes={
        "This K has the highest score of all, even where that is in the band. Leave those out "
        "first.": lambda ks, scores, tops: ks[np.argmax(scores)],
        "This K is the farthest above the band. Take the highest score among those above it.": (
            or_one(lambda ks, scores, tops: ks[np.argmax(scores - tops)])
        ),
        "Your answer is 1 whenever the highest score is in the band, but a lower one may still be "
        "above.": (
            lambda ks, scores, tops: ks[scores.argmax()] if (scores > tops)[scores.argmax()] else 1
        ),
        "The position is that among the scores above the band, which is a shorter array. Look it "
        "up in `ks[above]`, not in `ks`.": (
            or_one(lambda ks, scores, tops: ks[np.argmax(scores[scores > tops])])
        ),
        "This is the first K that beats the band. A later one may have a higher score.": (
            or_one(lambda ks, scores, tops: ks[scores > tops][0])
        ),
        "This is the last K that beats the band. An earlier one may have a higher score.": (
            or_one(lambda ks, scores, tops: ks[scores > tops][-1])
        ),
        "This is the best score itself. Return its K.": (
            or_one(lambda ks, scores, tops: scores[scores > tops].max())
        ),
        "Your answer compares each score with the highest top of all. Each K has its own top.": (
            lambda ks, scores, tops: best_above_band(ks, scores, tops.max())
        ),
        "A score that equals its top counts as above in your answer. It must be higher.": (
            lambda ks, scores, tops: best_above_band(ks, scores, tops - 1e-9)
        ),
    },
)


def pair_agreement(labels_a: np.ndarray, labels_b: np.ndarray) -> float:
    agrees = []
    for i in range(len(labels_a)):
        for j in range(i):  # Each pair once, and never a sample with itself.
            together_in_a = labels_a[i] == labels_a[j]
            together_in_b = labels_b[i] == labels_b[j]
            agrees.append(together_in_a == together_in_b)
    return float(np.mean(agrees))


def _together(labels: np.ndarray) -> np.ndarray:
    return labels[:, None] == labels


def two_labellings(rng: Generator, size: int) -> Case:
    n = between(rng, 2, 2 * size)
    return case(any_labels(rng, n, size), any_labels(rng, n, size))


PAIR_AGREEMENT = Exercise(
    solution=pair_agreement,
    explanation="Only 'together or apart' is compared, so the cluster numbers do not matter.",
    hints=(
        "Loop over every pair of two different samples, and count the pairs that agree.",
        "`labels_a[i] == labels_a[j]` says whether a pair is together. Ask the same of `labels_b`.",
        "Use `for j in range(i)` inside the loop over `i`. A pair agrees if the two answers are "
        "equal. Divide by the number of pairs.",
    ),
    cases=[
        case(digits("0011"), digits("0001")),
        case(digits("001122"), digits("110002")),
        case(digits("01210"), digits("00110")),
        case(digits("0011"), digits("1100"), note="Here the groups are the same."),
    ],
    generate=two_labellings,
    describe=lambda got, *_: "" if 0 <= got <= 1 else "A share must lie from 0 to 1.",
    mistakes={
        "This is the share of equal labels, but labels are only names. Compare pairs of samples.": (
            lambda a, b: np.mean(a == b)
        ),
        "Your share is of all n × n pairs, so it includes each sample with itself, and such a "
        "pair always agrees.": lambda a, b: np.mean(_together(a) == _together(b)),
        "Your pairs include `j = i`, and a sample always agrees with itself.": (
            lambda a, b: np.mean((_together(a) == _together(b))[np.triu_indices(len(a))])
        ),
        "Only pairs that are together in both are counted. A pair apart in both agrees too.": (
            lambda a, b: np.mean((_together(a) & _together(b))[np.triu_indices(len(a), 1)])
        ),
        "Only samples that are next to each other are compared. Compare every pair.": (
            lambda a, b: np.mean((a[1:] == a[:-1]) == (b[1:] == b[:-1]))
        ),
        "This is the number of pairs that agree. Divide it by the number of all pairs.": (
            lambda a, b: pair_agreement(a, b) * len(a) * (len(a) - 1) / 2
        ),
        "This is half of the share. With each pair counted once, there are n(n − 1) / 2 pairs.": (
            lambda a, b: pair_agreement(a, b) / 2
        ),
        "This is twice the share. If you count each pair twice, divide by n(n − 1).": (
            lambda a, b: pair_agreement(a, b) * 2
        ),
        "A pair counts only if all four of its labels are equal, as `p == q == r == s` asks. "
        "Compare two answers instead, with brackets: `(p == q) == (r == s)`.": (
            lambda a, b: np.mean(
                (_together(a) & _together(b) & (a == b))[np.triu_indices(len(a), 1)]
            )
        ),
    },
    ready_made=["rand_score", "pair_confusion_matrix"],
)

EXERCISES = [ELBOW, BEST_ABOVE_BAND, PAIR_AGREEMENT]
