"""Lesson 03 in Firefox. Playwright cannot drive a stock Firefox, so this uses Selenium."""

from pathlib import Path

import pytest
from lab import PATIENCE, lesson, require
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

DRIVER = Path(__file__).with_name("lab.js").read_text(encoding="utf-8")


@pytest.fixture
def firefox():
    options = FirefoxOptions()
    options.binary_location = require("firefox", "firefox-esr")
    options.add_argument("--headless")
    with Firefox(options, FirefoxService(require("geckodriver"))) as browser:
        browser.set_window_size(1366, 860)
        browser.set_script_timeout(PATIENCE)
        browser.implicitly_wait(PATIENCE)
        yield browser


def test_lesson_03_slides_drags_and_presents(lab, firefox):
    def ask(expression, *arguments):
        return firefox.execute_script(f"return {expression}", *arguments)

    def wait_for(expression):
        WebDriverWait(firefox, PATIENCE).until(lambda _: ask(expression))

    def click(kind, words):
        firefox.find_element(By.XPATH, f"//*[@class='{kind}'][text()='{words}']").click()

    def press(*keys):
        ActionChains(firefox).send_keys(*keys).perform()

    def pixels():
        return ask("lab.settle().then(() => lab.fingerprint(arguments[0]))", canvas)

    def active():
        return ask("lab.panel().content.activeCellIndex")

    name = lab.copy(lesson(3)).relative_to(lab.root).as_posix()
    firefox.get(f"{lab.url}lab/workspaces/firefox/tree/{name}?token={lab.token}")
    firefox.execute_script(DRIVER)
    wait_for("lab.ready()")
    ask("lab.watch()")
    click("lm-MenuBar-itemLabel", "Run")
    click("lm-Menu-itemLabel", "Run All Cells")
    wait_for("lab.commands.includes('runmenu:run-all')")
    ask("lab.settle()")
    sources = "lab.panel().model.toJSON().cells.map((cell) => cell.source)"
    before = ask(sources)
    index = next(at for at, _, source in ask("lab.explorers()") if "HalfSteps()" in source)

    firefox.find_element(By.CSS_SELECTOR, "[data-command='deck:toggle']").click()
    assert "The Lloyd loop" in firefox.find_element(By.CSS_SELECTOR, ".jp-Deck h1").text
    for _ in range(index):
        if active() < index:
            press("b", Keys.PAGE_DOWN)
    cell = ask("lab.panel().content.widgets[arguments[0]].node", index)
    assert not cell.find_element(By.TAG_NAME, "img").is_displayed()
    canvas = cell.find_element(By.TAG_NAME, "canvas")
    pictures = [pixels()]
    cell.find_element(By.CLASS_NAME, "noUi-handle").click()
    press(Keys.RIGHT)
    pictures.append(pixels())
    drag = ActionChains(firefox).move_to_element_with_offset(canvas, -200, 0)
    drag.click_and_hold().move_by_offset(-80, -60).release().perform()
    pictures.append(pixels())
    assert len(set(pictures)) == 3 and active() == index

    press(Keys.PAGE_DOWN)
    assert active() > index
    ActionChains(firefox).key_down(Keys.SHIFT).send_keys(Keys.ESCAPE).key_up(Keys.SHIFT).perform()
    wait_for("!document.querySelector('.jp-Deck')")
    assert ask(sources) == before and ask("lab.errors") == []
