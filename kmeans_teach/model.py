"""The classic algorithm as one object."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from kmeans_teach import plots
from kmeans_teach.core.checks import Floats, Ints, as_points
from kmeans_teach.core.kmeans import kmeans
from kmeans_teach.core.silhouette import silhouette


class Kmeans:
    """Start from K random samples, then assign and update until the centres stop.

    >>> model = Kmeans()
    >>> model([1, 2, 9, 10], 2).shape
    (4, 2)
    >>> sorted(pile.ravel().tolist() for pile in model.piles.values())
    [[1.0, 2.0], [9.0, 10.0]]
    """

    dataset: Floats  # the samples, shape (n, m)
    K: int
    belongs: Ints  # each sample's label, shape (n, 1)
    piles: dict[str, Floats]  # each cluster's samples: "pile0", "pile1", …
    centres: Floats  # shape (K, m)
    sils: float  # the mean silhouette, or NaN for K = 1

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def __call__(self, dataset: ArrayLike, K: int) -> Floats:
        """Cluster `dataset`, draw it if it has two features, and return it with a label column."""
        X = as_points(dataset, "dataset").copy()
        result = kmeans(X, K, init="random", seed=self.seed, max_iter=np.iinfo(np.int32).max)
        self.sils = silhouette(X, result.labels).score if K > 1 else np.nan
        self.dataset, self.K, self.centres = X, K, result.centres
        self.belongs = result.labels[:, None]
        self.piles = {f"pile{j}": X[result.labels == j] for j in range(len(self.centres))}
        if X.shape[1] == 2:
            self.plot()
        return np.hstack([X, self.belongs])

    def plot(self, ax: Axes | None = None) -> None:
        """Draw the samples, the centres and a spoke from each sample to its centre."""
        if not hasattr(self, "dataset"):
            raise ValueError("There is nothing to draw yet. Call model(dataset, K) first.")
        if ax is None:
            alt = f"{len(self.dataset)} points in {self.K} clusters, each joined to its centre."
            with plots.figure(alt, height=4.2, width=5.6) as panel:
                self.plot(panel)
            return
        plots.clusters(ax, self.dataset, self.belongs[:, 0], self.centres)
        plots.spokes(ax, self.dataset, self.belongs[:, 0], self.centres)
        plots.title(ax, f"K = {self.K}: each point joined to its centre")

    def __repr__(self) -> str:
        return f"Kmeans(seed={self.seed})"
