import re
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from kmeans_teach import handouts
from kmeans_teach.exercises.catalogue import lessons
from kmeans_teach.files import lesson_files

each_lesson = pytest.mark.parametrize("lesson", lesson_files(), ids=lambda path: path.stem)


def parse(html):
    return BeautifulSoup(html, "html.parser")


def cells(lesson):
    return nbformat.read(lesson, as_version=4).cells


@pytest.fixture(scope="module")
def plain():
    return {name: parse(page) for name, page in handouts.pages(solutions=False).items()}


@pytest.fixture(scope="module")
def solved():
    return {name: parse(page) for name, page in handouts.pages(solutions=True).items()}


@pytest.fixture
def two_lessons(monkeypatch):
    """Enough of the course for the tests that write it several times."""
    monkeypatch.setattr(handouts, "lesson_files", lambda: lesson_files()[:2])


def test_the_index_lists_every_lesson(plain):
    links = [link["href"] for link in plain["index.html"].select("a")]
    assert links == [f"{lesson.stem}.html" for lesson in lesson_files()]


@each_lesson
def test_links_lead_somewhere_and_nothing_is_fetched(lesson, plain):
    own = f"{lesson.stem}.html"
    assert not plain[own].select("script, link, iframe, [src]:not([src^='data:'])")
    for link in plain[own].select("a:not([href^='https:'])"):
        name, _, anchor = link["href"].partition("#")
        assert (name or own) in list(plain)
        assert not anchor or plain[name or own].find(id=unquote(anchor))


@each_lesson
def test_every_picture_is_there_once_with_its_alt_text(lesson, plain):
    page = plain[f"{lesson.stem}.html"]
    outputs = [item.get("data", {}) for cell in cells(lesson) for item in cell.get("outputs", [])]
    stored = [data[kind] for data in outputs for kind in data if kind.startswith("image/")]
    assert [image["src"].partition(",")[2] for image in page.select("img")] == stored
    assert all(len(image["alt"]) > 20 for image in page.select("img"))
    assert not page.select("body style, .jp-sr-only")
    assert "to life" not in " ".join(item.text for item in page.select("pre.output"))


@each_lesson
def test_no_latex_is_left_showing(lesson, solved):
    page = solved[f"{lesson.stem}.html"]
    assert not [
        formula.text for formula in page.select("math") if re.search(r"[\\&]", formula.text)
    ]
    words = [text for text in page.body.strings if not text.find_parent(["pre", "code"])]
    assert not [text for text in words if "$" in text]


@each_lesson
def test_answers_and_solutions_come_only_when_asked_for(lesson, plain, solved):
    without, with_them = (pages[f"{lesson.stem}.html"].text for pages in (plain, solved))
    source = "\n".join(cell.source for cell in cells(lesson))
    for verdict in re.findall(r"\*\*([A-E] is right)", source):
        assert verdict in with_them and verdict not in without
    for exercise in lessons().get(int(lesson.name[:2]), []):
        assert exercise.source in with_them and exercise.source not in without
        assert exercise.header in without
        assert exercise.hints[0].replace("`", "") in without
    assert "exercises passed" not in without and "Hint 1 of 3" not in without


@each_lesson
def test_every_fold_is_tagged_as_an_answer_and_every_vote_pauses(lesson, plain):
    page = plain[f"{lesson.stem}.html"]
    assert not page.select("details")
    assert len(page.select(".pause")) == len(
        page.find_all(["h2", "h3"], string=re.compile("^Predict"))
    )


def test_the_tag_alone_decides_what_is_an_answer():
    tag = {"tags": ["answer"]}
    lesson = [
        new_markdown_cell("<details><summary>On the answer</summary>\n\nA remark.\n\n</details>"),
        new_markdown_cell(
            "<details><summary>And then?</summary>\n\nSecret.\n\n</details>", metadata=tag
        ),
        new_code_cell("assert secret == 7", metadata=tag),
    ]
    without, with_them = (parse(handouts.lesson_html(lesson, flag)).text for flag in (False, True))
    assert "A remark." in without and "secret" not in without.lower()
    assert "And then?" in with_them and "Secret." in with_them and "secret == 7" in with_them


def test_formulas_in_tables_and_folds():
    text = "| $a_1 < b_1$ |\n|---|\n\n<details><summary>Why</summary>\n\n$$x^2$$\n\n</details>"
    page = parse(handouts.prose(text))
    assert page.select_one("th math").text == "a1<b1"
    assert page.select_one("details[open] math[display=block] msup")


def test_a_long_formula_is_cut_only_at_its_top_level():
    page = parse(handouts.prose(r"$$a = \frac{b + c}{d} + e \qquad f < \sqrt{g + h}$$"))
    statements = [[piece.text for piece in row("math")] for row in page.select("div.math > span")]
    assert statements == [["a", "=b+cd", "+e"], ["f<g+h"]]


def test_a_hidden_cell_shows_only_its_output_as_text():
    printed = new_output("stream", text="<b>")
    cell = new_code_cell("secret", outputs=[printed], metadata={"jupyter": {"source_hidden": True}})
    assert parse(handouts.cell_html(cell, solutions=False)).text == "<b>"


def test_solutions_go_to_a_folder_of_their_own(two_lessons, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for arguments in [], ["--solutions"], []:
        handouts.main(arguments)
    found = {
        page.parent.name: b"Worked solution" in page.read_bytes()
        for page in tmp_path.glob("*/01_distance.html")
    }
    assert found == {"handouts": False, "handouts-with-solutions": True}


@pytest.mark.parametrize("edit", [lambda page: b"mine", lambda page: page.replace(b"K-", b"k-")])
def test_a_foreign_or_edited_file_stops_all_writing(edit, two_lessons, tmp_path):
    handouts.main([str(tmp_path)])
    index = tmp_path / "index.html"
    index.write_bytes(edit(index.read_bytes()))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(SystemExit, match=r"index\.html"):
        handouts.main([str(tmp_path)])
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(("first", "second"), [([], ["--solutions"]), (["--solutions"], [])])
def test_one_kind_of_handout_never_replaces_the_other(first, second, two_lessons, tmp_path):
    handouts.main([str(tmp_path), *first])
    (tmp_path / "index.html").unlink()
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(SystemExit, match=r"handouts with(out)? solutions"):
        handouts.main([str(tmp_path), *second])
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_old_lessons_in_the_folder_are_neither_read_nor_changed(two_lessons, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    untagged = new_markdown_cell("# Old\n<details><summary>Why?</summary>An old answer.</details>")
    nbformat.write(
        nbformat.v4.new_notebook(cells=[untagged]), old := tmp_path / "01_distance.ipynb"
    )
    before = old.read_bytes()
    handouts.main(["."])
    assert b"An old answer" not in (tmp_path / "01_distance.html").read_bytes()
    assert old.read_bytes() == before
