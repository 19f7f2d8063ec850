"""The checker: it tries an answer, and names the mistake when the answer is wrong.

The course's own exercises are beside the lessons, in `notebooks/exercises/`.
"""

from kmeans_teach.exercises.commands import NotPassed, check, grade, progress, solution
from kmeans_teach.exercises.exercise import Exercise, case
from kmeans_teach.exercises.guard import StudentError, attempt

__all__ = [
    "Exercise",
    "NotPassed",
    "StudentError",
    "attempt",
    "case",
    "check",
    "grade",
    "progress",
    "solution",
]
