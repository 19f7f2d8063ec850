"""What a cell means: a number in one of its spellings, a blank or a word."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from math import isfinite, isnan, nan
from numbers import Real
from typing import Any, NamedTuple

BLANK_WORDS = {"", "-", "--", "–", "—", "?", ".", "..", "/", "#N/A", "N/A", "n/a", "NA", "na"}
BLANK_WORDS |= {"NaN", "nan", "NULL", "null", "None", ":", "...", "…"}
CODE = re.compile(r"0\d+|\d{16,}")  # leading zeros, or more digits than a float can hold
PLAIN = {  # a number and nothing else, for each decimal mark; a whole one if that is not known
    mark: re.compile(rf"-?(0|[1-9]\d{{0,14}}){fraction}([eE][-+]?\d\d?)? *")
    for mark, fraction in {".": r"(\.\d+)?", ",": r"(,\d+)?", None: ""}.items()
}

# Ł is what £ becomes in a file that is taken for Central European.
_TO_ASCII = str.maketrans("−–－＋．％（）＜＞’\xa0\u2009\u202f", "---+.%()<>'   ", "$€£Ł¤¥￥₹₩₽")
_NUMBER = re.compile(
    r"(?P<bound>[<>≤≥~≈]=?)? ?(?P<sign>[-+(]?) ?(?P<digits>[.,]?\d[\d.,' ]{0,300}?)"
    r"(?P<power>[eE][-+]?\d+)? ?(?P<unit>(?:[^\W\d_]|[%‰°℃/]){0,10})(?P<end>[-)]?)"
)
_NO_UNIT = re.compile(  # 2nd, 3pm, 1 May, 2XL, 4B and 3班 are names, not amounts
    r"(?i)st|nd|rd|th|[ap]m|x+l|(?-i:[A-F])|[班组级号期年月日]"
    r"|jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec"
)
_RATING = re.compile(r"(\d|10)(?: - | ?[=:(、] ?|[.)] |[-.](?![ -~]))[^\W\d]\D*")  # 1 - Never
_SIGNS = {"": "", "+": "", "-": "-", "()": "-"}
_TO_PLAIN = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
_SPELLINGS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(,\d\d)*([,' ]\d{3})+)(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([.' ]\d{3})+)(,\d+)?"),
}


class Reading(NamedTuple):
    """The number in a cell, or NaN."""

    point: float = nan  # if decimals follow a point
    comma: float = nan  # if they follow a comma
    unit: str = ""
    hedged: bool = False  # the cell says more than the number, as <0.01 and 1 - Never do


_NOTHING = Reading()


@lru_cache(maxsize=2**14, typed=True)  # the first rows are looked at many times
def read_cell(cell: Any) -> Reading:
    """Find the number in a cell.

    >>> read_cell("1,234")[:2], read_cell("(2.5)")[:2], read_cell("<68 kg")[1:]
    ((1234.0, 1.234), (-2.5, nan), (68.0, 'kg', True))
    """
    if not isinstance(cell, str):
        real = isinstance(cell, Real | Decimal) and not isinstance(cell, bool) and isfinite(cell)
        return Reading(float(cell), float(cell)) if real else _NOTHING
    text = cell.translate(_TO_ASCII).strip()
    if rating := _RATING.fullmatch(text):
        return Reading(float(rating[1]), float(rating[1]), hedged=True)
    parts = _NUMBER.fullmatch(text)
    if not parts or parts["sign"] + parts["end"] not in _SIGNS or _NO_UNIT.fullmatch(parts["unit"]):
        return _NOTHING
    return Reading(_value(parts, "."), _value(parts, ","), parts["unit"], bool(parts["bound"]))


def _value(parts: re.Match[str], mark: str) -> float:
    if not _SPELLINGS[mark].fullmatch(parts["digits"]):
        return nan
    digits = parts["digits"].translate(_TO_PLAIN[mark])
    value = float(_SIGNS[parts["sign"] + parts["end"]] + digits + (parts["power"] or ""))
    return value / (100 if parts["unit"] == "%" else 1) if isfinite(value) else nan


def has_number(cell: Any) -> bool:
    """Whether there is a number to be had from the cell."""
    reading = read_cell(cell)
    return not (isnan(reading.point) and isnan(reading.comma))


def is_number(cell: Any) -> bool:
    """Whether the cell is only a number. 100m and <18 may well be the names of columns."""
    return has_number(cell) and read_cell(cell)[2:] in (("", False), ("%", False))


def decimal_mark(cells: Iterable[Any]) -> str | None:
    """The mark shown by most of the numbers that can be taken only one way, if any can."""
    votes = sum(isnan(reading.comma) - isnan(reading.point) for reading in map(read_cell, cells))
    return "." if votes > 0 else "," if votes < 0 else None


def usual_mark(cells: Iterable[str]) -> str | None:
    """A point, unless some number holds a comma, which leaves the mark in doubt."""
    return None if any("," in cell and has_number(cell) for cell in cells) else "."


def tidy(cell: Any) -> str:
    """A cell as a name: on one line, with single spaces."""
    whole = isinstance(cell, float) and cell.is_integer()
    text = "" if cell is None else str(int(cell) if whole else cell).removesuffix(" 00:00:00")
    return " ".join(unicodedata.normalize("NFC", text).split())


def some(items: Iterable[Any]) -> str:
    """The first few of these, for a message."""
    listed = list(map(str, items))
    return ", ".join(listed[:5]) + (f" and {len(listed) - 5} more" if len(listed) > 5 else "")
