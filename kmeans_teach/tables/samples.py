"""Which rows are samples, and which are summaries, titles, footnotes or another table."""

import re
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from .cells import some, tidy
from .column import Column, Question
from .features import as_list, why_not_feature
from .header import YEARS
from .summaries import UNLIKELY, WORDS, summary_rows

_TOTAL = re.compile(rf"({WORDS['sum']}|{WORDS['mean']})\s*([:：]|[(（].*)?", re.IGNORECASE)
_FOOTNOTE = re.compile(r"[\W_注]|\D*[:：]|.{40}")
_NO_DIGITS = str.maketrans("", "", "0123456789")


def sample_rows(columns: dict[str, Column], leave_out: Any, notes: list[str]) -> np.ndarray:
    """A mask of the rows that are samples."""
    index = next(iter(columns.values())).cells.index
    if leave_out is None:
        found = _not_samples(columns, index, notes)
    else:
        positions = {row: at for at, row in enumerate(index)}
        found = {}
        for row in as_list(leave_out):
            if not np.isscalar(row) or row not in positions:
                raise ValueError(
                    f"leave_out= names row {row!r}, which holds no data. "
                    f"The data is in rows {index[0]} to {index[-1]}."
                )
            found[positions[row]] = "is in leave_out="
    for why in dict.fromkeys(found.values()):
        rows = some(index[row] for row in sorted(found) if found[row] == why)
        notes.append(f"Row {rows} {why}, and is not clustered. To keep every row: leave_out=[].")
    return ~np.isin(np.arange(len(index)), list(found))


def _not_samples(columns: dict[str, Column], index: pd.Index, notes: list[str]) -> dict[int, str]:
    numeric = {name: column for name, column in columns.items() if column.is_numeric()}
    is_data = np.any([np.isfinite(column.values) for column in numeric.values()], axis=0)
    # After a gap, a row of years heads a second table, unless the first row is all years too.
    starts = np.r_[0, 1 + np.flatnonzero(np.diff(index) > 1)]
    years = np.isin([column.values[starts] for column in numeric.values()], YEARS).min(axis=0)
    if len(numeric) > 1 and not years[0]:
        is_data[starts[years]] = False
    found = _headings(columns, list(numeric), is_data, index)
    is_data[list(found)] = False
    if blank := some(index[row] for row in np.flatnonzero(~is_data).tolist() if row not in found):
        notes.append(f"Row {blank} has no numbers. If it is not a sample: leave_out=[...].")
    rows, labels = np.flatnonzero(is_data), _labels(columns)

    # "Total" is also a company. But first or last it is a total, even one of rows that are absent.
    for row in [*rows[:1], *rows[-1:]]:
        if len(rows) > 2 and _TOTAL.fullmatch(labels[row]) and (labels == labels[row]).sum() == 1:
            found[row], is_data[row] = "holds totals or averages", False
    rows = np.flatnonzero(is_data)
    measured = (c for name, c in numeric.items() if not why_not_feature(name, c, is_data))
    enough = 12 if len(rows) < 10_000 else 3  # columns: more would only take longer
    values = [column.numbers[rows] for column in islice(measured, enough)]
    matches = summary_rows(np.transpose(values), labels[rows]) if values else {}
    for at, (name, chance) in sorted(matches.items()):
        if chance < UNLIKELY:
            found[rows[at]] = f"holds the {name} of other rows"
        else:
            notes.append(
                f"Row {index[rows[at]]} equals the {name} of the others. That may be chance, so it "
                "is clustered. To change: leave_out=[...]."
            )
    # A few rows below the summaries may hold a rarer statistic, or may have been added later.
    summaries = [row for row in found if is_data[row]]
    if summaries and min(summaries) > rows[2]:
        late = [r for r in rows[rows > max(summaries)][:6] if r not in found]
        if 0 < len(late) < 6 and not {*labels[late]} & {*labels[: min(summaries)]}:
            out = index[sorted(found)].tolist()
            notes.append(
                Question(
                    f"Row {some(index[late])} lies below the summaries. If it is a sample, pass "
                    f"leave_out={out}; if not, leave_out={sorted([*out, *index[late].tolist()])}."
                )
            )
    return found


def _labels(columns: dict[str, Column]) -> np.ndarray:
    """The words in each row, without their digits, so that P4 and P5 are alike."""
    labels = np.full(len(next(iter(columns.values())).cells), "", dtype=object)
    for column in (column for column in columns.values() if column.cells.dtype.kind == "O"):
        words = [str(cell).translate(_NO_DIGITS) for cell in column.cells[column.words].tolist()]
        labels[column.words] += np.array(words, dtype=object) + ":"
    return np.frompyfunc(str.strip, 2, 1)(labels, ": ")


def _headings(
    columns: dict[str, Column], numeric: list[str], is_data: np.ndarray, index: pd.Index
) -> dict[int, str]:
    """Headers, titles and footnotes. Any other row with no numbers is a sample of blanks."""
    found, last = {}, np.flatnonzero(is_data).max(initial=0)
    for row in np.flatnonzero(~is_data).tolist():
        filled = (n for n, c in columns.items() if c.words[row] or np.isfinite(c.values[row]))
        cells = {name: tidy(columns[name].cells.iloc[row]) for name in filled}
        words = [cells[name] for name in numeric if name in cells]
        set_apart = row > 0 and (index[row] > index[row - 1] + 1 or row - 1 in found)
        below = {n for n in numeric if row < last and np.isfinite(columns[n].values[row + 1])}
        heads_the_next = below and below <= set(cells)
        is_remark = len(set(words)) > 1 or _FOOTNOTE.match(next(iter(cells.values()), ""))
        same_labels = all(cells.get(n) == n for n in columns if not n.startswith("column "))
        if words == numeric and (same_labels or not set_apart):
            found[row] = "repeats the header"
        elif heads_the_next and set_apart:
            return found | dict.fromkeys(range(row, len(index)), "belongs to a second table")
        elif heads_the_next and row > 0 and len(set(words)) == len(numeric) > 1:
            raise ValueError(
                f"Row {index[row]} has only words ({some(words)}). If it starts a second table, "
                "put an empty row above it. If it is a sample, pass them as missing=[...]."
            )
        elif cells and (set_apart or (row > last and is_remark)):
            found[row] = "is a title or a footnote"
    return found
