"""What a notebook calls: check, solution and progress, and grade for a lecturer's marks."""

import inspect
from collections.abc import Callable
from typing import Any

from kmeans_teach.exercises.catalogue import by_name, find, lessons
from kmeans_teach.exercises.exercise import Exercise
from kmeans_teach.exercises.feedback import feedback, headline
from kmeans_teach.exercises.judge import NOT_TRIED, PASSED, judge

STATUSES: dict[Exercise, str] = {}  # Each exercise's status at its last check in this kernel.
TALLIES: dict[int, Any] = {}  # By lesson, the output of `progress`, which each check rewrites.


class NotPassed(AssertionError):
    """The answer earns no marks. The message says why."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this, in place of the checker's own lines."""
        return [str(self)]


def check(function: Callable, exercise: Exercise | str | None = None) -> None:
    """Try your function on many inputs, and show what is right or wrong with it.

    The exercise is the course's one with the function's name, unless you give another.
    """
    exercise = exercise_for(function, exercise)
    verdict = judge(exercise, function)
    page, text = feedback(exercise, verdict)
    show({"text/html": page, "text/plain": text})
    STATUSES[exercise] = verdict.status
    for lesson, output in TALLIES.items():
        output.update(tally(lesson), raw=True)


def grade(function: Callable, exercise: Exercise | str | None = None, *, seed: int = 0) -> None:
    """Raise NotPassed, unless the function is right on the inputs that `seed` draws.

    An answer is refused too if kmeans_teach or scikit-learn does its work.
    """
    exercise = exercise_for(function, exercise)
    verdict = judge(exercise, function, seed)
    if verdict.status == NOT_TRIED:
        raise NotPassed(f"{exercise.name} is not written yet.")
    if verdict.borrowed:
        raise NotPassed(f"{exercise.name} gives the right results. {verdict.borrowed}")
    if verdict.status != PASSED:
        rows = (f"{caption}: {text}" for caption, text in verdict.evidence.items())
        raise NotPassed("\n".join([f"{exercise.name} does not pass. {verdict.message}", *rows]))


def exercise_for(function: Callable, exercise: Exercise | str | None) -> Exercise:
    if not inspect.isfunction(function):
        raise TypeError(
            "Give your function itself, with no quotes and no arguments: check(distance)."
        )
    if exercise is not None:
        return find(exercise) if isinstance(exercise, str) else exercise
    # After `update = assign`, a right `assign` must not earn the marks for `update`.
    for name in by_name().keys() - {function.__name__}:
        if function.__globals__.get(name) is function:
            raise ValueError(f"{name} is only another name for {function.__name__}. Use def.")
    return find(function.__name__)


def solution(name: str | Callable) -> None:
    """Show the worked solution of an exercise, as in `solution("distance")`."""
    exercise = find(getattr(name, "__name__", str(name)))
    # The notebook highlights Markdown code in the colours of its own theme.
    text = f"```python\n{exercise.source}```\n\n{exercise.explanation}"
    show({"text/markdown": text, "text/plain": text})


def progress(lesson: int) -> None:
    """List a lesson's checks since the kernel started, as in `progress(1)`. It keeps up to date."""
    if lesson not in lessons():
        raise ValueError(f"Lesson {lesson!r} has no exercises. Use one of {list(lessons())}.")
    # With the same id, one update reaches every earlier copy too.
    if output := show(tally(lesson), display_id=f"kmeans-teach-progress-{lesson}"):
        TALLIES[lesson] = output


def tally(lesson: int) -> dict[str, str]:
    """An exercise that was not checked in this kernel may have passed in another: say nothing."""
    checked = [exercise for exercise in lessons()[lesson] if exercise in STATUSES]
    rows = [headline(STATUSES[exercise], exercise.name) for exercise in checked]
    title = f"Lesson {lesson:02}, checks since the kernel started:"
    return {"text/plain": "\n".join([title, *(rows or ["None so far."])])}


def show(bundle: dict[str, str], **options: str) -> Any:
    from IPython.display import display  # Slow to import, and `attempt` does not need it.

    return display(bundle, raw=True, **options)
