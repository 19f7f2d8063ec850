"""What must hold for every explorer, at every setting of every control."""

import itertools
from pathlib import Path

import ipywidgets as widgets
import matplotlib
import numpy as np
import pytest

from kmeans_teach.explorers.live.scene import Scene

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(int(path.name[:2]) for path in NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))
# These change how a film plays, not its frame.
PACE = {"play", "speed"}


@pytest.fixture(params=LESSONS, ids="{:02}".format)
def explorers(request, scenes):
    """One lesson's explorers, but for one that waits for the student's own functions."""
    return [found for name, found in scenes(request.param).items() if name != "HalfSteps again"]


@pytest.mark.parametrize("lesson", [number for number in LESSONS if number != 10])
def test_a_lesson_has_a_scene_in_a_cell(lesson, scenes):
    assert any(isinstance(explorer, Scene) for explorer in scenes(lesson).values())


def settings(control, most=5):
    """Both ends of a control, and values between, up to `most` in all."""
    if isinstance(control, widgets.SelectionSlider | widgets.Dropdown | widgets.RadioButtons):
        return [("index", i) for i in range(len(control.options))]
    if isinstance(control, widgets.IntSlider | widgets.FloatSlider):
        steps = round((control.max - control.min) / control.step)
        chosen = sorted({round(i) for i in np.linspace(0, steps, most)})
        return [("value", control.min + i * control.step) for i in chosen]
    if isinstance(control, widgets.Checkbox | widgets.ToggleButton):
        return [("value", True), ("value", False)]
    return []


def assert_readable(explorer):
    """No words leave the picture or lie on other words, and the arithmetic has real numbers."""
    assert not explorer.picture.problem
    renderer, page = explorer.figure.canvas.get_renderer(), explorer.figure.bbox.padded(1)
    for ax in explorer.axes:  # the names of axes that were not painted again have no place yet
        ax.xaxis.get_tightbbox(renderer)
        ax.yaxis.get_tightbbox(renderer)
    words = [
        text
        for ax in explorer.axes
        if ax.get_visible()
        for text in (ax.title, *ax.texts, *([ax.xaxis.label, ax.yaxis.label] if ax.axison else []))
        if text.get_text() and text.get_visible()
    ]
    boxes = [(text.get_text(), text.get_window_extent(renderer)) for text in words]
    for text, box in boxes:
        assert page.contains(*box.min) and page.contains(*box.max), f"{text!r} is cut off"
    for (one, a), (other, b) in itertools.combinations(boxes, 2):
        assert not a.padded(-1.5).overlaps(b.padded(-1.5)), f"{one!r} lies on {other!r}"
    assert explorer.picture.readout
    assert not {"nan", "inf"} & set(explorer.picture.readout.replace(",", " ").split())


@pytest.mark.parametrize("most", [3, pytest.param(12, marks=pytest.mark.slow)])
def test_every_control_changes_a_readable_picture(explorers, hands, most):
    for explorer in explorers:
        assert_readable(explorer)
        for name, control in explorer.controls.items():
            explorer.reset()
            frames = set()
            for trait, value in settings(control, most):
                setattr(control, trait, value)
                assert_readable(explorer)
                frames.add(explorer.picture.frame)
            if len(settings(control)) > 1 and name not in PACE:
                assert len(frames) > 1, f"{name} changes nothing"


@pytest.mark.slow
def test_every_corner_of_the_controls_draws(explorers, hands):
    for explorer in explorers:
        controls = [c for c in explorer.controls.values() if settings(c)][-4:]
        for ends in itertools.product([0, -1], repeat=len(controls)):
            for control, end in zip(controls, ends, strict=True):
                setattr(control, *settings(control)[end])
            assert_readable(explorer)


def test_reset_restores_the_opening_picture(explorers, hands):
    for explorer in explorers:
        opening = explorer.picture.frame, explorer.picture.readout
        for control in explorer.controls.values():
            for setting in settings(control)[-2:]:
                setattr(control, *setting)
        if explorer.hint:
            hands.drag(explorer, explorer.handles[0], explorer.handles[0] + 1)
        explorer.reset_button.click()
        assert (explorer.picture.frame, explorer.picture.readout) == opening


def test_handles_obey_the_keyboard_and_stay_in_reach(explorers, hands):
    for explorer in explorers:
        assert bool(explorer.hint) == bool(len(explorer.handles))
        if explorer.hint:
            explorer.receive({"kind": "choose", "by": 0})
            before = explorer.picture.frame
            explorer.receive({"kind": "enter"})
            explorer.receive({"kind": "nudge", "by": [1, 0]})
            assert explorer.picture.frame != before
            for target in explorer.handles[-1].copy(), (1e3, 1e3), (-1e3, -1e3):
                hands.drag(explorer, explorer.handles[0], target)
                assert all(
                    explorer.axes[0].viewLim.contains(*handle) for handle in explorer.handles
                )


def census(explorer):
    return [len(ax.get_children()) for ax in explorer.axes], repr(matplotlib.rcParams)


def test_frames_leave_no_artists_and_no_settings_behind(explorers):
    for explorer in explorers:
        before = census(explorer)
        explorer.reset()
        assert census(explorer) == before
