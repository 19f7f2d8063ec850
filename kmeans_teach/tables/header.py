"""Where a table starts, and what its columns are called."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, zip_longest
from typing import Any, Literal

import numpy as np

from .cells import BLANK_WORDS, has_number, is_number, read_cell, some, tidy
from .grid import NoTableError

Header = int | Literal["auto"] | None
HEAD_ROWS = 100  # the layout is judged from this many rows
YEARS = range(1900, 2101)


def head_rows(header: Header) -> int:
    """How many of the first rows `find_header` needs."""
    return HEAD_ROWS + (header if isinstance(header, int) else 0)


def find_header(rows: Sequence[Sequence[Any]], header: Header) -> tuple[list[str], int, list[str]]:
    """The column names, how many rows come before the data, and notes, from the first rows.

    >>> find_header([["Report", ""], ["x", "y"], ["1", "5"], ["3", "2"]], "auto")[:2]
    (['x', 'y'], 2)
    """
    text = np.array([[*map(tidy, cells)] for cells in zip_longest(*rows)], dtype=object).T
    if not any(map(has_number, text.flat)):
        raise NoTableError(f"There are no numbers in its first {len(rows)} row(s).")
    if header == "auto":
        at, start = _guess(text)
    elif header is None:
        at, start = None, 0
    elif 1 <= header < len(rows):
        at, start = header - 1, header
    else:
        raise ValueError(f"header={header} has no data below it. The first row is header=1.")

    if at is None:
        notes = ["No row holds column names. If one does, give its number: header=1."]
    else:
        notes = [f"Row {at + 1} holds the column names. To change: header=2, or header=None."]
    if skipped := [i for i in range(start) if i != at and any(text[i])]:
        notes.append(
            f"Skipped as titles or units: row {some(i + 1 for i in skipped)} "
            f"({' '.join(filter(None, text[skipped[-1]]))[:40]!r}). "
            "With header= given, every row below the names is data."
        )
    if at is None:
        return [], start, notes
    names = list(text[at])
    if at and any(text[at - 1, 1:]):
        # A row of groups stands in for absent names, and explains those that repeat or are numbers.
        groups: Iterable[str] = accumulate(text[at - 1], lambda last, cell: cell or last)
        for j, (name, group) in enumerate(zip(text[at], groups, strict=True)):
            unclear = name and (is_number(name) or (text[at] == name).sum() > 1)
            names[j] = f"{group} {name}".strip() if unclear else name or text[at - 1, j]
    return names[: len(rows[at])], start, notes


def _guess(text: np.ndarray) -> tuple[int | None, int]:
    """The positions of the header, if there is one, and of the first row of data."""
    filled, number = text != "", np.vectorize(is_number)(text)
    number = number if number.any() else np.vectorize(has_number)(text)
    word = ~number & ~np.vectorize(BLANK_WORDS.__contains__)(text)
    # The lower half of the rows with numbers is surely data, and shows which columns are numeric.
    lower = np.array_split(np.flatnonzero(number.any(axis=1))[::-1], 2)[0]
    numeric = number[lower].sum(axis=0) >= np.maximum(word[lower].sum(axis=0), 1)
    numeric = numeric if numeric.any() else number.any(axis=0)
    start = _first_numbers(filled.sum(axis=1), number[:, numeric], word[:, numeric], lower[-1])

    # The header is the row above them, and below any gap, that names most of the numeric columns.
    used = filled[start:].any(axis=0)
    fit = [len(set(row[used]) - {""}) - np.count_nonzero(row[~used] != "") for row in text[:start]]
    reach = np.maximum(fit, filled[:start, numeric].sum(axis=1))
    named = [i for i in range(start) if word[i, numeric].any() and 2 * reach[i] >= numeric.sum()]
    gap = max((i for i in range(max(named, default=0)) if not filled[i].any()), default=-1)
    rank = {i: (filled[i, numeric].sum(), fit[i], -number[i].sum()) for i in named if i > gap}
    at = max(rank, key=rank.__getitem__, default=None)
    if numeric.sum() > 1 and (at is None or len(set(text[at, numeric]) - {""}) < numeric.sum()):
        labelled = word[start:, ~numeric].any(axis=1)
        if _numbers_are_names(text[start:, numeric & number[start]], labelled, start, at is None):
            return start, start + 1
    if at is not None:
        # A sample has a number, or else a label and no more to say than "absent". Units do not.
        for i in range(at + 1, start):
            absent = word[i, ~numeric].any() and len(set(text[i, numeric & word[i]])) < 2
            if absent or any(map(has_number, text[i, numeric])):
                return at, i
        # Official tables number their columns, even that of the labels: (1), (2), (3).
        counting = all(cell.strip("(-)") == str(j) for j, cell in enumerate(text[start, used], 1))
        return at, start + (counting and not numeric[used].all())
    if len(words := text[start, numeric & word[start]]):
        raise _unsure(start, f"has both numbers and words ({words[0]!r})")
    while start and word[start - 1, ~numeric].any() and filled[start - 1].sum() == used.sum():
        start -= 1
    return None, start


def _first_numbers(counts: np.ndarray, number: np.ndarray, word: np.ndarray, latest: int) -> int:
    """The table's first row of numbers. Lines above, like "Year, 2024", are narrower or apart."""
    has_numbers = number.max(axis=1)
    widest_so_far = np.maximum.accumulate(counts * (has_numbers & ~word.any(axis=1)))
    opens_a_table = (counts > widest_so_far) | np.r_[True, counts[:-1] == 0]
    headers = (
        opens_a_table & (2 * counts > counts[latest]) & (word.mean(axis=1) > 0.5) & ~has_numbers
    )
    ends_a_preamble = (counts == 0) & (2 * np.maximum.accumulate(counts) <= counts.max())
    top = (headers if headers[:latest].any() else ends_a_preamble[: latest + 1]).argmax()
    return int(top + has_numbers[top:].argmax())


def _numbers_are_names(text: np.ndarray, labelled: np.ndarray, row: int, ask: bool) -> bool:
    """Whether the first of these rows counts years, times or the like, unlike the rows below."""
    values = np.vectorize(lambda cell: np.fmax(*read_cell(cell)[:2]))(text)
    first, steps = values[0], np.diff(values)
    if len(values) < 2:
        return False
    years = np.isin(values, YEARS).min(axis=1)
    rising = (steps > 0).all(axis=1)
    even = np.isclose(steps, steps[:, :1]).all(axis=1) & (steps != 0).all(axis=1)
    rounder = (first % 1 == 0).all() and (values[1:] % 1 > 0).mean() > 0.5
    # pandas names columns 0, 1, 2...; a spectrum has many evenly spaced wavelengths.
    counted = rounder and even[0] and first[:2].tolist() in ([0, 1], [1, 2])
    if counted or (years[0] and years[1:].mean() < 0.5) or (len(first) > 4 and even[0] > even[1]):
        return True
    like_doses = all(value >= 0 and value == float(f"{value:.3g}") for value in first)
    stands_out = rounder or (like_doses and labelled[0] and rising.mean() <= 0.5)
    if ask and rising[0] and len(first) > 2 and stands_out:
        raise _unsure(row, f"rises like times or doses ({', '.join(text[0, :4])})")
    return bool(not ask and not labelled[0] and labelled[1])


def _unsure(row: int, why: str) -> ValueError:
    return ValueError(
        f"Row {row + 1} {why}, above columns of numbers. If it holds the column names, pass "
        f"header={row + 1}. If it is data, pass header=None."
    )
