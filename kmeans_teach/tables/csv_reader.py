"""Cells from a text file: CSV, TSV, or columns set apart by spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import chardet
import pandas as pd

from .cells import BLANK_WORDS, PLAIN, decimal_mark, has_number, is_number, usual_mark
from .grid import Grid, NoTableError, check_cells
from .header import HEAD_ROWS, find_header, head_rows

_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
# Among all encodings, a few accents or a € sign are taken for Big5 or for a DOS code page.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"]
_ENCODINGS += ["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "euc-kr"]
_PHRASE = re.compile(r"[^\W\d] \S|\d [^\W\d]|\d \d+:")
_EMPTY_LINE = re.compile(r"\n[,;| \t\0\x1a]+(?=\n|\Z)")
_OTHERS = 'such as encoding="cp1252" (Western) or encoding="gb18030" (Chinese)'


def read_text(data: bytes, options: dict[str, Any]) -> Grid:
    """Judge the layout from the first rows, then let pandas read the rest."""
    if not (encoding := options.get("encoding")):
        guess = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)
        encoding = guess["encoding"]
    if encoding is None:
        raise ValueError("It is neither text nor a workbook. Save the table as CSV or xlsx.")
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read().removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"It is not {encoding} text ({error}). Pass another, {_OTHERS}.") from None
    if not re.search("[,;\t]", text) and re.search(r"\d， ?-?\d", text):  # a Chinese keyboard's
        text = text.replace("，", ",")
    try:
        grid = _grid(_EMPTY_LINE.sub("\n", text), options)
    except csv.Error as error:
        raise NoTableError(f"The text is not a table ({error}).") from None
    grid.notes.insert(0, f"Read as {encoding} text. If words look wrong, pass another, {_OTHERS}.")
    return grid


def _grid(text: str, options: dict[str, Any]) -> Grid:
    header = options.get("header", "auto")
    top = text.split("\n", head_rows(header))[: head_rows(header)]
    separator = options.get("separator") or max(_SEPARATORS, key=partial(_fit, top))
    rows = list(_split(top, separator))
    names, start, notes = find_header(rows, header)
    rows, below = rows[start:], iter(top)
    list(islice(_split(below, separator), start))  # a row above may take several lines
    text = text.split("\n", len(top) - len(list(below)))[-1]
    decimal = options.get("decimal") or _decimal(rows, top, separator)
    parse = partial(_parse, text.encode(), start, separator, decimal)
    words, width = _text_columns(rows, text, separator, decimal), max(len(names), *map(len, rows))
    try:
        body = parse(width, words)
    except pd.errors.ParserError:  # a row far down is longer, so every row must be looked at
        rows = list(_split(text.split("\n"), separator))
        body = parse(width := max(map(len, rows)), words)
    _check_widths(body, rows, len(options.get("names", names)), separator)
    marks = (
        f"Columns are separated by {_SEPARATORS.get(separator, repr(separator))}, and decimals "
        f"follow a {'comma' if decimal == ',' else 'point'}. To change: separator=, decimal=."
    )
    return Grid(body, names, decimal, [marks, *notes], partial(parse, width, {*range(width)}))


def _parse(
    data: bytes, start: int, separator: str, decimal: str | None, width: int, words: set[int]
) -> pd.DataFrame:
    """The rows that came after `start` others, with the columns `words` left as text."""
    check_cells(data.count(b"\n"), width)
    # Between spaces, only a row that is too short may end in a blank.
    blanks: Any = {j: [""] if j in words or separator == " " else BLANK_WORDS for j in range(width)}
    try:
        body = pd.read_csv(
            io.BytesIO(data),
            sep=r"\s+" if separator == " " else separator,
            decimal="," if decimal == "," and separator != "," else ".",
            names=range(width),
            dtype=dict.fromkeys(words, object),
            na_values=blanks,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,  # one type for each column, whatever turns up far down
        )
    except pd.errors.ParserError as error:
        if quote := re.search(r"EOF inside string starting at row (\d+)", str(error)):
            row = start + 1 + int(quote[1])
            raise ValueError(f"A quote is never closed in row {row}. Correct the row.") from None
        raise
    as_objects = {j: object for j, dtype in body.dtypes.items() if dtype.kind == "O"}
    return body.astype(as_objects).set_axis(body.index + start + 1)


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        rows = (re.findall(r'"[^"]*"|[^ \t]+', line.removeprefix("# ")) for line in lines)
        return ([cell.strip('"') for cell in row] for row in rows)
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    return ([cell.strip() for cell in row] for row in reader)


def _fit(lines: list[str], separator: str) -> tuple[float, int]:
    """A separator is good if rows and header have one width, and digits fall into numbers."""
    rows = [row for row in _split(lines, separator) if any(row)]
    width, everything = _usual_width(rows), "".join(lines)
    numbers = "".join(cell for row in rows for cell in row if has_number(cell))
    # Below "a,b", the row "4,5" is two numbers; below "a", it is four and a half.
    if not width or (width == 1 and re.search(r"\d \d", numbers)):
        return 0, 0
    if width == 1 and everything.count(",") > numbers.count(","):
        return 0, 1
    # Where there are tabs, "Plot 7", "68 kg" and "2024-01-31 09:00" are single cells.
    if separator == " " and any("\t" in line and _PHRASE.search(line) for line in lines):
        return 0, 0
    headed = any(
        len(row) == width > 1 and not any(map(is_number, row)) and not {*"".join(row)} & {*",;"}
        for row in rows
    )
    even = sum(len(row) == width for row in rows) / len(rows)
    digits_used = sum(map(str.isdigit, numbers)) / sum(map(str.isdigit, everything))
    return headed + even + digits_used, width


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(len(row) for row in rows if any(map(has_number, row)))
    return max(widths, key=lambda width: (widths[width], -width), default=0)


def _decimal(head: list[list[str]], lines: list[str], separator: str) -> str | None:
    cells = [cell for row in head for cell in row]
    if cells and all(re.fullmatch(r'"[^"]*,[^"]*"\s*|\s*', line) for line in lines):
        raise ValueError(
            f"Each whole line is in quotes, so {cells[0]!r} may be one number or several. "
            'If it is one, pass decimal=",". If not, split it with Text to Columns in Excel.'
        )
    # With nothing else to go by, "1,234" between commas is thousands.
    return decimal_mark(cells) or {",": ".", ";": None}.get(separator, usual_mark(cells))


def _text_columns(head: list[list[str]], text: str, separator: str, mark: str | None) -> set[int]:
    """The columns that pandas might change if it read them as numbers. Text is slower to read."""
    cells = [(j, cell) for row in head for j, cell in enumerate(row) if cell not in BLANK_WORDS]
    words = {j for j, cell in cells if not PLAIN[mark].fullmatch(cell)}
    whole = {*range(max(map(len, head)))} - {j for j, cell in cells if not cell.isdigit()}
    edge = re.escape(f'{separator}\n" ')
    has_codes = whole and re.search(rf"0(?<=[{edge}]0)\d+([{edge}]|\Z)", text)  # 007, far down
    return words | whole if has_codes else words


def _check_widths(body: pd.DataFrame, rows: list[list[str]], named: int, separator: str) -> None:
    """Refuse rows whose cells may have slid under the wrong names."""
    usual = _usual_width(rows[:HEAD_ROWS]) or body.shape[1]
    width = min(max(usual, named), body.shape[1])
    wrong = body.iloc[:, width:].notna().any(axis=1)
    # If the last column has blanks, the cell that was pushed off the end may be one of them.
    if (body[width - 1].isna() & body[max(width - 2, 0)].notna()).any():
        wrong.iloc[[i for i, row in enumerate(rows) if len(row) > width and row[width - 1]]] = True
    if separator == " ":  # spaces leave no trace of an empty cell
        wrong |= body[usual - 1].isna()
        if named > usual:
            raise ValueError(
                f"Split at spaces, the header has {named} names but the rows have {usual} cells. "
                "Put each name that holds a space in quotes, or pass names=[...]."
            )
    for row in wrong.index[wrong]:
        if any(map(is_number, body.loc[row])):
            raise ValueError(
                f"Row {row} does not have {width} cells. Correct it, put text that holds the "
                "separator in quotes, or pass separator=. A second table needs a file of its own."
            )
