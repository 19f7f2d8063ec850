"""Fit and score each K, on the data and on structureless data of the same extent."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kmeans_teach.core.checks import Floats, Ints, as_count, as_k, as_ks, as_points
from kmeans_teach.core.kmeans import kmeans
from kmeans_teach.core.lloyd import Clustering
from kmeans_teach.core.quick_steps import Points
from kmeans_teach.core.search import breathe
from kmeans_teach.core.silhouette import rows_to_score, silhouettes
from kmeans_teach.progress import progress

NOISE_SAMPLES = 10


@dataclass(frozen=True, eq=False)
class Sweep:
    """For each K: the best clustering, its inertia and its mean silhouette (NaN for K=1)."""

    ks: Ints
    inertia: Floats
    silhouette: Floats
    clusterings: tuple[Clustering, ...]

    def __repr__(self) -> str:
        rows = zip(self.ks, self.inertia, self.silhouette, strict=True)
        lines = (f"\n{k:3} {inertia:12.6g} {score:z11.3f}" for k, inertia, score in rows)
        return "  K      inertia  silhouette" + "".join(lines)


@dataclass(frozen=True, eq=False)
class Band:
    """For each K: the mean silhouette of structureless data, ± three standard deviations."""

    ks: Ints
    low: Floats
    mean: Floats
    high: Floats
    inertia: Floats  # a row for each sample of noise; a column for K = 1, then one for each K

    def __repr__(self) -> str:
        rows = zip(self.ks, self.low, self.mean, self.high, strict=True)
        lines = ("\n{:3} {:z6.2f} {:z6.2f} {:z6.2f}".format(*row) for row in rows)
        return "  K    low   mean   high" + "".join(lines)


def sweep(X: ArrayLike, ks: Iterable[int], *, seed: int = 0, sample: int | None = None) -> Sweep:
    """Run `kmeans` for each K and score it. `sample` is for the silhouette only.

    >>> sweep([0, 1, 10, 11], [2, 3])
      K      inertia  silhouette
      2            1       0.900
      3          0.5       0.447
    """
    X = as_points(X)
    ks = [as_k(k, X) for k in as_ks(ks)]
    rows, fits = rows_to_score(X, sum(ks), sample, seed), []
    with progress("Trying each K", len(ks) + 1) as tick:
        for k in ks:
            fits.append(kmeans(X, k, seed=seed))
            tick()
        scores = mean_silhouettes(X, fits, rows)
    return Sweep(np.array(ks), np.array([fit.inertia for fit in fits]), scores, tuple(fits))


def noise_band(X: ArrayLike, ks: Iterable[int], *, seed: int = 0) -> Band:
    """Score each K on uniform samples as large as X, in the box along X's principal axes."""
    X, rng = as_points(X), np.random.default_rng(as_count(seed, "seed", 0))
    ks = [as_k(k, X) for k in as_ks(ks)]
    if len(X) > (most := 20_000):
        raise ValueError(f"The band for {len(X):,} points is slow. Use {most:,} or fewer rows.")
    X = X - X[0]
    left, spread, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    sides, scores, inertias = np.ptp(left * spread, axis=0), [], []
    sides = sides[sides >= 1e-9 * sides.max()]  # rounding alone gives a flat direction its width
    with progress("Scoring structureless data", NOISE_SAMPLES) as tick:
        for _ in range(NOISE_SAMPLES):
            noise = Points(rng.random((len(X), len(sides))) * sides)
            # In noise, a longer search finds other clusterings but hardly other scores.
            fits = [breathe(noise, k, rng, patience=1, fussy=False) for k in ks]
            scores.append(mean_silhouettes(noise.X, fits, np.arange(len(X))))
            inertias.append([total_inertia(noise.X), *(fit.inertia for fit in fits)])
            tick()
    mean, reach = np.mean(scores, axis=0), 3 * np.std(scores, axis=0, ddof=1)
    return Band(np.array(ks), mean - reach, mean, mean + reach, np.array(inertias))


def total_inertia(X: Floats) -> float:
    """Give the inertia of X as one cluster."""
    return float(np.square(X - X.mean(axis=0)).sum())


def mean_silhouettes(X: Floats, fits: Iterable[Clustering], rows: Ints) -> Floats:
    """Score each fit on X[rows], or give NaN where those rows are all in one cluster."""
    labellings = np.array([fit.labels for fit in fits])
    scores, split = np.full(len(labellings), np.nan), np.ptp(labellings[:, rows], axis=1) > 0
    if split.any():
        scores[split] = [each.score for each in silhouettes(X, list(labellings[split]), rows)]
    return scores
