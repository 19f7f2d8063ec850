"""Lesson 04: the silhouette of one point, and of a whole clustering."""

import numpy as np

import kmeans_teach as kt
from kmeans_teach import datasets, plots
from kmeans_teach.plots import GREY, INK, colour, tint
from kmeans_teach.plots.words import count, fixed

from .live import Explorer, slider

VERDICTS = "fits another cluster", "is on a border", "fits, but not well", "fits well"


class OnePoint(Explorer):
    """Pick or drag one point, and see its a, its b and its bar. It keeps its label as it moves."""

    alt = (
        "One point with lines to its own cluster and to the nearest other, its mean distance to "
        "each cluster, and its bar lit in the silhouette plot."
    )
    hint = "Click any point, or drag it. It keeps its cluster."
    widths = (4.1, 2.1, 2.8)
    X = np.array([
        (5.9, 4.7), (3.9, 5.4), (4.9, 6.1), (3.6, 6.9), (5.2, 7.5), (6.4, 6.6), (4.4, 7.9),
        (0.5, 1.6), (1.4, 3.0), (2.0, 1.8), (1.3, 0.6), (3.1, 2.4), (2.8, 0.9),
        (7.0, 1.7), (8.0, 2.6), (7.9, 0.7), (9.3, 1.5), (9.4, 3.1), (6.3, 0.6), (8.6, 3.9),
    ])  # fmt: skip
    LABELS = np.repeat([0, 1, 2], [7, 6, 7])

    def __init__(self) -> None:
        super().__init__(point=slider("point", 0, len(self.X) - 1, 0))

    def backdrop(self) -> None:
        left, middle, _ = self.axes
        plots.plane(left, self.X)
        middle.set(xlim=(-0.55, 2.55), ylim=(0, 13), xticks=range(3))
        plots.axis_names(middle, "to cluster", "mean distance")

    def start(self) -> None:
        self.handles, self.held = self.X.copy(), self["point"]

    def changed(self, name: str) -> None:
        self.held = self["point"]

    def draw(self) -> str:
        left, middle, right = self.axes
        X, labels, i = self.handles, self.LABELS, self.held
        self.controls["point"].value = i
        result = kt.silhouette(X, labels)
        a, b, s = result.cohesion[i], result.separation[i], result.values[i]
        others = np.arange(len(X)) != i
        sizes = np.bincount(labels[others])
        sums = np.bincount(labels, kt.distances(X, X[[i]])[:, 0])
        means, own = sums / sizes, labels[i]
        rival = min((j for j in range(3) if j != own), key=lambda j: means[j])
        for j, name, dash in (own, "a", "-"), (rival, "b", (0, (3, 2))):
            ends = X[others & (labels == j)]
            plots.segments(left, X[i], ends, tint(j, 0.8), lw=1.3, ls=dash, gid=f"{name} lines")
            plots.note(middle, (j, means[j]), name, (0, 22), weight="bold", fontsize=14)
        plots.points(left, X, labels, 8)
        plots.rings(left, X[i], 17)
        for j in range(3):
            fill = colour(j) if j in (own, rival) else tint(j, 0.3)
            ink = INK if j in (own, rival) else GREY
            plots.bar(middle, j, means[j], fill, f"{means[j]:.1f}", color=ink, fontsize=10)
        plots.silhouette(right, result.values, labels, lit=i)
        verdict = VERDICTS[np.searchsorted([-0.15, 0.15, 0.5], s)]
        plots.title(left, f"Point {i} {verdict}")
        plots.title(middle, "a < b" if a < b else "a > b")
        plots.title(right, f"Its bar: s = {fixed(s)}")
        return (
            f"a = {sums[own]:.2f} / {sizes[own]} = {a:.2f} (solid lines, own cluster {own});   "
            f"b = {sums[rival]:.2f} / {sizes[rival]} = {b:.2f} (dashed lines, cluster {rival})\n"
            f"s = (b − a) / max(a, b) = ({b:.2f} − {a:.2f}) / {max(a, b):.2f} = {fixed(s)}"
        )


class GapAndSpread(Explorer):
    """Three groups to pull apart or blur, clustered with any K, beside their silhouette plot."""

    alt = "Three groups of points, clustered by K-means, beside their silhouette plot."
    widths = (5, 4)

    def __init__(self) -> None:
        super().__init__(
            gap=slider("gap", 0, 10, 7, 0.5),
            spread=slider("spread", 0.2, 2, 1, 0.1),
            k=slider("K", 2, 6, 3),
        )

    def backdrop(self) -> None:
        plots.plane(self.axes[0], datasets.blobs(180, gap=10, spread=2).X, margin=0.02)

    def draw(self) -> str:
        left, right = self.axes
        X = datasets.blobs(180, gap=self["gap"], spread=self["spread"]).X
        clustering = kt.kmeans(X, self["k"])
        result = kt.silhouette(X, clustering.labels)
        plots.points(left, X, clustering.labels, 4.5)
        plots.rings(left, X[result.values < 0], 10)
        plots.silhouette(right, result.values, clustering.labels)
        groups = "3 groups" if self["gap"] else "One cloud"
        plots.title(left, f"{groups}, cut into {self['k']} clusters")
        plots.title(right, f"The score is {result.score:.2f}")
        return (
            f"Score = sum of s / n = {result.values.sum():.1f} / {len(X)} = {result.score:.2f}\n"
            f"On average a = {result.cohesion.mean():.2f} and b = {result.separation.mean():.2f}. "
            f"Below zero, and ringed: {count(int((result.values < 0).sum()), 'point')}."
        )
