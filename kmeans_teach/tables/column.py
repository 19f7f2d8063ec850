"""Read a whole column: its numbers, blanks and words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .cells import BLANK_WORDS, CODE, PLAIN, Reading, decimal_mark, read_cell, some
from .header import HEAD_ROWS

_NINES = [sign * (10**digits - 1) for digits in range(2, 8) for sign in (1, -1)]
_NINES += [-9, -99.9, -999.9, 999.9, 9999.9]
_MEASURED = re.compile(f"{PLAIN['.'].pattern}|{PLAIN[','].pattern}")
_UNCHANGED = re.compile(r"0|-?[1-9]\d{0,14}|-?(0|[1-9]\d{0,14})[.,](0|\d*[1-9])")  # not 007 or 1.10
_YEAR_FIRST = re.compile(r"(19|20)\d\d[-/]\d\d?[-/]\d\d?([ T]\d\d?:\d\d(:\d\d)?)?")


class Question(str):
    """A note that must be answered before the table is clustered."""


@dataclass(frozen=True)
class Column:
    """One column of n cells, with an array of n for each thing that is known about them."""

    cells: pd.Series  # as they were read; the name is the column's position
    values: np.ndarray  # the number in each cell, or NaN
    numbers: np.ndarray  # the same, less the missing codes and the other units
    words: np.ndarray  # true where a cell is neither one of the numbers nor blank
    hedged: np.ndarray  # true for a cell such as <0.01
    unit: str = ""  # the one that most cells have
    code: str | None = None  # an example, if it holds codes such as 007

    def is_numeric(self, rows: np.ndarray | bool = True) -> bool:
        """Whether at least half of the filled cells in these rows, a mask, are numbers."""
        numbers = np.count_nonzero(np.isfinite(self.numbers) & rows)
        return bool(numbers and numbers >= np.count_nonzero(self.words & rows))


def parse_column(
    name: str, cells: pd.Series, missing: list[Any], mark: str | None, usual: str | None
) -> Column:
    """Read a column. 1,234 is settled by `mark`, else by the column, else by the `usual` mark."""
    codes = [read_cell(str(code)).point for code in missing]
    if cells.dtype.kind in "iuf" and not np.isinf(cells).any():
        values, none = cells.to_numpy(float, na_value=np.nan), np.zeros(len(cells), bool)
        numbers = np.where(np.isin(values, codes), np.nan, values) if codes else values
        return Column(cells, values, numbers, none, none)

    mark = mark or decimal_mark(cells.dropna().head(HEAD_ROWS))
    is_plain, texts = PLAIN[mark].fullmatch, map(str, cells.tolist())
    values = np.array([float(t.replace(",", ".")) if is_plain(t) else np.nan for t in texts])
    # The other cells take longer to read.
    odd = np.isnan(values) & cells.notna().to_numpy()
    others = [cell.strip() if isinstance(cell, str) else cell for cell in cells[odd].tolist()]
    read = pd.DataFrame([*map(read_cell, others)], columns=list(Reading._fields))
    two_ways = abs(read.point - read.comma) > 0
    if two_ways.any() and not (mark := mark or decimal_mark(others) or usual):
        at = two_ways.argmax()
        raise ValueError(
            f"Row {cells.index[odd][at]} of column {name!r} holds {others[at]!r}, which is "
            f"{read.point[at]:g} with a decimal point but {read.comma[at]:g} with a decimal comma. "
            'Say which the file uses: decimal="." or decimal=",".'
        )
    values[odd] = np.where(
        two_ways, read.comma if mark == "," else read.point, np.fmax(read.point, read.comma)
    )
    units, hedged = np.full(len(cells), "", object), np.zeros(len(cells), bool)
    units[odd], hedged[odd] = read.unit, read.hedged
    blank = (np.isnan(values) & ~odd) | np.isin(values, codes)
    blank[odd] |= pd.Series(others, dtype=object).isin([*BLANK_WORDS, *map(str, missing)])
    number = np.isfinite(values) & ~blank
    unit = next(iter(pd.Series(units[number]).value_counts().index), "")
    number &= (units == unit) | (values == 0) | (hedged & (units == ""))
    code = next((cell for cell in others if isinstance(cell, str) and CODE.fullmatch(cell)), None)
    numbers = np.where(number, values, np.nan)
    return Column(cells, values, numbers, ~(number | blank), hedged & number, unit, code)


def review(name: str, column: Column, rows: np.ndarray, settled: bool) -> Iterator[str]:
    """Notes and questions on a feature's odd cells. `settled` is whether missing= covers it."""

    def holds(mask: np.ndarray) -> str:
        cells = column.cells[mask & rows]
        return f"{name!r} holds {some(f'{cell!r} in row {row}' for row, cell in cells.items())}"

    other_unit = column.words & np.isfinite(column.values) & rows
    if (strays := column.words & ~other_unit & rows).any():
        cure = "Correct the file, or confirm with missing=[...]."
        yield f"{holds(strays)}: not a number, so it counts as a blank. {cure}"
    if (column.hedged & rows).any():
        yield f"{holds(column.hedged)}: the number in it is used. To change: missing=[...]."
    if other_unit.any():
        usual = f"are in {column.unit}" if column.unit else "have no unit"
        cure = "Write them all in one unit, or leave the column out."
        yield Question(f"{holds(other_unit)}, but its other numbers {usual}. {cure}")
    if codes := ", ".join(f"{code:.10g}" for code in _likely_codes(column.numbers[rows])):
        cure = f"If that means 'no value', pass missing=[{codes}]; if it is real, missing=[]."
        doubt = f"{name!r} holds {codes}, unlike its other values. {cure}"
        yield doubt if settled else Question(doubt)


def _likely_codes(numbers: np.ndarray) -> list[float]:
    """Values such as -99 and 999, or a repeated -200, that are unlike all the others."""
    lowest, highest = np.nanmin(numbers), np.nanmax(numbers)
    repeated = lowest < 0 and lowest.is_integer() and (numbers == lowest).sum() > 1
    if not (repeated or lowest in _NINES or highest in _NINES):
        return []
    suspect = np.isin(numbers, [*_NINES, lowest] if repeated else _NINES)
    rest = numbers[~suspect & ~np.isnan(numbers)]
    if not len(rest) or rest.min() == rest.max():
        return []
    codes, low, high = np.unique(numbers[suspect]), rest.min(), rest.max()
    # Few values show less of their range, so a code must then lie farther out.
    far = np.maximum(low - codes, codes - high) > (high - low) * (1 + 10 / len(rest))
    return codes[far | (np.isin(codes, _NINES) & (codes < 0) & (low >= 0))].tolist()


def typed(text: pd.Series, column: Column, is_feature: bool) -> pd.Series:
    """A text file's column for a spreadsheet: numbers and dates only where that loses nothing."""
    if text.dtype != object or text.isna().all():
        return text
    if column.is_numeric():
        spelling = _MEASURED if is_feature else _UNCHANGED
        plain = np.array([bool(spelling.fullmatch(str(cell))) for cell in text.tolist()])
        if is_feature or not np.isfinite(column.values[~plain]).any():
            numbers = [int(v) if abs(v) < 1e15 and v % 1 == 0 else v for v in column.values]
            return text.mask(plain, pd.Series(numbers, text.index, object)).infer_objects()
    elif all(map(_YEAR_FIRST.fullmatch, text.dropna())):  # 01/02/2024 could be either of two days
        dates = pd.to_datetime(text, format="ISO8601", errors="coerce")
        return dates if dates.count() == text.count() else text
    return text
