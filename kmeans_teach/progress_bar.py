"""A plain-text progress bar that appears only once a loop has proved slow.

Set the environment variable KMEANS_TEACH_PROGRESS=0 to silence it.
"""

import os
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

PATIENCE = 2.0  # seconds of work before the bar appears
SMALL_JOB = 200_000  # below this many numbers, making a bar takes a real share of the time


def progress_bar(items: Iterable[T], title: str, size: int = SMALL_JOB) -> Iterable[T]:
    """Give the items, and show how far a loop over them is. `size` counts the numbers in the job.

    >>> sum(progress_bar(range(4), "Adding"))
    6
    """
    if size < SMALL_JOB or os.environ.get("KMEANS_TEACH_PROGRESS") == "0":
        return items
    from tqdm import tqdm

    class Bar(tqdm):
        monitor_interval = 0  # or tqdm starts a thread

    # Bars inside bars share one line, since a notebook cannot move the cursor up.
    return Bar(items, title, delay=PATIENCE, leave=False, ascii=True, position=0, miniters=1)
