"""Lesson 03: the student is the algorithm."""

import numpy as np

import kmeans_teach as kt
from kmeans_teach import plots
from kmeans_teach.core.checks import Floats
from kmeans_teach.plots.style import graph_paper
from kmeans_teach.plots.words import count, number, place

from .live import Explorer, button

NAMES = "ABCDEFGH"
NEAR_ENOUGH = 0.35


class BeTheAlgorithm(Explorer):
    """Do every half-step yourself on eight points, and have each one checked."""

    alt = "Eight named points and two centres on a grid, beside a table of squared distances."
    hint = "To assign, click a point until it has the right colour. To update, drag the centres."
    widths = (5, 4)
    snap = 0.1
    X = np.array([[1.0, 1], [1, 4], [2, 1], [4, 2], [6, 5], [7, 2], [7, 5], [8, 4]])

    def __init__(self) -> None:
        self.steps = list(kt.lloyd(self.X, self.X[[0, 3]]))
        super().__init__(check=button("Check my half-step"), show=button("Do it for me"))

    def backdrop(self) -> None:
        left, right = self.axes
        graph_paper(left, 9, 6, margin=0.0)
        right.set(xlim=(0, 1), ylim=(7.2, -0.9))
        right.set_axis_off()
        plots.title(right, "Squared distance to each centre")
        for x, heading in (-0.06, "point"), (0.42, "centre 0"), (0.8, "centre 1"):
            plots.note(
                right, (x, -0.55), heading, color=plots.GREY, ha="left" if x < 0 else "center"
            )
        for i, point in enumerate(self.X):
            plots.note(left, point, NAMES[i], (-18, 17) if i in (0, 3) else (12, 11), fontsize=12)
            plots.note(right, (-0.06, i + 0.4), f"{NAMES[i]} {place(point)}", ha="left")

    def start(self) -> None:
        self.done = 0
        self.labels = np.full(len(self.X), -1)
        self.centres = self.steps[0].centres.copy()
        self.wrong = np.empty((0, 2))
        self.message = (
            "The centres start on A and D. Click a point once for cluster 0, twice for cluster 1."
        )

    @property
    def task(self) -> str:
        return self.steps[self.done].kind if self.done < len(self.steps) else "stop"

    def clicked(self) -> None:
        if self.task == "assign":
            self.labels[self.held] = (self.labels[self.held] + 1) % 2
            self.wrong = self.wrong[:0]

    def dragged(self, to: Floats) -> None:
        if self.task == "update":
            self.centres[self.held] = to
            self.wrong = self.wrong[:0]

    def changed(self, name: str) -> None:
        if self.task == "stop":
            return
        step = self.steps[self.done]
        if name == "check" and (mistake := self.mistake(step)):
            self.message = f"Not yet. {mistake}"
            return
        self.labels, self.centres = step.labels.copy(), step.centres.copy()
        self.done, self.held, self.wrong = self.done + 1, 0, self.wrong[:0]
        did = "Every point has its nearest centre."
        if step.kind == "update":
            did = f"The means are {place(step.centres[0])} and {place(step.centres[1])}."
        self.message = (
            f"{'Right. ' * (name == 'check')}{did} The inertia is {number(step.inertia)}."
        )

    def mistake(self, step: kt.Step) -> str:
        """Ring whatever is wrong, and explain the first of it."""
        wrong = np.flatnonzero(self.labels != step.labels)
        if len(wrong):
            self.wrong, i = self.X[wrong], wrong[0]
            a, b = map(number, ((self.X[i] - self.centres) ** 2).sum(axis=1))
            return (
                f"Look again at the {count(len(wrong), 'ringed point')}. For {NAMES[i]}, "
                f"compare {a} (centre 0) with {b} (centre 1)."
            )
        wrong = np.flatnonzero(np.linalg.norm(self.centres - step.centres, axis=1) > NEAR_ENOUGH)
        if len(wrong):
            self.wrong, members = self.centres[wrong], self.X[self.labels == wrong[0]]
            x, y = (f"({' + '.join(map(number, xs))}) / {len(xs)}" for xs in members.T)
            return f"Centre {wrong[0]} belongs at {x} across and {y} up."
        return ""

    def draw(self) -> str:
        left, right = self.axes
        self.handles = self.centres if self.task == "update" else self.X
        plots.spokes(left, self.X, self.labels, self.centres)
        plots.centres(left, self.centres, 16)
        plots.points(left, self.X, self.labels, 10)
        # A point under a centre would hide its own colour, so it gets a larger marker.
        covered = kt.distances(self.X, self.centres).min(axis=1) < 0.2
        plots.points(left, self.X[covered], self.labels[covered], 24)
        plots.rings(left, self.wrong, 33, plots.ALERT)
        for i, row in enumerate(kt.distances(self.X, self.centres) ** 2):
            for j, x in enumerate((0.42, 0.8)):
                if self.labels[i] == j:
                    style = {"fc": plots.tint(j, 0.3), "clip_on": False}
                    plots.box(right, (x - 0.15, i - 0.05), (0.3, 0.85), **style)
                plots.note(right, (x, i + 0.4), f"{row[j]:.1f}")
        tasks = {
            "assign": "Assign: give each point the colour of its nearest centre, then check.",
            "update": "Update: drag each centre to the mean of its points, then check.",
            "stop": "No centre moved, so nothing can change again. You have run K-means.",
        }
        turn = f"Round {self.done // 2 + 1}: your turn to {self.task}"
        plots.title(left, "The centres have stopped" if self.task == "stop" else turn)
        return f"{self.message}\n{tasks[self.task]}"
