"""Lesson 06: how much the start matters, and how to choose it."""

from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
from matplotlib.patches import Polygon

import kmeans_teach as kt
from kmeans_teach import datasets, plots
from kmeans_teach.core.checks import Floats, Ints
from kmeans_teach.core.starts import plus_plus
from kmeans_teach.plots import FAINT, GREY, INK, colour, tint
from kmeans_teach.plots.words import count

from .live import Explorer, choice, slider

NINE = np.array(
    [(1, 1), (2, 2.5), (1, 4.5), (2.5, 5), (5, 4), (6.5, 5), (6, 1), (7.5, 2), (8, 0.5)]
)
TWELVE_GROUPS = datasets.blobs(360, 12, gap=5.5, seed=1).X
SAME = 1 + 1e-9  # inertias within this factor differ only by rounding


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
    """The inertia of each row of labels, with every centre at its mean."""
    members = (labels == np.arange(labels.max() + 1)[:, None, None]).astype(float)
    return (X**2).sum() - (((members @ X) ** 2).sum(axis=2) / members.sum(axis=2)).sum(axis=0)


class AgainstTheBest(Explorer):
    """Lloyd's loop from all 84 starts on nine points, against the exact optimum."""

    alt = (
        "Nine points: grey shapes show the best clustering, and colours show where one start "
        "ends. Beside them, how many starts end at each inertia."
    )
    hint = "Drag any point to change the data."
    snap = 0.25
    STARTS = tuple(map(list, combinations(range(len(NINE)), 3)))

    def __init__(self) -> None:
        super().__init__(start=slider("start", 0, len(self.STARTS) - 1, 0))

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
        X, ways = self.handles, clusterings(len(NINE), 3)
        costs = inertias(X, ways)
        self.best, self.lowest = ways[costs.argmin()], costs.min()
        self.ends = [kt.kmeans(X, 3, init=X[rows]) for rows in self.STARTS]

    def draw(self) -> str:
        left, right = self.axes
        X, end = self.handles, self.ends[self["start"]]
        for j in range(3):
            group = X[self.best == j]
            around = group[np.argsort(np.arctan2(*(group - group.mean(axis=0)).T))]
            left.add_artist(Polygon(around, color="#e9ebef", lw=30, joinstyle="round", gid="best"))
            plots.dots(left, group, "#e9ebef", 30, zorder=1)
        plots.spokes(left, X, end.labels, end.centres)
        plots.points(left, X, end.labels)
        plots.rings(left, X[self.STARTS[self["start"]]], 19)
        plots.centres(left, end.centres, 14)
        ratios = np.array([other.inertia for other in self.ends]) / self.lowest
        mine, hits = ratios[self["start"]], int((ratios < SAME).sum())
        places, counts = np.unique(np.minimum(ratios, 3).round(6), return_counts=True)
        tops = np.column_stack([places, counts])
        plots.segments(right, tops * (1, 0), tops, GREY, lw=4, solid_capstyle="butt")
        plots.dots(right, tops, INK, 6, gid="ends", clip_on=False)
        ringed = tops[abs(places - min(mine, 3)).argmin()]
        plots.rings(right, ringed, 15, clip_on=False)
        shift, side = (-8, "left") if mine < 2 else (8, "right")
        plots.note(right, ringed, "this start", (shift, 17), ha=side)
        plots.title(left, f"This start {'finds' if mine < SAME else 'misses'} the best (grey)")
        plots.title(right, f"{hits} of {len(ratios)} starts find the best")
        return (
            f"From the three ringed points, Lloyd's loop stops at inertia {end.inertia:.2f}.\n"
            f"The best of all {len(clusterings(len(X), 3)):,} clusterings has {self.lowest:.2f}. "
            f"The ratio is {end.inertia:.2f} / {self.lowest:.2f} = {mine:.2f}."
        )


class PlusPlus(Explorer):
    """k-means++ one pick at a time, with every point's chance of being the next."""

    alt = (
        "Five groups, each point sized by its chance of being picked next, and each group's chance."
    )
    widths = (3, 2)

    def __init__(self) -> None:
        self.data = datasets.blobs(100, 5, gap=6, seed=3)
        super().__init__(picked=slider("centres picked", 0, 5, 2), seed=slider("seed", 0, 20, 0))

    def backdrop(self) -> None:
        left, right = self.axes
        plots.plane(left, self.data.X, margin=0.1)
        for j, name in enumerate("ABCDE"):
            group = self.data.X[self.data.truth == j]
            plots.note(left, (group[:, 0].mean(), group[:, 1].max()), name, (0, 12), fontsize=13)
        right.set(xlim=(-0.6, 4.6), ylim=(0, 100))
        right.set_xticks(range(5), "ABCDE")
        plots.axis_names(right, "group", "chance of the next pick (%)")

    def draw(self) -> str:
        left, right = self.axes
        X, groups, picked = self.data.X, self.data.truth, self["picked"]
        centres = plus_plus(X, 5, np.random.default_rng(self["seed"]))[:picked]
        squares = kt.distances(X, centres).min(axis=1) ** 2 if picked else np.ones(len(X))
        chances = squares / squares.sum()
        taken = groups[kt.assign(centres, X)] if picked else groups[:0]
        plots.dots(left, X, GREY, 2)
        look: dict[str, Any] = {"color": tint(6, 0.6), "ec": "white", "lw": 0.4, "zorder": 4}
        left.scatter(X[:, 0], X[:, 1], s=4500 * chances, gid="chances", **look)
        plots.centres(left, centres)
        shares = 100 * np.bincount(groups, chances)
        for j, share in enumerate(shares):
            plots.bar(right, j, share, FAINT if j in taken else tint(6, 0.6), f"{share:.0f}")
        wasted = shares[np.unique(taken)].sum()
        plots.title(
            left,
            "A larger dot is a likelier pick" if picked else "The first pick is a fair lottery",
        )
        plots.title(right, f"{count(5 - len(set(taken)), 'group')} with no centre")
        if not picked:
            return f"There is no centre yet, so every point has the chance 1 / {len(X)}."
        return (
            f"The farthest point: chance = D² / (sum of all D²) = {squares.max():.1f} / "
            f"{squares.sum():.1f} = {chances.max():.1%}\n"
            f"Chance that one more pick lands in a group that has a centre (grey): {wasted:.0f}%"
        )


class Outcomes(Explorer):
    """Where each way of starting ends, over many seeds."""

    alt = "The final inertia of many runs for four methods, beside the clustering of one run."
    widths = (5, 4)
    RUNS, MOST_RESTARTS = 50, 10
    METHODS = ("random", "k-means++", "restarts", "default")

    def __init__(self) -> None:
        X, seeds = TWELVE_GROUPS, range(self.RUNS * self.MOST_RESTARTS)
        self.random = [kt.kmeans(X, 12, init="random", seed=seed) for seed in seeds[: self.RUNS]]
        self.plus = [kt.kmeans(X, 12, init="k-means++", seed=seed) for seed in seeds]
        self.default = [kt.kmeans(X, 12, seed=seed) for seed in seeds[: self.RUNS]]
        self.lowest = min(fit.inertia for fit in self.plus + self.default)
        super().__init__(
            restarts=slider("restarts", 1, self.MOST_RESTARTS, 3),
            method=choice("show", self.METHODS, "k-means++"),
            run=slider("run", 0, self.RUNS - 1, 0),
        )

    def backdrop(self) -> None:
        left, right = self.axes
        worst = max(fit.inertia for fit in self.random + self.plus) / self.lowest
        left.set(xlim=(0.9, worst + 0.1), ylim=(3.45, -0.65), yticks=[])
        plots.axis_names(left, "final inertia ÷ lowest known", "")
        plots.title(left, f"{self.RUNS} runs of each method")
        plots.plane(right, TWELVE_GROUPS)

    def draw(self) -> str:
        left, right = self.axes
        tries = [self.plus[run :: self.RUNS][: self["restarts"]] for run in range(self.RUNS)]
        best_of = [min(fits, key=lambda fit: fit.inertia) for fits in tries]
        rows = self.random, self.plus[: self.RUNS], best_of, self.default
        names = (
            "random start",
            "k-means++",
            f"best of {self['restarts']} k-means++",
            "default search",
        )
        shown, means = self.METHODS.index(self["method"]), []
        for y, (name, fits) in enumerate(zip(names, rows, strict=True)):
            ratios = np.array([fit.inertia for fit in fits]) / self.lowest
            places = np.column_stack([ratios, y + np.linspace(-0.15, 0.25, self.RUNS)])
            plots.dots(left, places, colour(6), 5, alpha=0.6, gid=self.METHODS[y])
            words = f"{name}: {(ratios < 1.01).sum()} within 1%"
            plots.note(left, (0.9, y - 0.4), words, (5, 0), ha="left", fontsize=10)
            means.append(f"{self.METHODS[y]} {ratios.mean():.2f}")
            if y == shown:
                plots.rings(left, places[self["run"]], 12)
        fit = rows[shown][self["run"]]
        plots.regions(right, fit.centres)
        plots.points(right, TWELVE_GROUPS, fit.labels, 3)
        plots.centres(right, fit.centres, 13)
        plots.title(right, "The ringed run")
        return (
            f"The ringed run: {fit.inertia:.0f} / {self.lowest:.0f} "
            f"= {fit.inertia / self.lowest:.2f}\n"
            f"Mean ratio: {', '.join(means)}"
        )
