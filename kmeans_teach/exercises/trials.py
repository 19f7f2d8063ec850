"""Run an answer on an exercise's inputs, and find what is wrong with each result."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from kmeans_teach.exercises.code_hints import explain_error
from kmeans_teach.exercises.exercise import Case, Exercise, as_integers
from kmeans_teach.exercises.guard import Outcome, run
from kmeans_teach.exercises.results import close, is_finite, numbers, parts

WRONG_VALUE = "The result is not the expected one. Work out this input on paper, and compare."
NEARLY = 0.005  # Rounding to two decimals leaves a result about this close.


@dataclass(frozen=True)
class Trial:
    """One input, and the solution's result for it."""

    case: Case
    expected: Any
    of_integers: bool = False


@functools.lru_cache
def trials(exercise: Exercise, seed: int) -> list[Trial]:
    """All that an answer must get right. Integers come last, so that they hide no other mistake."""
    floats = [Trial(case, exercise.expected(case)) for case in exercise.inputs(seed)]
    fixed = floats[: len(exercise.cases)]
    pairs = [(as_integers(trial.case), trial.expected) for trial in fixed]
    return floats + [Trial(case, expected, of_integers=True) for case, expected in pairs if case]


def first_failure(
    exercise: Exercise, function: Callable, seed: int
) -> tuple[Trial, Outcome] | None:
    for trial in trials(exercise, seed):
        outcome = run(function, trial.case.args, trial.case.turns)
        if fault_in(exercise, trial, outcome):
            return trial, outcome
    return None


def fault_in(exercise: Exercise, trial: Trial, outcome: Outcome) -> str:
    """What is wrong with one call, in words that fit any exercise. Empty if nothing is."""
    given, expected = trial.case.args, trial.expected
    if outcome.endless:
        return (
            "A loop in your function does not end when it should, so it was stopped. What should "
            "end it? Check that there is a test, and that its values change from turn to turn."
        )
    if outcome.error:
        return "Your function stopped with an error." + explain_error(outcome.error)
    if outcome.value is None and outcome.printed:
        return (
            "Your function prints, but it returns nothing. `print` only shows a value on the "
            "screen. Use `return` to give the result back."
        )
    if outcome.value is None:
        return "Your function returns nothing here. Make sure that it reaches a `return` line."
    for name, before, after in zip(exercise.parameters, given, outcome.args, strict=False):
        if isinstance(before, np.ndarray) and not np.array_equal(before, after, equal_nan=True):
            copy = "copy()" if before.dtype.kind == "i" else "astype(float)"
            return (
                f"Your function changes its input `{name}`, so the caller loses the old values. "
                f"Work on a copy: `{name}.{copy}`. A plain `=` does not make a copy."
            )
    got = numbers(outcome.value, expected)
    if got is None or list(map(np.shape, parts(got))) != list(map(np.shape, parts(expected))):
        found = "" if got is None else f", but it returns {form(got)}"
        return (
            f"The result has the wrong form. Your function should return {form(expected)}{found}."
        )
    if not is_finite(got):
        return (
            "The result contains `nan` (not a number) or `inf` (infinity). Look for a division "
            "by zero, the mean of no values, or the square root of a negative number."
        )
    if exercise.accepts(got, expected, *given):
        return ""
    if flaw := exercise.describe(got, *given):
        return flaw
    if close(got, expected, NEARLY):
        return (
            "The result is close, but not exact. If you round it, or add a tiny number so as not "
            "to divide by 0, take that out."
        )
    return WRONG_VALUE


def form(value: Any) -> str:
    """The shape of a result, in words."""
    if isinstance(value, tuple):
        return f"{len(value)} results ({', then '.join(map(form, value))})"
    if isinstance(value, bool):
        return "`True` or `False`"
    return f"an array of shape `{np.shape(value)}`" if np.ndim(value) else "one number"
