"""Drive a real JupyterLab in a real browser. The tests and benchmarks/controls.py share this."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("[0-9][0-9]_*.ipynb"))
NAMES = "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"
BROWSER = next(filter(None, map(shutil.which, NAMES)), None)
LAPTOP, PROJECTOR = {"width": 1366, "height": 768}, {"width": 1280, "height": 720}
SLIDER, MENU, TICK_BOX = ".widget-slider", ".widget-dropdown", ".widget-checkbox"
BUTTON = "button:not(.widget-upload)"
FRONT_ENDS = "JupyterLab", "Notebook 7"
PATIENCE = 60  # seconds; only a failure waits this long

OPTIONS = [
    "--no-browser",
    "--ip=127.0.0.1",
    "--port=0",
    "--expose-app-in-browser",
    "--JupyterNotebookApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
]


def require(*names):
    """The first of these programs on PATH. With none, the test skips, or in CI it fails."""
    for path in filter(None, map(shutil.which, names)):
        return path
    stop = pytest.fail if os.environ.get("KMEANS_TEACH_REQUIRE_BROWSER") == "1" else pytest.skip
    return stop(f"This test needs {' or '.join(names)} on PATH.")


@contextmanager
def jupyterlab(home):
    """Start `kmeans-teach` so that it keeps everything under `home`, and a browser to see it."""
    token = secrets.token_hex()
    env = {**os.environ, "JUPYTER_TOKEN": token}
    for name in "CONFIG", "DATA", "RUNTIME":
        env[f"JUPYTER_{name}_DIR"] = str(home / name.lower())
    env["IPYTHONDIR"] = str(home / "ipython")
    (root := home / "work").mkdir()
    log = home / "server.log"
    with log.open("wb") as file:
        command = [sys.executable, "-m", "kmeans_teach.cli", root, *OPTIONS]
        server = subprocess.Popen(command, cwd=root, env=env, stdout=file, stderr=file)
    try:
        with sync_playwright() as playwright:
            # Where there is no graphics card, imitating one is far slower than doing without.
            browser = playwright.chromium.launch(executable_path=BROWSER, args=["--disable-gpu"])
            lab = Lab(browser, _address(server, home / "runtime", log), token, root)
            try:
                yield lab
            finally:
                lab.api.post("api/shutdown")  # which also ends the kernels
                server.wait(PATIENCE)
    finally:
        server.kill()
        server.wait()


def _address(server, runtime, log):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        if list(runtime.glob("jpserver-*-open.html")):  # written after the file below
            return json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())["url"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text('utf-8', 'replace')}")


class Lab:
    """A running server, whose files are in `root`."""

    def __init__(self, browser, url, token, root, density=1):
        self.browser, self.url, self.token, self.root = browser, url, token, root
        headers = {"Authorization": f"token {token}"}
        self.context = browser.new_context(
            base_url=url, extra_http_headers=headers, device_scale_factor=density
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000)
        self.api = self.context.request

    def copy(self, source):
        """Put a lesson, or a new notebook of these code cells, in a folder of its own."""
        (folder := self.root / secrets.token_hex(4)).mkdir()
        if isinstance(source, Path):
            return Path(shutil.copy(source, folder))
        kernel = {"name": "python3", "display_name": "Python 3"}
        cells = [nbformat.v4.new_code_cell(code) for code in source]
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, folder / "scratch.ipynb")
        return folder / "scratch.ipynb"

    @contextmanager
    def open(self, source, size=LAPTOP, front_end="JupyterLab"):
        """Open a copy of a lesson, or of a list of code cells, with a kernel of its own."""
        # Jupyter remembers a deck that was left open, and would start the next page in it.
        self.api.put("lab/api/settings/@deathbeds/jupyterlab-deck:plugin", data={"raw": "{}"})
        notebook = Notebook(self, self.copy(source), size, front_end)
        try:
            notebook.load()
            yield notebook
        finally:
            notebook.page.close()
            notebook.end_kernel()


def lesson(number):
    """The path of a lesson."""
    return next(path for path in LESSONS if int(path.name[:2]) == number)


class Notebook:
    """One notebook, at `path`, in the Playwright `page`."""

    def __init__(self, lab, path, size, front_end="JupyterLab"):
        self.lab, self.path, self.front_end = lab, path, front_end
        self.name = path.relative_to(lab.root).as_posix()
        self.page = lab.context.new_page()
        self.page.set_viewport_size(size)
        self.page.add_init_script(path=Path(__file__).with_name("lab.js"))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self._errors = []
        self.page.on("pageerror", lambda error: self._errors.append(error.stack or str(error)))
        self.page.on("console", self._on_console)

    def _on_console(self, message):
        if message.type == "error":
            self._errors.append(f"{message.text} ({message.location['url']})")

    def load(self, kernel=True):
        """Load the page afresh, and wait for the kernel, or keep it from starting."""
        space = f"lab/workspaces/{secrets.token_hex(4)}"
        if not kernel:
            self.page.goto(space)
            self.page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
            self.command(
                "docmanager:open",
                path=self.name,
                kernelPreference={"shouldStart": False, "canStart": False},
            )
            self.page.wait_for_function("lab.panel()?.isRevealed")
            return
        route = f"{space}/tree" if self.front_end == "JupyterLab" else "notebooks"
        self.page.goto(f"{route}/{quote(self.name)}")
        self.page.wait_for_function("lab.ready()")
        self.page.evaluate("lab.watch()")

    def to_front(self):
        """Make this the tab in view. Chromium paints the others only once a second."""
        self.page.bring_to_front()
        self.page.evaluate("async () => { for (let i = 0; i < 3; i++) await lab.frame() }")

    def end_kernel(self):
        for session in self.lab.api.get("api/sessions").json():
            if session["path"] == self.name:
                self.lab.api.delete(f"api/sessions/{session['id']}")

    def command(self, name, **args):
        """Carry out a JupyterLab command."""
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, args],
        )

    def choose(self, menu, item):
        """Choose from the menu bar."""
        self.page.evaluate("lab.commands = []")
        self.page.locator(".lm-MenuBar").get_by_text(menu, exact=True).click()
        self.page.locator(".lm-Menu").get_by_text(item, exact=True).click()

    def run(self, index=None):
        """Run one cell, or all of them, and wait until their explorers are painted."""
        if index is None:
            self.choose("Run", "Run All Cells")
            self.page.wait_for_function("lab.commands.includes('runmenu:run-all')")
        else:
            self.page.evaluate("index => lab.select(index)", index)
            self.command("notebook:run-cell")
        self.settle()

    def settle(self):
        """Wait until the kernel has dealt with every input, and the page has shown the result."""
        self.page.evaluate("lab.settle()")

    def python(self, code):
        """Run code in the notebook's kernel, and return what it printed."""
        return self.page.evaluate("code => lab.python(code)", code)

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def present(self):
        """Press the deck button."""
        self.page.locator('.jp-NotebookPanel [data-command="deck:toggle"]').click()
        self.page.locator(".jp-Deck").wait_for()

    def press(self, *keys):
        """Press keys, wherever the focus is."""
        for key in keys:
            self.page.keyboard.press(key)
        self.page.evaluate("lab.frame()")

    def page_down_to(self, index):
        """Go on through the deck with a clicker, as far as this cell."""
        for _ in range(index - self.active()):
            if self.active() < index:
                self.press("PageDown")
        assert self.active() == index

    def active(self):
        """The index of the active cell."""
        return self.page.evaluate("lab.panel().content.activeCellIndex")

    def explorers(self):
        """Every live explorer, in order."""
        cells = self.page.evaluate("lab.explorers()")
        return [Explorer(self, index, nth, source) for index, nth, source in cells]

    def explorer(self, source):
        """The first explorer whose cell holds this text."""
        return next(found for found in self.explorers() if source in found.source)

    def errors(self):
        """Every error so far: from the kernel, in the log console, or in the browser's console."""
        # Notebook 7 logs errors about its own settings and fonts, whatever the notebook.
        in_browser = [error for error in self._errors if "/static/notebook/" not in error]
        return [*self.page.evaluate("lab.errors"), *in_browser]


class Explorer:
    """An explorer on the page. Each action waits until its result is painted."""

    def __init__(self, notebook, index, nth, source):
        self.notebook, self.page, self.index, self.source = notebook, notebook.page, index, source
        self.name = f"{notebook.path.name[:2]} {source.splitlines()[-1]}"
        self.box = notebook.cell(index).locator(".kt-explorer").nth(nth)
        self.canvas = self.box.locator(".kt-picture")

    def show(self):
        """Scroll it into view."""
        self.notebook.to_front()
        self.box.evaluate("box => lab.reveal(box)")
        self.notebook.settle()  # a picture asks for a new frame once it knows its width
        return self

    def control(self, name):
        """The slider, menu, tick box or button with exactly this name."""
        label = self.page.get_by_text(name, exact=True)
        controls = self.box.locator(".kt-controls > *")
        return controls.filter(has=label).or_(controls.and_(label))

    def controls(self, kind):
        """The name and element of each control of one kind: SLIDER, MENU, TICK_BOX or BUTTON."""
        found = self.box.locator(f".kt-controls {kind}:visible").all()
        labels = [
            control.locator("label").or_(control.and_(self.page.locator("button")))
            for control in found
        ]
        return [
            (" ".join(label.all_inner_texts()).strip(" \u200b"), control)
            for label, control in zip(labels, found, strict=True)
        ]

    def pixels(self):
        """A fingerprint of the picture."""
        return self.canvas.evaluate("canvas => lab.fingerprint(canvas)")

    def readout(self):
        return self.box.locator(".kt-readout").text_content()

    def place(self, x, y):
        """The page's coordinates for shares of the picture's width and height, from top left."""
        box = self.canvas.bounding_box()
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def drag(self, start, end, steps=3):
        """Drag between two places on the picture."""
        mouse = self.page.mouse
        mouse.move(*self.place(*start))
        mouse.down()
        mouse.move(*self.place(*end), steps=steps)
        mouse.up()
        self.notebook.settle()

    def focus(self, target):
        target.evaluate("it => (it.querySelector('.noUi-handle, select, input') ?? it).focus()")

    def press(self, target, *keys):
        """Press keys on the picture or on a control."""
        self.focus(target)
        for key in keys:
            self.page.keyboard.press(key)
        self.notebook.settle()

    def click(self, name):
        self.control(name).click()
        self.notebook.settle()

    def play(self, meanwhile=lambda: None, fingerprints=False):
        """Press Play, wait for the end, and give the time and the pixels of each frame."""
        self.canvas.evaluate("(canvas, prints) => lab.record(canvas, prints)", fingerprints)
        self.control("Play").click()
        self.page.wait_for_function("lab.film.length")
        meanwhile()
        self.control("Play").wait_for()
        self.notebook.settle()
        return self.page.evaluate("lab.film")
