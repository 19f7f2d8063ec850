"""Runs a test that takes `exercise` once for each exercise of every lesson."""

import itertools
import runpy
from pathlib import Path

import numpy as np
import pytest

from kmeans_teach.exercises.catalogue import by_name


@pytest.fixture(params=by_name().values(), ids=by_name())
def exercise(request):
    return request.param


@pytest.fixture(scope="session")
def other_answers():
    files = sorted(Path(__file__).parent.glob("answers_*.py"))
    return [item for file in files for item in runpy.run_path(str(file)).items()]


@pytest.fixture
def answers(exercise, other_answers):
    """The right answers in answers_NN.py: named after the exercise, or as `assign__ties` is."""
    return [f for name, f in other_answers if name.split("__")[0] == exercise.name]


@pytest.fixture
def cell(tmp_path):
    """Run source as a notebook cell would, and return the last function that it defines."""
    numbers = itertools.count()

    def run(source):
        file = tmp_path / f"cell{next(numbers)}.py"
        file.write_text(source, encoding="utf-8")
        notebook = {"np": np}
        exec(compile(source, str(file), "exec"), notebook)
        return list(notebook.values())[-1]

    return run


@pytest.fixture
def shown(monkeypatch):
    """The bundles displayed so far, in a kernel where nothing has been checked."""
    bundles = []
    monkeypatch.setattr("IPython.display.display", lambda bundle, **_: bundles.append(bundle))
    monkeypatch.setattr("kmeans_teach.exercises.commands.STATUSES", {})
    return bundles
