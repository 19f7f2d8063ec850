"""The gap statistic (Tibshirani, Walther and Hastie, 2001): inertia against that of noise."""

from dataclasses import dataclass

import numpy as np

from kmeans_teach.core.checks import Floats, Ints
from kmeans_teach.core.sweep import Band, Sweep, total_inertia


@dataclass(frozen=True, eq=False)
class Gap:
    """For K = 1 and each K of a sweep: log(inertia of noise) - log(inertia), and its error.

    It is NaN where the inertia is 0.
    """

    ks: Ints
    values: Floats
    errors: Floats

    @property
    def k(self) -> int:
        """The smallest K that the next K does not beat by more than its error."""
        for at in range(len(self.ks) - 1):
            if self.values[at] >= self.values[at + 1] - self.errors[at + 1]:
                return int(self.ks[at])
        return int(self.ks[-1])

    def __repr__(self) -> str:
        rows = zip(self.ks, self.values, self.errors, strict=True)
        return "  K    gap  error" + "".join("\n{:3} {:z6.2f} {:6.2f}".format(*row) for row in rows)


def gap_statistic(X: Floats, fits: Sweep, band: Band) -> Gap:
    """Compare the sweep of X with the noise that made its band."""
    ks, columns = np.unique([1, *fits.ks], return_index=True)
    real = _log(np.array([total_inertia(X), *fits.inertia])[columns])
    noise = _log(band.inertia[:, columns])
    return Gap(ks, noise.mean(axis=0) - real, noise.std(axis=0) * np.sqrt(1 + 1 / len(noise)))


def _log(inertia: Floats) -> Floats:
    return np.log(np.where(inertia > 0, inertia, np.nan))
