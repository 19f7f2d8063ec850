"""Put the verdict on K into sentences that can stand in a paper."""

from kmeans_teach.core.stability import STABLE
from kmeans_teach.core.trial import DEEP, GROUP, Trial, best_trial
from kmeans_teach.core.valley import Valley

ENOUGH_POINTS = 30  # with fewer, only groups that are very far apart can pass


def explain(trials: list[Trial], points: int) -> list[str]:
    """Give the verdict of these trials, in which `points` rows were counted, and its grounds."""
    if not trials:
        return ["There is no evidence of separate clusters, since no K above 1 was tried."]
    best = best_trial(trials)
    if best.evidence == "none":
        return _no_evidence(trials, points)
    return [
        f"There is {best.evidence} evidence for K = {best.k}.",
        f"Its silhouette is {best.silhouette:.2f}, and the band that uniform noise gives ends at "
        f"{best.band_top:.2f}. Its stability under resampling is {best.stability:.2f}.",
        *(_all_parted(best, trials) if best.all_parted else _some_parted(best)),
    ]


def _all_parted(best: Trial, trials: list[Trial]) -> list[str]:
    shallowest = best.valleys[-1]
    if best.k == 2:
        sentences = [
            "A valley with few points separates the two clusters.",
            f"It has {_counts(shallowest)}.",
        ]
    else:
        sentences = [
            "Valleys with few points separate all neighbouring clusters.",
            f"The shallowest has {_counts(shallowest)}.",
        ]
    if shallowest.chance >= DEEP:
        sentences.append(f"Clear evidence needs a chance below {DEEP}.")
    if best.sizes.min() < GROUP:
        sentences.append(
            f"A cluster with fewer than {GROUP} points may be only outliers, "
            f"and the smallest has {best.sizes.min()}."
        )
    if best.stability < STABLE:
        sentences.append(f"Clear evidence needs a stability of {STABLE} or more.")
    if best is trials[-1]:
        sentences.append("No larger K was tried, so there may be more clusters.")
    else:
        sentences.append(
            f"No larger K, up to {trials[-1].k}, is above the band with its clusters all separate."
        )
    parted = [trial for trial in trials if trial.above_band and trial.all_parted]
    rival = max(parted, key=lambda trial: trial.silhouette)
    if rival is not best:
        sentences.append(
            f"K = {rival.k}, which has fewer and wider groups, has {rival.evidence} evidence "
            f"and a higher silhouette ({rival.silhouette:.2f})."
        )
    return sentences


def _some_parted(best: Trial) -> list[str]:
    return [
        "A deep valley with few points separates two of its clusters.",
        f"It has {_counts(best.deep_valleys[0])}.",
        "But other neighbours have no valley between them, so the number of groups is uncertain.",
        "Of the K that are above the band with a deep valley, this has the highest silhouette.",
    ]


def _counts(valley: Valley) -> str:
    first, middle, second = valley.counts
    chance = f"below {DEEP}" if valley.chance < DEEP else f"of {valley.chance:.2g}"
    return (
        f"{first} and {second} points near the centres and {middle} in the middle; "
        f"if they were spread evenly, so few would have a chance {chance}"
    )


def _no_evidence(trials: list[Trial], points: int) -> list[str]:
    if points < ENOUGH_POINTS:
        sentences = [f"There are too few points ({points}) to say whether there are clusters."]
    else:
        sentences = ["There is no evidence of separate clusters."]
    above = [trial for trial in trials if trial.above_band]
    if above:
        where = "every K" if above == trials else _list_ks(above)
        sentences.append(f"The silhouette is above the noise band at {where}.")
    else:
        sentences.append("No K has a silhouette above the noise band.")
    if trimmed := [trial for trial in above if trial.valleys[-1].passed]:
        sentences.append(
            f"But at {_list_ks(trimmed)}, the valleys only cut off outliers, "
            f"in clusters of fewer than {GROUP} points."
        )
    if len(trimmed) < len(above):
        where = "At the others," if trimmed else "But there,"
        sentences.append(f"{where} some neighbouring clusters have no valley between them.")
    return [*sentences, "Groups that overlap, or are not round, could still be there."]


def _list_ks(trials: list[Trial]) -> str:
    return "K = " + ", ".join(str(trial.k) for trial in trials)
