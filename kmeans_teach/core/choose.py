"""Choose K, or say that the data has no clusters."""

from collections.abc import Iterable
from dataclasses import dataclass
from textwrap import fill
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from kmeans_teach.core.checks import Floats, Ints, as_count, as_ks, as_points, count_distinct
from kmeans_teach.core.gap import Gap, gap_statistic
from kmeans_teach.core.stability import stability
from kmeans_teach.core.starts import sample_rows
from kmeans_teach.core.sweep import Band, Sweep, mean_silhouettes, noise_band, sweep
from kmeans_teach.core.valley import blur, valley
from kmeans_teach.progress import progress

Evidence = Literal["clear", "weak", "none"]

STABLE = 0.8  # a cut whose stability is this high comes back in other samples
FEW = 0.1  # a cluster with a smaller share of the points than this may be only outliers


@dataclass(frozen=True, eq=False)
class Choice:
    """A K and the evidence for it. The sweep and the band describe X[rows]."""

    k: int  # 1 if there is no evidence
    evidence: Evidence
    best_cut: int  # k where there is evidence; otherwise the K to use for segments
    reason: str
    sweep: Sweep
    band: Band
    stability: Floats  # for each K of the sweep
    gap: Gap
    rows: Ints

    def __repr__(self) -> str:
        return f"Choice(k={self.k}, evidence={self.evidence!r}, best_cut={self.best_cut})\n" + fill(
            self.reason, 80
        )


def choose_k(X: ArrayLike, ks: Iterable[int] = range(2, 11), *, seed: int = 0) -> Choice:
    """Choose the K with the best silhouette, of those above the noise band and with a valley.

    If there is none, K is 1. Large data is judged on a random sample, which the reason states.

    >>> choose_k([*range(30), *range(100, 130)]).k, choose_k(range(60)).k
    (2, 1)
    """
    X, asked, seed = as_points(X), sorted(set(as_ks(ks))), as_count(seed, "seed", 0)
    rows = sample_rows(len(X), min(max(100_000 // X.shape[1], 300), 2000), seed)
    notes = []
    if len(rows) < len(X):
        notes.append(f"This used a random sample of {len(rows):,} of the {len(X):,} points.")
    X = X[rows]
    most = count_distinct(X, asked[-1])
    if most < asked[-1]:
        notes.append(f"There are too few different points to try a K above {most}.")
    ks = [k for k in asked if k <= most] or [most]
    with progress("Choosing K"):
        fits, band = sweep(X, ks, seed=seed), noise_band(X, ks, seed=seed)
        k, reason = _judge(X, fits, band)
    if k == asked[-1] > 1:
        notes.append("This is the largest K that was tried, so try larger ones too.")
    steady = np.array([stability(X, fit, seed) for fit in fits.clusterings])
    evidence: Evidence = "none"
    if k > 1:
        evidence = "clear" if steady[ks.index(k)] >= STABLE else "weak"
    cut = k if k > 1 else _best_cut(fits, steady)
    reason = " ".join([reason, *notes])
    return Choice(k, evidence, cut, reason, fits, band, steady, gap_statistic(X, fits, band), rows)


def _best_cut(fits: Sweep, steady: Floats) -> int:
    """Of the cuts that do more than trim off outliers, take the stable one that scores best."""

    def merit(at: int) -> tuple[float, float, float]:
        sizes = np.bincount(fits.clusterings[at].labels)
        outside_largest = 1 - sizes.max() / sizes.sum()
        return min(outside_largest, FEW), min(steady[at], STABLE), fits.silhouette[at]

    return int(fits.ks[max(range(len(fits.ks)), key=merit)])


def _judge(X: Floats, fits: Sweep, band: Band) -> tuple[int, str]:
    scores, note = mean_silhouettes(blur(X), fits.clusterings, np.arange(len(X))), ""
    if (abs(scores - fits.silhouette) > 0.05).any():
        note = (
            " The values come in coarse steps, which raises the silhouette even with no clusters,"
            " so each value was spread over its step before scoring."
        )
    else:
        scores = fits.silhouette
    above = np.flatnonzero(scores > band.high)
    for at in above[np.argsort(-scores[above], kind="stable")]:
        if (dip := valley(X, fits.clusterings[at])).passed:
            k, (a, middle, b) = int(fits.ks[at]), dip.counts
            return k, (
                f"K = {k} has a silhouette of {scores[at]:.2f}. Uniform noise scores "
                f"up to about {band.high[at]:.2f}. There is also a valley between two of the "
                f"centres: {a} and {b} points lie near them, and {middle} near the midpoint. "
                "No other K that passes both tests has a higher silhouette. "
                f"Both tests assume round groups, not long or curved ones.{note}"
            )
    if len(X) < 30:
        note += f" With only {len(X)} point(s), even real clusters are hard to show."
    if len(above):
        return 1, (
            "No clusters were found. Some K score higher than uniform noise does, but there is no "
            "clear valley between any two centres. One cloud that is skewed, or has "
            f"a few far points, looks like this.{note}"
        )
    return 1, f"No clusters were found. No K scores higher than uniform noise does.{note}"
