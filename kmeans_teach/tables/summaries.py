"""Find the rows that are totals, means and the like, by their arithmetic.

A sample can equal a mean by chance. So a row is a summary only if its label names the statistic,
or else if the agreement is too close to be a coincidence.
"""

import re
import warnings
from itertools import product
from math import comb, prod
from string import ascii_letters
from typing import NamedTuple

import numpy as np
import pandas as pd

UNLIKELY = 1 / 300  # the greatest chance of a coincidence that still makes a row a summary
DOUBTFUL = 1 / 20  # up to this chance, the row stays but gets a note
LONGEST_BLOCK = 12  # summary rows in a run
LONGEST_GROUP = 5000  # rows that a subtotal or a quantile may cover, if its label is not in WORDS
RECENT = 50  # rows that show what the label of a sample looks like
QUANTILES = {"median": 0.5, "min": 0, "max": 1, "lower quartile": 0.25, "upper quartile": 0.75}
WORDS = {
    "sum": r"(grand |sub-? ?)?total[se]?|sum|summe|gesamt|totaal|итого|всего|합계"
    r"|[合总總小共]\s*[计計]|总和|全\s*国",
    "mean": r"mean|average|avg|平均[值数分]?|均值",
    "median": r"median|中位数",
    "max": r"max(imum)?|最[大高]",
    "min": r"min(imum)?|最[小低]",
    "count": r"n|count|人数",
    "std": r"sd|std|stdev|标准差",
}
_ANY_WORD = "|".join(f"(?P<{statistic}>{words})" for statistic, words in WORDS.items())
_NAMED = re.compile(rf"(?<![a-z])(?:{_ANY_WORD})(?![a-z])", re.IGNORECASE)


class Match(NamedTuple):
    """A row that equals a statistic of other rows."""

    row: int
    statistic: str
    chance: float  # roughly, that a sample would do the same


def summary_rows(values: np.ndarray, labels: np.ndarray) -> tuple[dict[int, str], list[Match]]:
    """The statistic in each row that is a summary; and a first or last row that only may be one.

    `values` is (n, m), and `labels` has the text of each row, without its digits.
    """
    found = _named(values, labels)
    while len(rows := np.delete(np.arange(len(values)), list(found))) > 3:
        searches = product((_at_the_end, _after_groups), (rows, rows[::-1]))
        results = (search(values, labels, order) for search, order in searches)
        if not (more := next(filter(None, results), None)):
            ends = _block(values, labels, rows[1:], rows[:1]) + _block(
                values, labels, rows[:-1], rows[-1:]
            )
            return found, [match for match in ends if match.chance <= DOUBTFUL]
        found |= {match.row: match.statistic for match in more}
    return found, []


def _last_digit(cells: np.ndarray) -> np.ndarray:
    """The worth of each number's last digit: 0.1 for 13.2, and 1 for 170."""
    return 0.1 ** np.sum([abs(cells - cells.round(d)) > 1e-12 * abs(cells) for d in range(9)], 0)


def _agree(cells: np.ndarray, statistics: np.ndarray, is_sum: np.ndarray | bool) -> np.ndarray:
    """The cells that are the statistic, rounded, in each row where most of the filled ones are."""
    # A sum is often of rounded numbers, and beside rates that do not add up.
    digits = np.where(is_sum & (abs(cells) > 1000 * _last_digit(cells)), 3, 0.5001)
    slack = np.clip(digits * _last_digit(cells), 1e-9 * abs(cells), 0.05 * abs(cells))
    equal = abs(cells - statistics) <= slack
    count, half = equal.sum(axis=-1, keepdims=True), np.isfinite(cells).sum(-1, keepdims=True) / 2
    return equal & np.where(is_sum, count >= half, count > half)


def _named(values: np.ndarray, labels: np.ndarray) -> dict[int, str]:
    """Rows with the statistic that their label names: of the rows above, of those below, or all."""
    names = {label: match.lastgroup for label in set(labels) if (match := _NAMED.search(label))}
    found: dict[int, str] = {}
    named = pd.Series(labels).map(names)
    runs, plain = named.notna().cumsum(), pd.DataFrame(values)[named.isna()]
    for name in set(map(str, names.values())) if len(plain) else ():
        rows, groups = np.flatnonzero(named == name), plain.groupby(runs).agg(name)
        above = groups.reindex(runs[rows] - 1, method="ffill")
        below = groups.reindex(runs[rows], method="bfill")
        statistics = np.broadcast_arrays(above, below, plain.agg(name))
        agrees = _agree(values[rows], np.array(statistics), name == "sum").any(axis=(0, 2))
        # "Average" is also a grade, so most of the rows that have a label must agree.
        share = pd.Series(agrees).groupby(labels[rows]).transform("mean")
        found |= dict.fromkeys(rows[share > 0.5].tolist(), name)
    return found


def _after_groups(values: np.ndarray, labels: np.ndarray, rows: np.ndarray) -> list[Match]:
    """Group by group, the blocks that begin with the sum or the mean of the rows before them."""
    found: list[Match] = []
    start = 0
    while len(window := values[rows[start : start + LONGEST_GROUP]]) > 2:
        sums, counts = np.nancumsum(window, axis=0)[1:-1], np.isfinite(window).cumsum(axis=0)[1:-1]
        hints = _agree(window[2:], sums, True) | _agree(window[2:], sums / counts.clip(1), False)
        for cut in start + 2 + np.flatnonzero(hints.any(axis=1))[:LONGEST_BLOCK]:
            if labels[rows[cut]] in labels[rows[start:cut]]:
                continue
            block = _block(values, labels, rows[start:cut], rows[cut : cut + LONGEST_BLOCK])
            if block and block[0].chance * len(rows) < UNLIKELY:  # of all the rows, one might
                found += block
                start = cut + len(block)
                break
        else:
            break
    return found


def _at_the_end(values: np.ndarray, labels: np.ndarray, rows: np.ndarray) -> list[Match]:
    """The fewest last rows that are, beyond doubt, statistics of all the others."""
    for size in range(1, min(LONGEST_BLOCK, len(rows) - 3) + 1):
        block = _block(values, labels, rows[:-size], rows[-size:])
        chances = {match.statistic: match.chance for match in block}  # a repeat is no more evidence
        if len(block) == size and prod(chances.values()) < UNLIKELY:
            return block
    return []


def _block(
    values: np.ndarray, labels: np.ndarray, group: np.ndarray, after: np.ndarray
) -> list[Match]:
    """The rows `after`, for as long as each equals a statistic of the rows in `group`."""
    # With a label like the others, E after D or P5 after P4, the centre of a square is a sample.
    usual, block = {*labels[group[-RECENT:]], *ascii_letters}, []
    samples = np.asfortranarray(values[group])
    statistics = _statistics(samples, only_sum=labels[after[0]] in usual or values.shape[1] == 1)
    names = np.array(list(statistics))
    for row in after.tolist():
        equal = _agree(values[row], np.array([*statistics.values()]), names[:, None] == "sum")
        nearly_all = equal.sum(axis=1) >= 0.75 * np.isfinite(values[row]).sum()
        fits = equal.any(axis=1) & ((names == "sum") | (nearly_all & (labels[row] not in usual)))
        if not fits.any():
            break
        chances = {
            names[i]: _chance(values[row], equal[i], samples, names[i])
            for i in np.flatnonzero(fits)
        }
        name = min(chances, key=chances.__getitem__)
        block.append(Match(row, str(name), chances[name]))
    return block


def _statistics(samples: np.ndarray, only_sum: bool) -> dict[str, np.ndarray]:
    total, count = np.nansum(samples, axis=0), np.isfinite(samples).sum(axis=0)
    if only_sum:
        return {"sum": total}
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # for empty columns
        squares = np.nansum((samples - total / count) ** 2, axis=0)
        found = {"sum": total, "mean": total / count, "count": count}
        found |= {"std": (squares / (count - 1)) ** 0.5, "population std": (squares / count) ** 0.5}
        if len(samples) <= LONGEST_GROUP:  # sorting is slow
            quantiles = np.nanquantile(samples, list(QUANTILES.values()), axis=0)
            found |= zip(QUANTILES, quantiles, strict=True)
    return found


def _chance(row: np.ndarray, equal: np.ndarray, samples: np.ndarray, name: str) -> float:
    """Roughly how likely one more sample is to land on a statistic in as many cells as these."""
    cells, samples, step = row[equal], samples[:, equal], _last_digit(row[equal])
    lowest, highest = np.fmin.reduce(samples), np.fmax.reduce(samples)
    each = np.maximum(step / (highest - lowest + step), 0.01)  # one cell is never enough...
    each[(cells < lowest) | (cells > highest)] /= len(samples)  # ...unless it is beyond them all
    # A common value, such as 5 out of 5, shows nothing. Nor does a sum of one number and zeros.
    each[(samples == cells).sum(axis=0) >= (1 if name == "sum" else 2)] = 1
    chance = comb(np.isfinite(row).sum(), len(cells)) * each.prod()
    # Columns that go together make coincidences together. Some sample then looks much the same.
    has_twin = ((abs(samples - cells) / step).mean(axis=1) <= 2).any()
    return float(max(chance, DOUBTFUL) if has_twin or "quartile" in name else chance)
