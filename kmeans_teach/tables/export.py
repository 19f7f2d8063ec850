"""Write a clustered table as an Excel workbook."""

import io
import os
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from math import isfinite
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import xlsxwriter

from kmeans_teach.files import as_path, write_whole
from kmeans_teach.scores import compare_scores

from .cluster import TableResult
from .features import unused_name

SHEET_ROWS, SHEET_COLUMNS = 2**20, 2**14  # what Excel can hold
_FORMATS = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss"}
_FORMATS |= {timedelta: "[h]:mm:ss"}


def export(result: TableResult, path: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
    """Save the rows with their clusters, the profiles, scores and settings. Gives the path.

    An existing file is replaced only with `overwrite=True`, and the table's own file never.
    """
    target, table = as_path(path), result.table
    if target.is_dir():
        raise IsADirectoryError(f"{target} is a folder. Add a name, such as clusters.xlsx.")
    target = target if target.suffix else target.with_suffix(".xlsx")
    if target.suffix.lower() != ".xlsx":
        raise ValueError(f"The result is a workbook, so {target.name!r} must end in .xlsx.")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {target.parent}. Make it, or choose another.")
    if target.exists():
        # An upload does not say where it came from, so any file of its name may be the original.
        known = table.path is not None and table.path.exists()
        if target.samefile(str(table.path)) if known else target.name.lower() == table.name.lower():
            raise FileExistsError(f"{target} is your data, and is never replaced. Use a new name.")
        if not overwrite:
            raise FileExistsError(f"{target} exists. Use a new name, or pass overwrite=True.")
    try:
        write_whole(target, _workbook(result), target.read_bytes() if target.exists() else None)
    except PermissionError:
        raise PermissionError(
            f"{target} cannot be written. If it is open in Excel, close it and try again; "
            "otherwise choose another name or folder."
        ) from None
    return target


def _workbook(result: TableResult) -> bytes:
    table, frame = result.table, result.beside(result.table.untouched())
    if len(frame) >= SHEET_ROWS or frame.shape[1] > SHEET_COLUMNS:
        raise ValueError("That is more than a sheet can hold. Use result.frame.to_csv(...).")
    clusters, labels = result.sizes.index, result.labels.array[table.rows]
    silhouettes = result.silhouettes.groupby(result.labels).mean().to_numpy()
    features = pd.DataFrame(table.values, columns=table.columns)
    centres = pd.DataFrame(result.clustering.centres, columns=table.columns)
    sheets = {
        "Rows": frame,
        "Profiles": _with_ours(
            result.profiles, cluster=clusters, size=result.sizes, silhouette=silhouettes
        ),
        "Scores": result.scores.reset_index(),
        "Settings": pd.DataFrame(_settings(result), columns=["setting", "value"]),
        "Features": _with_ours(features, row=table.rows + 2, cluster=labels),  # row 1 is the header
        "Centres": _with_ours(centres, cluster=clusters),
    }
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"constant_memory": True}) as book:
        for name, part in sheets.items():
            _write(book, name, part)
    return content.getvalue()


def _with_ours(theirs: pd.DataFrame, **ours: Any) -> pd.DataFrame:
    """Our columns, under names that the user has not taken, and then theirs."""
    named = {unused_name(name, theirs): cells for name, cells in ours.items()}
    return pd.concat([pd.DataFrame(named, theirs.index), theirs], axis=1)


def _settings(result: TableResult) -> list[tuple[str, Any]]:
    table, choice = result.table, result.choice
    return [
        ("data", table.name),
        *(table.options | ({"sheet": table.sheet} if table.sheet else {})).items(),
        *result.settings.items(),
        ("scaling", result.prepared.scaling),
        ("evidence", choice.evidence),
        ("best cut", choice.best_cut),
        ("verdict", result.verdict),
        ("scores", compare_scores(result.prepared.X, choice)),
        ("mean silhouette", result.score),
        ("inertia, after scaling", result.clustering.inertia),
        ("rows clustered", result.labels.count()),
        ("rows left out", result.labels.isna().sum()),
        *(("feature", name) for name in table.columns),
        *(("note", note) for note in table.notes + result.notes),
    ]


def _write(book: Any, name: str, frame: pd.DataFrame) -> None:
    """Write each cell by its type: `sheet.write` would make formulas and links out of text."""
    sheet = book.add_worksheet(name)
    formats = {kind: book.add_format({"num_format": code}) for kind, code in _FORMATS.items()}
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, frame.shape[1] - 1, 19)  # a date in a narrow column shows as ####
    if name == "Settings":
        wrapped = book.add_format({"text_wrap": True, "align": "left", "valign": "top"})
        sheet.set_column(0, 0, 24, wrapped)
        sheet.set_column(1, 1, 110, wrapped)
        for i, value in enumerate(frame["value"], 1):  # not every program fits a row to its text
            sheet.set_row(i, 16 * (1 + len(str(value)) // 100))
    for j, (title, dtype) in enumerate(frame.dtypes.items()):
        above_its_cells = {"bold": True, "align": "left" if dtype.kind == "O" else "right"}
        _write_text(sheet, 0, j, str(title), book.add_format(above_its_cells))
    for i, row in enumerate(frame.itertuples(index=False, name=None), 1):
        for j, cell in enumerate(row):
            if isinstance(cell, bool | np.bool_):
                sheet.write_boolean(i, j, bool(cell))
            elif _is_excel_number(cell):
                sheet.write_number(i, j, cell)
            elif pd.isna(cell) is True:
                continue
            elif kind := _excel_date_kind(cell):
                sheet.write_datetime(i, j, cell, formats[kind])
            else:
                _write_text(sheet, i, j, str(cell))


def _write_text(sheet: Any, i: int, j: int, text: str, *style: Any) -> None:
    if len(text) > 32_767:
        raise ValueError(f"Row {i + 1}, column {j + 1} has more text than Excel allows in a cell.")
    if text.startswith("<r>"):  # write_string takes this for its own markup
        sheet.write_rich_string(i, j, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(i, j, text, *style)


def _is_excel_number(cell: Any) -> bool:
    # Excel keeps 15 digits, so a longer whole number survives only as text.
    if isinstance(cell, float) or not isinstance(cell, Integral):
        return isinstance(cell, float | Real | Decimal) and isfinite(cell)
    return abs(int(cell)) < 10**15


def _excel_date_kind(cell: Any) -> type | None:
    # Excel has no time zones and no dates before 1900: those are written as text.
    if getattr(cell, "tzinfo", None) or getattr(cell, "year", 1900) < 1900:
        return None
    if isinstance(cell, datetime):
        return date if cell.time() == time() else datetime
    return next((kind for kind in _FORMATS if isinstance(cell, kind)), None)
