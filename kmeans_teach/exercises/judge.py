"""Pass a student's function, or explain the smallest input on which it fails."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field

from kmeans_teach.exercises.catalogue import by_name
from kmeans_teach.exercises.code_hints import missed_arguments, plain_slip, unfinished
from kmeans_teach.exercises.diagnosis import (
    fixed_size,
    known_mistake,
    one_change,
    one_edge_case,
    survey,
)
from kmeans_teach.exercises.exercise import Exercise
from kmeans_teach.exercises.guard import Outcome, run
from kmeans_teach.exercises.results import written
from kmeans_teach.exercises.student_code import from_notebook, is_stub
from kmeans_teach.exercises.trials import Trial, fault_in, first_failure, trials

PASSED, NOT_YET, NOT_TRIED = "passed", "not yet", "not tried yet"
LOST_DECIMALS = (
    "Your function is right for floats, but not for an array of integers. Such an array cannot "
    "hold decimals, and nor can one made from it by `.copy()` or `np.zeros_like`. Use "
    "`.astype(float)` or `np.zeros(shape)`, here and in any function of yours that this one calls."
)


@dataclass(frozen=True)
class Verdict:
    """A status, a message for the student, and the evidence as {caption: text}.

    `borrowed` says so if a ready-made function did the work of an answer that passed.
    """

    status: str
    message: str
    evidence: dict[str, str] = field(default_factory=dict)
    borrowed: str = ""


def judge(exercise: Exercise, function: Callable, seed: int = 0) -> Verdict:
    """Try the function on the fixed cases, and on the inputs that `seed` draws."""
    if is_stub(function):
        return Verdict(NOT_TRIED, "Replace the `...` with your code, and run the cell again.")
    try:
        inspect.signature(function).bind(*exercise.parameters)
    except TypeError:
        return Verdict(NOT_YET, f"The arguments do not fit. Start with `{exercise.header}`")
    called: dict[str, str] = {}
    for trial in trials(exercise, seed):
        outcome = run(function, trial.case.args, trial.case.turns)
        if fault_in(exercise, trial, outcome):
            message, line = explain(exercise, function, trial, outcome, seed)
            return Verdict(NOT_YET, message, evidence(exercise, trial, outcome, line))
        called |= outcome.called
    message = "Your function is right on every test input."
    for name, library in called.items():
        # A method counts under its own name too: `predict`, as well as `KMeans.predict`.
        if {name, name.rpartition(".")[2]} & {exercise.name, *exercise.ready_made}:
            borrowed = f"But it calls `{name}` from `{library}`, which does the work for it."
            return Verdict(PASSED, f"{message} {borrowed} Now write your own.", borrowed=borrowed)
    return Verdict(PASSED, message)


def explain(
    exercise: Exercise, function: Callable, failed: Trial, outcome: Outcome, seed: int
) -> tuple[str, str]:
    """The most exact thing that can be said of the mistake, and its line if that is known."""
    if failed.of_integers:
        return LOST_DECIMALS, ""
    if message := unfinished(function) or plain_slip(function):
        return message, ""
    results = [] if outcome.endless else survey(exercise, function, seed)
    if message := known_mistake(exercise, results):
        return message, ""
    message, line = one_change(exercise, function, failed, seed)
    if message:
        return message, line
    note = wrong_helper(function) or missed_arguments(function)
    note = note or one_edge_case(results) or fixed_size(exercise, results)
    return fault_in(exercise, failed, outcome) + note, ""


def wrong_helper(function: Callable) -> str:
    """Point out an earlier answer that this one uses, if that is wrong itself."""
    for name, helper in from_notebook(function).items():
        is_answer = name in by_name() and inspect.isfunction(helper) and helper is not function
        if is_answer and first_failure(by_name()[name], helper, seed=0):
            return f" Note that it uses your `{name}`, which does not pass its own check yet."
    return ""


def evidence(exercise: Exercise, trial: Trial, outcome: Outcome, line: str) -> dict[str, str]:
    """The input, what happened, and what should have happened."""
    given = zip(exercise.parameters, trial.case.args, strict=False)
    rows = {
        "Input": "\n".join(f"{name} = {written(value, exact=True)}" for name, value in given),
        "About this input": trial.case.note.replace("`", ""),
        "Your line": line or outcome.line,
        "Error": "" if outcome.endless else outcome.error,
        "You printed": "\n".join(outcome.printed.splitlines()[:6]),
        "You returned": "" if outcome.error or outcome.endless else written(outcome.value)[:1000],
        "Expected": written(trial.expected),
    }
    return {caption: text for caption, text in rows.items() if text}
