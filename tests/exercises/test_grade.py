"""Marks: grade, a lecturer's own exercise, and the recipe in docs/exercises.md under nbgrader."""

import csv
import os
import re
import shlex
import subprocess
import sysconfig
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest

import kmeans_teach as kt
from kmeans_teach.exercises import Exercise, NotPassed, case, check, grade
from kmeans_teach.exercises.catalogue import find

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "exercises.md").read_text(encoding="utf-8")
IMPORTS = "import kmeans_teach as kt\nfrom sklearn import cluster, metrics, preprocessing\n"


def answer(cell, name, body):
    return cell(f"{IMPORTS}{find(name).header}\n {body}\n")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("...", "assign is not written yet"),
        ("# YOUR CODE HERE\n raise NotImplementedError()", "assign is not written yet"),
        ("return kt.distances(X, centres).argmax(axis=1)", r"farthest centre.*\nInput: X = "),
        ("while True: pass", "does not end"),
    ],
)
def test_no_marks_for_a_blank_wrong_or_endless_answer(body, words, cell):
    with pytest.raises(NotPassed, match=words):
        grade(answer(cell, "assign", body))


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("assign", "return kt.assign(X, centres)"),
        ("assign", "return getattr(kt, 'as' + 'sign')(X, centres).tolist()"),
        ("assign", "return metrics.pairwise_distances_argmin(X, centres)"),
        ("distance", "return kt.distances([p], [q])[0, 0]"),
        ("distance_matrix", "return metrics.pairwise_distances(X, Y)"),
        ("standardise", "return kt.standardise(X)"),
        ("standardise", "return preprocessing.StandardScaler().fit_transform(X)"),
        (
            "run_lloyd",
            "fit = kt.kmeans(X, len(centres), init=centres)\n return fit.labels, fit.centres",
        ),
        ("cohesion", "return kt.silhouette(X, labels).cohesion[i]"),
        ("silhouette_values", "return metrics.silhouette_samples(X, labels)"),
        ("pair_agreement", "return metrics.rand_score(labels_a, labels_b)"),
        (
            "medoid",
            "from kmeans_teach.exercises.catalogue import find\n return find('medoid').solution(X)",
        ),
    ],
)
def test_no_marks_for_a_borrowed_answer_and_check_warns_of_it(name, body, cell, shown):
    exercise, borrowed = replace(find(name), draws=3), answer(cell, name, body)
    with pytest.raises(NotPassed, match="does the work for it"):
        grade(borrowed, exercise)
    check(borrowed, exercise)
    assert re.match(r"✓ .* Now write your own\.$", shown[0]["text/plain"])


def test_the_packages_function_under_its_own_name_is_borrowed():
    with pytest.raises(NotPassed, match="`assign` from `kmeans_teach`"):
        grade(kt.assign)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("assign", "return kt.distances(X, centres).argmin(axis=1)"),
        (
            "cohesion",
            "own = labels == labels[i]\n return kt.distances(X, X)[i, own].sum() / (sum(own) - 1)",
        ),
    ],
)
def test_a_part_may_come_from_the_package(name, body, cell, shown):
    assert grade(answer(cell, name, body), seed=7) is None
    assert not shown


def test_one_right_answer_does_not_earn_the_marks_of_another(cell):
    update = cell(find("assign").source + "update = assign\n")
    with pytest.raises(ValueError, match="update is only another name for assign"):
        grade(update)
    with pytest.raises(NotPassed, match="arguments do not fit"):
        grade(update, "update")


def test_an_answer_that_has_memorised_one_seed_fails_on_another():
    exercise = find("size_in_bits")
    known = {given.args: exercise.solution(*given.args) for given in exercise.inputs(0)}
    grade(lambda n, k: known.get((n, k), 0), exercise)
    with pytest.raises(NotPassed):
        grade(lambda n, k: known.get((n, k), 0), exercise, seed=1)


def test_the_manuals_own_exercise_is_checked_and_graded(cell, shown):
    radius = cell("".join(re.findall(r"(?s)```python\n(.*?)```", MANUAL)))
    assert shown[0]["text/plain"].startswith("✓ radius: passed.")
    mine = radius.__globals__["RADIUS"]
    wrong = cell("def radius(X):\n return np.linalg.norm(X - X.mean(axis=0), axis=1).mean()")
    check(wrong, mine)
    assert "axis=1).max()` in place of" in shown[1]["text/plain"]
    assert "solution(" not in shown[1]["text/plain"]
    with pytest.raises(NotPassed, match="radius does not pass"):
        grade(wrong, mine, seed=5)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"generate": lambda rng, size: None}, "gave no input"),
        ({"generate": lambda rng, size: (size,)}, r"must be made with case\(\.\.\.\)"),
        (
            {"solution": lambda x: "high"},
            "must return finite numbers, but for .2. it returns 'high'",
        ),
    ],
)
def test_a_faulty_exercise_is_not_blamed_on_the_student(fields, words):
    sound = {"name": "same", "solution": lambda x: x, "generate": lambda rng, size: case(size)}
    with pytest.raises((TypeError, ValueError), match=words):
        grade(lambda x: x, Exercise(**sound | fields))


# For each student: the questions that are not answered as in the source, and their answers.
ENDLESS = "while True:\n        try: X = X + 0\n        except: pass"
CLASS = {
    "right": {},
    "wrong": {
        "inertia": "return np.sum((X - centres[labels])[labels < 2] ** 2)",
        "count_switches": "return 1",
    },
    "borrowed": {
        "standardise": "import kmeans_teach as kt\n    return kt.standardise(X)",
        "silhouette_values": "from sklearn.metrics import silhouette_samples\n"
        "    return silhouette_samples(X, labels)",
    },
    "endless": {
        "inertia": ENDLESS,
        "run_lloyd": "while True:\n        labels = assign(X, centres)",
    },
    "unclosed": {"standardise": "return (X - X.mean(axis=0)"},
}


@pytest.mark.slow
def test_the_recipe_marks_a_class_with_nbgrader(tmp_path, monkeypatch):
    from nbgrader.api import Gradebook

    # What activating the environment does.
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)

    def run(command):
        words = shlex.split(command)
        done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr

    def save(folder, book):
        (tmp_path / folder / "kmeans").mkdir(parents=True)
        nbformat.write(book, tmp_path / folder / "kmeans" / "assignment.ipynb")

    generate, *mark = re.findall(r"(?m)^ +(nbgrader .*)$", MANUAL)
    source = nbformat.read(ROOT / "notebooks" / "teaching" / "assignment.ipynb", 4)
    source.cells[1].source = source.cells[1].source.replace("SEED = 1", "SEED = 424242")
    save("source", source)
    run(generate)
    released = (tmp_path / "release" / "kmeans" / "assignment.ipynb").read_text(encoding="utf-8")
    assert not re.search("424242|right_count|argmin|Lecturer", released)

    save("submitted/blank", nbformat.reads(released, 4))
    for student, bodies in CLASS.items():
        book = nbformat.reads(released, 4)
        for theirs, solved in zip(book.cells, source.cells, strict=True):
            if theirs.metadata.nbgrader.solution:
                body = bodies.get(theirs.metadata.nbgrader.grade_id.removesuffix("-answer"))
                own = body and theirs.source.replace("raise NotImplementedError()", body)
                theirs.source = own or solved.source
        save(f"submitted/{student}", book)
    for command in mark:
        run(command)

    with (tmp_path / "grades.csv").open(encoding="utf-8") as file:
        totals = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert totals == {
        "right": 10,
        "blank": 0,
        "wrong": 8,
        "borrowed": 8,
        "endless": 7,
        "unclosed": 9,
    }
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}", "course") as gradebook:
        for student, bodies in CLASS.items():
            marks = gradebook.find_submission_notebook("assignment", "kmeans", student).grades
            assert {mark.name for mark in marks if mark.score < mark.max_score} == set(bodies)
