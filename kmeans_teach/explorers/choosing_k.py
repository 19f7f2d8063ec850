"""Lesson 07: the evidence for a K."""

import numpy as np

import kmeans_teach as kt
from kmeans_teach import datasets, plots
from kmeans_teach.core.checks import Floats
from kmeans_teach.plots.words import fixed

from .live import Explorer, choice, slider

FOUR_GROUPS = datasets.blobs(200, 4, gap=6, seed=1).X


class WhichK(Explorer):
    """One K in three linked pictures: its clusters, its inertia and its silhouette score."""

    alt = "A clustering, beside the curves of inertia and of silhouette score, with its K ringed."
    widths = (3.6, 2.7, 2.7)

    def __init__(self) -> None:
        pairs = datasets.blobs(200, 2, gap=5, spread=0.7).X[:, ::-1]
        self.data = {
            "four groups": FOUR_GROUPS,
            "two pairs": pairs + np.outer(np.arange(200) >= 100, (14, 0)),
            "uniform": datasets.uniform(200).X,
        }
        self.sweeps = {name: kt.sweep(X, range(1, 9)) for name, X in self.data.items()}
        super().__init__(
            k=slider("K", 1, 8, 4), data=choice("data", list(self.data), "four groups")
        )

    def backdrop(self) -> None:
        plots.title(self.axes[1], "Inertia always falls")

    def draw(self) -> str:
        left, middle, right = self.axes
        k, sweep = self["k"], self.sweeps[self["data"]]
        fit = sweep.clusterings[k - 1]
        plots.clusters(left, self.data[self["data"]], fit.labels, fit.centres)
        plots.elbow_curve(middle, sweep, k)
        plots.silhouette_curve(right, sweep, k=k)
        plots.title(left, f"K = {k}")
        plots.title(right, f"Highest at K = {np.nanargmax(sweep.silhouette) + 1}")
        if k == 1:
            return f"Inertia {fit.inertia:.0f}. One cluster has no silhouette score."
        before = sweep.inertia[k - 2]
        return (
            f"From K = {k - 1} to K = {k}, the inertia falls by {1 - fit.inertia / before:.0%}, "
            f"from {before:.0f} to {fit.inertia:.0f}.\n"
            f"The silhouette score is {sweep.silhouette[k - 1]:.2f}."
        )


class FadeToNoise(Explorer):
    """Scatter more and more of the points, and the silhouette curve sinks into the noise band."""

    alt = (
        "Four groups with some points scattered, beside their silhouette curve and the noise band."
    )

    def __init__(self) -> None:
        low, high = FOUR_GROUPS.min(axis=0), FOUR_GROUPS.max(axis=0)
        self.noise = np.random.default_rng(0).uniform(low, high, FOUR_GROUPS.shape)
        self.choices = {
            share: kt.choose_k(self.faded(share), range(2, 9)) for share in range(0, 101, 10)
        }
        super().__init__(share=slider("scattered (%)", 0, 100, 20, 10))

    def faded(self, share: int) -> Floats:
        scattered = np.arange(len(FOUR_GROUPS)) < len(FOUR_GROUPS) * share / 100
        return np.where(scattered[:, None], self.noise, FOUR_GROUPS)

    def backdrop(self) -> None:
        plots.plane(self.axes[0], FOUR_GROUPS)

    def draw(self) -> str:
        left, right = self.axes
        share = self["share"] // 10 * 10  # a typed value need not be one of the slider's steps
        X, found = self.faded(share), self.choices[share]
        sweep, band = found.sweep, found.band
        margins = sweep.silhouette - band.high
        i = int(margins.argmax()) if found.k == 1 else found.k - 2
        plots.points(left, X, None if found.k == 1 else sweep.clusterings[i].labels)
        plots.silhouette_curve(right, sweep, band, found.k)
        plots.title(
            left, "No evidence of clusters" if found.k == 1 else f"Evidence of {found.k} clusters"
        )
        plots.title(
            right,
            "The curve rises above the band"
            if margins.max() > 0
            else "The curve has sunk into the band",
        )
        score, top = round(sweep.silhouette[i], 2), round(band.high[i], 2)
        sum_ = f"{fixed(score)} − {fixed(top)} = {fixed(score - top)}"
        return (
            f"At K = {sweep.ks[i]}: score − top of the band = {sum_}\n"
            f"kt.choose_k answers K = {found.k}."
        )
