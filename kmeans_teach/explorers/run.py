"""One run of Lloyd's loop, kept so that any moment of it can be drawn and described."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

import kmeans_teach as kt
from kmeans_teach import plots
from kmeans_teach.core.centroids import errors
from kmeans_teach.core.checks import Floats, Ints
from kmeans_teach.core.starts import random_start
from kmeans_teach.plots.scatter import dot_size
from kmeans_teach.plots.words import count

MOST_SPOKES = 500  # more than this hide the points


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

    def __init__(self, X: Floats, start: Floats, steps: Iterable[State] | None = None) -> None:
        self.X = X
        self.states = [State(np.full(len(X), -1), start.copy(), np.nan)]
        source = kt.lloyd(X, start) if steps is None else steps
        self.states += [State(step.labels, step.centres, step.inertia) for step in source]
        self.end = len(self.states) - 1
        self.inertias = [state.inertia for state in self.states[1:]]

    def at(self, time: float) -> State:
        """The state at any time. Between half-steps, the centres glide."""
        whole = int(np.ceil(time))
        now = self.states[whole]
        if whole == time or whole % 2:
            return now
        share = (1 + np.cos(np.pi * (whole - time))) / 2
        centres = (1 - share) * self.states[whole - 1].centres + share * now.centres
        return State(now.labels, centres, errors(self.X, now.labels, centres).sum())

    def switched(self, step: int) -> Ints:
        """The points that changed cluster in this half-step."""
        before = self.states[max(step - 1, 0)].labels
        return np.flatnonzero((self.states[step].labels != before) & (before >= 0))

    def draw(self, ax: Axes, time: float, *, spokes: bool = False) -> None:
        """Regions, points, the trail of each centre, and a ring on each point that has switched."""
        time = min(time, self.end)
        step, (labels, centres, _) = int(np.ceil(time)), self.at(time)
        if step:
            # With spokes, the regions stay as the last assign step used them; they catch up later.
            plots.regions(ax, self.states[step - 1].centres if spokes else centres)
        if spokes and len(self.X) <= MOST_SPOKES:
            plots.spokes(ax, self.X, labels, centres)
        plots.points(ax, self.X, labels)
        if len(switched := self.switched(step)):
            plots.rings(ax, self.X[switched], dot_size(len(self.X)) * (2 + step - time), mew=0.8)
        trails = np.array([*(state.centres for state in self.states[:step:2]), centres])
        for trail in trails.transpose(1, 0, 2):
            plots.line(ax, trail, lw=1.5, marker="o", ms=3.5, mew=0, zorder=5.5, gid="trail")
        plots.centres(ax, centres)

    def draw_staircase(self, ax: Axes, time: float) -> None:
        """Inertia up to this moment, which is ringed."""
        time = min(time, self.end)
        now = int(np.ceil(time)), self.at(time).inertia
        plots.staircase(ax, self.inertias, [*self.inertias[: now[0] - 1], now[1]] if time else [])
        if time:
            plots.rings(ax, now, 14, clip_on=False)

    def moved(self, step: int) -> float:
        """The farthest that any centre moved in this half-step."""
        shifts = self.states[step].centres - self.states[step - 1].centres
        return float(np.linalg.norm(shifts, axis=1).max())

    def headline(self, time: float) -> str:
        """What is happening, in a few words."""
        step = min(int(np.ceil(time)), self.end)
        if step == 0:
            return f"Start: {count(len(self.states[0].centres), 'centre')}, no clusters yet"
        if step == 1:
            what = "assign: every point joins a centre"
        elif step % 2:
            n = len(self.switched(step))
            what = f"assign: {count(n, 'point')} switch{'es' * (n == 1)}"
        else:
            what = "update: the centres move" if self.moved(step) else "update: nothing moves. Stop"
        return f"Round {(step + 1) // 2}, {what}"

    def arithmetic(self, time: float) -> str:
        """What this half-step does to the inertia."""
        step = min(int(np.ceil(time)), self.end)
        if step == 0:
            return "Half-step 0. No point has a centre yet, so there is no inertia to measure."
        before, after = (round(state.inertia, 2) for state in self.states[step - 1 : step + 1])
        if step % 2:
            what = "The centres stand still, and each point takes the nearest."
        elif len(self.switched(step)):
            what = "An empty cluster takes the farthest point (ringed). Then each centre moves."
        elif not self.moved(step):
            what = "The labels are the same as before, so the means are too."
        else:
            what = (
                f"The labels stand still, and the centres move, by {self.moved(step):.2g} at most."
            )
        change = f"{before:.2f} {'+' if after > before else '−'} {abs(before - after):.2f} = "
        return f"Half-step {step} of {self.end}. {what}\nInertia: {change * (step > 1)}{after:.2f}"
