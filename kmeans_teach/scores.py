"""What a paper says of K: the standard scores side by side, and the verdict on one K."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from kmeans_teach.core.checks import as_points
from kmeans_teach.core.choose import Choice, choose_k
from kmeans_teach.core.stability import RESAMPLES, STABLE


def score_table(X: ArrayLike, choice: Choice) -> pd.DataFrame:
    """Give a row of scores for each K that `choice = choose_k(X)` tried, and the gap for K = 1.

    Lower is better for Davies–Bouldin, and higher for the rest. A score that does not exist is NaN.
    """
    # scikit-learn takes a second to load, which reading a table should not pay.
    from sklearn.metrics import calinski_harabasz_score, davies_bouldin_score

    X, sweep, gap = as_points(X)[choice.rows], choice.sweep, choice.gap
    X = X - X.mean(axis=0)
    X /= X.std() or 1  # neither score depends on the unit, but scikit-learn takes 1e-8 for 0
    harabasz, bouldin = np.full((2, len(sweep.ks)), np.nan)
    for at, fit in enumerate(sweep.clusterings):
        if 1 < len(fit.centres) < len(X):
            bouldin[at] = davies_bouldin_score(X, fit.labels)
            if fit.inertia > 0:
                harabasz[at] = calinski_harabasz_score(X, fit.labels)
    columns = {
        "silhouette": pd.Series(sweep.silhouette, sweep.ks),
        "Calinski–Harabasz": pd.Series(harabasz, sweep.ks),
        "Davies–Bouldin": pd.Series(bouldin, sweep.ks),
        "gap": pd.Series(gap.values, gap.ks),
        "gap error": pd.Series(gap.errors, gap.ks),
        "stability": pd.Series(choice.stability, sweep.ks),
    }
    return pd.DataFrame(columns).rename_axis("K")


def preferred_ks(X: ArrayLike, choice: Choice) -> dict[str, int]:
    """Give the K that each score prefers. Only the gap statistic can prefer 1."""
    table = score_table(X, choice)
    table["Davies–Bouldin"] *= -1
    scores = table[["silhouette", "Calinski–Harabasz", "Davies–Bouldin"]].dropna(axis=1, how="all")
    return {str(name): int(k) for name, k in scores.idxmax().items()} | {"gap": choice.gap.k}


def compare_scores(X: ArrayLike, choice: Choice) -> str:
    """Say in a sentence which K each score prefers, and whether they disagree."""
    if len(choice.gap.ks) == 1:
        return "There are no scores to compare, since no K above 1 was tried."
    in_prose = {"silhouette": "the silhouette", "gap": "the gap statistic"}
    backers: dict[int, list[str]] = {}
    for name, k in preferred_ks(X, choice).items():
        backers.setdefault(k, []).append(in_prose.get(name, name))
    clauses = []
    for k, (*others, last) in backers.items():
        who = f"{', '.join(others)} and {last} prefer" if others else f"{last} prefers"
        clauses.append(f"{who} K = {k}")
    verb = "agree" if len(backers) == 1 else "disagree"
    return f"The scores {verb}: {'; '.join(clauses)}."


def verdict(X: ArrayLike, choice: Choice, k: int, *, seed: int = 0) -> str:
    """Give the evidence of `choice = choose_k(X)`, and what it allows one to say of k groups."""
    if k == 1:
        return f"{choice.reason} With K = 1, the rows are not divided."
    if k == choice.k and choice.evidence == "clear":
        return choice.reason
    claim = f"We cut the rows into {k} segments, and do not claim that they are separate groups"
    if k == choice.k:
        claim = "As the evidence is weak, we call the groups segments"
    tried = choice if k in choice.sweep.ks else choose_k(X, [k], seed=seed)
    stability = tried.stability[tried.sweep.ks <= k][-1].round(2)
    stable = "stable" if stability >= STABLE else "not stable"
    return (
        f"{choice.reason} {claim}. They are {stable}: their mean adjusted Rand index with "
        f"{RESAMPLES} bootstrap resamples is {stability:.2f} (we take {STABLE} as stable)."
    )
