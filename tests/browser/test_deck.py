"""The section "Presenting" of docs/teaching.md, followed word for word on lesson 03."""

import string

import pytest
from lab import FRONT_ENDS, PROJECTOR, lesson
from playwright.sync_api import expect

STRAY_KEYS = [
    *string.ascii_lowercase,
    *string.digits,
    *["d", "d", "0", "0", ".", "Escape", "F5", "Enter", "x", "Tab", "b", "Backspace", "Delete"],
    *["Shift+M", "Shift+Enter", "Alt+Enter", "Shift+F5", "Control+Shift+ArrowUp"],
]


@pytest.fixture(scope="module", params=FRONT_ENDS)
def opened(lab, request):
    with lab.open(lesson(3), PROJECTOR, request.param) as notebook:
        yield notebook


@pytest.fixture
def deck(opened):
    opened.run()
    opened.present()
    yield opened
    leave(opened)
    assert opened.errors() == []


def leave(deck):
    deck.press("Shift+Escape")
    deck.page.locator(".jp-Deck").wait_for(state="detached")


def sources(deck):
    return deck.page.evaluate(
        "lab.panel().model.toJSON().cells.map(it => [it.cell_type, it.source])"
    )


def first_cell_with(deck, text):
    return next(index for index, (_, source) in enumerate(sources(deck)) if text in source)


def test_the_deck_opens_on_the_title_and_each_key_changes_slide(deck):
    expect(deck.page.locator(".jp-deck-mod-visible h1")).to_contain_text("The Lloyd loop")
    visited = [deck.active()]
    for key in "ArrowRight", "Space", "PageDown", "PageUp", "Shift+Space", "ArrowLeft":
        deck.press(key)
        visited.append(deck.active())
    assert visited == visited[::-1] and len(set(visited)) == 4


def test_an_explorer_keeps_the_arrows_but_not_the_clicker(deck):
    explorer = deck.explorer("HalfSteps()")
    deck.page_down_to(explorer.index)
    for target in explorer.control("K").locator(".noUi-handle"), explorer.canvas:
        target.click()
        deck.settle()
        before = explorer.pixels()
        deck.press("ArrowLeft")
        deck.settle()
        moved = explorer.pixels()
        assert moved != before and deck.active() == explorer.index
        deck.press("PageDown")
        assert deck.active() > explorer.index
        deck.press("ArrowLeft")
        deck.settle()
        assert explorer.pixels() == moved and deck.active() == explorer.index

    explorer.canvas.click()
    deck.page.mouse.click(45, explorer.place(0, 0.5)[1])  # beside it, to give the keys back
    deck.press("ArrowRight")
    assert deck.active() > explorer.index


def test_no_stray_key_or_click_edits_the_lesson(deck):
    before, explorer = sources(deck), deck.explorer("HalfSteps()")
    code = first_cell_with(deck, "while True")
    places = {
        0: deck.cell(0).locator("strong").first,
        code: deck.cell(code).locator(".cm-content"),
        explorer.index: explorer.control("K").locator(".noUi-handle"),
    }
    deck.press(*STRAY_KEYS)
    for index, place in sorted(places.items()):
        deck.page_down_to(index)
        place.dblclick()
        deck.page.evaluate("lab.commands = []")
        deck.press(*STRAY_KEYS)
        assert deck.page.evaluate("lab.commands") == []
        assert index in deck.page.evaluate("lab.cellsOnScreen()")
    assert sources(deck) == before


def test_an_answer_that_was_opened_in_rehearsal_is_closed(deck):
    index = first_cell_with(deck, "<details>")
    answer = deck.cell(index).locator("details")
    deck.page_down_to(index)
    answer.locator("summary").click()
    expect(answer).to_have_attribute("open", "")
    leave(deck)
    deck.present()
    assert deck.active() == index  # the deck carries on where it was left
    expect(answer).not_to_have_attribute("open", "")

    answer.locator("summary").click()
    deck.press("Space", "PageUp")
    assert deck.active() == index
    expect(answer).not_to_have_attribute("open", "")
