"""K-means and the silhouette, small enough to read.

>>> import kmeans_teach as kt
>>> kt.kmeans([1, 2, 9, 10], 2).labels.tolist()
[0, 0, 1, 1]
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kmeans_teach.core.centroids import centroids
from kmeans_teach.core.choose import Choice, choose_k
from kmeans_teach.core.distance import assign, distances, standardise
from kmeans_teach.core.kmeans import kmeans
from kmeans_teach.core.lloyd import Clustering, Step, lloyd
from kmeans_teach.core.silhouette import Silhouette, silhouette
from kmeans_teach.core.sweep import Band, Sweep, noise_band, sweep
from kmeans_teach.core.valley import Valley, valley

if TYPE_CHECKING:
    from kmeans_teach import datasets, plots
    from kmeans_teach.explorers.live import explore
    from kmeans_teach.model import Kmeans
    from kmeans_teach.tables import read_table

__all__ = [
    "Band",
    "Choice",
    "Clustering",
    "Kmeans",
    "Silhouette",
    "Step",
    "Sweep",
    "Valley",
    "assign",
    "centroids",
    "choose_k",
    "datasets",
    "distances",
    "explore",
    "kmeans",
    "lloyd",
    "noise_band",
    "plots",
    "read_table",
    "silhouette",
    "standardise",
    "sweep",
    "valley",
]


def __getattr__(name: str) -> Any:
    """Load whatever needs matplotlib or pandas on first use, so that importing stays quick."""
    if name in ("datasets", "plots"):
        return import_module(f"{__name__}.{name}")
    homes = {"explore": "explorers.live", "Kmeans": "model", "read_table": "tables"}
    if name in homes:
        return getattr(import_module(f"{__name__}.{homes[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
