"""Choose K, and say how good the evidence for it is. Lesson 07 explains the rule."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from textwrap import fill

import numpy as np
from numpy.random import Generator, default_rng
from numpy.typing import ArrayLike

from kmeans_teach.core.checks import Floats, Ints, as_count, as_ks, as_points, count_distinct
from kmeans_teach.core.distance import distances
from kmeans_teach.core.gap import Gap, gap_statistic
from kmeans_teach.core.reason import explain
from kmeans_teach.core.rough_fits import rough_fits
from kmeans_teach.core.stability import stability
from kmeans_teach.core.starts import sample_rows, sorted_rows
from kmeans_teach.core.sweep import Band, Sweep, noise_band, sweep
from kmeans_teach.core.ties import untie
from kmeans_teach.core.trial import GROUP, Evidence, Trial, best_trial
from kmeans_teach.core.valley import valleys

USUAL_K = 10  # by default, every K up to here is tried
FURTHEST_K = 30  # and a quick look for valleys goes on to here

MOST_ROWS = 2000  # more are sampled
MOST_CELLS = 100_000  # and so are fewer rows with many features,
LEAST_ROWS = 300  # down to this many
SMALL_GROUP = 20  # rows that the sample keeps of a small, far group
FAR = 3  # radii from such a group to the nearest other centre


@dataclass(frozen=True, eq=False)
class Choice:
    """A K and the evidence for it. The sweep, band, stability and gap describe X[rows]."""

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
        heading = f"Choice(k={self.k}, evidence={self.evidence!r}, best_cut={self.best_cut})"
        return f"{heading}\n{fill(self.reason, 80)}"


def choose_k(X: ArrayLike, ks: Iterable[int] | None = None, *, seed: int = 0) -> Choice:
    """Take the largest K that scores above the noise band, with a valley between all neighbours.

    The evidence is "clear" if those valleys are deep and the clusters are stable, with four points
    or more each. Otherwise it is "weak", as is one deep valley where no K has them all. Without
    that there is "none", and K is 1. By default, try 2 to 10, and on to 30 if valleys show there.

    >>> choose_k([*range(30), *range(100, 130)]).k, choose_k(range(60)).evidence
    (2, 'none')
    """
    everything, seed = as_points(X), as_count(seed, "seed", 0)
    rows = _rows_to_judge(everything, seed)
    X = everything[rows]
    counted, spread = untie(X)
    asked = range(2, _how_far(X, counted, spread, seed) + 1) if ks is None else as_ks(ks)
    most = count_distinct(X, max(asked))
    ks = sorted({k for k in asked if k <= most}) or [most]

    fits, band = sweep(X, ks, seed=seed), noise_band(X, ks, seed=seed)
    steady = stability(X, fits.clusterings, seed)
    trials = []
    for at, (k, fit) in enumerate(zip(ks, fits.clusterings, strict=True)):
        if k > 1:
            labels = fit.labels[counted]
            sizes, dips = np.bincount(labels, minlength=k), valleys(spread, labels, fit.centres)
            trials.append(Trial(k, sizes, fits.silhouette[at], band.high[at], dips, steady[at]))

    reason = explain(trials, len(counted))
    if most < max(asked):
        reason.append(f"There are too few different points to try a K above {most}.")
    if len(X) < len(everything):
        reason.append(
            f"This used a sample of {len(X):,} of the {len(everything):,} points, "
            "drawn at random and topped up from any small, far group."
        )
    if len(counted) < len(X):
        reason.append("Each repeated row was counted once in the valley test.")

    best = best_trial(trials) if trials else None
    as_given = rows.argsort()
    clusterings = tuple(replace(fit, labels=fit.labels[as_given]) for fit in fits.clusterings)
    return Choice(
        k=best.k if best and best.evidence != "none" else 1,
        evidence=best.evidence if best else "none",
        best_cut=best.k if best else 1,
        reason=" ".join(reason),
        sweep=replace(fits, clusterings=clusterings),
        band=band,
        stability=steady,
        gap=gap_statistic(X, fits, band),
        rows=rows[as_given],
    )


def _how_far(X: Floats, counted: Ints, spread: Floats, seed: int) -> int:
    """Give the largest K that is worth a proper try."""
    furthest = count_distinct(X, max(min(FURTHEST_K, len(counted) // GROUP), USUAL_K))
    if furthest >= USUAL_K:
        for fit in reversed(rough_fits(X, range(USUAL_K, furthest + 1), default_rng(seed))):
            if valleys(spread, fit.labels[counted], fit.centres)[-1].passed:
                return len(fit.centres) + 2  # so that the curve shows both sides of its peak
    return USUAL_K


def _rows_to_judge(X: Floats, seed: int) -> Ints:
    """Give all rows or a sample, sorted by value so that their order in X cannot matter."""
    order, rng = sorted_rows(X), default_rng(seed)
    size = int(np.clip(MOST_CELLS // X.shape[1], LEAST_ROWS, MOST_ROWS))
    if len(X) <= size:
        return order
    chosen = np.zeros(len(X), dtype=bool)
    chosen[sample_rows(len(X), size, rng)] = True
    for members in _far_groups(X[order], rng):
        missing = max(SMALL_GROUP - chosen[members].sum(), 0)
        chosen[rng.permutation(members[~chosen[members]])[:missing]] = True
    return order[chosen]


def _far_groups(X: Floats, rng: Generator) -> Iterator[Ints]:
    """Give the rows of each cluster that lies far from the rest, however small it is.

    A piece of a long tail is not one: to top it up would put a false valley beside it.
    """
    (fit,) = rough_fits(X, [USUAL_K], rng)
    for cluster, centre in enumerate(fit.centres):
        members = np.flatnonzero(fit.labels == cluster)
        radius = distances([centre], X[members]).max()
        apart = np.delete(distances([centre], fit.centres), cluster).min(initial=np.inf)
        if len(members) < GROUP or apart > FAR * radius:
            yield members
