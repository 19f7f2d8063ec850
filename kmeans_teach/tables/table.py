"""A table that has been read, and a summary of its columns."""

from copy import copy
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .column import Question, review, typed
from .features import choose_features, missing_codes, named_columns
from .grid import Grid
from .samples import sample_rows


class Table:
    """A table with n samples and m features. `read_table` makes one."""

    def __init__(self, grid: Grid, options: dict[str, Any], name: str) -> None:
        self.grid, self.name = grid, name
        self.path: Path | None = None  # None for an upload or a DataFrame
        self.sheet: str | None = None
        self.sheets: list[str] = []
        self._notes = list(grid.notes)  # those that hold whichever features are chosen
        self._columns = named_columns(grid, options, self._notes)
        self._is_sample = sample_rows(self._columns, options.get("leave_out"), self._notes)
        self.rows = np.flatnonzero(self._is_sample)  # (n,) each sample's position in `frame`
        self._choose(options)

    def _choose(self, options: dict[str, Any]) -> None:
        columns, rows, notes = self._columns, self._is_sample, list(self._notes)
        wanted = options.get("columns")
        self.columns, self.candidates = choose_features(columns, rows, wanted, notes)
        codes = missing_codes(options, columns)
        self.values = np.empty((len(self.rows), len(self.columns)), order="F")  # NaN where blank
        for j, name in enumerate(self.columns):
            self.values[:, j] = columns[name].numbers[rows]
            notes += review(name, columns[name], rows, settled=name in codes)
        if any(codes.values()):
            notes.append(f"Counted as blank, because of missing=: {options['missing']!r}.")
        self.options, self.notes = options, notes
        self.questions = [note for note in notes if isinstance(note, Question)]
        self.frame = self._frame(self.grid.body)  # every row and column, totals included

    def _frame(self, body: pd.DataFrame) -> pd.DataFrame:
        cells = {name: body[column.cells.name] for name, column in self._columns.items()}
        if self.grid.as_text:
            cells = {n: typed(cells[n], self._columns[n], n in self.columns) for n in cells}
        return pd.DataFrame(cells, copy=False).reset_index(drop=True)

    def untouched(self) -> pd.DataFrame:
        """The frame, slowly, with 1.10 and NA as a text file has them."""
        grid = self.grid
        return self._frame(grid.as_text().loc[grid.body.index]) if grid.as_text else self.frame

    def with_columns(self, columns: list[str]) -> "Table":
        """The table as `read_table` would give it with `columns=`, without reading it again."""
        table = copy(self)
        table._choose(self.options | {"columns": columns})
        return table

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
