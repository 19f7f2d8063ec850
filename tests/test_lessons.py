"""What every stored lesson must have. nbval runs them; this reads them."""

import re
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest

from kmeans_teach.exercises.catalogue import lessons

FOLDER = Path(__file__).parents[1] / "notebooks"
PATHS = sorted(FOLDER.glob("[0-9][0-9]_*.ipynb"))
pytestmark = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def text(path, kind):
    return "\n".join(cell.source for cell in cells(path, kind))


def test_it_is_stored_run_small_and_free_of_its_machine(path):
    counts = [cell.execution_count for cell in cells(path, "code")]
    assert counts == list(range(1, len(counts) + 1))  # nbval skips a cell that was never run
    assert "NBVAL" not in text(path, "code")
    assert path.stat().st_size < 1_000_000
    stored = re.sub(r'"image/\w+": "[^"]*"', "", path.read_text(encoding="utf-8"))
    assert not re.findall(r'jupyter\.widget|"stderr"|/(?:home|root|tmp|work|Users)/\w', stored)


def test_every_picture_has_alt_text(path):
    alts = [
        output.metadata[kind].get("alt")
        for cell in cells(path, "code")
        for output in cell.outputs
        for kind in output.get("data", {})
        if kind.startswith("image/")
    ]
    assert alts and all(alts)


def test_links_lead_to_the_lessons_before_and_after(path):
    links = set(re.findall(r"\]\(([^)]+\.ipynb)\)", text(path, "markdown")))
    i = PATHS.index(path)
    assert {p.name for p in PATHS[max(i - 1, 0) : i + 2] if p != path} <= links
    assert links <= {p.name for p in PATHS}


def test_its_exercises_have_stubs_and_checks(path):
    code, exercises = text(path, "code"), lessons().get(int(path.name[:2]), [])
    assert len(exercises) == (0 if path == PATHS[0] else 3)
    for exercise in exercises:
        assert exercise.header in code
        assert f"check({exercise.name})" in code


def test_a_vote_has_its_answer_on_the_next_slide(path):
    prose = cells(path, "markdown")
    votes = [i for i, cell in enumerate(prose) if cell.source.startswith("## Predict")]
    assert votes
    for question, answer in (prose[i : i + 2] for i in votes):
        assert (
            question.metadata.slideshow.slide_type
            == answer.metadata.slideshow.slide_type
            == "slide"
        )
        assert answer.source.startswith("<details>")
        for option in re.findall(r"^- \*\*([A-E])\.", question.source, re.MULTILINE):
            assert f"**{option}" in answer.source


def test_no_output_gives_an_answer_away_just_below_its_fold(path):
    for answer, below in pairwise(nbformat.read(path, 4).cells):
        if answer.source.startswith("<details>") and below.cell_type == "code":
            assert not below.outputs
            assert below.metadata.jupyter.source_hidden


def test_every_fold_is_an_answer_in_a_cell_of_its_own(path):
    for cell in cells(path, "markdown"):
        if "click here for the answer" in cell.source:
            assert cell.source.startswith("<details>") and cell.source.endswith("</details>")
            assert "answer" in cell.metadata.tags


def test_it_has_three_problems_on_paper_with_answers_and_a_check(path):
    if path == PATHS[0]:
        assert "## Problems on paper" not in text(path, "markdown")
        return
    lesson = nbformat.read(path, 4).cells
    start, end = (
        next(i for i, cell in enumerate(lesson) if heading in cell.source)
        for heading in ("## Problems on paper", "## Recap")
    )
    section = lesson[start:end]
    assert re.findall(r"\*\*Problem (\d)", " ".join(c.source for c in section)) == list("123")
    answers = [cell for cell in section if "answer" in cell.metadata.get("tags", [])]
    assert sum(cell.source.startswith("<details>") for cell in answers) == 3
    assert any(cell.cell_type == "code" and "assert" in cell.source for cell in answers)


def test_a_scene_is_short_and_in_view(path):
    for cell in cells(path, "code"):
        if "@kt.explore" in cell.source:
            assert not cell.metadata.get("jupyter", {}).get("source_hidden")
            assert len([line for line in cell.source.splitlines() if line]) <= 27, cell.id
