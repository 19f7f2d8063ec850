"""Lesson 05's explorers show what its text says."""

import numpy as np
import pytest
from PIL import Image

import kmeans_teach as kt
from kmeans_teach.explorers.convergence import FRAMES, SHAPES, Animation, Race


@pytest.mark.parametrize("shape", SHAPES)
def test_inertia_never_rises_between_frames(shape):
    (run,) = Animation(shape).runs
    inertias = [run.at(frame / FRAMES).inertia for frame in range(1, run.end * FRAMES + 1)]
    assert (np.diff(inertias) <= 1e-9).all()


def test_play_starts_again_shows_every_frame_and_stops(hands):
    explorer = Animation(k=2)
    hands.set(explorer, play=True)
    frames = []
    while explorer.picture.pace:
        frames.append(explorer["frame"])
        explorer.receive({"kind": "tick"})
    assert frames == list(range(explorer.runs[0].end * FRAMES))
    assert not explorer["play"]


def test_the_race_opens_on_a_good_and_a_bad_end():
    left, right = Race().runs
    assert left.inertias[-1] == pytest.approx(kt.kmeans(left.X, 5).inertia, rel=0.01)
    assert right.inertias[-1] > 2 * left.inertias[-1]


def test_a_gif_is_saved_and_never_replaces_another(tmp_path):
    film, path = Animation(k=1), tmp_path / "run.gif"
    assert film.save_gif(path) == film.save_gif(path) == path
    with Image.open(path) as gif:
        assert gif.n_frames > 5
    path.write_bytes(b"mine")
    assert film.save_gif(path).name == "run (2).gif"
    assert path.read_bytes() == b"mine"
    with pytest.raises(ValueError, match=r"ending in \.gif"):
        film.save_gif(tmp_path / "run.mp4")
