"""Cells from the sheets of a workbook."""

import io
import re
import warnings
import zipfile
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from python_calamine import CalamineError
from xlsxwriter.utility import xl_cell_to_rowcol

from kmeans_teach.files import existing_file

from .cells import decimal_mark, some, usual_mark
from .grid import MAX_BYTES, MAX_CELLS, Grid, check_bytes, check_cells, read_bytes
from .header import find_header, head_rows

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how xlsx and xls files begin


def open_workbook(data: bytes) -> pd.ExcelFile:
    """Open a workbook without reading its sheets yet."""
    try:
        if data.startswith(SIGNATURES[0]):
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
            check_bytes(sum(part.file_size for part in parts), 4 * MAX_BYTES)
        return pd.ExcelFile(io.BytesIO(data), engine="calamine")
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"It is not a workbook, is damaged or has a password ({error}). "
            "Open your table in a spreadsheet and save it again as xlsx or CSV."
        ) from None


def sheet_names(path: str) -> list[str]:
    """A workbook's sheets, even if none holds a table. Any other file has none."""
    try:
        with open_workbook(read_bytes(existing_file(path))) as book:
            return [str(name) for name in book.sheet_names]
    except (OSError, ValueError):
        return []


def read_sheet(data: bytes, book: pd.ExcelFile, options: dict[str, Any], sheet: str) -> Grid:
    """The cells of one sheet."""
    try:
        hidden = _hidden_rows(_sheet_xml(data, sheet))
        # pandas calls calamine in a way that calamine has deprecated.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            raw = pd.read_excel(book, sheet, header=None, dtype=object, na_filter=False)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(f"Sheet {sheet!r} is damaged ({error}). Save it again.") from None
    check_cells(*raw.shape)
    header, cells = options.get("header", "auto"), raw.to_numpy(dtype=object, copy=True)
    rows = cells[: head_rows(header)].tolist()
    names, start, notes = find_header(rows, header)
    typed = [cell for row in rows[start:] for cell in row if isinstance(cell, str)]
    decimal = decimal_mark(typed) or usual_mark(typed)
    cells[np.vectorize(lambda cell: isinstance(cell, str) and not cell.strip())(cells)] = np.nan
    body = pd.DataFrame(cells[start:], index=range(start + 1, len(cells) + 1), dtype=object)
    notes.insert(0, f"Read sheet {sheet!r} of {book.sheet_names}. To change: sheet=.")
    if hidden := [row for row in hidden if start < row <= len(cells)]:
        notes.append(f"Row {some(hidden)} is hidden, but is read. To change: leave_out=[...].")
    return Grid(body.infer_objects(), names, decimal, notes)


def _sheet_xml(data: bytes, sheet: str) -> bytes:
    """The source of an xlsx sheet, once its size is checked; for any other format, nothing."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        entries = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        entry = next(entry for entry in entries if entry.get("name") == sheet)
        link = next(value for key, value in entry.items() if key.endswith("}id"))
        target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        xml = archive.read(target[1:] if target.startswith("/") else f"xl/{target}")
    except (zipfile.BadZipFile, KeyError, StopIteration):
        return b""
    # One stray cell in a far corner makes a tiny file that needs more memory than any laptop has.
    # The size that a sheet declares also counts empty cells that have a format.
    declared = re.findall(rb'<dimension ref="(?:\w+:)?(\w+)"', xml[:4000])
    if not declared or np.prod(_span(declared)) > MAX_CELLS:
        check_cells(*_span(re.findall(rb'<c r="(\w+)"[^>/]*><[vif]', xml)))
    return xml


def _span(addresses: list[bytes]) -> tuple[int, int]:
    rows, columns = np.max([(0, 0), *(xl_cell_to_rowcol(at.decode()) for at in addresses)], axis=0)
    return int(rows) + 1, int(columns) + 1


def _hidden_rows(xml: bytes) -> list[int]:
    return [int(row) for row in re.findall(rb'<row r="(\d+)"[^>]* hidden="(?:1|true)"', xml)]
