"""The handouts on a phone and on paper."""

import pytest
from lab import LESSONS

from kmeans_teach import handouts

PHONE = {"width": 360, "height": 740}
PAPER = {"width": 700, "height": 1000}  # A4 inside its margins
TOO_WIDE = """all => all
  .filter((it) => it.getBoundingClientRect().right > document.documentElement.clientWidth)
  .map((it) => it.textContent.slice(0, 80))"""


@pytest.fixture(scope="module")
def solved():
    return handouts.pages(solutions=True)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_formulas_fit_a_phone_and_tables_fit_the_paper(lab, solved, lesson):
    with lab.browser.new_page(viewport=PHONE) as page:
        page.set_content(solved[f"{lesson.stem}.html"])
        # On a phone, a wide table scrolls by itself.
        assert page.locator("math:not(table *)").evaluate_all(TOO_WIDE) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        page.set_viewport_size(PAPER)
        page.emulate_media(media="print")
        assert page.locator("table, math").evaluate_all(TOO_WIDE) == []
