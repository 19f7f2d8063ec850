"""Read a file, an upload or a DataFrame as a Table."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from typing import Any

import pandas as pd
from python_calamine import SheetVisibleEnum

from kmeans_teach.files import existing_file

from .cells import tidy
from .csv_reader import read_text
from .grid import Grid, NoTableError, check_bytes, check_cells, read_bytes
from .header import Header
from .table import Table
from .workbook_reader import SIGNATURES, open_workbook, read_sheet


def read_table(
    path: str | os.PathLike[str] | bytes | bytearray | memoryview | pd.DataFrame,
    *,
    name: str | None = None,
    sheet: str | int | None = None,
    header: Header = "auto",
    names: list[str] | None = None,
    columns: Iterable[str] | None = None,
    missing: Any = None,
    leave_out: Iterable[int] | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
) -> Table:
    """Read CSV, TSV, spaced text, xlsx or xls, from a path or as bytes; or take a DataFrame.

    Whatever you do not say is worked out, and written in `.notes`. Rows count from 1.

    name       what to call an upload
    sheet      its name, or its position from 0
    header     the row that holds the column names, or None
    names      column names to use instead
    columns    the features
    missing    codes for "no value": -200, [-200, "absent"] or {"ozone": -200}; [] if there are none
    leave_out  rows that are not samples, in place of the totals found
    encoding, separator, decimal: such as "gb18030", ";" and ","

    >>> table = read_table(b"id;x\\n1;2,5\\n2;-200\\n3;4", missing=-200)
    >>> table.columns, table.values.tolist()
    (['x'], [[2.5], [nan], [4.0]])
    """
    given = {
        "sheet": sheet, "names": names, "columns": columns, "missing": missing,
        "leave_out": leave_out, "encoding": encoding, "separator": separator, "decimal": decimal,
    }  # fmt: skip
    options = {key: value for key, value in given.items() if value is not None}
    options |= {} if header == "auto" else {"header": header}
    if not (header in ("auto", None) or type(header) is int):
        raise ValueError(f"header= must be a row number or None, not {header!r}.")
    if decimal not in (None, ".", ",") or (separator is not None and len(separator.encode()) != 1):
        raise ValueError('decimal= must be "." or ",", and separator= one ASCII character.')
    if isinstance(path, pd.DataFrame):
        return Table(_from_frame(path, decimal), options, name or "DataFrame")
    if isinstance(path, bytes | bytearray | memoryview):
        return _from_file(bytes(path), options, name or "upload")
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"Give a path, a file's bytes or a DataFrame, not {type(path).__name__}.")
    file = existing_file(path)
    table = _from_file(read_bytes(file), options, name or file.name)
    table.path = file
    return table


def _from_frame(frame: pd.DataFrame, decimal: str | None) -> Grid:
    check_cells(*frame.shape)
    # An index that only numbers the rows says nothing; any other is the user's data.
    counts = frame.index.name is None and frame.index.dtype.kind == "i"
    frame = frame.reset_index(drop=counts, allow_duplicates=True)
    names = [" ".join(map(tidy, n)) if isinstance(n, tuple) else tidy(n) for n in frame.columns]
    body = frame.set_axis(range(frame.shape[1]), axis=1).set_axis(frame.index + 1)
    for i in body.columns[body.dtypes == "O"]:  # a list in a cell counts as its text
        body[i] = body[i].where(body[i].map(pd.api.types.is_hashable), body[i].astype(str))
    return Grid(body.copy(), names, decimal, [])


def _from_file(data: bytes, options: dict[str, Any], name: str) -> Table:
    try:
        check_bytes(len(data))
        if not data:
            raise ValueError("The file is empty. Save the table again.")
        if data[:4] in SIGNATURES:
            return _from_workbook(data, options, name)
        if "sheet" in options:
            raise ValueError("It is a text file, which has no sheets. Leave sheet= out.")
        return Table(_without_empty_rows(read_text(data, options)), options, name)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def _from_workbook(data: bytes, options: dict[str, Any], name: str) -> Table:
    with open_workbook(data) as book:
        sheets = [str(name) for name in book.sheet_names]
        shown = [s.name for s in book.book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        grids = cache(lambda sheet: _without_empty_rows(read_sheet(data, book, options, sheet)))
        sheet = options.get("sheet", shown[0] if len(shown) == 1 else None)
        if sheet is None:
            sheet = _first_with_data(shown, grids)
        elif isinstance(sheet, int) and 0 <= sheet < len(sheets):
            sheet = sheets[sheet]
        elif (sheet := str(sheet)) not in sheets:
            raise ValueError(f"There is no sheet {sheet!r}. The sheets are {sheets}.")
        table = Table(grids(sheet), options, name)
    table.sheet, table.sheets = sheet, sheets
    return table


def _first_with_data(sheets: list[str], grids: Callable[[str], Grid]) -> str:
    """The first sheet with two features and three rows, or else the one with most numbers."""
    sizes = {}
    for sheet in sheets:
        try:
            values = Table(grids(sheet), {}, sheet).values
        except NoTableError:
            continue
        except ValueError as error:
            raise ValueError(f"{error} This is in sheet {sheet!r}; sheet= picks another.") from None
        if values.shape[0] > 2 and values.shape[1] > 1:
            return sheet
        sizes[sheet] = values.size
    if not sizes:
        raise NoTableError(f"None of the sheets {sheets} has a column of numbers.")
    return max(sizes, key=sizes.__getitem__)


def _without_empty_rows(grid: Grid) -> Grid:
    empty = grid.body.index[grid.body.isna().all(axis=1)]
    if not len(empty):
        return grid
    note = f"Skipped {len(empty)} empty row(s), the first at row {empty[0]}."
    return replace(grid, body=grid.body.drop(empty), notes=[*grid.notes, note])
