"""Find the rows that are totals, means and the like, by their arithmetic.

A sample can equal a mean by chance. So a row is a summary only if its label names the statistic,
or else if the agreement is too close to be a coincidence.
"""

import re
import warnings
from itertools import product
from math import comb, prod
from string import ascii_letters

import numpy as np
import pandas as pd

UNLIKELY = 1 / 300  # the greatest chance of a coincidence that still makes a row a summary
DOUBTFUL = 1 / 20  # up to this chance, a first or last row stays but gets a note
DESIGNED = 10_000  # times likelier, with no labels: made-up points often end with their centre
LONGEST_BLOCK = 12  # summary rows in a run
LONGEST_GROUP = 5000  # rows that a subtotal or a quantile may cover, if its label is not in WORDS
QUANTILES = {"median": 0.5, "lower quartile": 0.25, "upper quartile": 0.75}
WORDS = {  # those that are most often a sample's name come first: Max, Li Min, N for north
    "max": r"m[aá]x(imum|imo)?|макс(имум)?|最[大高]|최[대댓]",
    "min": r"m[ií]n(imum|imo)?|мин(имум)?|最[小低]|최[소솟]",
    "count": r"n|count|人数",
    "sum": r"(grand |sub-? ?)?total[se]?|sum|summe|gesamt|totaal|итого|всего|합계"
    r"|[合总總小共]\s*[计計]|总和|全\s*国",
    "mean": r"mean|average|avg|平均[值数分]?|均值",
    "median": r"m[eé]dian[ae]?|медиана|中位数|中央値",
    "std": r"sd|std|stdev|标准差",
}
_ANY_WORD = "|".join(f"(?P<{statistic}>{words})" for statistic, words in WORDS.items())
_NAMED = re.compile(rf"(?<![a-zà-ž])(?:{_ANY_WORD})(?![a-zà-ž])", re.IGNORECASE)

Matches = dict[int, tuple[str, float]]  # a row's statistic, and the chance of a coincidence


def summary_rows(values: np.ndarray, labels: np.ndarray) -> Matches:
    """The rows of `values`, (n, m), that are or may be summaries. `labels` has each row's words."""
    found, before = _named(values, labels), -1
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # for empty columns
        while len(found) > before:  # one summary can hide another
            before = len(found)
            for search, down_or_up in product((_after_groups, _at_the_end), (1, -1)):
                rows = np.delete(np.arange(len(values)), list(found))
                found |= search(values, labels, rows[::down_or_up])
    return found


def _named(values: np.ndarray, labels: np.ndarray) -> Matches:
    """Rows with the statistic that their label names: of the rows above, of those below, or all."""
    names = {label: match.lastgroup for label in set(labels) if (match := _NAMED.search(label))}
    named = pd.Series(labels).map(names)
    for name in (name for name in WORDS if name in names.values()):
        rows, apart = np.flatnonzero(named == name), named.notna()
        runs, samples = apart.cumsum(), pd.DataFrame(values)[~apart]
        groups = samples.groupby(runs[~apart]).agg(name)
        above = groups.reindex(runs[rows] - 1, method="ffill")
        below = groups.reindex(runs[rows], method="bfill")
        statistics = np.array(np.broadcast_arrays(above, below, samples.agg(name)))
        agrees = _agree(values[rows], statistics, name == "sum").any(axis=(0, 2))
        named[rows[~agrees | (agrees.mean() < 0.5)]] = np.nan  # "Average" is also a grade
    return {row: (named[row], 0.0) for row in named.dropna().index}


def _after_groups(values: np.ndarray, labels: np.ndarray, rows: np.ndarray) -> Matches:
    """Group by group, the blocks that begin with the sum or the mean of the rows before them."""
    found: Matches = {}
    while len(window := values[rows[:LONGEST_GROUP]]) > 2:
        sums, counts = np.nancumsum(window, axis=0)[1:-1], np.isfinite(window).cumsum(axis=0)[1:-1]
        hints = _agree(window[2:], sums, True) | _agree(window[2:], sums / counts, False)
        for cut in 2 + np.flatnonzero(hints.any(axis=1))[:LONGEST_BLOCK]:
            if labels[rows[cut]] in labels[rows[:cut]]:
                continue
            block = _block(values, labels, rows[:cut], rows[cut : cut + LONGEST_BLOCK])
            if block and block[rows[cut]][1] * len(values) < UNLIKELY:  # of all rows, one might
                found |= {row: (name, 0.0) for row, (name, _) in block.items()}
                rows = rows[cut + len(block) :]
                break
        else:
            break
    return found


def _at_the_end(values: np.ndarray, labels: np.ndarray, rows: np.ndarray) -> Matches:
    """The fewest last rows that are, beyond doubt, statistics of the others; or one that may be."""
    doubtful: Matches = {}
    for size in range(1, min(LONGEST_BLOCK, len(rows) - 3) + 1):
        block = _block(values, labels, rows[:-size], rows[-size:])
        chance = prod(dict(block.values()).values())  # a statistic that repeats counts once
        follows_a_summary = abs(rows[-size] - rows[-size - 1]) > 1
        if len(block) == size and (chance < UNLIKELY or follows_a_summary):
            return {row: (name, 0.0) for row, (name, _) in block.items()}
        if size == 1 and chance <= DOUBTFUL:
            doubtful = block
    return doubtful


def _block(values: np.ndarray, labels: np.ndarray, group: np.ndarray, after: np.ndarray) -> Matches:
    """The rows `after`, for as long as each equals a statistic of the rows in `group`."""
    usual, block = {*labels[group[-50:]], *ascii_letters}, {}  # such as P5 after P4, or E after D
    if labels[after[0]] in usual - {""}:
        return {}
    samples = np.asfortranarray(values[group])
    statistics = _statistics(samples)
    stacked, is_sum = np.array([*statistics.values()]), np.array([*statistics])[:, None] == "sum"
    for row in after.tolist():
        chances = {}
        for name, equal in zip(statistics, _agree(values[row], stacked, is_sum), strict=True):
            if equal.any():
                chances[name] = _chance(values[row], equal, samples, name)
                chances[name] *= DESIGNED if labels[row] in usual and name != "sum" else 1
        if not chances:
            break
        block[row] = min(chances.items(), key=lambda match: match[1])
    return block


def _statistics(samples: np.ndarray) -> dict[str, np.ndarray]:
    total, count = np.nansum(samples, axis=0), np.isfinite(samples).sum(axis=0)
    lowest, highest = np.fmin.reduce(samples), np.fmax.reduce(samples)
    mean, std = total / count, np.nanstd(samples, axis=0, ddof=1)
    found = {"sum": total, "mean": mean, "count": count, "min": lowest, "max": highest}
    found |= {"range": highest - lowest, "std": std, "population std": std * (1 - 1 / count) ** 0.5}
    found |= {"variance": std**2, "standard error": std / count**0.5, "CV": 100 * std / mean}
    if len(samples) <= LONGEST_GROUP:  # sorting is slow
        quantiles = np.nanquantile(samples, list(QUANTILES.values()), axis=0)
        found |= zip(QUANTILES, quantiles, strict=True)
    return found


def _last_digit(cells: np.ndarray) -> np.ndarray:
    """The worth of each number's last digit: 0.1 for 13.2, and 1 for 170."""
    return 0.1 ** np.sum([abs(cells - cells.round(d)) > 1e-12 * abs(cells) for d in range(9)], 0)


def _agree(cells: np.ndarray, statistics: np.ndarray, is_sum: np.ndarray | bool) -> np.ndarray:
    """The cells that are the statistic, rounded, in each row where most of the filled ones are."""
    # A sum is often of rounded numbers, and beside rates that do not add up.
    step = _last_digit(cells)
    digits = np.where(is_sum & (abs(cells) > 1000 * step), 3, 0.5001)
    equal = abs(cells - statistics) <= np.clip(digits * step, 1e-9 * abs(cells), 0.05 * abs(cells))
    count, filled = equal.sum(axis=-1, keepdims=True), np.isfinite(cells).sum(-1, keepdims=True)
    return equal & (count >= np.where(is_sum, 0.5, 0.75) * filled)


def _chance(row: np.ndarray, equal: np.ndarray, samples: np.ndarray, name: str) -> float:
    """Roughly how likely one more sample is to land on a statistic in as many cells as these."""
    away = abs(samples[:, equal] - row[equal]) / _last_digit(row[equal])  # in last digits
    # Half of the samples lie within the median distance, on one side or the other.
    each = 1 / (1 + 2 * np.nanmedian(away, axis=0))
    # A common value, such as 5 out of 5, shows nothing. Nor does a sum of one number and zeros.
    each[(away == 0).sum(axis=0) >= (1 if name == "sum" else 2)] = 1
    # In a column that doubles, as doses and sizes do, each number is about the sum of those before.
    each[np.isclose(2 * np.nanmax(samples[:, equal], axis=0), row[equal], rtol=0.03)] = 1
    chance = float(comb(np.isfinite(row).sum(), equal.sum()) * each.prod())
    # Columns that go together make coincidences together. Some sample then looks much the same.
    if (away.mean(axis=1) <= 2).any():
        chance = max(chance, DOUBTFUL if equal.sum() > 1 else 1)
    # The rarer statistics never come alone, so they count only beside the common ones.
    return chance if chance <= DOUBTFUL and name in (*WORDS, "population std") else 1
