"""Get a file's bytes, within the size limits."""

import os
from pathlib import Path

MAX_BYTES = 250_000_000
MAX_CELLS = 20_000_000
_SMALLER = "Save only the rows and columns that you need to a new file."


def as_path(path: str | os.PathLike[str]) -> Path:
    """A path as people paste it: Windows' "Copy as path" puts it in quotes."""
    text = os.fspath(path).strip(' \u202a"')
    if any(character < " " for character in text):
        raise ValueError(
            f"Python has read a backslash in {text!r} as a special character. "
            'Put an r before the path, as in r"C:\\data\\table.xlsx".'
        )
    path = Path(text[1:-1] if text[:1] == text[-1:] == "'" else text)
    return path.expanduser() if path.parts[:1] == ("~",) else path


def read_bytes(path: Path) -> bytes:
    """The file's content, or an error that says why there is none."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Add the name of your file to the path.")
    if not path.is_file():
        raise FileNotFoundError(
            f"There is no file at {path.absolute()}. Check the name and its ending (Windows may "
            "hide .csv or .xlsx), or give the whole path."
        )
    check_bytes(path.stat().st_size)
    try:
        return path.read_bytes()
    except PermissionError:
        raise PermissionError(f"{path} cannot be read. If it is open in Excel, close it.") from None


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
