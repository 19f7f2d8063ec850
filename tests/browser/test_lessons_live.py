"""Every lesson, run once in JupyterLab: its controls, its size on a laptop, and its slides."""

import re

import nbformat
import pytest
from lab import BUTTON, LAPTOP, LESSONS, MENU, PROJECTOR, SLIDER, TICK_BOX

# The sides on which these elements cannot be seen without scrolling.
CUT_OFF = """elements => elements.flatMap((element) => {
  const view = element.closest(".jp-WindowedPanel-outer").getBoundingClientRect();
  const { top, bottom, right } = element.getBoundingClientRect();
  const beyond = {
    top: Math.max(view.top, 0) - top,
    bottom: bottom - Math.min(view.bottom, innerHeight),
    right: right - Math.min(view.right, innerWidth),
  };
  for (const part of [element, ...element.querySelectorAll("*")]) {
    if (!["auto", "scroll"].includes(getComputedStyle(part).overflowX)) continue;
    beyond.right = Math.max(beyond.right, part.scrollWidth - part.clientWidth);
  }
  const cut = Object.entries(beyond).filter(([, by]) => by > 2);
  return cut.map(([side, by]) => `${side} ${by | 0} px`);
})"""


@pytest.fixture(scope="module", params=LESSONS, ids=lambda path: path.stem)
def ran(lab, request):
    with lab.open(request.param) as notebook:
        notebook.run()
        yield notebook


def test_every_slide_fits_a_projector_with_its_answer_open(ran):
    """This comes first, since the guide presses the deck button straight after Run All Cells."""
    cells = nbformat.read(ran.path, as_version=4).cells
    slides = []
    for index, cell in enumerate(cells):
        kind = cell.metadata.slideshow.slide_type
        if kind == "slide":
            slides.append([])
        if kind != "skip":
            slides[-1].append(index)

    page, faults = ran.page, []
    page.set_viewport_size(PROJECTOR)
    ran.present()
    try:
        for slide in slides:
            for index in slide:
                assert ran.active() == index
                if index == slide[-1]:
                    for answer in page.locator(".jp-deck-mod-onscreen summary").all():
                        answer.click()
                    assert page.evaluate("lab.cellsOnScreen()") == slide
                    on_screen = page.locator(".jp-deck-mod-onscreen")
                    name = f"{cells[slide[0]].id}, {cells[slide[0]].source[:40]!r}"
                    faults += [f"{name}: {cut}" for cut in on_screen.evaluate_all(CUT_OFF)]
                    if re.search(r"This cell only|kt\.explore", str(on_screen.all_inner_texts())):
                        faults.append(f"{name}: shows code that the deck should hide")
                    has_explorer = on_screen.locator(".kt-explorer").count()
                    if has_explorer and not on_screen.locator("h1, h2, h3").count():
                        faults.append(f"{name}: an explorer has no heading")
                ran.press("PageDown")
    finally:
        ran.press("Shift+Escape")
        page.set_viewport_size(LAPTOP)
    assert not faults, "\n".join(faults)
    assert ran.errors() == []


def use_everything(explorer):
    """Take every control to both ends, and yield its name after each change."""
    for name, slider in explorer.controls(SLIDER):
        for end in "End", "Home":
            explorer.press(slider, end)
            yield f"{name}: {end}"
        explorer.click("Reset")
    for name, menu in explorer.controls(MENU):
        for index in range(menu.locator("option").count()):
            menu.locator("select").select_option(index=index)
            explorer.notebook.settle()
            yield f"{name}: {index}"
    for name, control in explorer.controls(TICK_BOX) + explorer.controls(BUTTON):
        for _ in range(2):
            # Play is paused again at once, as the whole film has a test of its own.
            explorer.press(control, *["Space"] * (2 if name == "Play" else 1))
            yield name
    if explorer.canvas.get_attribute("tabindex"):
        for corner in (-0.05, -0.05), (1.02, 1.05):
            explorer.drag((0.25, 0.5), corner, steps=2)
            yield f"drag to {corner}"
        explorer.press(explorer.canvas, "Space", "ArrowUp", "Enter")
        yield "keys"


def test_every_control_works_and_the_explorer_fits_a_laptop(ran):
    faults = []
    for explorer in ran.explorers():
        opening = explorer.show().pixels()
        changed = False
        for action in use_everything(explorer):
            changed = changed or explorer.pixels() != opening
            if explorer.box.evaluate_all(CUT_OFF):  # perhaps only because the page has scrolled
                cut = explorer.show().box.evaluate_all(CUT_OFF)
                faults += [f"{explorer.name}, {action}: {fault}" for fault in cut]
        explorer.click("Reset")
        if explorer.pixels() != opening:
            faults.append(f"{explorer.name}: Reset does not bring back the opening picture")
        if not changed:
            faults.append(f"{explorer.name}: the picture never changes")
    assert not faults, "\n".join(faults)
    assert ran.errors() == []
