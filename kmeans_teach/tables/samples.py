"""Which rows are samples, and which are summaries, titles, footnotes or another table."""

import re
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from .column import Column
from .features import as_list, why_not_feature
from .layout import YEARS, some, tidy
from .summaries import WORDS, summary_rows

_TOTAL = re.compile(rf"({WORDS['sum']}|{WORDS['mean']})\s*([:：]|[(（].*)?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"[#*`(（注]|\D*[:：]|.{40}")
_NO_DIGITS = str.maketrans("", "", "0123456789")


def sample_rows(columns: dict[str, Column], leave_out: Any, notes: list[str]) -> np.ndarray:
    """A mask of the rows that are samples."""
    index = next(iter(columns.values())).cells.index
    if leave_out is None:
        found = _not_samples(columns, index, notes)
    elif unknown := [row for row in as_list(leave_out) if not np.isscalar(row) or row not in index]:
        raise ValueError(
            f"leave_out= names row {unknown[0]!r}, which holds no data. "
            f"The data is in rows {index[0]} to {index[-1]}."
        )
    else:
        found = dict.fromkeys(index.get_indexer(pd.Index(as_list(leave_out))), "is in leave_out=")
    for why in dict.fromkeys(found.values()):
        rows = some(index[row] for row in sorted(found) if found[row] == why)
        notes.append(f"Row {rows} {why}, and is not clustered. To keep every row: leave_out=[].")
    return ~np.isin(np.arange(len(index)), list(found))


def _not_samples(columns: dict[str, Column], index: pd.Index, notes: list[str]) -> dict[int, str]:
    numeric = {name: column for name, column in columns.items() if column.is_numeric()}
    is_data = np.any([np.isfinite(column.values) for column in numeric.values()], axis=0)
    after_gap = np.r_[False, np.diff(index) > 1]
    for row in np.flatnonzero(
        after_gap
    ).tolist():  # years, unlike the first row, head a second table
        years = np.isin([column.values[[0, row]] for column in numeric.values()], YEARS)
        is_data[row] &= len(years) == 1 or years[:, 0].all() or not years[:, 1].all()
    found = _headings(columns, list(numeric), is_data, after_gap, index)
    is_data[list(found)] = False
    rows, labels = np.flatnonzero(is_data), _labels(columns)

    # "Total" is also a company. But first or last it is a total, even one of rows that are absent.
    for row in [*rows[:1], *rows[-1:]]:
        if len(rows) > 2 and _TOTAL.fullmatch(labels[row]) and (labels == labels[row]).sum() == 1:
            found[row], is_data[row] = "holds totals or averages", False
    rows = np.flatnonzero(is_data)
    measured = (c for name, c in numeric.items() if not why_not_feature(name, c, is_data))
    enough = 12 if len(rows) < 10_000 else 3  # columns: more would only take longer
    values = [column.numbers[rows] for column in islice(measured, enough)]
    sure, doubtful = summary_rows(np.transpose(values), labels[rows]) if values else ({}, [])
    for at, name, _ in doubtful:
        notes.append(
            f"Row {index[rows[at]]} equals the {name} of the others. That may be chance, so it is "
            "clustered. To change: leave_out=[...]."
        )
    return found | {
        rows[at]: f"holds the {name} of other rows" for at, name in sorted(sure.items())
    }


def _labels(columns: dict[str, Column]) -> np.ndarray:
    """The words in each row, without their digits, so that P4 and P5 are alike."""
    labels = np.full(len(next(iter(columns.values())).cells), "", dtype=object)
    for column in (column for column in columns.values() if column.cells.dtype.kind == "O"):
        words = [str(cell).translate(_NO_DIGITS) for cell in column.cells[column.words].tolist()]
        labels[column.words] += np.array(words, dtype=object) + " "
    return np.frompyfunc(str.strip, 1, 1)(labels)


def _headings(
    columns: dict[str, Column],
    numeric: list[str],
    is_data: np.ndarray,
    after_gap: np.ndarray,
    index: pd.Index,
) -> dict[int, str]:
    """Headers, titles and footnotes. Any other row with no numbers is a sample of blanks."""
    found, last = {}, np.flatnonzero(is_data).max(initial=0)
    for row in np.flatnonzero(~is_data).tolist():
        filled = (n for n, c in columns.items() if c.words[row] or np.isfinite(c.values[row]))
        cells = {name: tidy(columns[name].cells.iloc[row]) for name in filled}
        above_numbers = [cells[name] for name in numeric if name in cells]
        set_apart = after_gap[row] or row - 1 in found
        if above_numbers == numeric:
            found[row] = "repeats the header"
        elif row < last and set_apart and above_numbers and len(cells) >= min(2, len(columns)):
            return found | dict.fromkeys(range(row, len(index)), "belongs to a second table")
        elif 0 < row < last and len(set(above_numbers)) == len(numeric) > 1:
            raise ValueError(
                f"Row {index[row]} has only words ({some(above_numbers)}). If it starts a second "
                "table, put an empty row above it. If it is a sample, pass them as missing=[...]."
            )
        elif cells and (set_apart or (row > last and _FOOTNOTE.match(next(iter(cells.values()))))):
            found[row] = "is a title or a footnote"
    return found
