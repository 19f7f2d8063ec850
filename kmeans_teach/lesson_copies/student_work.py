"""Put every cell that a student wrote, added or changed into the new edition of its lesson.

The student              The course's cell   The new lesson has
left it or deleted it                        the course's cell
answered an exercise                         the student's cell
changed it               is as it was        the student's cell
changed it               has changed too     both, with the course's last: later cells rely on it
changed it or added it   is not there        the student's cell, after the same neighbour
"""

import ast
from collections import defaultdict
from itertools import count

from kmeans_teach.lesson_copies.editions import Cell, Notebook, Stamp, fingerprint, source
from kmeans_teach.lesson_copies.lost_names import REMARK, defined, import_lines, mend, statements

CHANGED = "*You changed the next cell in an earlier edition. The new edition's version follows it.*"
DROPPED = "*You changed the next cell in an earlier edition. The new edition does not have it.*"


def carry_work(old: Notebook, stamp: Stamp, lesson: Notebook) -> tuple[Notebook, str] | None:
    """Give the new notebook and a report, or None if `old` has no cell of this lesson."""
    course = {cell["id"]: cell for cell in lesson["cells"]}
    known = {*stamp["cells"].items(), *((id_, fingerprint(cell)) for id_, cell in course.items())}
    before: dict[str, list[Cell]] = defaultdict(list)  # by the id of a course's cell
    after: dict[str | None, list[Cell]] = defaultdict(list)  # None is the top of the lesson
    untouched: dict[str | None, Cell] = {}
    replaced: set[str] = set()
    work: list[Cell] = []
    neighbour = None
    for id_, cell in _with_course_ids(old["cells"], known):
        if id_ in course:
            neighbour = id_
        if (id_, fingerprint(cell)) in known:
            untouched[id_] = cell
            continue
        if not source(cell).strip() and not cell.get("attachments"):
            continue
        work.append(cell)
        cell.pop("id", None)
        if id_ is None:
            after[neighbour].append(cell)
        elif id_ not in course:
            after[neighbour] += [_note(DROPPED), cell]
        elif _takes_the_place(cell, course[id_], stamp):
            cell.update(id=id_, metadata=cell["metadata"] | course[id_]["metadata"])
            before[id_].append(cell)
            replaced.add(id_)
        else:
            before[id_] += [_note(CHANGED), cell]
    if not untouched:
        return None
    if not work:
        return lesson, "It had no cells of yours."

    # An empty exercise would undo an answer that was moved, split off or merged into another cell.
    answered = _names(work)
    for id_ in (stamp["cells"].keys() & course.keys()) - untouched.keys():
        if _exercise(course[id_]) in answered:
            replaced.add(id_)

    cells = after[None]
    for id_, cell in course.items():
        cells += before[id_] if id_ in replaced else [*before[id_], cell]
        cells += after[id_]
    _give_ids(cells)
    report = f"Cells of yours carried over: {len(work)}."
    if mended := _mend_code(work, list(untouched.values()), lesson["cells"]):
        report += f" Lines that need a part that has gone are now comments, in {mended} of them."
    metadata = old["metadata"] | lesson["metadata"]
    if "kernelspec" in old["metadata"]:
        metadata["kernelspec"] = old["metadata"]["kernelspec"]
    return lesson | {"cells": cells, "metadata": metadata}, report


def _with_course_ids(
    cells: list[Cell], known: set[tuple[str, str]]
) -> list[tuple[str | None, Cell]]:
    """Pair each cell with the id that the course gave it, or with None if the student made it."""
    unclaimed = {id_ for id_, _ in known}
    missing = unclaimed - {cell.get("id") for cell in cells}
    # Cutting and pasting a cell changes its id, and some editors drop every id.
    by_text = {code: id_ for id_, code in sorted(known) if id_ in missing}
    pairs = []
    for cell in cells:
        id_ = cell["id"] if cell.get("id") in unclaimed else by_text.pop(fingerprint(cell), None)
        unclaimed.discard(id_ or "")
        pairs.append((id_, cell))
    return pairs


def _takes_the_place(cell: Cell, new: Cell, stamp: Stamp) -> bool:
    is_answer = _exercise(new) in _names([cell])
    is_as_it_was = stamp["cells"].get(new["id"]) == fingerprint(new)
    return is_answer or (is_as_it_was and cell["cell_type"] == new["cell_type"])


def _exercise(cell: Cell) -> str | None:
    """Give the name of the function that this cell leaves to be written, as `...`."""
    for statement in _code([cell]):
        if isinstance(statement, ast.FunctionDef) and ast.unparse(statement.body[-1]) == "...":
            return statement.name
    return None


def _code(cells: list[Cell]) -> list[ast.stmt]:
    code = [source(cell) for cell in cells if cell["cell_type"] == "code"]
    return [statement for text in code for statement in statements(text)]


def _names(cells: list[Cell]) -> set[str]:
    return {name for statement in _code(cells) for name in defined(statement)}


def _note(text: str) -> Cell:
    metadata = {"slideshow": {"slide_type": "skip"}}
    return {"cell_type": "markdown", "metadata": metadata, "source": text}


def _give_ids(cells: list[Cell]) -> None:
    numbers = count(1)
    for cell in cells:
        if "id" not in cell:
            cell["id"] = f"yours-{next(numbers)}"


def _mend_code(work: list[Cell], old: list[Cell], new: list[Cell]) -> int:
    """Fit the student's code to the new lesson, and count the cells that lose a line to it."""
    imports = import_lines(_code(old + work))
    provided = _names(new)
    lost = _names(old) - _names(work)
    losers = 0
    for cell in work:
        if cell["cell_type"] == "code":
            lost -= provided
            code = mend(source(cell), lost, imports)
            losers += code.count(REMARK) > source(cell).count(REMARK)
            cell["source"] = code.splitlines(keepends=True)
            # With this tag, Run All goes on even if the cell fails.
            tags = {*cell["metadata"].get("tags", []), "raises-exception"}
            cell["metadata"]["tags"] = sorted(tags)
    return losers
