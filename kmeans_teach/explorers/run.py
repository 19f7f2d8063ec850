"""One run of Lloyd's loop, kept so that any moment of it can be drawn and described."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from kmeans_teach import plots
from kmeans_teach.core.centroids import errors
from kmeans_teach.core.checks import Floats, Ints
from kmeans_teach.core.lloyd import Step, lloyd
from kmeans_teach.core.starts import random_start
from kmeans_teach.plots.scatter import dot_size

from .own_data import decimals, places

MOST_SPOKES = 500  # more than this hide the points
MOST_NAMED = 6  # with no more coordinates than this in all, the arithmetic lists the centres
CENTRE_HEIGHT = 0.6  # above a number line, where the centres hide no point


class State(NamedTuple):
    """The labels and centres after a half-step. Before the first, every label is -1."""

    labels: Ints
    centres: Floats
    inertia: float


def numbered_start(X: Floats, k: int, number: int) -> Floats:
    """The centres that `kt.kmeans(X, k, init="random", seed=number)` begins with."""
    return random_start(X, k, np.random.default_rng(number))


class Run:
    """Time 0 is the start, odd times follow an assign step, and even times follow an update."""

    def __init__(self, X: Floats, start: Floats, steps: Iterable[Step] | None = None) -> None:
        self.X = X
        self.states = [State(np.full(len(X), -1), start.copy(), np.nan)]
        for step in lloyd(X, start) if steps is None else steps:
            self.states.append(State(step.labels, step.centres, step.inertia))
        self.end = len(self.states) - 1
        self.inertias = [state.inertia for state in self.states[1:]]

    def at(self, time: float) -> State:
        """The state at any time up to the end. During an update, the centres glide."""
        step = ceil(time)
        now = self.states[step]
        if step == time or step % 2:
            return now
        share = (1 + np.cos(np.pi * (step - time))) / 2
        centres = (1 - share) * self.states[step - 1].centres + share * now.centres
        return State(now.labels, centres, errors(self.X, now.labels, centres).sum())

    def switched(self, step: int) -> Ints:
        """The points that changed cluster in this half-step."""
        before = self.states[max(step - 1, 0)].labels
        return np.flatnonzero((self.states[step].labels != before) & (before >= 0))

    def moved(self, step: int) -> float:
        """The farthest that any centre moved in this half-step."""
        shifts = self.states[step].centres - self.states[step - 1].centres
        return float(np.linalg.norm(shifts, axis=1).max())

    def centres_at(self, time: float) -> Floats:
        """Where the centres are drawn, shape (k, 2)."""
        return places(self.at(time).centres, CENTRE_HEIGHT)

    def draw(self, ax: Axes, time: float, *, spokes: bool = False) -> None:
        """Regions, points, the trail of each centre, and a ring on each point that has switched."""
        step, labels = ceil(time), self.at(time).labels
        points, centres = places(self.X), self.centres_at(time)
        if step:
            # With spokes, the regions stay as the last assign step used them; they catch up later.
            plots.regions(ax, self.centres_at(step - 1) if spokes else centres)
        if spokes and len(points) <= MOST_SPOKES:
            plots.spokes(ax, points, labels, centres)
        plots.points(ax, points, labels)
        if len(switched := self.switched(step)):
            plots.rings(ax, points[switched], dot_size(len(points)) * (2 + step - time), mew=0.8)
        # One line draws all the trails: a nan lifts the pen between them.
        stops = [*map(self.centres_at, range(0, step, 2)), centres, centres * np.nan]
        trails = np.stack(stops, axis=1)
        plots.line(ax, trails, lw=1.5, marker="o", ms=3.5, mew=0, zorder=5.5, gid="trail")
        plots.centres(ax, centres)

    def draw_staircase(self, ax: Axes, time: float, *, preview: bool = False) -> None:
        """Inertia up to this moment, which is ringed. A `preview` shows the rest faintly."""
        step, now = ceil(time), self.at(time).inertia
        so_far = [*self.inertias[: step - 1], now] if step else []
        plots.staircase(ax, self.inertias if preview else [], so_far)
        if step:
            plots.rings(ax, (step, now), 14, clip_on=False)

    def headline(self, time: float) -> str:
        """What is happening, in a few words."""
        step = ceil(time)
        if step == 0:
            return f"Start: {plots.count(len(self.states[0].centres), 'centre')}, no clusters yet"
        if step == 1:
            what = "assign: every point joins a centre"
        elif step % 2:
            n = len(self.switched(step))
            what = "assign: 1 point switches" if n == 1 else f"assign: {n} points switch"
        else:
            what = "update: the centres move" if self.moved(step) else "update: nothing moves. Stop"
        return f"Round {(step + 1) // 2}, {what}"

    def arithmetic(self, time: float) -> str:
        """What this half-step does to the inertia. It says nothing of the half-steps to come."""
        step = ceil(time)
        if step == 0:
            return "Half-step 0. No point has a centre yet, so there is no inertia to measure."
        digits = decimals(self.inertias[0])
        # The change is taken between the rounded numbers, so that the sum checks as it is shown.
        before, after = (round(state.inertia, digits) for state in self.states[step - 1 : step + 1])
        sums = f"{after:.{digits}f}"
        if step > 1:
            sign = "+" if after > before else "−"
            sums = f"{before:.{digits}f} {sign} {abs(before - after):.{digits}f} = {sums}"
        return f"Half-step {step}. {self._what_happens(step)}\nInertia: {sums}"

    def _what_happens(self, step: int) -> str:
        if step % 2:
            return "The centres stand still, and each point takes the nearest."
        if len(self.switched(step)):
            return "An empty cluster takes the farthest point (ringed). Then each centre moves."
        if not self.moved(step):
            return "The labels are the same as before, so the means are too."
        centres, digits = self.states[step].centres, decimals(np.ptp(self.X))
        if centres.size > MOST_NAMED:
            most = plots.number(self.moved(step), decimals(self.moved(step)))
            return f"The labels stand still, and the centres move, by {most} at most."
        if centres.shape[1] == 1:
            names = [plots.number(centre, digits) for (centre,) in centres]
        else:
            names = [plots.place(centre, digits) for centre in centres]
        return f"The labels stand still, and the centres move to the means: {', '.join(names)}."
