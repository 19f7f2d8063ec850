"""The tests that each K must pass, and the rule that picks one."""

from dataclasses import dataclass
from typing import Literal

from kmeans_teach.core.checks import Ints
from kmeans_teach.core.stability import STABLE
from kmeans_teach.core.valley import Valley

Evidence = Literal["clear", "weak", "none"]

GROUP = 4  # fewer points than this are outliers, however far away they lie
DEEP = 0.001  # a valley is deep if its chance is below this
FEW = 0.1  # a cut that parts a smaller share of the points from the rest only trims outliers


@dataclass(frozen=True, eq=False)
class Trial:
    """How the clustering with one K has done."""

    k: int
    sizes: Ints
    silhouette: float
    band_top: float
    valleys: list[Valley]  # between neighbouring clusters, from deepest to shallowest
    stability: float

    @property
    def above_band(self) -> bool:
        """Whether it scores higher than noise does."""
        return self.silhouette > self.band_top

    @property
    def all_parted(self) -> bool:
        """Whether valleys part all neighbours, and do more than cut off outliers."""
        return self.valleys[-1].passed and (self.sizes >= GROUP).sum() >= 2

    @property
    def deep_valleys(self) -> list[Valley]:
        """The deep valleys with a group on either side."""
        deep = [valley for valley in self.valleys if valley.chance < DEEP]
        return [valley for valley in deep if self.sizes[list(valley.pair)].min() >= GROUP]

    @property
    def evidence(self) -> Evidence:
        """How much this speaks for K separate clusters."""
        if not (self.above_band and (self.all_parted or self.deep_valleys)):
            return "none"
        all_deep = self.deep_valleys == self.valleys  # so no cluster is only outliers
        if all_deep and self.stability >= STABLE:
            return "clear"
        return "weak"


def best_trial(trials: list[Trial]) -> Trial:
    """Take the largest K with every valley, or the best score with a deep one, or the best cut."""
    backed = [trial for trial in trials if trial.evidence != "none"]
    if parted := [trial for trial in backed if trial.all_parted]:
        return max(parted, key=lambda trial: trial.k)
    if backed:
        return max(backed, key=lambda trial: trial.silhouette)
    return max(trials, key=_merit_as_a_cut)


def _merit_as_a_cut(trial: Trial) -> tuple[float, float, float]:
    """A cut must first do more than trim off outliers, then be stable, and then score well."""
    outside_largest = 1 - trial.sizes.max() / trial.sizes.sum()
    return min(outside_largest, FEW), min(trial.stability, STABLE), trial.silhouette
