"""Lesson 03: the loop, one half-step at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_teach import datasets, plots
from kmeans_teach.core.checks import Floats, Ints
from kmeans_teach.core.lloyd import Step, lloyd
from kmeans_teach.exercises import StudentError, attempt

from .live import Explorer, slider
from .own_data import as_drawable, as_start, fit_panel, start_sliders
from .run import Run, numbered_start

MOST_ROUNDS = 100  # a student's loop that has not stopped by now may never stop
FARTHEST = 1e100  # a centre beyond this is no mean of any data, and soon overflows
ROUNDING = 1e-9  # a rise in inertia of less than this share is no bug


class HalfSteps(Explorer):
    """Scrub through a run in both directions, with the package's steps or with your own.

    X has one feature or two. `init` lists the first centres, in place of a random start, as in
    `HalfSteps([2, 4, 10, 12], init=[2, 4])`. Your `assign(X, centres)` returns labels, and your
    `update(X, labels, centres)` returns centres.
    """

    alt = "One half-step of K-means, with switched points ringed, beside a staircase of inertia."
    hint = "Drag a centre to restart the run with that centre there."
    widths = (3, 2)

    def __init__(
        self,
        X: ArrayLike | None = None,
        k: int | None = None,
        *,
        init: ArrayLike | None = None,
        assign: Callable[..., Any] | None = None,
        update: Callable[..., Any] | None = None,
    ) -> None:
        self.X = as_drawable(datasets.blobs(300, 4, gap=5, seed=1).X if X is None else X)
        self.init = None if init is None else as_start(init, self.X, k)
        for name, function in ("assign", assign), ("update", update):
            if function is not None and not callable(function):
                raise ValueError(f"{name} must be a function: write {name}={name}, with no ().")
        self.own: dict[str, Any] = {}
        if assign is not None:
            self.own["assign"] = partial(_own_labels, assign)
        if update is not None:
            self.own["update"] = partial(_own_centres, update)
        if self.init is None:
            starts = start_sliders(self.X, k, usual_k=4, start=10)
            super().__init__(step=slider("half-step", 0, 3, 3), **starts)
        else:  # a problem for the board, which opens with nothing solved
            super().__init__(step=slider("half-step", 0, 3, 0))

    def backdrop(self) -> None:
        fit_panel(self.axes[0], self.X, self.init)
        plots.staircase_key(self.axes[1])

    def start(self) -> None:
        if self.init is None:
            self.rerun(numbered_start(self.X, self["k"], self["start"]))
        else:
            self.rerun(self.init)

    def changed(self, name: str) -> None:
        if name != "step":
            at_end = self["step"] == self.run.end > 0
            self.start()
            if at_end:
                self.controls["step"].value = self.run.end

    def dragged(self, to: Floats) -> None:
        start = self.run.states[0].centres.copy()
        start[self.held] = to[: self.X.shape[1]]
        self.rerun(start)
        self.controls["step"].value = min(self["step"], 1)

    def rerun(self, start: Floats) -> None:
        self.problem = ""
        self.run = Run(self.X, start, self.own_steps(start) if self.own else None)
        if self.own and not self.problem and self.run.moved(self.run.end):
            self.problem = f"Your centres are still moving after {self.run.end // 2} rounds."
        self.controls["step"].max = self.run.end
        plots.inertia_axes(self.axes[1], self.run.end, max(self.run.inertias, default=1))

    def own_steps(self, start: Floats) -> Iterator[Step]:
        """The run that the student's functions make, as far as they get."""
        try:
            yield from islice(lloyd(self.X, start, **self.own), 2 * MOST_ROUNDS)
        except StudentError as error:
            self.problem = str(error)

    def draw(self) -> str:
        left, right = self.axes
        run, step = self.run, min(self["step"], self.run.end)
        self.handles = run.centres_at(step)
        run.draw(left, step, spokes=True)
        run.draw_staircase(right, step, preview=self.init is None)
        plots.title(left, run.headline(step))
        if (np.diff(run.inertias) > ROUNDING * max(run.inertias, default=0)).any():
            plots.title(right, "Inertia rises: a bug", color=plots.ALERT)
        elif run.end:
            plots.title(right, "Inertia never rises")
        if self.problem:
            return f"The run ends after half-step {run.end}.\n{self.problem}"
        return run.arithmetic(step)


def _numbers(result: Any) -> Floats:
    try:
        return np.asarray(result, dtype=float)
    except (TypeError, ValueError):
        return np.array(np.nan)


def _own_labels(assign: Callable[..., Any], X: Floats, centres: Floats) -> Ints:
    labels = _numbers(attempt(assign, X, centres))
    if labels.shape != (len(X),) or not np.isin(labels, range(len(centres))).all():
        raise StudentError(
            f"Your assign must return {len(X)} whole numbers, each from 0 to {len(centres) - 1}."
        )
    return labels.astype(np.intp)


def _own_centres(update: Callable[..., Any], X: Floats, labels: Ints, old: Floats) -> Floats:
    centres = _numbers(attempt(update, X, labels, old))
    if centres.shape != old.shape:
        raise StudentError(f"Your update must return numbers in an array of shape {old.shape}.")
    if not (abs(centres) < FARTHEST).all():
        raise StudentError("Your update gave a centre that is nan or huge. Check what it divides.")
    return centres
