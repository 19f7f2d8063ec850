"""`kt.explore`, and the mechanism that it shares with every explorer."""

import io
import threading
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from ipywidgets import Checkbox, IntRangeSlider, IntSlider
from PIL import Image

import kmeans_teach as kt
from kmeans_teach.explorers.live import Explorer, slider

X = np.random.default_rng(0).normal(size=(30, 2))

# Each of these draws differently for n = 1 and n = 2.
CALLS = [
    "ax.set_title(f'n = {n}')",
    "ax.set_title(f'n = {n}', loc='left')",
    "ax.set_title('the same', color=f'C{n}')",
    "ax.plot([0, 10 * n], [n, 0]); ax.plot([0, 1])",
    "ax.scatter(*X.T, c=X[:, 0] * n > 1)",
    "ax.hist(X[:, 0], 3 * n)",
    "ax.bar(['a', 'b', 'c'][: n + 1], 1)",
    "ax.pie([1, n])",
    "ax.imshow(np.eye(n + 1))",
    "ax.plot([0, 1], label=str(n)); ax.legend()",
    "ax.set_xlabel('x', fontsize=8 * n)",
    "ax.set_xticks([0, 1], ['a', 'b'], rotation=30 * n)",
    "ax.get_xticklabels()[2].set_color(f'C{n}')",
    "ax.tick_params(length=4 * n)",
    "ax.spines['left'].set_linewidth(2 * n)",
    "ax.set_facecolor(f'C{n}')",
    "n == 2 and ax.grid()",
    "n == 2 and ax.axis('off')",
    "n == 2 and ax.minorticks_on()",
    "n == 2 and ax.invert_yaxis()",
    "ax.plot([1, 100]); n == 2 and ax.set_yscale('log')",
    "ax.clear(); ax.plot([0, n], [1, 0])",
    "ax.twinx().plot([0, n])",
    "ax.inset_axes([0.5, 0.5, 0.3, 0.3]).plot([0, n])",
    "ax.figure.colorbar(ax.scatter(*X.T, c=n * X[:, 0]))",
    "n == 2 and ax.figure.suptitle('above')",
    "ax.figure.set_facecolor(f'C{n}')",
    "ax.plot([0, n]); ax.figure.tight_layout()",
    "plt.plot([0, n]); plt.title('pyplot')",
]


def notebook(*cells):
    names = {"kt": kt, "np": np, "plt": plt, "X": X.copy(), "IntSlider": IntSlider}
    for cell in cells:
        exec(cell, names)
    return names


def scene_of(call, n=1):
    cell = f"@kt.explore('', n=IntSlider({n}, max=3))\ndef scene(ax, n):\n    {call}"
    return notebook(cell)["scene"]


def differs_from_matplotlibs_own(explorer):
    ours = np.array(explorer.image, int)[..., :3]
    explorer.figure.canvas.draw()
    own = np.asarray(explorer.figure.canvas.buffer_rgba())[..., :3]
    return (abs(ours - own).max(axis=2) > 100).mean()


@pytest.mark.parametrize("call", CALLS)
def test_any_matplotlib_call_is_drawn_and_leaves_nothing_behind(call):
    scene = scene_of(call)
    first = scene.picture.frame
    scene.controls["n"].value = 2
    assert not scene.picture.problem
    assert first != scene.picture.frame == scene_of(call, 2).picture.frame
    assert differs_from_matplotlibs_own(scene) < 0.005  # only where the data crosses an axis
    scene.controls["n"].value = 1
    assert scene.picture.frame == first
    assert not plt.get_fignums()


@pytest.mark.parametrize("call", [*CALLS[:3], *CALLS[10:19], "line.set_ydata([0, n / 2])"])
def test_a_class_may_change_its_backdrop_in_draw(call):
    class Changing(Explorer):
        alt, widths = "", (1,)

        def backdrop(self):
            (self.line,) = self.axes[0].plot([0, 1])

        def draw(self):
            exec(call, {"ax": self.axes[0], "n": self["n"], "line": self.line})
            return ""

    explorer = Changing(n=slider("n", 1, 2, 1))
    first = explorer.picture.frame
    explorer.controls["n"].value = 2
    assert explorer.picture.frame != first
    assert differs_from_matplotlibs_own(explorer) < 0.001


def test_axes_that_look_the_same_are_not_painted_again(monkeypatch):
    scene = scene_of("kt.plots.clusters(ax, X, X[:, 0] > n); ax.set_title(str(n))")
    first = scene.picture.frame
    monkeypatch.setattr(type(scene.axes[0]), "draw", None)
    scene.controls["n"].value = 0
    assert scene.picture.frame != first
    assert not scene.picture.problem


def test_an_exception_is_shown_with_its_line_and_the_next_move_recovers():
    @kt.explore("", n=IntSlider(1))
    def scene(ax, n):
        return 6 // n

    assert (scene.picture.readout, scene.controls["n"].description) == ("6", "n")
    scene.controls["n"].value = 0
    assert scene.picture.problem.startswith("ZeroDivisionError")
    assert scene.picture.problem.endswith("return 6 // n")
    assert not scene.picture.readout
    scene.controls["n"].value = 2
    assert (scene.picture.readout, scene.picture.problem) == ("3", "")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("ax.set_title(r'$\\nonsense$')", "ValueError"),
        ("plt.subplots()", "Leave out plt.figure"),
        ("missing", "NameError"),
    ],
)
def test_a_fault_in_the_first_frame_is_shown_too(call, words):
    assert words in scene_of(call).picture.problem
    assert not plt.get_fignums()


def test_later_cells_may_reuse_every_name():
    names = notebook(
        "from functools import cache\nscale, offset = 2, np.array([1])",
        "def helper(n):\n    return n and helper(n - 1) + scale",
        "@cache\ndef kept(n):\n    return sum([helper(n) + offset[0] for _ in 'a'])",
        "@kt.explore('', n=IntSlider(1))\ndef scene(ax, n):\n    return kept(n) + len(X)",
        "offset *= 100\nscale = helper = kept = kt = None\ndel X",
    )
    names["scene"].controls["n"].value = 3
    assert names["scene"].picture.readout == "37"


def test_panels_are_the_parameters_that_are_not_controls():
    @kt.explore("", widths=(3, 1), span=IntRangeSlider(value=(1, 2)), height=Checkbox(True))
    def scene(left, span, right, height, unit="cm"):
        return span, height, unit, left.bbox.width > 3 * right.bbox.width

    scene.controls["span"].value = 3, 9
    scene.reset_button.click()
    assert scene.picture.readout == "((1, 2), True, 'cm', np.True_)"


@pytest.mark.parametrize(
    ("options", "function", "words"),
    [
        ({"k": (1, 8)}, lambda ax, k: None, "k must be an ipywidgets control"),
        ({"k": IntSlider()}, lambda ax: None, "needs a parameter k"),
        ({"k": IntSlider()}, lambda k: None, r"as in \(ax, k\)"),
        ({"widths": (1, 1)}, lambda ax: None, "one number for each panel"),
    ],
)
def test_a_wrong_call_says_what_to_write(options, function, words):
    with pytest.raises((TypeError, ValueError), match=words):
        kt.explore("", **options)(function)


def test_a_closed_scene_leaves_the_users_control_to_the_next():
    shared = IntSlider(1)
    old, new = (kt.explore("", n=shared)(lambda ax, n: n) for _ in range(2))
    old.close()
    shared.value = 2
    assert (old.picture.readout, new.picture.readout) == ("1", "2")
    assert shared.comm is not None


@pytest.mark.parametrize("pixels", [833, 900, 1800])
def test_frames_have_as_many_pixels_as_the_screen(pixels):
    scene = scene_of("ax.plot([0, n])")
    scene.picture.pixels = pixels
    for scene.controls["n"].value in 1, 2:
        assert Image.open(io.BytesIO(scene.picture.frame)).width == pixels


def test_the_package_starts_no_thread(monkeypatch, scenes):
    monkeypatch.setattr(threading.Thread, "start", None)
    explorer = scenes(3)["HalfSteps"]
    explorer._ipython_display_()
    explorer.controls["step"].value += 1
    for path in Path(kt.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        assert not any(word in source for word in ("Thread(", "Timer(", "concurrent.")), path
