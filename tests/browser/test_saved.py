"""Lesson 03 as a student meets it: open, run, play, save, and open again."""

import re
import subprocess
import sys

import nbformat
import pytest
from lab import FRONT_ENDS, lesson
from playwright.sync_api import expect

from kmeans_teach.explorers.live.still import HOW_TO_WAKE

# Unlike Playwright's own check, this does not depend on where the page has scrolled to.
SHOWN = """cell => {
  const shown = (kind) => [...cell.querySelectorAll(kind)].filter((it) => it.checkVisibility());
  const words = [
    ...shown(".jp-OutputArea-output").map((it) => it.innerText),
    ...shown(".kt-stored").map((it) => getComputedStyle(it, "::after").content),
  ];
  const pictures = shown("img, canvas[data-frame]").map((it) => it.localName);
  return { pictures, words: words.join() };
}"""
STORED = nbformat.read(lesson(3), as_version=4).cells
CELLS = [index for index, cell in enumerate(STORED) if "kt-stored" in str(cell.get("outputs"))]
STILL, LIVE = [(["img"], 1)] * len(CELLS), [(["canvas"], 0)] * len(CELLS)


def pictures(notebook, kernel=True):
    """Each explorer's kinds of picture, and how many times it says how to wake it."""
    seen = []
    for index in CELLS:
        cell = notebook.cell(index)
        cell.evaluate("cell => lab.reveal(cell)")
        expect(cell.locator(".jp-OutputArea-child")).to_have_count(3)
        if kernel:  # without one, the hidden widget goes on loading for ever
            expect(cell).not_to_contain_text("Loading widget")
        notebook.page.wait_for_function(
            f"cell => ({SHOWN})(cell).pictures.length", arg=cell.element_handle()
        )
        shown = cell.evaluate(SHOWN)
        seen.append((shown["pictures"], shown["words"].count(HOW_TO_WAKE)))
        assert not re.search("model not found|Loading widget", shown["words"])
    return seen


def trusted(notebook):
    return notebook.page.evaluate("at => lab.panel().content.widgets[at].model.trusted", CELLS[0])


@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_an_explorer_is_live_or_says_how_to_wake_it(lab, front_end):
    assert CELLS
    with lab.open(lesson(3), front_end=front_end) as notebook:
        assert pictures(notebook) == STILL

        notebook.run()
        assert pictures(notebook) == LIVE
        explorer = notebook.explorer("HalfSteps()").show()
        opening = explorer.pixels()
        explorer.control("half-step").locator(".noUi-base").click()
        notebook.settle()
        notebook.page.evaluate("lab.commands = []")
        explorer.press(explorer.control("half-step"), "ArrowLeft", "x")
        assert notebook.page.evaluate("lab.commands") == []
        slid = explorer.pixels()
        explorer.drag((0.3, 0.5), (0.2, 0.3))
        dragged = explorer.pixels()
        assert len({opening, slid, dragged}) == 3
        assert notebook.errors() == []
        notebook.command("docmanager:save")

        notebook.load()  # with the same kernel, so the explorers carry on
        notebook.settle()
        assert pictures(notebook) == LIVE
        assert explorer.show().pixels() == dragged
        explorer.drag((0.2, 0.3), (0.3, 0.5))
        assert explorer.pixels() != dragged

        notebook.choose("Kernel", "Restart Kernel…")
        notebook.page.locator(".jp-Dialog .jp-mod-accept").click()
        expect(explorer.canvas).to_be_hidden()
        assert pictures(notebook) == STILL
        notebook.run()
        assert pictures(notebook) == LIVE


def test_a_saved_explorer_wakes_on_another_day_or_another_computer(lab):
    with lab.open(lesson(3)) as notebook:
        notebook.run()
        notebook.command("docmanager:save")
        for is_trusted in True, False:
            for kernel in False, True:
                notebook.page.goto("about:blank")
                notebook.end_kernel()
                if not is_trusted:  # any change breaks the signature
                    saved = nbformat.read(notebook.path, as_version=4)
                    saved.cells[0].source += " From a friend."
                    nbformat.write(saved, notebook.path)
                notebook.load(kernel)
                assert pictures(notebook, kernel) == STILL
                assert trusted(notebook) == is_trusted
        notebook.run()
        assert pictures(notebook) == LIVE


@pytest.mark.parametrize("template", ["lab", "classic"])
def test_an_exported_page_has_one_picture_with_its_alt_text(lab, template):
    path = lab.copy(["from kmeans_teach.explorers.lloyd import HalfSteps\nHalfSteps()"])
    export = [sys.executable, "-m", "nbconvert", "--execute", "--to=html", f"--template={template}"]
    subprocess.run([*export, path], check=True, capture_output=True)
    with lab.browser.new_page(offline=True) as page:
        page.goto(path.with_suffix(".html").as_uri())
        # Online, the page fetches a script that puts this beside the widget's own mark.
        page.locator("script[type*=widget-view]").evaluate(
            """mark => mark.insertAdjacentHTML("afterend", `
            <div class="kt-explorer jupyter-widgets-disconnected"><canvas class="kt-picture">`)"""
        )
        expect(page.locator("img:visible, canvas:visible")).to_have_attribute(
            "alt", re.compile("half-step of K-means")
        )
