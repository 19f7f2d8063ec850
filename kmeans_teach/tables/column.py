"""Read a whole column: its numbers, blanks and words."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from .cells import BLANK_WORDS, CODE, decimal_mark, read_cell
from .layout import some

_NINES = [sign * (10**digits - 1) for digits in range(2, 8) for sign in (1, -1)]
_NINES += [-9, -99.9, -999.9, 999.9, 9999.9]
_MEASURED = r"-?(0|[1-9]\d{0,14})([.,]\d+)?([eE][-+]?\d+)? *"
_UNCHANGED = r"(0|-?[1-9]\d{0,14})|-?(0|[1-9]\d{0,14})[.,](0|\d*[1-9])"  # so not 007 or 1.10
_YEAR_FIRST = re.compile(r"(19|20)\d\d[-/]\d\d?[-/]\d\d?([ T]\d\d?:\d\d(:\d\d)?)?")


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
    if cells.dtype.kind in "iuf":
        values = cells.to_numpy(float, na_value=np.nan)
        words, hedged = np.isinf(values), np.zeros(len(values), bool)
        values = np.where(words, np.nan, values) if words.any() else values
        numbers = np.where(np.isin(values, codes), np.nan, values) if codes else values
        return Column(cells, values, numbers, words, hedged)

    # Each different cell is read once. To Python, True is the same as 1, so it becomes a word.
    objects = [str(cell).upper() if type(cell) is bool else cell for cell in cells.tolist()]
    which, found = pd.factorize(np.fromiter(objects, object))
    distinct = [cell.strip() if isinstance(cell, str) else cell for cell in found] + [""]
    readings = list(map(read_cell, distinct))
    point, comma, units, hedged = (np.array(part)[which] for part in zip(*readings, strict=True))
    two_ways = np.abs(point - comma) > 0
    if two_ways.any() and not (mark := mark or decimal_mark(readings) or usual):
        at = two_ways.argmax()
        raise ValueError(
            f"Row {cells.index[at]} of column {name!r} holds {cells.iloc[at]!r}, which is "
            f"{point[at]:g} with a decimal point but {comma[at]:g} with a decimal comma. "
            'Say which the file uses: decimal="." or decimal=",".'
        )
    values = np.where(two_ways, comma if mark == "," else point, np.fmax(point, comma))
    blank = pd.Index(distinct, dtype=object).isin([*BLANK_WORDS, *map(str, missing)])[which]
    blank |= np.isin(values, codes)
    number = np.isfinite(values) & ~blank
    unit = next(iter(pd.Series(units[number]).value_counts().index), "")
    number &= (units == unit) | (values == 0) | (hedged & (units == ""))
    code = next((c for c in distinct if isinstance(c, str) and CODE.fullmatch(c)), None)
    numbers = np.where(number, values, np.nan)
    return Column(cells, values, numbers, ~(number | blank), hedged & number, unit, code)


def review(
    name: str, column: Column, rows: np.ndarray, settled: bool
) -> tuple[list[str], list[str]]:
    """Notes and questions on a feature's odd cells. `settled` is whether missing= covers it."""

    def holds(mask: np.ndarray) -> str:
        cells = column.cells[mask & rows]
        return f"{name!r} holds {some(f'{cell!r} in row {row}' for row, cell in cells.items())}"

    notes: list[str] = []
    questions: list[str] = []
    other_unit = column.words & np.isfinite(column.values) & rows
    if (strays := column.words & ~other_unit & rows).any():
        cure = "Correct the file, or confirm with missing=[...]."
        notes.append(f"{holds(strays)}: not a number, so it counts as a blank. {cure}")
    if (column.hedged & rows).any():
        notes.append(f"{holds(column.hedged)}: the number in it is used. To change: missing=[...].")
    if other_unit.any():
        usual = f"are in {column.unit}" if column.unit else "have no unit"
        cure = "Write them all in one unit, or leave the column out."
        questions.append(f"{holds(other_unit)}, but its other numbers {usual}. {cure}")
    if codes := ", ".join(f"{code:.10g}" for code in _likely_codes(column.numbers[rows])):
        cure = f"If that means 'no value', pass missing=[{codes}]; if it is real, missing=[]."
        doubt = f"{name!r} holds {codes}, unlike its other values. {cure}"
        (notes if settled else questions).append(doubt)
    return notes, questions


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
        spelling = re.compile(_MEASURED if is_feature else _UNCHANGED)
        plain = np.array([bool(spelling.fullmatch(str(cell))) for cell in text.tolist()])
        if is_feature or not np.isfinite(column.values[~plain]).any():
            numbers = [int(v) if abs(v) < 1e15 and v % 1 == 0 else v for v in column.values]
            return text.mask(plain, pd.Series(numbers, text.index, object)).infer_objects()
    elif all(map(_YEAR_FIRST.fullmatch, text.dropna())):  # 01/02/2024 could be either of two days
        dates = pd.to_datetime(text, format="ISO8601", errors="coerce")
        return dates if dates.count() == text.count() else text
    return text
