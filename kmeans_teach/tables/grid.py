"""A table's cells as a file gives them, and the limits on their size."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

MAX_BYTES = 250_000_000
MAX_CELLS = 20_000_000
_SMALLER = "Save only the rows and columns that you need to a new file."


@dataclass(frozen=True)
class Grid:
    """The cells below the header, before anyone has asked what they mean."""

    body: pd.DataFrame  # indexed by row number, as a spreadsheet counts
    names: list[str]  # "" where a column has none
    decimal: str | None
    notes: list[str]
    as_text: Callable[[], pd.DataFrame] | None = None  # for a text file: the body, to the letter


class NoTableError(ValueError):
    """A file or sheet holds nothing that could be clustered."""

    def __str__(self) -> str:
        return f"{self.args[0]} A table needs a row for each sample and columns of numbers."


def read_bytes(file: Path) -> bytes:
    """A file's content, unless it is too large or is locked."""
    check_bytes(file.stat().st_size)
    try:
        return file.read_bytes()
    except PermissionError:
        raise PermissionError(f"{file} cannot be read. If it is open in Excel, close it.") from None


def check_bytes(size: int, limit: int | None = None) -> None:
    """Refuse a file that is too large."""
    if size > (limit := limit or MAX_BYTES):
        raise ValueError(
            f"The data takes {size / 1e6:,.0f} MB; the limit is {limit / 1e6:,.0f} MB. {_SMALLER}"
        )


def check_cells(rows: int, columns: int) -> None:
    """Refuse a table that is too large."""
    if rows * columns > MAX_CELLS:
        raise ValueError(
            f"The table spans at least {rows:,} rows and {columns:,} columns; "
            f"the limit is {MAX_CELLS:,} cells. {_SMALLER}"
        )
