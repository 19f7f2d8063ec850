"""Name the mistake in a wrong answer. Nothing is said that running the answer does not bear out."""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from kmeans_teach.exercises.exercise import Exercise
from kmeans_teach.exercises.guard import Outcome, run
from kmeans_teach.exercises.results import close, numbers
from kmeans_teach.exercises.small_changes import changed_copies
from kmeans_teach.exercises.trials import Trial, fault_in, first_failure, trials

AGREEMENT = 0.9  # The share of wrong results that must match a known mistake. Ties may differ.
ENOUGH_INPUTS = 8  # Fewer right results than this could be luck.
# These three keep the search for a small change quick.
MOST_CHANGES, MOST_ENDLESS, FEW_TURNS = 400, 15, 60


class Result(NamedTuple):
    trial: Trial
    outcome: Outcome
    is_wrong: bool


def survey(exercise: Exercise, function: Callable, seed: int) -> list[Result]:
    """The function's result on each input. Nothing, if it never ends on one of them."""
    results = []
    for trial in trials(exercise, seed):
        outcome = run(function, trial.case.args, trial.case.turns)
        if outcome.endless:
            return []
        if not trial.of_integers:
            results.append(Result(trial, outcome, bool(fault_in(exercise, trial, outcome))))
    return results


def known_mistake(exercise: Exercise, results: list[Result]) -> str:
    """The diagnosis of the mistake that is wrong on the same inputs, and in the same way.

    A first try often overlooks the edge cases as well. So they count only if it was an edge
    case that failed first.
    """
    failed = next((result for result in results if result.is_wrong), None)
    if failed is None or not close(failed.outcome.args, failed.trial.case.args):
        return ""
    counted = [result for result in results if failed.trial.case.note or not result.trial.case.note]
    shares = {}
    for diagnosis, mistake in exercise.mistakes.items():
        if not close(failed.outcome.value, run(mistake, failed.trial.case.args).value):
            continue
        matches = [True]
        for trial, outcome, is_wrong in counted:
            other = run(mistake, trial.case.args)
            # A wrong axis fits only some shapes. Where either breaks, there is nothing to compare.
            both_ran = outcome.value is not None and numbers(other.value, other.value) is not None
            if both_ran and (is_wrong or fault_in(exercise, trial, other)):
                matches.append(close(outcome.value, other.value))
        shares[diagnosis] = float(np.mean(matches))
    best = max(shares, key=shares.__getitem__, default="")
    return best if best and shares[best] >= AGREEMENT else ""


def one_change(exercise: Exercise, function: Callable, failed: Trial, seed: int) -> tuple[str, str]:
    """Advice that has been tried, and makes the function pass, with the line that it changes."""
    suspects, endless = [failed], 0
    for copy, advice, line in itertools.islice(changed_copies(function), MOST_CHANGES):
        for trial in suspects:
            outcome = run(copy, trial.case.args, FEW_TURNS)
            if fault_in(exercise, trial, outcome):
                break
        else:
            failure = first_failure(exercise, copy, seed)
            if failure is None:
                return f"One change makes your function pass. {advice}", line
            trial, outcome = failure
            suspects.append(trial)
        endless += outcome.endless
        if endless == MOST_ENDLESS:
            break
    return "", ""


def one_edge_case(results: list[Result]) -> str:
    """Point out an answer that is wrong on one kind of edge case, and nowhere else."""
    notes = {result.trial.case.note for result in results if result.is_wrong}
    if len(notes) != 1 or "" in notes:
        return ""
    return f" Your function is right on all the ordinary inputs, and misses one case. {notes.pop()}"


def fixed_size(exercise: Exercise, results: list[Result]) -> str:
    """Point out an answer that suits only one size of input, such as two features or two groups."""
    facts = [dict(sizes(exercise, result.trial)) for result in results]
    wrong = np.array([result.is_wrong for result in results])
    best, most = "", 0.5  # To count as "usually wrong", the share must be above a half.
    for words in facts[0] if facts else []:
        counts = np.array([fact.get(words, 0) for fact in facts])
        for count in (2, 3):
            same, more = wrong[counts == count], wrong[counts > count]
            if min(len(same), len(more)) >= ENOUGH_INPUTS and not same.any() and more.mean() > most:
                best, most = words.format(count), more.mean()
    return best and (
        f" Your function is right whenever {best}, but usually wrong when there are more. It "
        "must work for any number."
    )


def sizes(exercise: Exercise, trial: Trial) -> Iterator[tuple[str, int]]:
    for name, value in zip(exercise.parameters, trial.case.args, strict=False):
        if np.ndim(value) == 2:
            yield f"`{name}` has {{}} columns", value.shape[1]
            yield f"`{name}` has {{}} rows", len(value)
        elif np.ndim(value) == 1 and "labels" in name:
            yield f"`{name}` names {{}} clusters", len(set(value))
        elif np.ndim(value) == 1:
            yield f"`{name}` holds {{}} numbers", len(value)
