"""An update reaches the student, and keeps their work."""

import errno
import json
import os
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbclient import NotebookClient

from kmeans_teach.cli import main
from kmeans_teach.files import lesson_files
from kmeans_teach.lesson_copies import editions
from kmeans_teach.lesson_copies.editions import KEY, source
from kmeans_teach.lesson_copies.folder import copy_lessons
from kmeans_teach.lesson_copies.student_work import CHANGED, DROPPED, carry_work

STUB = 'def f(x):\n    """Twice x."""\n    ...  # Write your code here.\n\n\ncheck(f)'
ANSWER = "def f(x):\n    return 2 * x\n\n\ncheck(f)"
OLD = {"title": "# Old", "same": "a = 1", "mended": "b = 2", "dropped": "c = 3", "stub": STUB}
NEW = {
    "title": "# New",
    "stub": STUB.replace("Twice", "Double"),
    "same": "a = 1",
    "mended": "b = 20",
    "fresh": "d = 4",
}


def cell(text, id_=None, kind=None):
    kind = kind or ("markdown" if text.startswith("# ") else "code")
    made = {"cell_type": kind, "metadata": {}, "source": text} | ({"id": id_} if id_ else {})
    return made | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def notebook(cells):
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}


def edition(texts, year):
    lesson = notebook([cell(text, id_) for id_, text in texts.items()])
    lesson["metadata"][KEY] = editions.new_stamp(lesson, None) | {"edition": str(year)}
    return lesson


def find(lesson, id_):
    return next(each for each in lesson["cells"] if each.get("id") == id_)


def add(lesson, after, new):
    lesson["cells"].insert(lesson["cells"].index(find(lesson, after)) + 1, new)


def carried(old, new=NEW):
    merged, _ = carry_work(deepcopy(old), old["metadata"][KEY], edition(new, 2002))
    nbformat.validate(merged)
    return merged


def texts(lesson):
    return [source(each) for each in lesson["cells"]]


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def old():
    return edition(OLD, 2001)


def test_running_reordering_and_deleting_cells_is_no_work(old):
    find(old, "same").update(execution_count=7, source=["a = 1  \r\n"])
    old["cells"].remove(find(old, "mended"))
    old["cells"] = [*old["cells"][::-1], cell("", "blank")]
    assert carried(old) == edition(NEW, 2002)


def test_each_kind_of_change_finds_its_place(old):
    changes = {"same": "a = 5", "mended": "b = 6", "dropped": "c = 7", "stub": ANSWER}
    for id_, text in changes.items():
        find(old, id_)["source"] = text
    old["cells"].insert(0, cell("# My name", "x"))
    add(old, "stub", cell("f(3)", "y"))
    assert texts(carried(old)) == [
        *("# My name", "# New", ANSWER, "f(3)", "a = 5"),
        *(CHANGED, "b = 6", "b = 20", DROPPED, "c = 7", "d = 4"),
    ]


def test_a_note_keeps_its_picture_and_a_cell_its_output(old):
    picture = {"a.png": {"image/png": "AAAA"}}
    output = [{"output_type": "stream", "name": "stdout", "text": "1"}]
    add(old, "same", cell("# ![](attachment:a.png)", "x") | {"attachments": picture})
    add(old, "x", cell("print(a)", "y") | {"outputs": output})
    note, code = carried(old)["cells"][3:5]
    assert (note["attachments"], code["outputs"]) == (picture, output)


@pytest.mark.parametrize("how", ["split", "pasted", "merged", "no ids"])
def test_no_empty_exercise_comes_back_to_undo_an_answer(old, how):
    stub = find(old, "stub")
    if how == "split":
        add(old, "dropped", cell("def f(x):\n    return 2 * x", "x"))
        stub["source"] = "check(f)"
    elif how == "pasted":
        stub.update(id="x", source=ANSWER)
    elif how == "merged":
        old["cells"].remove(stub)
        find(old, "dropped")["source"] += "\n" + ANSWER
    else:
        stub["source"] = ANSWER
        for each in old["cells"]:
            del each["id"]
    code = "\n".join(texts(carried(old)))
    assert code.count("def f") == code.count("return 2 * x") == code.count("a = 1") == 1


def test_lines_that_need_what_has_gone_are_switched_off_and_the_rest_still_run():
    imports = "from math import pi\nfrom kmeans_teach.core.starts import Gone, plus_plus"
    old = edition({"title": "# Old", "imports": imports, "last": "c = 3"}, 2001)
    find(old, "imports")["source"] += "\nimport json"
    add(old, "last", cell("%time 1\nscene = Gone(\n    2,\n)\nx = json.dumps(pi)", "x"))
    add(old, "x", cell("scene.show()\ny = c\nz = plus_plus", "y"))
    merged = carried(old, {"title": "# Old", "imports": "import os"})
    names = {}
    exec("\n".join(texts(merged)[2:]).replace("%time 1", ""), names)
    assert {"x", "z"} <= names.keys() and not {"scene", "y"} & names.keys()
    assert "no longer has Gone:\n# scene = Gone(\n#     2,\n# )\n" in texts(merged)[-2]


def test_work_survives_a_second_update_unchanged(old):
    find(old, "stub")["source"] = ANSWER
    find(old, "mended")["source"] = "b = 6"
    once = carried(old)
    assert texts(carried(once, NEW | {"fresh": "d = 40"})) == [*texts(once)[:-1], "d = 40"]


EDITS = st.sampled_from(["change", "add", "delete", "move", "duplicate", "lose id", "to text"])


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.lists(st.tuples(EDITS, st.integers(1, 20)), max_size=8))
def test_whatever_was_done_each_written_cell_comes_over_and_the_lesson_is_whole(edits):
    old = edition(OLD, 2001)
    cells = old["cells"]
    for number, (edit, where) in enumerate(edits):
        if edit == "add" or len(cells) == 1:
            cells.insert(where % len(cells) + 1, cell(f"mine_{number} = 0", f"x{number}"))
            continue
        at = where % (len(cells) - 1) + 1  # the title is left alone
        if edit == "change":
            cells[at]["source"] += f"\nmine_{number} = 0"
        elif edit == "delete":
            del cells[at]
        elif edit == "move":
            cells.append(cells.pop(at))
        elif edit == "duplicate":
            cells.append(deepcopy(cells[at]))
        elif edit == "lose id":
            cells[at].pop("id", None)
        else:
            cells[at] = cell(cells[at]["source"], cells[at].get("id"), "markdown")
    merged = carried(old)
    mine = sorted(text for text in texts(old) if "mine_" in text)
    assert sorted(text for text in texts(merged) if "mine_" in text) == mine
    assert len({each["id"] for each in merged["cells"]}) == len(merged["cells"])
    assert {"# New", "b = 20", "d = 4"} <= set(texts(merged))


@pytest.fixture
def files(tmp_path, old):
    """The course's new lesson, and a student's copy of the old one with an answer in it."""
    (original := tmp_path / "01_a.ipynb").write_text(json.dumps(edition(NEW, 2002)))
    (copy := tmp_path / "mine" / original.name).parent.mkdir()
    find(old, "stub")["source"] = ANSWER
    copy.write_text(json.dumps(old), encoding="utf-8-sig")
    return original, copy


def run(original, copy):
    return "\n".join(copy_lessons([original], copy.parent))


def test_the_old_file_is_kept_and_a_second_run_changes_nothing(files):
    copy, before = files[1], files[1].read_bytes()
    assert "Updated 01_a.ipynb. Cells of yours carried over: 1." in run(*files)
    assert (copy.parent / "before-update" / copy.name).read_bytes() == before
    after = snapshot(copy.parent)
    assert "Updated" not in run(*files)
    assert snapshot(copy.parent) == after


def test_an_open_tab_that_saves_the_old_lesson_again_loses_nothing(files, old):
    copy, first = files[1], files[1].read_bytes()
    run(*files)
    add(old, "stub", cell("later = 1", "x"))
    copy.write_bytes(second := json.dumps(old).encode())
    run(*files)
    assert {ANSWER, "later = 1", "d = 4"} <= set(texts(json.loads(copy.read_bytes())))
    assert set(snapshot(copy.parent / "before-update").values()) == {first, second}


@pytest.mark.parametrize("year", [2002, 2003])
def test_the_current_edition_or_a_later_one_is_never_touched(files, year):
    lesson = edition(NEW, year)
    find(lesson, "stub")["source"] = ANSWER
    files[1].write_text(json.dumps(lesson))
    before = snapshot(files[1].parent)
    assert files[1].name not in run(*files)
    assert snapshot(files[1].parent) == before


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"cells": [',
        b"[]",
        b"\xff\xfe\x00",
        b'{"metadata": {}, "cells": [1]}',
        json.dumps(notebook([cell("mine = 1", "cell-0")])).encode(),
    ],
)
def test_what_is_not_the_lesson_is_left_and_named(files, content):
    files[1].write_bytes(content)
    assert "Left 01_a.ipynb as it is" in run(*files)
    assert snapshot(files[1].parent) == {files[1]: content}


@pytest.mark.parametrize("write", [0, 1], ids=["while keeping", "while updating"])
@pytest.mark.parametrize(
    ("call", "error"),
    [
        ((os, "fsync"), KeyboardInterrupt()),
        ((os, "fsync"), OSError(errno.ENOSPC, "No space left on device")),
        ((Path, "replace"), PermissionError(errno.EACCES, "Used by another process")),
    ],
    ids=["interrupt", "full disk", "locked"],
)
def test_a_failed_write_loses_nothing_and_the_next_run_finishes(
    files, monkeypatch, write, call, error
):
    copy, before, real, calls = files[1], files[1].read_bytes(), getattr(*call), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) > write:
            raise error
        return real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(*call, failing)
        if isinstance(error, OSError):
            assert f"Could not update 01_a.ipynb: {error.strerror}" in run(*files)
        else:
            with pytest.raises(KeyboardInterrupt):
                run(*files)
    assert list(snapshot(copy.parent).values()) == [before] * (write + 1)
    assert "Updated" in run(*files)
    assert list(snapshot(copy.parent / "before-update").values()) == [before]


def test_a_save_during_the_update_is_not_overwritten(files, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: files[1].write_bytes(b"just saved"))
    assert "another program has just saved" in run(*files)
    assert files[1].read_bytes() == b"just saved"


@pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
def test_each_lesson_carries_the_stamp_of_its_cells(path):
    lesson = json.loads(path.read_bytes())
    stamp = lesson["metadata"].get(KEY)
    assert editions.new_stamp(lesson, stamp) == stamp, "Run tools/rebuild.py."


def test_a_worked_in_lesson_of_the_first_edition_still_runs(tmp_path, capsys):
    first = json.loads(Path(__file__).with_name("first_edition_04.json").read_bytes())
    old = notebook([cell(text, f"cell-{i}", kind) for i, (kind, text) in enumerate(first)])
    answer = find(old, "cell-15")
    answer["source"] = answer["source"].replace(
        "...  # Write your code here.",
        "own = X[labels == labels[i]]\n"
        "    return np.linalg.norm(own - X[i], axis=1).sum() / max(len(own) - 1, 1)",
    )
    find(old, "cell-1")["source"] += "\nimport statistics"
    find(old, "cell-26")["source"] = "mine = GapAndSpread()\nmine"
    add(old, "cell-15", cell("print('mine:', statistics.mean([a, b]))", "x"))
    add(old, "cell-3", cell("# 我的笔记", "y"))
    (copy := tmp_path / "04_silhouette.ipynb").write_text(json.dumps(old))

    main([str(tmp_path), "--copy-only"])
    assert "Cells of yours carried over: 5." in capsys.readouterr().out
    lesson = nbformat.read(copy, 4)
    assert find(lesson, "cell-15").source == answer["source"]
    assert "# 我的笔记" in texts(lesson)
    NotebookClient(lesson, kernel_name="python3", force_raise_errors=True).execute(cwd=tmp_path)
    printed = [output.get("text") for each in lesson.cells for output in each.get("outputs", [])]
    assert "mine: 5.25\n" in printed
