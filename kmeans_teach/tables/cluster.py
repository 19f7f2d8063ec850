"""Cluster a table, and answer in its own rows and units."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from kmeans_teach.core.centroids import centroids
from kmeans_teach.core.checks import as_count
from kmeans_teach.core.choose import Choice, choose_k
from kmeans_teach.core.kmeans import kmeans
from kmeans_teach.core.silhouette import silhouette
from kmeans_teach.scores import score_table, verdict

from .features import unused_name
from .prepare import Prepared, check_enough, prepare
from .table import Table

FEW_ROWS = 2  # a cluster this small is more likely a slip of the finger than a group


class TableResult:
    """A clustered table. `labels` and `silhouettes` have an entry for each row of its frame."""

    def __init__(
        self,
        table: Table,
        prepared: Prepared,
        settings: dict[str, Any],
        first: "TableResult | None" = None,  # a result for another K, whose choice is shared
    ) -> None:
        self.table, self.prepared, self.settings, self._first = table, prepared, settings, first
        wants_best = settings["k"] is None and first is None
        self.k = self.choice.best_cut if wants_best else as_count(settings["k"], "K")
        check_enough(table, prepared.rows, self.k)
        self.clustering = kmeans(prepared.X, self.k, seed=settings["seed"])

        labels, clusters = self.clustering.labels, pd.RangeIndex(self.k, name="cluster")
        clustered = pd.Series(labels, prepared.rows, "Int64", "cluster")
        self.labels = clustered.reindex(table.frame.index)
        self.sizes = pd.Series(np.bincount(labels), clusters, name="size")
        self.profiles = pd.DataFrame(centroids(prepared.values, labels), clusters, table.columns)

        values, method = np.full(len(table.frame), np.nan), "none: it needs two clusters"
        if self.k > 1:
            some = _rows_to_score(labels, settings["sample"], settings["seed"])
            values[prepared.rows[some]] = silhouette(prepared.X[some], labels[some]).values
            whole = len(some) == len(labels)
            method = "exact" if whole else f"estimated from {len(some):,} random rows"
        self.silhouettes = pd.Series(values, name="silhouette")
        self.score = float(self.silhouettes.mean())
        self.settings = settings | {"k": self.k, "silhouette": method}

    @cached_property
    def choice(self) -> Choice:
        """The evidence for each K, from `choose_k`."""
        if self._first:
            return self._first.choice
        return choose_k(self.prepared.X, seed=self.settings["seed"])

    @property
    def scores(self) -> pd.DataFrame:
        """The silhouette, Calinski–Harabasz, Davies–Bouldin, gap and stability of each K tried."""
        return score_table(self.prepared.X, self.choice)

    @cached_property
    def verdict(self) -> str:
        """The evidence, and what it allows one to say of these K groups."""
        return verdict(self.prepared.X, self.choice, self.k, seed=self.settings["seed"])

    @property
    def notes(self) -> list[str]:
        """A warning for each cluster that is only a stray row or two."""
        strays = self.sizes[(self.sizes <= FEW_ROWS) & (self.sizes < self.sizes.max() / 10)]
        row_numbers = self.table.grid.body.index
        return [
            f"Cluster {j} is only row {' and '.join(map(str, row_numbers[self.labels.isin([j])]))}"
            ". Check the file there: it may be a typing mistake or a code."
            for j in strays.index
        ]

    @property
    def frame(self) -> pd.DataFrame:
        """The table's rows and columns, with cluster and silhouette added."""
        return self.beside(self.table.frame)

    def beside(self, frame: pd.DataFrame) -> pd.DataFrame:
        """These columns, and then cluster and silhouette under names that are free."""
        ours = (c.rename(unused_name(str(c.name), frame)) for c in (self.labels, self.silhouettes))
        return pd.concat([frame, *ours], axis=1)

    def with_k(self, k: int) -> "TableResult":
        """The same rows in another number of clusters."""
        return TableResult(self.table, self.prepared, self.settings | {"k": k}, self._first or self)

    def __repr__(self) -> str:
        score = "" if np.isnan(self.score) else f", silhouette={self.score:.3f}"
        if self.silhouettes.count() not in (0, self.labels.count()):
            score += f" from a sample of {self.silhouettes.count()}"
        left_out = self.labels.isna().sum()
        summary = f"TableResult(sizes={self.sizes.tolist()}{score}, {left_out} rows left out)"
        return "\n- ".join([summary, *self.notes])


def cluster_table(
    table: Table,
    k: int | None = None,
    *,
    scale: str = "standardise",
    blanks: str | None = None,
    seed: int = 0,
    sample: int | None = 20_000,
) -> TableResult:
    """Prepare the table and split its rows into k clusters; with no k, into `choice.best_cut`.

    Every row gets a cluster. With more than `sample` rows, only about that many, drawn at random,
    get a silhouette; `sample=None` scores them all.

    >>> from kmeans_teach.tables import read_table
    >>> cluster_table(read_table(b"x\\n1\\n2\\n9\\n10"), 2).profiles["x"].tolist()
    [1.5, 9.5]
    """
    settings = {"k": k, "scale": scale, "blanks": blanks, "seed": seed, "sample": sample}
    return TableResult(table, prepare(table, scale=scale, blanks=blanks), settings)


def _rows_to_score(labels: np.ndarray, sample: int | None, seed: int) -> np.ndarray:
    """A random sample, in which even the smallest cluster has two rows if it has that many."""
    shuffled = pd.Series(np.random.default_rng(seed).permutation(len(labels)))
    size = len(labels) if sample is None else as_count(sample, "sample", 2)
    return np.union1d(shuffled.head(size), shuffled.groupby(labels[shuffled]).head(2))
