"""Cluster a table, and answer in its own rows and units."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from kmeans_teach.core.centroids import centroids
from kmeans_teach.core.checks import as_count
from kmeans_teach.core.choose import Choice, choose_k
from kmeans_teach.core.kmeans import kmeans
from kmeans_teach.core.lloyd import Clustering
from kmeans_teach.core.silhouette import silhouette
from kmeans_teach.core.stability import RESAMPLES, STABLE

from .features import unused_name
from .prepare import Prepared, check_enough, prepare
from .scores import score_table
from .table import Table

FEW_ROWS = 2  # a cluster this small is more likely a slip of the finger than a group


@dataclass(eq=False)
class _Chooser:
    """Chooses K when first asked, and only once for a result and those of its `with_k`."""

    X: np.ndarray
    seed: int
    choice: Choice | None = None

    def __call__(self) -> Choice:
        if self.choice is None:
            self.choice = choose_k(self.X, seed=self.seed)
        return self.choice


@dataclass(frozen=True, eq=False)
class TableResult:
    """A clustered table. `labels` and `silhouettes` have an entry for each row of its frame."""

    table: Table
    prepared: Prepared
    clustering: Clustering  # of prepared.X
    labels: pd.Series  # from 0; blank for rows left out
    silhouettes: pd.Series  # blank for rows left out or not sampled, and when K is 1
    score: float  # their mean; NaN when K is 1
    sizes: pd.Series  # rows in each cluster
    profiles: pd.DataFrame  # (K, m) each cluster's mean, in the original units
    settings: dict[str, Any]
    choose: Callable[[], Choice]

    @property
    def k(self) -> int:
        """The number of clusters."""
        return len(self.sizes)

    @property
    def choice(self) -> Choice:
        """The evidence for each K, from `choose_k`."""
        return self.choose()

    @property
    def scores(self) -> pd.DataFrame:
        """The silhouette, Calinski–Harabasz, Davies–Bouldin, gap and stability of each K tried."""
        return score_table(self.prepared.X, self.choice)

    @cached_property
    def verdict(self) -> str:
        """The evidence, and what it allows one to say of these K groups."""
        choice, k = self.choice, self.k
        if k == 1:
            return f"{choice.reason} With K = 1, the rows are not divided."
        if k == choice.k and choice.evidence == "clear":
            return choice.reason
        claim = f"We cut the rows into {k} segments, and do not claim that they are separate groups"
        if k == choice.k:
            claim = "As the evidence is weak, we call the groups segments"
        tried = choice
        if k not in choice.sweep.ks:
            tried = choose_k(self.prepared.X, ks=[k], seed=self.settings["seed"])
        stability = tried.stability[tried.sweep.ks <= k][-1].round(2)
        stable = "stable" if stability >= STABLE else "not stable"
        return (
            f"{choice.reason} {claim}. They are {stable}: their mean adjusted Rand index with "
            f"{RESAMPLES} bootstrap resamples is {stability:.2f} (we take {STABLE} as stable)."
        )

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
        return _cluster(self.table, self.prepared, self.settings | {"k": k}, self.choose)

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
    prepared = prepare(table, scale=scale, blanks=blanks)
    choose = _Chooser(prepared.X, seed)
    k = choose().best_cut if k is None else k
    settings = {"k": k, "scale": scale, "blanks": blanks, "seed": seed, "sample": sample}
    return _cluster(table, prepared, settings, choose)


def _cluster(
    table: Table, prepared: Prepared, settings: dict[str, Any], choose: Callable[[], Choice]
) -> TableResult:
    rows, X, k = prepared.rows, prepared.X, as_count(settings["k"], "K")
    check_enough(table, rows, k)
    clustering = kmeans(X, k, seed=settings["seed"])
    labels = pd.Series(clustering.labels, rows, dtype="Int64", name="cluster")
    values = np.full(len(table.frame), np.nan)
    method = "none: it needs two clusters"
    if k > 1:
        some = _rows_to_score(clustering.labels, settings["sample"], settings["seed"])
        values[rows[some]] = silhouette(X[some], clustering.labels[some]).values
        method = "exact" if len(some) == len(X) else f"estimated from {len(some):,} random rows"
    silhouettes = pd.Series(values, name="silhouette")
    clusters = pd.RangeIndex(k, name="cluster")
    return TableResult(
        table,
        prepared,
        clustering,
        labels.reindex(table.frame.index),
        silhouettes,
        float(silhouettes.mean()),
        pd.Series(np.bincount(clustering.labels), clusters, name="size"),
        pd.DataFrame(centroids(prepared.values, clustering.labels, k=k), clusters, table.columns),
        settings | {"silhouette": method},
        choose,
    )


def _rows_to_score(labels: np.ndarray, sample: int | None, seed: int) -> np.ndarray:
    """A random sample, in which even the smallest cluster has two rows if it has that many."""
    shuffled = pd.Series(np.random.default_rng(seed).permutation(len(labels)))
    size = len(labels) if sample is None else as_count(sample, "sample", 2)
    return np.union1d(shuffled.head(size), shuffled.groupby(labels[shuffled]).head(2))
