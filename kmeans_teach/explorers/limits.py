"""Lesson 08: data that K-means gets wrong."""

import numpy as np
from sklearn.metrics import adjusted_rand_score

import kmeans_teach as kt
from kmeans_teach import datasets, plots
from kmeans_teach.core.centroids import errors
from kmeans_teach.core.checks import Floats, Ints
from kmeans_teach.plots import GREY, colour
from kmeans_teach.plots.words import count, number

from .live import Explorer, choice, slider, tick_box


def inertia_of(X: Floats, labels: Ints) -> float:
    """The inertia of any labels, with each centre at its cluster's mean."""
    return float(errors(X, labels, kt.centroids(X, labels)).sum())


class Morph(Explorer):
    """Bend round groups into an awkward shape, and compare their inertia with what is found."""

    alt = "The true groups of an awkward shape, beside the clusters that K-means finds in it."
    SHAPES = ("stretched", "unequal", "moons", "rings", "outliers")

    def __init__(self) -> None:
        super().__init__(
            shape=choice("shape", self.SHAPES, "stretched"),
            amount=slider("amount (%)", 0, 100, 100, 5),
        )

    def draw(self) -> str:
        left, right = self.axes
        make = getattr(datasets, self["shape"])
        data = make(amount=self["amount"] / 100)
        X, truth, k = data.X, data.truth, data.truth.max() + 1
        fit = kt.kmeans(X, k)
        true_inertia = inertia_of(X, truth)
        # Number each cluster after a true group that it overlaps, so that colours can be compared.
        overlap = np.bincount(fit.labels * k + truth, minlength=k * k).reshape(k, k)
        names = np.zeros(k, dtype=int)
        for _ in range(k):
            cluster, group = np.unravel_index(overlap.argmax(), overlap.shape)
            names[cluster], overlap[cluster], overlap[:, group] = group, -1, -1
        for ax in self.axes:
            plots.plane(ax, make().X, margin=0.04)
        plots.points(left, X, truth, 4)
        if self["shape"] == "outliers":
            plots.rings(left, X[2:9:3], 11)
        plots.regions(right, fit.centres[names.argsort()])
        plots.points(right, X, names[fit.labels], 4)
        plots.title(left, f"True groups: inertia {true_inertia:.0f}")
        plots.title(right, f"K-means: inertia {fit.inertia:.0f}")
        wrong = int((names[fit.labels] != truth).sum())
        verdict = "K-means finds the true groups."
        if wrong:
            verdict = f"K-means puts {count(wrong, 'point')} in the wrong group."
            if fit.inertia < true_inertia:
                verdict += " Its inertia is the lower one, so a better search would not help."
        gain = number(round(true_inertia) - round(fit.inertia))
        return f"True − found = {true_inertia:.0f} − {fit.inertia:.0f} = {gain}\n{verdict}"


class UselessFeatures(Explorer):
    """Add features that are pure noise, until they drown the two that matter."""

    alt = "Clusters seen in two useful features, and their ARI as useless ones are added."
    COUNTS = (0, 2, 5, 10, 20, 50, 100, 200, 500, 1000)

    def __init__(self) -> None:
        self.data = datasets.blobs(150, 3, gap=5.5, seed=1)
        noise = np.random.default_rng(0).normal(size=(150, self.COUNTS[-1]))
        self.tables, self.labels, self.scores = {}, {}, {}
        for scaled in False, True:
            tables = [np.hstack([self.data.X, noise[:, :extra]]) for extra in self.COUNTS]
            self.tables[scaled] = [kt.standardise(X) for X in tables] if scaled else tables
            fits = [kt.kmeans(X, 3).labels for X in self.tables[scaled]]
            self.labels[scaled] = fits
            self.scores[scaled] = [adjusted_rand_score(self.data.truth, fit) for fit in fits]
        super().__init__(
            extra=choice("useless features", self.COUNTS, 50, ordered=True),
            scaled=tick_box("standardise", True),
        )

    def backdrop(self) -> None:
        left, right = self.axes
        plots.plane(left, self.data.X)
        right.set(xlim=(-0.5, len(self.COUNTS) - 0.5), ylim=(-0.1, 1.1))
        right.set_xticks(range(len(self.COUNTS)), map(str, self.COUNTS), fontsize=9)
        plots.axis_names(right, "useless features", "match with the true groups (ARI)")
        plots.title(right, "Noise drowns the groups")
        for scaled, name, dash, color in (
            (False, "own units", "--", GREY),
            (True, "standardised", "-", colour(6)),
        ):
            plots.line(
                right, list(enumerate(self.scores[scaled])), color, lw=2, ls=dash, marker="o", ms=4
            )
            y = 0.15 - 0.12 * scaled
            plots.line(right, [(-0.2, y), (0.7, y)], color, lw=2, ls=dash)
            plots.note(right, (0.9, y), name, ha="left", fontsize=10)

    def draw(self) -> str:
        left, right = self.axes
        extra, scaled = self["extra"], self["scaled"]
        i = self.COUNTS.index(extra)
        plots.points(left, self.data.X, self.labels[scaled][i])
        plots.rings(right, (i, self.scores[scaled][i]), 14)
        plots.title(left, f"Clustered in {extra + 2} features, seen in 2")
        X = self.tables[scaled][i]
        return (
            f"The ARI is {number(self.scores[scaled][i])}.\n"
            f"The true groups have inertia {inertia_of(X, self.data.truth):.0f}, and the clusters "
            f"from K-means have {inertia_of(X, self.labels[scaled][i]):.0f}."
        )
