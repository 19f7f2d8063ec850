"""Name the columns, and find those that are measurements."""

import re
from collections.abc import Container, Iterable, Mapping
from datetime import date
from itertools import count, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from .cells import tidy
from .column import Column, parse_column
from .grid import Grid, NoTableError

_LABEL_NAME = re.compile(
    r"(?i:(^|[\W_])(id|(?<!of )code|zip|postcode|phone|date|timestamp|rank)$|^id[\W_]"
    r"|^(nr|index|#|unnamed: 0|class|label|cluster)\.?$)|^[Nn]o\.?$|[a-z]I[Dd]$"
    r"|(编号|序号|学号|代码|编码|日期|排名|名次|类别)$"
)


def as_list(value: Any) -> list[Any]:
    """One value or several, as a list."""
    several = isinstance(value, Iterable) and not isinstance(value, str)
    return list(value) if several else [] if value is None else [value]


def unused_name(name: str, taken: Container[str] | pd.DataFrame) -> str:
    """`name`, or `name (2)` and so on if that is taken."""
    choices = (name if n == 1 else f"{name} ({n})" for n in count(1))
    return next(choice for choice in choices if choice not in taken)


def named_columns(grid: Grid, options: dict[str, Any], notes: list[str]) -> dict[str, Column]:
    """Read each column that has a name or a value."""
    body, given = grid.body, [tidy(name) for name in options.get("names", grid.names)]
    if len(given) > body.shape[1]:
        raise ValueError(f"names= has {len(given)} names for {body.shape[1]} columns.")
    cells: dict[str, pd.Series] = {}
    for position, name in zip_longest(range(body.shape[1]), given):
        if name or body[position].notna().any():
            unique = unused_name(name or f"column {position + 1}", cells)
            cells[unique] = body[position]
            if given and unique != name:
                notes.append(f"Column {position + 1} is now {unique!r}. To change: names=[...].")
    codes, mark = missing_codes(options, cells), options.get("decimal")
    columns = {
        n: parse_column(n, c, codes.get(n, []), mark, grid.decimal) for n, c in cells.items()
    }
    if not any(c.is_numeric() and np.isfinite(c.numbers).sum() > 1 for c in columns.values()):
        raise NoTableError("No column holds mostly numbers, in two rows or more.")
    # Some programs leave out the name of a first column of labels, others that of the last.
    name, first = next(iter(columns.items()))
    one_short = given and len(columns) == len(given) + 1 == body.shape[1]
    if one_short and why_not_feature("", first, np.ones(len(body), bool)):
        raise ValueError(
            f"The header has {len(given)} names but the rows have {len(columns)} cells, so "
            f"{name!r} may belong to the first column or the second. Add the absent name to "
            "the file, or pass every name: names=[...]."
        )
    return columns


def missing_codes(options: dict[str, Any], known: Mapping[str, Any]) -> dict[str, list[Any]]:
    """The codes for "no value", in each column of which `missing=` speaks."""
    missing = options.get("missing", {})
    if not isinstance(missing, Mapping):
        return dict.fromkeys(known, as_list(missing))
    return dict(zip(_known(missing, known, "missing"), map(as_list, missing.values()), strict=True))


def choose_features(
    columns: dict[str, Column], rows: np.ndarray, wanted: Any, notes: list[str]
) -> tuple[list[str], list[str]]:
    """The features, and every column that could be one."""
    able = [name for name, column in columns.items() if column.is_numeric(rows)]
    why = {name: why_not_feature(name, column, rows) for name, column in columns.items()}
    if len(columns) > 1:
        first, second, *_ = columns
        is_index = first == "column 1" and second != "column 2"  # pandas gives its index no name
        beside_names = columns[second].words[rows].all()
        if (is_index or beside_names) and _like_keys(columns[first].numbers[rows]):
            why[first] = why[first] or "looks like a code for each row"
    chosen = [n for n in able if not why[n]] if wanted is None else _known(wanted, why, "columns")
    for name in columns:
        if name not in chosen:
            cure = " To use it, name it in columns=[...]." if name in able else ""
            notes.append(f"{name!r} {why[name] or 'was not chosen'}, and is not a feature.{cure}")
        elif name not in able:
            raise ValueError(
                f"Column {name!r} {why[name]}, so it cannot be a feature. Take it out of "
                "columns=, or pass the words that mean 'no value' as missing=[...]."
            )
    return chosen, able


def why_not_feature(name: str, column: Column, rows: np.ndarray) -> str | None:
    """Why a column is no measurement, or None if it is one."""
    if not column.is_numeric(rows):
        for cell in column.cells[column.words & rows].head(1):
            return "holds dates" if isinstance(cell, date) else f"holds text such as {cell!r}"
        return "is empty"
    if column.code:
        return f"holds codes such as {column.code}"
    numbers = column.numbers[np.isfinite(column.numbers) & rows]
    if len(numbers) > 1 and numbers.min() == numbers.max():
        return "has the same value in every row"
    if (numbers != numbers.round()).any() or name in ("x", "y"):  # typed points may go 1, 2, 3
        return None
    if _LABEL_NAME.search(name):
        return "is named like an ID, a date, a rank or a class"
    steps, n = np.diff(numbers), len(numbers)
    if numbers[0] == 1:  # a rank may start again in each group
        steps[(numbers[1:] == 1) & (numbers[:-1] > 2)] = 1
    in_order = n > 2 and steps.min() >= 0 and (steps == 1).mean() >= (0.75 if n > 8 else 1)
    shuffled = n > 9 and np.ptp(numbers) == n - 1 and len(np.unique(numbers)) == n
    return "counts the rows" if in_order or shuffled else None


def _like_keys(numbers: np.ndarray) -> bool:
    """Whether these are different whole numbers that rise, or that all have six digits or more."""
    steps = np.diff(np.sort(numbers) if (numbers >= 1e5).all() else numbers)
    return len(numbers) > 4 and bool((numbers % 1 == 0).all() and (steps > 0).all())


def _known(names: Any, known: Mapping[str, Any], option: str) -> list[str]:
    wanted = list(dict.fromkeys(map(tidy, as_list(names))))
    for name in wanted:
        if name not in known:
            raise ValueError(f"{option}= names {name!r}, but the columns are {list(known)}.")
    return wanted
