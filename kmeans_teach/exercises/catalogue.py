"""Find the course's exercises, which are kept beside its lessons."""

import functools
import importlib
import importlib.util
import sys

from kmeans_teach.exercises.exercise import Exercise
from kmeans_teach.files import course_folder

# The folder's name in a wheel. A checkout has it elsewhere, so it is imported by its path.
PACKAGE = "kmeans_teach.lessons.exercises"


@functools.cache
def lessons() -> dict[int, list[Exercise]]:
    """Each lesson's exercises, by lesson number."""
    folder = course_folder() / "exercises"
    spec = importlib.util.spec_from_file_location(PACKAGE, folder / "__init__.py")
    assert spec is not None
    sys.modules[PACKAGE] = importlib.util.module_from_spec(spec)
    return {
        int(file.stem[1:3]): importlib.import_module(f"{PACKAGE}.{file.stem}").EXERCISES
        for file in sorted(folder.glob("e[0-9][0-9]_*.py"))
    }


def by_name() -> dict[str, Exercise]:
    return {exercise.name: exercise for lesson in lessons().values() for exercise in lesson}


def find(name: str) -> Exercise:
    """The exercise with this name."""
    if name not in by_name():
        raise ValueError(f"No exercise is called {name!r}. Use one of: {', '.join(by_name())}.")
    return by_name()[name]
