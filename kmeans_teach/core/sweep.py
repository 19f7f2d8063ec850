"""Fit and score each K, on the data and on structureless data of the same extent."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kmeans_teach.core.checks import Floats, Ints, as_count, as_k, as_ks, as_points
from kmeans_teach.core.kmeans import kmeans
from kmeans_teach.core.lloyd import Clustering
from kmeans_teach.core.rough_fits import rough_fits
from kmeans_teach.core.silhouette import rows_to_score, silhouettes
from kmeans_teach.progress_bar import progress_bar

NOISE_SAMPLES = 10
BAND_REACH = 3  # standard deviations either side of the mean
MOST_BAND_ROWS = 20_000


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
    rows = rows_to_score(X, sum(ks), sample, seed)
    fits = [kmeans(X, k, seed=seed) for k in progress_bar(ks, "Trying each K", X.size * sum(ks))]
    scores = mean_silhouettes(X, fits, rows)
    return Sweep(np.array(ks), np.array([fit.inertia for fit in fits]), scores, tuple(fits))


def noise_band(X: ArrayLike, ks: Iterable[int], *, seed: int = 0) -> Band:
    """Score each K on uniform samples as large as X, in the box along X's principal axes."""
    X, rng = as_points(X), np.random.default_rng(as_count(seed, "seed", 0))
    ks = [as_k(k, X) for k in as_ks(ks)]
    if len(X) > MOST_BAND_ROWS:
        raise ValueError(
            f"The band for {len(X):,} points is slow. Use {MOST_BAND_ROWS:,} or fewer rows."
        )
    sides, scores, inertias = _box_sides(X), [], []
    for _ in progress_bar(range(NOISE_SAMPLES), "Scoring noise", X.size * len(X)):
        noise = rng.random((len(X), len(sides))) * sides
        # In noise, a longer search finds other clusterings but hardly other scores.
        fits = rough_fits(noise, ks, rng)
        scores.append(mean_silhouettes(noise, fits, np.arange(len(X))))
        inertias.append([total_inertia(noise), *(fit.inertia for fit in fits)])
    mean, reach = np.mean(scores, axis=0), BAND_REACH * np.std(scores, axis=0, ddof=1)
    return Band(np.array(ks), mean - reach, mean, mean + reach, np.array(inertias))


def _box_sides(X: Floats) -> Floats:
    X = X - X[0]  # makes a constant column exactly zero, which its rounded mean might not
    directions, lengths, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    sides = np.ptp(directions * lengths, axis=0)
    return sides[sides >= 1e-9 * sides.max()]  # rounding alone gives a flat direction its width


def total_inertia(X: Floats) -> float:
    """Give the inertia of X as one cluster."""
    return float(np.square(X - X.mean(axis=0)).sum())


def mean_silhouettes(X: Floats, fits: Iterable[Clustering], rows: Ints) -> Floats:
    """Score each fit on X[rows], or give NaN where those rows are all in one cluster."""
    labellings = np.array([fit.labels for fit in fits])
    scores = np.full(len(labellings), np.nan)
    split = np.ptp(labellings[:, rows], axis=1) > 0
    if split.any():
        scores[split] = [each.score for each in silhouettes(X, list(labellings[split]), rows)]
    return scores
