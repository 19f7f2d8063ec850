"""The pointer, the keys and Play, from the page to the kernel and back."""

import json

import pytest
from lab import Lab
from playwright.sync_api import expect

SETUP = """
import json, time
from pathlib import Path
import ipywidgets
from kmeans_teach.explorers.convergence import Animation
from kmeans_teach.explorers.lloyd import HalfSteps

class Slow(HalfSteps):
    "Slower than the pointer, so that input has to wait."
    clicks = 0

    def clicked(self):
        self.clicks += 1

    def draw(self):
        time.sleep(0.05)
        return super().draw()

class Recorded(Animation):
    "Keeps the number of each frame that it draws, and each picture that it sends."
    times, sent = [], []

    def draw(self):
        self.times.append(self["frame"])
        return super().draw()

    def backdrop(self):
        self.picture.observe(lambda _: self.sent.append(self.picture.get_state()["frame"]), "frame")

def places(explorer):
    "Where the handles are, as shares of the picture from its top left."
    x, y = (explorer.axes[0].transData.transform(explorer.handles) / explorer.figure.bbox.size).T
    return list(zip(x, 1 - y))
"""
CELLS = [
    SETUP,
    "slow = Slow()\nslow",
    "film = Recorded()\nfilm.last = 30\nfilm",
    "HalfSteps()",
    "pass",
]
TROUBLE = """
import time
from pathlib import Path
from ipywidgets import IntSlider
import kmeans_teach as kt

@kt.explore("It fails at one end, and never finishes at the other.", k=IntSlider(1, max=3))
def scene(ax, k):
    while k == 3:
        Path("working").touch()
        time.sleep(0.1)
    return f"1 / {k} = {1 / k}"
"""


@pytest.fixture(scope="module")
def scratch(lab):
    with lab.open(CELLS) as notebook:
        notebook.run()
        yield notebook


@pytest.fixture
def notebook(scratch):
    yield scratch
    assert scratch.errors() == []


@pytest.fixture
def slow(notebook):
    """The explorer at half-step 0, where a centre stays where it is put."""
    explorer = notebook.explorer("Slow()\nslow").show()
    explorer.click("Reset")
    explorer.press(explorer.control("half-step"), "Home")
    return explorer


def ask(notebook, expression):
    """The value of an expression in the kernel. A file has room for more than Jupyter prints."""
    notebook.python(f"Path('answer.json').write_bytes(json.dumps({expression}).encode())")
    return json.loads(notebook.path.with_name("answer.json").read_bytes())


def shows_the_kernels_frame(explorer, name):
    frame = ask(explorer.notebook, f"{name}.picture.get_state()['frame']")
    return explorer.pixels() == explorer.page.evaluate("it => lab.fingerprintOf(it)", frame)


def test_a_fast_drag_ends_on_its_last_place(notebook, slow):
    slow.drag(ask(notebook, "places(slow)")[0], (0.15, 0.2), steps=60)
    assert ask(notebook, "places(slow)")[0] == pytest.approx((0.15, 0.2), abs=0.005)
    assert shows_the_kernels_frame(slow, "slow")


def test_a_fast_slide_ends_on_its_last_value_and_no_frame_is_blank(notebook, slow):
    page, slider = notebook.page, slow.control("start")
    slow.canvas.evaluate("canvas => void lab.watchForBlanks(canvas)")
    slider.locator(".noUi-handle").hover()
    track = slider.bounding_box()
    page.mouse.down()
    for x in track["x"], track["x"] + track["width"]:
        page.mouse.move(x, track["y"], steps=20)
    page.mouse.up()
    notebook.settle()
    assert ask(notebook, "slow['start']") == 20
    assert shows_the_kernels_frame(slow, "slow")
    looks = page.evaluate("() => { const { looks } = lab; lab.looks = null; return looks }")
    assert set(looks) == {"drawn"}


def test_ten_quick_clicks_all_count(notebook, slow):
    before = ask(notebook, "slow.clicks")
    notebook.page.mouse.click(*slow.place(0.3, 0.5), click_count=10)
    notebook.settle()
    assert ask(notebook, "slow.clicks") == before + 10


def test_a_centre_can_land_on_another_and_cannot_leave_the_plot(notebook, slow):
    opening = ask(notebook, "places(slow)")
    slow.drag(opening[0], opening[1])
    first, second, *_ = ask(notebook, "places(slow)")
    assert first == pytest.approx(second, abs=0.005)
    slow.drag(opening[2], (-0.3, -0.3))
    x, y = ask(notebook, "places(slow)")[2]
    assert 0 < x < 0.15 and 0 < y < 0.15
    slow.press(slow.control("half-step"), "End")
    assert "Inertia" in slow.readout() and "nan" not in slow.readout()


def test_keys_move_a_handle_and_never_reach_jupyterlab(notebook, slow):
    page, before = notebook.page, ask(notebook, "places(slow)")
    slow.focus(slow.control("Reset"))
    page.keyboard.press("Tab")
    assert slow.canvas.evaluate("canvas => canvas === document.activeElement")
    page.evaluate("lab.commands = []")
    slow.press(slow.canvas, "Space", "ArrowRight", "ArrowDown", "Enter", "x", "d", "d")
    slow.press(slow.control("half-step"), "ArrowLeft", "ArrowDown")  # already at its end
    after = ask(notebook, "places(slow)")
    assert after[1][0] > before[1][0] and after[1][1] > before[1][1]
    assert [after[0], *after[2:]] == [before[0], *before[2:]]
    assert page.evaluate("lab.commands") == []

    slow.press(slow.canvas, "ControlOrMeta+s")
    page.wait_for_function("lab.commands.includes('docmanager:save')")


@pytest.mark.parametrize("cell", ["pass", "sum(range(20_000_000))"], ids=["idle", "busy"])
def test_play_skips_no_frame(notebook, cell):
    film = notebook.explorer("film = ").show()
    notebook.python("film.times.clear(); film.sent.clear()")
    shown = film.play(lambda: notebook.python(cell), fingerprints=True)
    assert ask(notebook, "film.times") == list(range(31))
    sent = notebook.page.evaluate(
        "all => Promise.all(all.map(lab.fingerprintOf))", ask(notebook, "film.sent")
    )
    assert [frame["pixels"] for frame in shown] == sent


def test_a_cell_run_again_and_again_leaves_nothing_piling_up(notebook):
    count = "len(ipywidgets.widgets.widget._instances)"
    before = ask(notebook, count)
    for _ in range(10):
        notebook.run(3)
    assert ask(notebook, count) == before
    assert notebook.cell(3).locator("img:visible, canvas:visible").count() == 1


def test_a_slider_works_after_later_cells_reuse_its_names(lab):
    setup = "from kmeans_teach.explorers.lloyd import HalfSteps, datasets\nX = datasets.moons().X"
    cells = [
        setup,
        "e = HalfSteps(X)\ne",
        "e = HalfSteps(X)\ne",
        "X[:] = 0\nX = e = HalfSteps = None",
    ]
    with lab.open(cells) as notebook:
        notebook.run()
        first, second = notebook.explorers()
        opening = first.pixels()
        first.show().press(first.control("K"), "Home")
        assert first.pixels() != opening == second.pixels()
        first.click("Reset")
        assert first.pixels() == opening
        assert notebook.errors() == []


def test_a_scene_shows_its_error_and_interrupt_stops_its_work(lab):
    with lab.open([TROUBLE]) as notebook:
        notebook.run()
        (scene,) = notebook.explorers()
        slider, problem = scene.show().control("k"), scene.box.locator(".kt-problem")
        scene.press(slider, "Home")
        expect(problem).to_be_visible()
        expect(problem).to_contain_text("ZeroDivisionError")
        notebook.press("End")
        while not notebook.path.with_name("working").exists():
            notebook.page.wait_for_timeout(20)
        notebook.choose("Kernel", "Interrupt Kernel")
        expect(scene.box.locator(".kt-readout")).to_contain_text("Interrupted")
        scene.press(slider, "ArrowLeft")
        assert scene.readout() == "1 / 2 = 0.5"
        expect(problem).to_be_hidden()


@pytest.mark.parametrize("density", [1, 2])
def test_a_frame_has_as_many_pixels_as_the_screen(lab, density):
    screen = Lab(lab.browser, lab.url, lab.token, lab.root, density)
    with screen.context, screen.open([TROUBLE]) as notebook:
        notebook.run()
        (scene,) = notebook.explorers()
        wanted = density * scene.show().canvas.bounding_box()["width"]
        assert scene.canvas.evaluate("canvas => canvas.width") == pytest.approx(wanted, abs=2)


def test_the_dark_theme_keeps_the_picture_and_lightens_the_words(notebook, slow):
    def brightness(part):
        colour = slow.box.locator(part).first.evaluate("it => getComputedStyle(it).color")
        return int(colour.split("(")[1].split(",")[0])

    before = slow.pixels()
    try:
        notebook.command("apputils:change-theme", theme="JupyterLab Dark")
        notebook.page.locator("body[data-jp-theme-light=false]").wait_for(state="attached")
        assert min(map(brightness, [".kt-readout", ".kt-hint", ".widget-label"])) > 150
        assert slow.pixels() == before
    finally:
        notebook.command("apputils:change-theme", theme="JupyterLab Light")
        notebook.page.wait_for_function(
            "document.body.dataset.jpThemeLight === 'true' && lab.ready()"
        )
