"""Lesson 04: the silhouette of one point."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_teach import plots
from kmeans_teach.core.checks import Floats, Ints, as_labels
from kmeans_teach.core.distance import distances
from kmeans_teach.core.kmeans import kmeans
from kmeans_teach.core.silhouette import silhouette

from .live import Explorer, slider
from .own_data import as_drawable, as_start, decimals, fit_panel, places

POINTS = np.array([
    (5.9, 4.7), (3.9, 5.4), (4.9, 6.1), (3.6, 6.9), (5.2, 7.5), (6.4, 6.6), (4.4, 7.9),
    (0.5, 1.6), (1.4, 3.0), (2.0, 1.8), (1.3, 0.6), (3.1, 2.4), (2.8, 0.9),
    (7.0, 1.7), (8.0, 2.6), (7.9, 0.7), (9.3, 1.5), (9.4, 3.1), (6.3, 0.6), (8.6, 3.9),
])  # fmt: skip
LABELS = np.repeat([0, 1, 2], [7, 6, 7])
MOST_POINTS, MOST_CLUSTERS = 1000, 8  # with more, one point's lines and bars cannot be made out
# Each verdict holds from this s upwards.
VERDICTS = {
    0.5: "fits well",
    0.15: "fits, but not well",
    -0.15: "is on a border",
    -1: "fits another cluster",
}


class OnePoint(Explorer):
    """Pick or drag one point, and see its a, its b and its bar. It keeps its label as it moves.

    X has one feature or two. Its clusters are your `labels`, or else what K-means finds with `k`
    or from the centres `init`, as in `OnePoint([2, 4, 10, 12], init=[2, 4])`.
    """

    alt = (
        "One point with lines to its own cluster and to the nearest other, its mean distance to "
        "each cluster, and its bar lit in the silhouette plot."
    )
    hint = "Click any point, or drag it. It keeps its cluster."
    widths = (4.1, 2.2, 2.7)

    def __init__(
        self,
        X: ArrayLike | None = None,
        k: int | None = None,
        *,
        init: ArrayLike | None = None,
        labels: ArrayLike | None = None,
    ) -> None:
        self.X = as_drawable(POINTS if X is None else X)
        if all(given is None for given in (X, k, init, labels)):
            labels = LABELS
        self.labels = _clusters(self.X, k, init, labels)
        self.k = int(self.labels.max()) + 1
        super().__init__(point=slider("point", 0, len(self.X) - 1, 0))

    def backdrop(self) -> None:
        left, middle, _ = self.axes
        fit_panel(left, self.X)
        widest = float(np.linalg.norm(np.ptp(self.X, axis=0))) or 1
        middle.set(xlim=(-0.55, self.k - 0.45), ylim=(0, 1.1 * widest), xticks=range(self.k))
        plots.axis_names(middle, "to cluster", "")
        plots.title(middle, "Mean distance")

    def start(self) -> None:
        self.handles, self.held = places(self.X).copy(), self["point"]

    def changed(self, name: str) -> None:
        self.held = self["point"]

    def dragged(self, to: Floats) -> None:
        features = self.X.shape[1]
        self.handles[self.held, :features] = to[:features]

    def draw(self) -> str:
        left, middle, right = self.axes
        X, labels, i = self.handles, self.labels, self.held
        self.controls["point"].value = i
        others = np.arange(len(X)) != i
        sizes = np.bincount(labels[others], minlength=self.k)
        apart = distances(X[[i]], X)[0]
        totals = np.array([apart[labels == j].sum() for j in range(self.k)])
        means = totals / np.maximum(sizes, 1)
        own = labels[i]
        rival = min((j for j in range(self.k) if j != own), key=lambda j: means[j])

        self.join(X[others & (labels == own)], plots.tint(own, 0.8), gid="a lines")
        self.join(X[labels == rival], plots.tint(rival, 0.8), ls=(0, (3, 2)), gid="b lines")
        plots.points(left, X, labels, 8 if len(X) < 50 else None)
        plots.rings(left, X[i], 17)
        for j in np.flatnonzero(sizes).tolist():
            if letter := {own: "a", rival: "b"}.get(j):
                plots.bar(middle, j, means[j], plots.colour(j), letter, weight="bold", fontsize=14)
            else:
                plots.box(middle, (j - 0.4, 0), (0.8, means[j]), fc=plots.tint(j, 0.3))
        plots.silhouette(right, silhouette(X, labels).values, labels, lit=i)

        s, arithmetic = _arithmetic(totals, sizes, own, rival)
        verdict = next(words for least, words in VERDICTS.items() if s >= least)
        plots.title(left, f"Point {i} {verdict if sizes[own] else 'is alone'}")
        plots.title(right, f"Its bar: s = {plots.fixed(s)}")
        return arithmetic

    def join(self, ends: Floats, colour: Any, **style: Any) -> None:
        """Join the chosen point to each of `ends`: by arches, if they are all on a number line."""
        ax, start = self.axes[0], self.handles[self.held]
        if self.X.shape[1] == 2:
            plots.segments(ax, start, ends, colour, lw=1.3, **style)
            return
        angles = np.append(np.linspace(0, np.pi, 30), np.nan)  # a nan lifts the pen
        spans = ends[:, [0]] - start[0]
        across = start[0] + spans * (1 - np.cos(angles)) / 2
        up = np.sqrt(abs(spans) / ax.viewLim.width) * np.sin(angles)
        plots.line(ax, np.stack([across, up], axis=-1), colour, lw=1.3, **style)


def _clusters(X: Floats, k: int | None, init: ArrayLike | None, labels: ArrayLike | None) -> Ints:
    """Labels from 0 up, with no number left out."""
    if len(X) > MOST_POINTS:
        raise ValueError(f"This picture holds {MOST_POINTS} points, but X has {len(X)}.")
    if labels is not None:
        if k is not None or init is not None:
            raise ValueError("Give labels, or else k or init to have K-means find them: not both.")
        silhouette(X, labels)  # refuses labels that it cannot score, and says why
    elif init is not None:
        start = as_start(init, X, k)
        labels = kmeans(X, len(start), init=start).labels
    elif k is not None:
        labels = kmeans(X, k).labels
    else:
        raise ValueError("Say what the clusters of X are: give k, init or labels.")
    names, numbers = np.unique(as_labels(labels, X), return_inverse=True)
    if not 2 <= len(names) <= MOST_CLUSTERS:
        raise ValueError(f"This picture needs 2 to {MOST_CLUSTERS} clusters, not {len(names)}.")
    return numbers


def _arithmetic(totals: Floats, sizes: Ints, own: int, rival: int) -> tuple[float, str]:
    """s and its working. Each number comes from those before it as rounded, so the sums check."""
    if not sizes[own]:
        return 0, f"This point is alone in cluster {own}, so it has no a.\nBy definition, s = 0."
    digits = decimals(max(totals[own] / sizes[own], totals[rival] / sizes[rival]))
    totals = totals.round(digits)
    a, b = (round(totals[j] / sizes[j], digits) for j in (own, rival))
    if a == b == 0:
        return 0, "Both a and b are 0, because the points lie on each other.\nBy definition, s = 0."
    s = (b - a) / max(a, b)

    def shown(value: float) -> str:
        return plots.number(value, digits)

    return s, (
        f"a = {shown(totals[own])} / {sizes[own]} = {shown(a)} (solid lines, own cluster {own});   "
        f"b = {shown(totals[rival])} / {sizes[rival]} = {shown(b)} (dashed, cluster {rival})\n"
        f"s = (b − a) / max(a, b) = ({shown(b)} − {shown(a)}) / {shown(max(a, b))} = "
        f"{plots.fixed(s)}"
    )
