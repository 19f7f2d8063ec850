"""Lesson 02: the best place for one centre, and the regions of several."""

import numpy as np

from .. import datasets, plots
from ..core.checks import Floats
from ..core.distance import assign
from ..core.kmeans import kmeans
from ..plots import GREY, INK, colour, number, place, tint
from .live import Explorer, button, slider


class Bowl(Explorer):
    """Drag one centre over the bowl of its cost, and try to beat the mean."""

    alt = "Five points joined to one centre over rings of equal cost, and the same bowl side on."
    hint = "Drag the centre."
    snap = 0.1
    X = np.array([[1.0, 1], [2, 5], [3, 2], [7, 1], [7, 6]])

    def __init__(self) -> None:
        self.mean = self.X.mean(axis=0)
        super().__init__(jump=button("Jump to the mean"))

    def cost(self, centre: Floats) -> float:
        return float(((self.X - centre) ** 2).sum())

    def backdrop(self) -> None:
        left, right = self.axes
        plots.plane(left, [(0, 0), (8, 6.4)], margin=0.03)
        x, y = np.meshgrid(np.linspace(*left.get_xlim(), 90), np.linspace(*left.get_ylim(), 70))
        costs = sum((x - a) ** 2 + (y - b) ** 2 for a, b in self.X)
        levels = [0, 56, 62, 72, 86, 104, 126, 152, 182, 300]
        left.contourf(x, y, costs, levels, colors=[tint(0, 0.36 - 0.04 * i) for i in range(9)])
        plots.title(left, "From above: darker is cheaper")
        plots.title(right, "From the side: the mean is lowest")
        away = np.linspace(-6, 6, 121)
        plots.line(
            right, [(d, self.cost(self.mean + np.array([d, 0]))) for d in away], colour(0), lw=2.5
        )
        floor = self.cost(self.mean)
        plots.line(right, [(-6, floor), (6, floor)], GREY, lw=1, ls="--")
        plots.note(right, (0, floor), f"cost at the mean: {number(floor)}", (0, -20))
        right.set(xlim=(-6, 6), ylim=(0, 240))
        right.set_xticks(range(-6, 7, 2), [str(abs(d)) for d in range(-6, 7, 2)])
        plots.axis_names(right, "distance from the centre to the mean", "cost")

    def start(self) -> None:
        self.handles = np.array([[5.5, 5.0]])

    def changed(self, name: str) -> None:
        self.handles[0] = self.mean

    def draw(self) -> str:
        left, right = self.axes
        centre = self.handles[0]
        cost, floor = self.cost(centre), self.cost(self.mean)
        away = float(np.linalg.norm(centre - self.mean))
        plots.segments(left, self.X, centre, GREY, lw=1.3)
        plots.dots(left, self.X, INK, 9)
        side = np.copysign(away, centre[0] - self.mean[0]), cost
        plots.line(right, [(side[0], floor), side], plots.ALERT, lw=2.5, gid="extra")
        for ax, at in (left, centre), (right, side):
            plots.dots(ax, at, "white", 15, mec=colour(0), mew=3, zorder=6, gid="centre")
        terms = " + ".join(map(number, ((self.X - centre) ** 2).sum(axis=1)))
        verdict = "You are at the mean. No place costs less."
        if away > 1e-9:
            verdict = (
                f"That is {number(cost - floor)} more than at the mean. "
                f"Compare: 5 points × squared distance to the mean = 5 × {number(away**2)}."
            )
        return f"Centre {place(centre)}: cost = {terms} = {number(cost)}\n{verdict}"


class Regions(Explorer):
    """Drag K centres. Their borders follow, and so does the inertia."""

    alt = "Points coloured by nearest centre, with straight borders, and a cost bar for each."
    hint = "Drag any centre."
    widths = (3, 2)

    def __init__(self) -> None:
        self.X = datasets.blobs(150, 3, seed=2).X
        self.best = {k: self.costs(kmeans(self.X, k).centres) for k in range(1, 7)}
        super().__init__(k=slider("K", 1, 6, 3))

    def costs(self, centres: Floats) -> Floats:
        """Each cluster's cost as it is shown, so that the shown sums add up."""
        labels = assign(self.X, centres)
        squares = ((self.X - centres[labels]) ** 2).sum(axis=1)
        return np.array([squares[labels == j].sum() for j in range(len(centres))]).round(1)

    def backdrop(self) -> None:
        left, right = self.axes
        plots.plane(left, self.X)
        plots.title(left, "Each point joins its nearest centre")
        right.set(xlim=(-0.6, 5.6), ylim=(0, 1.15), xticks=range(6), yticks=[])
        plots.axis_names(right, "cluster", "sum of squared distances")

    def start(self) -> None:
        self.places = np.array([[-6, 3], [0.5, -2], [4.5, 3.5], [-3, -3.5], [7.5, -3.5], [-1.5, 4]])

    def draw(self) -> str:
        left, right = self.axes
        centres = self.handles = self.places[: self["k"]]
        labels, costs = assign(self.X, centres), self.costs(centres)
        plots.regions(left, centres)
        plots.spokes(left, self.X, labels, centres)
        plots.points(left, self.X, labels)
        plots.centres(left, centres)
        for j, height in enumerate(costs / max(costs.max(), 1000)):
            plots.bar(right, j, height, colour(j), f"{costs[j]:.0f}", fontsize=10)
        plots.title(right, f"Inertia {costs.sum():.1f}")
        best = self.best[len(centres)]
        return f"Your inertia: {_added(costs)}\nTo match, from kt.kmeans: {_added(best)}"


def _added(costs: Floats) -> str:
    terms = " + ".join(f"{cost:.1f}" for cost in costs)
    return f"{terms} = {costs.sum():.1f}" if len(costs) > 1 else terms
