"""A table that has been read, and a summary of its columns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .layout import Grid


@dataclass(frozen=True, eq=False)
class Table:
    """A table with n samples and m features."""

    frame: pd.DataFrame  # every row and column, totals included
    columns: list[str]  # the m features
    values: np.ndarray  # (n, m) floats, NaN where blank
    rows: np.ndarray  # (n,) the position in `frame` of each row of `values`
    notes: list[str]  # each decision, with the option that overrides it
    questions: list[str]  # those of the notes that must be answered before it is clustered
    candidates: list[str]  # every column that `columns=` may name
    options: dict[str, Any]  # those passed to `read_table`
    grid: Grid  # the cells as they were read, from which other features can be chosen
    untouched: Callable[[], pd.DataFrame]  # the frame, slowly, with 1.10 and NA as a CSV has them
    name: str = "DataFrame"
    path: Path | None = None  # None for an upload or a DataFrame
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None

    def __repr__(self) -> str:
        size = f"{len(self.values)} rows, features {self.columns}"
        return "\n".join([f"Table {self.name!r}: {size}", *(f"- {note}" for note in self.notes)])


def summarise(table: Table) -> pd.DataFrame:
    """A row for each column: its range, distinct values, commonest value and blanks.

    Features are summarised as they will be clustered: a missing code counts as a blank.

    >>> from kmeans_teach.tables import read_table
    >>> table = read_table(pd.DataFrame({"ozone": [2.5, -200, 3.1, -200]}))
    >>> summarise(table)["commonest"].tolist()
    [-200.0]
    """
    features = dict(zip(table.columns, table.values.T, strict=True))
    summary = {}
    for name, cells in table.frame.iloc[table.rows].items():
        column = pd.Series(features[name]) if name in features else cells.infer_objects()
        counts = column.value_counts()
        ordered = column.dtype.kind in "iufM"
        summary[name] = {
            "feature": name in features,
            "lowest": column.min() if ordered else np.nan,
            "highest": column.max() if ordered else np.nan,
            "distinct": len(counts),
            "commonest": next(iter(counts.index), np.nan),
            "times": next(iter(counts), 0),
            "blanks": int(column.isna().sum()),
        }
    return pd.DataFrame.from_dict(summary, orient="index")
