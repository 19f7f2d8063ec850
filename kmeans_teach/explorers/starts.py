"""Lesson 06: how often Lloyd's loop finds the exact optimum."""

from functools import cache
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from .. import plots
from ..core.checks import Floats, Ints
from ..core.distance import distances
from ..core.kmeans import kmeans
from ..core.lloyd import Clustering
from .live import Explorer, slider

NINE = np.array(
    [(1, 1), (2, 2.5), (1, 4.5), (2.5, 5), (5, 4), (6.5, 5), (6, 1), (7.5, 2), (8, 0.5)]
)
K = 3
STARTS = np.array(list(combinations(range(len(NINE)), K)))  # row numbers, shape (84, 3)
SAME = 1 + 1e-9  # inertias within this factor differ only by rounding
WORST_SHOWN = 3  # times the lowest inertia; anything worse shares the last stem
BACKING = "#e9ebef"  # the grey behind the best clusters


@cache
def clusterings(n: int, k: int) -> Ints:
    """Every way to split n points into k clusters, once each: one row of labels a way.

    >>> clusterings(3, 2).tolist()
    [[0, 0, 1], [0, 1, 0], [0, 1, 1]]
    """
    rows = [[0]]
    for _ in range(n - 1):  # each point joins a cluster in use, or opens the next one
        rows = [[*row, j] for row in rows for j in range(min(max(row) + 2, k))]
    return np.array([row for row in rows if max(row) == k - 1])


def inertias(X: Floats, labels: Ints) -> Floats:
    """The inertia of each row of labels, with every centre at its mean.

    A cluster's cost is the sum of its x², minus (the sum of its x)² / its size.
    """
    costs = np.full(len(labels), np.sum(X**2))
    for j in range(labels.max() + 1):
        members = (labels == j).astype(float)
        costs -= np.sum((members @ X) ** 2, axis=1) / members.sum(axis=1)
    return costs


def every_end(X: Floats) -> list[Clustering]:
    """Where the loop ends from each of `STARTS`.

    Starts with the same first labels go on alike, so only about a third of them need a run.
    """
    first_labels = distances(X, X)[STARTS].argmin(axis=1)
    keys = [labels.tobytes() for labels in first_labels]
    one_start_each = dict(zip(keys, STARTS, strict=True))
    ends = {key: kmeans(X, K, init=X[rows]) for key, rows in one_start_each.items()}
    return [ends[key] for key in keys]


class AgainstTheBest(Explorer):
    """Lloyd's loop from all 84 starts on nine points, against the exact optimum."""

    alt = (
        "Nine points: grey shapes show the best clustering, and colours show where one start "
        "ends. Beside them, how many starts end at each inertia."
    )
    hint = "Drag any point to change the data."
    snap = 0.25

    def __init__(self) -> None:
        super().__init__(start=slider("start", 0, len(STARTS) - 1, 0))

    def backdrop(self) -> None:
        left, right = self.axes
        plots.plane(left, [(0, 0), (9, 5.5)], margin=0.02)
        right.set(xlim=(0.85, 3.15), ylim=(0, 100), yticks=range(0, 81, 20))
        right.set_xticks([1, 1.5, 2, 2.5, 3], ["best", "1.5×", "2×", "2.5×", "3× or\nmore"])
        plots.axis_names(right, "final inertia", "starts that end there")
        right.xaxis.set_label_coords(0.45, -0.11)

    def start(self) -> None:
        self.handles = NINE.copy()
        self.solve()

    def dragged(self, to: Floats) -> None:
        if not (self.handles == to).all(axis=1).any():  # a start needs different points
            super().dragged(to)
            self.solve()

    def solve(self) -> None:
        """Find the exact optimum, and run the loop from every start."""
        ways = clusterings(len(NINE), K)
        costs = inertias(self.handles, ways)
        self.best, self.lowest = ways[costs.argmin()], costs.min()
        self.ends = every_end(self.handles)

    def draw(self) -> str:
        left, right = self.axes
        end = self.ends[self["start"]]
        self.draw_run(left, end)
        self.draw_stems(right)
        # Divide the numbers as they are shown, so that a reader's calculator agrees.
        found, lowest = round(end.inertia, 2), round(self.lowest, 2)
        return (
            f"From the three ringed points, Lloyd's loop stops at inertia {found:.2f}.\n"
            f"The best of all {len(clusterings(len(NINE), K)):,} clusterings has {lowest:.2f}. "
            f"The ratio is {found:.2f} / {lowest:.2f} = {found / lowest:.2f}."
        )

    def draw_run(self, ax: Axes, end: Clustering) -> None:
        """One start and its end, on top of the best clustering."""
        X = self.handles
        for j in range(K):
            group = X[self.best == j]
            angles = np.arctan2(*(group - group.mean(axis=0)).T)
            outline = group[angles.argsort()]
            ax.add_artist(Polygon(outline, color=BACKING, lw=30, joinstyle="round", gid="best"))
        plots.dots(ax, X, BACKING, 30, zorder=1)  # a cluster of one has no outline
        plots.spokes(ax, X, end.labels, end.centres)
        plots.points(ax, X, end.labels)
        plots.rings(ax, X[STARTS[self["start"]]], 19)
        plots.centres(ax, end.centres, 14)
        verb = "finds" if end.inertia < SAME * self.lowest else "misses"
        plots.title(ax, f"This start {verb} the best (grey)")

    def draw_stems(self, ax: Axes) -> None:
        """A stem for each local optimum, as high as the number of starts that end there."""
        ratios = np.array([end.inertia for end in self.ends]) / self.lowest
        places = np.minimum(ratios, WORST_SHOWN).round(6)
        tops = np.column_stack(np.unique(places, return_counts=True))
        plots.segments(ax, tops * (1, 0), tops, plots.GREY, lw=4, solid_capstyle="butt")
        plots.dots(ax, tops, plots.INK, 6, gid="ends", clip_on=False)
        (ringed,) = tops[tops[:, 0] == places[self["start"]]]
        plots.rings(ax, ringed, 15, clip_on=False)
        shift, side = (-8, "left") if ringed[0] < 2 else (8, "right")
        plots.note(ax, ringed, "this start", (shift, 17), ha=side)
        plots.title(ax, f"{np.sum(ratios < SAME)} of {len(ratios)} starts find the best")
