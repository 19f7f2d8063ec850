"""Lesson 05: runs as films."""

import io
import math
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from kmeans_teach import datasets, plots
from kmeans_teach.core.checks import Floats
from kmeans_teach.files import new_path
from kmeans_teach.plots.show import few_colours

from .live import Explorer, choice, slider
from .own_data import HIGHEST_START, as_drawable, as_start, fit_panel, start_sliders
from .run import Run, numbered_start

FRAMES = 10  # in a half-step
# The frame slider and the axis hold this many half-steps at least, so that their length does not
# tell a class when the run will stop.
LEAST_LENGTH = 30
SLOW_MOMENT = 6  # the half-step at which the lesson's run looks finished, and is not
GIF_DPI = 100
GIF_STRIDE = 2  # a GIF keeps every second frame
SHAPES = {
    "blobs": datasets.blobs(300, 5, gap=5, seed=3),
    "uniform": datasets.uniform(300),
    "stretched": datasets.stretched(),
    "unequal": datasets.unequal(),
    "moons": datasets.moons(),
    "rings": datasets.rings(),
}


class Film(Explorer):
    """An explorer with Play, a frame slider and a speed. Play never skips a frame."""

    runs: list[Run]

    def __init__(self, opening: int, **controls: Any) -> None:
        super().__init__(
            play=widgets.ToggleButton(description="Play", icon="play", layout={"width": "90px"}),
            # Whole numbers, since the page would round a decimal and send it back, out of date.
            frame=slider("frame", 0, FRAMES * LEAST_LENGTH, FRAMES * opening),
            speed=slider("frames a second", 2, 30, 20),
            **controls,
        )

    def rerun(self) -> list[Run]:
        """Make the runs that the controls ask for, and fit the panels to them."""
        raise NotImplementedError

    def start(self) -> None:
        self.runs = self.rerun()
        self.last = FRAMES * max(run.end for run in self.runs)
        self.controls["frame"].max = max(self.last, FRAMES * LEAST_LENGTH)
        self.set_pace()

    def time(self, run: Run) -> float:
        """How far `run` has got, in half-steps."""
        return min(self["frame"] / FRAMES, run.end)

    def changed(self, name: str) -> None:
        frame = self.controls["frame"]
        at_end = frame.value >= self.last
        if name not in ("play", "frame", "speed"):
            self.start()
            if at_end:
                frame.value = self.last
        if name == "play" and self["play"] and at_end:
            frame.value = 0
        self.set_pace()

    def tick(self) -> None:
        self.controls["frame"].value += 1
        if self["frame"] >= self.last:
            self.controls["play"].value = False
            self.set_pace()

    def set_pace(self) -> None:
        play = self.controls["play"]
        play.description, play.icon = ("Pause", "pause") if play.value else ("Play", "play")
        self.picture.pace = 1000 // self["speed"] if play.value else 0

    def _gif_frame(self, number: int) -> Image.Image:
        self.controls["frame"].value = number
        return self.image.convert("RGB")

    def save_gif(self, path: str | Path, *, overwrite: bool = False) -> Path:
        """Save the whole film with the current settings, and return where it went.

        If another file has that name, the new one gets a number, unless you say `overwrite`.
        """
        path = Path(path)
        if path.suffix.lower() != ".gif" or not path.parent.is_dir():
            raise ValueError(
                f"Cannot save to {path}: give a name ending in .gif, in a folder that exists."
            )
        with self.density(GIF_DPI):
            now = self["frame"]
            # One palette for all the frames, so that no colour flickers.
            some = np.vstack([np.asarray(self._gif_frame(self.last * i // 3)) for i in range(4)])
            palette = few_colours(Image.fromarray(some))
            first, *rest = (
                self._gif_frame(i).quantize(palette=palette, dither=Image.Dither.NONE)
                for i in range(0, self.last + 1, GIF_STRIDE)
            )
            self.controls["frame"].value = now
        # In milliseconds. It rests on its first frame and on its last.
        waits = [1000] + [GIF_STRIDE * 1000 // self["speed"]] * (len(rest) - 1) + [2500]
        file = io.BytesIO()
        first.save(file, "GIF", save_all=True, append_images=rest, duration=waits, loop=0)
        path = path if overwrite else new_path(path, file.getvalue())
        path.write_bytes(file.getvalue())
        return path


class Animation(Film):
    """Centres glide, borders sweep and inertia falls.

    Name one of the `SHAPES`, or give your own X, with one feature or two. `init` lists the first
    centres, in place of a random start, as in `Animation([2, 4, 10, 12], init=[2, 4])`.
    """

    alt = "K-means in motion: centres with their trails and borders, beside the falling inertia."
    widths = (3, 2)

    def __init__(
        self,
        shape: str | ArrayLike = "blobs",
        k: int | None = None,
        start: int = 13,
        *,
        X: ArrayLike | None = None,
        init: ArrayLike | None = None,
    ) -> None:
        controls = {}
        if X is not None or not isinstance(shape, str):
            self.X = as_drawable(shape if X is None else X)
        elif shape in SHAPES:
            self.X = SHAPES[shape].X
            controls["shape"] = choice("data", list(SHAPES), shape)
        else:
            raise ValueError(f"There is no shape {shape!r}. Choose from {list(SHAPES)}.")
        self.init = None if init is None else as_start(init, self.X, k)
        if self.init is None:
            starts = start_sliders(self.X, k, usual_k=5, start=start)
            super().__init__(SLOW_MOMENT if controls else 0, **controls, **starts)
        else:
            super().__init__(0)

    def backdrop(self) -> None:
        plots.title(self.axes[1], "Inertia never rises")
        plots.staircase_key(self.axes[1])

    def rerun(self) -> list[Run]:
        X: Floats = SHAPES[self["shape"]].X if "shape" in self.controls else self.X
        start = numbered_start(X, self["k"], self["start"]) if self.init is None else self.init
        run = Run(X, start)
        fit_panel(self.axes[0], X, start)
        plots.inertia_axes(self.axes[1], max(run.end, LEAST_LENGTH), run.inertias[0])
        return [run]

    def draw(self) -> str:
        (left, right), (run,) = self.axes, self.runs
        time = self.time(run)
        run.draw(left, time, spokes=run.X.shape[1] == 1)
        run.draw_staircase(right, time)
        plots.title(left, run.headline(time))
        return run.arithmetic(time)


class Race(Film):
    """Two starts on the same data. Both stop, but not always in the same place."""

    alt = "Two runs of K-means on the same five groups, side by side, each with its inertia."
    X = SHAPES["blobs"].X

    def __init__(self) -> None:
        # The start that looks the worse, and is the worse after one round, wins.
        super().__init__(
            0,
            left=slider("left start", 0, HIGHEST_START, 2),
            right=slider("right start", 0, HIGHEST_START, 12),
        )

    def backdrop(self) -> None:
        for ax in self.axes:
            plots.plane(ax, self.X)

    def rerun(self) -> list[Run]:
        return [Run(self.X, numbered_start(self.X, 5, self[side])) for side in ("left", "right")]

    def draw(self) -> str:
        lines = []
        for ax, run, side in zip(self.axes, self.runs, ("Left", "Right"), strict=True):
            time = self.time(run)
            run.draw(ax, time)
            if time == 0:
                plots.title(ax, "At the start")
                lines.append(f"{side}: five centres on random points, and no clusters yet.")
                continue
            inertia, rounds = run.at(time).inertia, math.ceil(time / 2)
            state = "Stopped" if time == run.end else "Running"
            plots.title(ax, f"{state}: inertia {inertia:.0f}")
            lines.append(
                f"{side}, round {rounds}: the inertia began at {run.inertias[0]:.0f}, "
                f"and is now {inertia:.0f}."
            )
        return "\n".join(lines)
