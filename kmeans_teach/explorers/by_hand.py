"""Lesson 03: the student is the algorithm."""

import numpy as np

from kmeans_teach import plots
from kmeans_teach.core.checks import Floats
from kmeans_teach.core.distance import distances
from kmeans_teach.core.lloyd import lloyd
from kmeans_teach.plots.style import graph_paper

from .live import Explorer, button

NAMES = "ABCDEFGH"
STARTS = [0, 3]  # the centres start on A and D
NEAR_ENOUGH = 0.35  # a centre dragged this near to its mean is right
COVERED = 0.2  # a point this near to a centre is hidden by it
COLUMNS = 0.42, 0.8  # where the table has the distances to centre 0 and to centre 1
TASKS = {
    "assign": "Assign: give each point the colour of its nearest centre, then check.",
    "update": "Update: drag each centre to the mean of its points, then check.",
    "next": "Press Next when you are ready.",
    "stop": "No centre moved, so nothing can change again. You have run K-means.",
}


class BeTheAlgorithm(Explorer):
    """Do every half-step yourself on eight points, and have each one checked."""

    alt = "Eight named points and two centres on a grid, beside a table of squared distances."
    hint = "To assign, click a point until it has the right colour. To update, drag the centres."
    widths = (5, 4)
    snap = 0.1
    reach = 20
    ring = 42  # clear of the large marker that a point under a centre has
    X = np.array([[1.0, 1], [1, 4], [2, 1], [4, 2], [6, 5], [7, 2], [7, 5], [8, 4]])

    def __init__(self) -> None:
        self.steps = list(lloyd(self.X, self.X[STARTS]))
        super().__init__(
            check=button("Check my half-step"), show=button("Do it for me"), next=button("Next")
        )

    def backdrop(self) -> None:
        left, right = self.axes
        graph_paper(left, 9, 6, margin=0.0)
        right.set(xlim=(0, 1), ylim=(7.2, -0.9))
        right.set_axis_off()
        plots.title(right, "Squared distance to each centre")
        plots.note(right, (-0.06, -0.55), "point", color=plots.GREY, ha="left")
        for j, x in enumerate(COLUMNS):
            plots.note(right, (x, -0.55), f"centre {j}", color=plots.GREY)
        for i, point in enumerate(self.X):
            plots.note(left, point, NAMES[i], (-20, 20) if i in STARTS else (12, 11), fontsize=12)
            plots.note(right, (-0.06, i + 0.4), f"{NAMES[i]} {plots.place(point)}", ha="left")

    def start(self) -> None:
        self.labels = np.full(len(self.X), -1)
        self.centres = self.steps[0].centres.copy()
        self.begin(0)
        self.message = (
            "The centres start on A and D. Click a point once for cluster 0, twice for cluster 1."
        )

    def begin(self, number: int) -> None:
        """Set the student this half-step to do."""
        self.number, self.step = number, self.steps[number]
        self.task: str = self.step.kind
        self.held, self.message = 0, "It is your turn again."
        self.ringed: list[int] = []  # what was wrong at the last check, and is not mended yet

    def wrong(self) -> list[int]:
        """The points with a wrong label or, in an update, the centres in a wrong place."""
        if self.task == "assign":
            return np.flatnonzero(self.labels != self.step.labels).tolist()
        misses = np.linalg.norm(self.centres - self.step.centres, axis=1)
        return np.flatnonzero(misses > NEAR_ENOUGH).tolist()

    def clicked(self) -> None:
        if self.task == "assign":
            self.labels[self.held] = (self.labels[self.held] + 1) % 2
            self.drop_mended()

    def dragged(self, to: Floats) -> None:
        if self.task == "update":
            self.centres[self.held] = to
            self.drop_mended()

    def drop_mended(self) -> None:
        self.ringed = [i for i in self.wrong() if i in self.ringed]

    def changed(self, name: str) -> None:
        # The next half-step has a button of its own, so a double click cannot skip a verdict.
        if name == "next" and self.task == "next":
            self.begin(self.number + 1)
        elif name != "next" and self.task == self.step.kind:
            self.ringed = self.wrong() if name == "check" else []
            if self.ringed:
                self.message = "No ring is left. Check again."  # shown once they are all mended
            else:
                self.finish("Right. " if name == "check" else "")

    def finish(self, verdict: str) -> None:
        """Put everything exactly where this half-step leaves it, and say so."""
        step = self.step
        self.labels, self.centres = step.labels.copy(), step.centres.copy()
        self.task = "stop" if step is self.steps[-1] else "next"
        done = "Every point has its nearest centre."
        if step.kind == "update":
            done = f"The means are {' and '.join(map(plots.place, step.centres))}."
        self.message = f"{verdict}{done} The inertia is {plots.number(step.inertia)}."

    def mistake(self, squares: Floats) -> str:
        """Explain the first thing that has a ring."""
        i = self.ringed[0]
        if self.task == "assign":
            return (
                f"Not yet. Look again at the {plots.count(len(self.ringed), 'ringed point')}. For "
                f"{NAMES[i]}, compare {squares[i, 0]:.1f} (centre 0) with {squares[i, 1]:.1f} "
                "(centre 1)."
            )
        members = self.X[self.labels == i]
        x, y = (f"({' + '.join(map(plots.number, xs))}) / {len(xs)}" for xs in members.T)
        return f"Not yet. Centre {i} belongs at {x} across and {y} up."

    def draw(self) -> str:
        left, right = self.axes
        working = self.task == self.step.kind
        self.controls["check"].disabled = self.controls["show"].disabled = not working
        self.controls["next"].disabled = self.task != "next"
        self.handles = self.centres if self.step.kind == "update" else self.X
        squares = distances(self.X, self.centres) ** 2
        plots.spokes(left, self.X, self.labels, self.centres)
        plots.centres(left, self.centres, 16)
        plots.points(left, self.X, self.labels, 10)
        # A point under a centre would hide its own colour, so it gets a larger marker.
        covered = squares.min(axis=1) < COVERED**2
        plots.points(left, self.X[covered], self.labels[covered], 24)
        for i in self.ringed:
            large = self.task == "update" or covered[i]
            plots.rings(left, self.handles[i], 33 if large else 19, plots.ALERT)
        for (i, j), square in np.ndenumerate(squares):
            if self.labels[i] == j:
                corner = COLUMNS[j] - 0.15, i - 0.05
                plots.box(right, corner, (0.3, 0.85), fc=plots.tint(j, 0.3), clip_on=False)
            plots.note(right, (COLUMNS[j], i + 0.4), f"{square:.1f}")
        stage = f"your turn to {self.step.kind}" if working else f"{self.step.kind} is done"
        headline = f"Round {self.number // 2 + 1}: {stage}"
        plots.title(left, "The centres have stopped" if self.task == "stop" else headline)
        return f"{self.mistake(squares) if self.ringed else self.message}\n{TASKS[self.task]}"
