"""The problem sheets, read back from the files that a lecturer prints."""

import contextlib
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup

import kmeans_teach as kt

NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "teaching" / "problem_sheets.ipynb"


@pytest.fixture(scope="module")
def notebook(tmp_path_factory):
    names = {}
    with contextlib.chdir(tmp_path_factory.mktemp("sheets")):
        for cell in nbformat.read(NOTEBOOK, 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
    return names


@pytest.fixture
def write(notebook, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def sheets_and_key(names, seed=1, title="Quiz"):
        paths = notebook["write_sheets"](names, seed, title)
        return [BeautifulSoup(path.read_bytes(), "html.parser")("section") for path in paths]

    return sheets_and_key


def numbers(text):
    return [float(x) for x in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def questions(page):
    return [heading.find_next("p").text for heading in page("h2")]


def body(table):
    return [[cell.text for cell in row("td")] for row in table("tr")[1:]]


def points(question):
    return np.array(re.findall(r"\((\d+), (\d+)\)", question), dtype=float)


def check_sums(page):
    """Work out every line of arithmetic as it is printed."""
    text = page.get_text("\n").replace("−", "-")
    sums = re.findall(r"(\(?\d[-+/() .,\d]*) = (\(?-?\d(?:[.\d]|, \d)*\)?)", text)
    sums = [(left, right.rstrip(".")) for left, right in sums]
    assert len(sums) == 14
    for left, right in sums:
        left = "(" * (left.count(")") - left.count("(")) + left
        assert eval(left) == pytest.approx(eval(right))


def check_lloyd(question, table, answer):
    X = points(question)
    steps = list(kt.lloyd(X, X[:2]))
    assert len(steps) == 6
    assert (steps[0].labels != steps[2].labels).sum() == 1
    assert [np.count_nonzero(step.centres.round(9) % 1) for step in steps[1::2]] == [2, 0, 0]
    for row, assign, update in zip(table("tr")[1:], steps[::2], steps[1::2], strict=True):
        squares = kt.distances(X, assign.centres) ** 2
        assert numbers(row.get_text(" "))[1:] == pytest.approx(
            [*squares.flat, *update.centres.flat]
        )
        assert [float(bold.text) for bold in row("b")] == pytest.approx(squares.min(axis=1))
        assert np.ptp(squares, axis=1).min() > 0.1
        assert not (update.centres.round(9) % 0.5).any()
    assert numbers(answer) == pytest.approx([*steps[-1].centres.flat, steps[-1].inertia])


def check_silhouette(question, table, answer):
    *x, first, second = numbers(question)
    result = kt.silhouette(x, [0, 0, 1, 1, 1, 2, 2])
    asked = [x.index(first), x.index(second)]
    for i, row in zip(asked, body(table), strict=True):
        sample, a, left, right, b, s = (numbers(cell)[-1] for cell in row)
        assert [sample, a, b, s] == pytest.approx(
            [x[i], result.cohesion[i], result.separation[i], result.values[i]]
        )
        assert [left, right] == [kt.distances(g, [sample]).mean() for g in (x[:2], x[5:])]
        assert left != right
    assert numbers(answer) == pytest.approx(result.values[asked])
    assert result.values[asked].prod() < 0
    assert numbers(table.find_next("p").text)[0] == x[min(asked, key=result.values.item)]


def check_pick(question, table, answer):
    X, u = points(question), numbers(question)[-1]
    squares = kt.distances(X, X[:2]) ** 2
    nearest = squares.min(axis=1)
    chances = nearest / nearest.sum()
    printed = np.array([row[1:] for row in body(table)], dtype=float)
    assert printed == pytest.approx(np.array([*squares.T, nearest, chances, chances.cumsum()]))
    assert np.ptp(squares, axis=1).min() > 0.1
    assert abs(chances.cumsum() - u).min() > 0.005
    assert answer == "ABCDEF"[(chances.cumsum() > u).argmax()]
    assert table.find_next("p").text.endswith(f"centre is {answer}.")


@pytest.mark.parametrize("n", [10, pytest.param(200, marks=pytest.mark.slow)])
def test_keys_agree_with_the_package_and_are_equally_hard(write, n):
    sheets, (front, *keys) = write([f"Student {i}" for i in range(n)])
    assert len({questions(sheet)[0] for sheet in sheets}) == n
    for sheet, key, (name, *answers) in zip(sheets, keys, body(front), strict=True):
        assert (sheet.h1.text, key.h1.text) == (f"Quiz: {name}", f"Key for {name}")
        assert questions(sheet) == questions(key)
        assert not any(cell for table in sheet("table") for row in body(table) for cell in row[1:])
        checks = check_lloyd, check_silhouette, check_pick
        for check, *parts in zip(checks, questions(sheet), key("table"), answers, strict=True):
            check(*parts)
        check_sums(key)


def test_a_sheet_depends_on_its_name_and_the_seed_alone(write):
    def zoe(*args):
        return questions(write(*args)[0][-1])

    assert zoe(["Zoë"]) == zoe(["Other", "", " Zoe\u0308\t"])
    assert zoe(["Zoë"]) != zoe(["Zoë"], 2)


def test_names_stay_text_and_a_repeated_name_has_its_own_sheet(write):
    names = ["学生丙", "<b>A</b> & $x$", "学生丙", "学生丙 (2)", "007", "</section><script>"]
    sheets, (front, *keys) = write(names, "<i>", "<u>")
    names[2:4] = "学生丙 (2)", "学生丙 (2) (2)"
    assert [sheet.h1.text for sheet in sheets] == [f"<u>: {name}" for name in names]
    assert [key.h1.text for key in keys] == [f"Key for {name}" for name in names]
    assert [row[0] for row in body(front)] == names
    assert front.p.text == "The seed is <i>."
    assert len({questions(sheet)[0] for sheet in sheets}) == len(names)


def test_a_second_run_adds_no_file_and_another_class_replaces_none(write, tmp_path):
    write(["A"])
    first = {path: path.read_bytes() for path in tmp_path.iterdir()}
    write(["A"])
    assert set(tmp_path.iterdir()) == set(first)
    write(["B"])
    assert len(list(tmp_path.iterdir())) == 4
    assert all(path.read_bytes() == data for path, data in first.items())


@pytest.mark.parametrize(("names", "words"), [("A\nB", "must be a list"), (["", " "], "is empty")])
def test_bad_names_are_refused(write, names, words, tmp_path):
    with pytest.raises(ValueError, match=words):
        write(names)
    assert not list(tmp_path.iterdir())
