"""Lesson 05's explorers show what its text says."""

import re

import numpy as np
import pytest
from PIL import Image

import kmeans_teach as kt
from kmeans_teach.explorers.convergence import FRAMES, SHAPES, Animation, Race
from kmeans_teach.explorers.run import Run, numbered_start


def on_screen(explorer):
    texts = [text.get_text() for ax in explorer.axes for text in ax.texts]
    return " | ".join([*texts, explorer.picture.readout])


@pytest.mark.parametrize("shape", SHAPES)
def test_inertia_never_rises_between_frames(shape):
    X = SHAPES[shape].X
    run = Run(X, numbered_start(X, 5, 13))
    inertias = [run.at(frame / FRAMES).inertia for frame in range(1, run.end * FRAMES + 1)]
    assert (np.diff(inertias) <= 1e-9).all()


def test_play_starts_again_shows_every_frame_and_stops(hands):
    explorer = Animation(k=1)
    hands.set(explorer, play=True)
    frames = []
    while explorer.picture.pace:
        frames.append(explorer["frame"])
        explorer.receive({"kind": "tick"})
    assert frames == list(range(explorer.runs[0].end * FRAMES))
    assert not explorer["play"]


def test_the_animation_opens_without_telling_whether_it_has_finished(hands):
    explorer = Animation()
    (run,), stairs = explorer.runs, explorer.axes[1]
    assert run.inertias[-1] < run.inertias[5] / 2
    assert "Half-step 6." in on_screen(explorer)
    assert not re.search(rf"\b({run.end}|{run.inertias[-1]:.0f})\b", on_screen(explorer))
    assert max(x for line in stairs.lines for x in line.get_xdata()) == 6
    lengths = explorer.controls["frame"].max, stairs.get_xlim()
    hands.set(explorer, start=7)
    assert explorer.runs[0].end < run.end
    assert (explorer.controls["frame"].max, stairs.get_xlim()) == lengths


def test_the_race_keeps_its_result_until_the_end(hands):
    explorer = Race()
    left, right = explorer.runs
    assert not re.search(r"\d", on_screen(explorer))
    assert left.inertias[1] > 1.5 * right.inertias[1]
    assert left.inertias[-1] == pytest.approx(kt.kmeans(left.X, 5).inertia, rel=0.01)
    assert right.inertias[-1] > 2 * left.inertias[-1]
    groups = kt.centroids(right.X, SHAPES["blobs"].truth)
    nearest = kt.assign(groups, right.states[-1].centres)
    assert len(set(nearest)) == 4  # one centre covers two groups
    ends = [f"{run.inertias[-1]:.0f}" for run in explorer.runs]
    hands.set(explorer, frame=2 * FRAMES)
    assert not any(end in on_screen(explorer) for end in ends)
    hands.set(explorer, frame=explorer.controls["frame"].max)
    assert all(f"Stopped: inertia {end}" in on_screen(explorer) for end in ends)


def test_the_board_problem_can_be_played(hands):
    for explorer in Animation([2, 4, 10, 12], 2, init=[2, 4]), Animation(X=[2, 4, 10, 12]):
        assert "Half-step 0." in on_screen(explorer)
        hands.set(explorer, frame=explorer.last)
        assert explorer.picture.readout.endswith("= 4.00")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (("blobs", 0, 13), "K must be a whole number, 1 or more, but it is 0"),
        (("blobs", 2.5, 13), "K must be a whole number, 1 or more, but it is 2.5"),
        (("blobs", 301, 13), "only 300 points"),
        (("blobs", 5, -1), "start must be a whole number"),
        (("blob", 5, 13), "no shape 'blob'"),
    ],
)
def test_bad_input_is_named(given, words):
    with pytest.raises(ValueError, match=words):
        Animation(*given)


def test_a_gif_is_saved_and_never_replaces_another(tmp_path):
    film, path = Animation(k=1), tmp_path / "run.gif"
    assert film.save_gif(path) == path
    with Image.open(path) as gif:
        assert gif.n_frames > 5
        assert gif.width == 900
    film.picture.pixels = 1500  # a sharper screen makes the same file
    assert film.save_gif(path) == path
    path.write_bytes(b"mine")
    assert film.save_gif(path).name == "run (2).gif"
    assert path.read_bytes() == b"mine"
    with pytest.raises(ValueError, match=r"ending in \.gif"):
        film.save_gif(tmp_path / "run.mp4")


def test_one_slow_round_fools_the_stopping_rule(scenes, hands):
    explorer = scenes(5)["stop_early"]

    def excess(**values):
        hands.set(explorer, **values)
        numbers = re.findall(r"\d+\.\d+", explorer.picture.readout)
        before, after, _, fall, final = map(float, numbers)
        assert round(100 * (before - after) / before, 2) == fall < explorer["percent"]
        return after / final

    assert excess() > 2
    assert excess(percent=1.5) > 2
    assert excess(percent=1) == pytest.approx(1, abs=0.001)
    assert excess(percent=0.5, start=5) > 2
