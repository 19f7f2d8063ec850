"""From a table's features to the points that K-means gets: deal with blanks, then scale."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from kmeans_teach.core.distance import standardise

from .cells import some
from .table import Table

SCALES = ("standardise", "log", "range", "none")
BLANKS = ("drop", "median", "zero")
VERY_SKEWED = 1.5  # a bell has 0; the exponential curve, with its long right tail, has 2


@dataclass(frozen=True, eq=False)
class Prepared:
    """The n rows of a table that will be clustered."""

    rows: np.ndarray  # (n,) positions in the table's frame
    values: np.ndarray  # (n, m) in the original units, with no blanks
    X: np.ndarray  # (n, m) scaled
    scaling: str  # what was done, in words for a report


def check_settings(scale: str, blanks: str | None) -> None:
    """Refuse a way of scaling, or of dealing with blanks, that does not exist."""
    if scale not in SCALES:
        raise ValueError(f"scale= must be one of {SCALES}, not {scale!r}.")
    if blanks not in (None, *BLANKS):
        raise ValueError(f"blanks= must be one of {BLANKS}, not {blanks!r}.")


def prepare(table: Table, *, scale: str = "standardise", blanks: str | None = None) -> Prepared:
    """Deal with blanks ("drop", "median" or "zero"), then scale each feature.

    `scale` is "standardise" (z-scores), "log" (z-scores of logarithms), "range" (0 to 1) or "none".
    """
    if not isinstance(table, Table):
        raise TypeError("Read your data first: table = kt.read_table(data).")
    check_settings(scale, blanks)
    if not table.columns:
        raise ValueError(f"No column is a feature. Choose columns= from {some(table.candidates)}.")
    if table.questions:
        raise ValueError(" ".join(table.questions[:3]))
    rows, values, blank = table.rows, table.values, np.isnan(table.values)
    complete = ~blank.any(axis=1)
    if blanks is None and blank.any():
        counts = zip(blank.sum(axis=0), table.columns, strict=True)
        where = some(f"{count} in {name!r}" for count, name in counts if count)
        raise ValueError(
            f"{blank.sum()} cell(s) are blank, in {(~complete).sum()} of {len(rows)} rows: "
            f'{where}. Choose blanks="drop" to leave those rows out, blanks="median" to fill in '
            'the column\'s median, or blanks="zero" if a blank means "none of it".'
        )
    if blanks == "drop":
        rows, values = rows[complete], values[complete]
        check_enough(table, rows, 2)
    else:
        fill = np.nanmedian(values, axis=0) if blanks == "median" else 0
        values = np.where(blank, fill, values)
    return Prepared(rows, values, *_scaled(values, scale))


def check_enough(table: Table, rows: np.ndarray, needed: int) -> None:
    """Refuse to go on if it was dropping blanks that left too few rows."""
    if len(rows) < min(needed, len(table.rows)):
        raise ValueError(
            f"Dropping rows with blanks leaves {len(rows)} of {len(table.rows)}, and at least "
            f'{needed} are needed. Choose blanks="median" or blanks="zero", or leave out the '
            "columns with most blanks."
        )


def _scaled(values: np.ndarray, scale: str) -> tuple[np.ndarray, str]:
    if scale == "none":
        return values, "The features were not scaled."
    if scale == "range":
        spread = np.ptp(values, axis=0)
        X = (values - values.min(axis=0)) / np.where(spread > 0, spread, 1)
        return X, "Each feature was scaled to run from 0 to 1."
    words = "Each feature was standardised to mean 0 and standard deviation 1."
    if scale == "log":
        lowest = values.min(axis=0)
        taken = "We replaced each value x with log x"
        if (lowest == 0).any():
            taken += ", or with log(1 + x) in a feature that has zeros"
        if (lowest < 0).any():
            taken += ", but left any feature with negative values as it was"
        values = np.column_stack([_logarithm(feature) for feature in values.T])
        words = f"{taken}. {words}"
    return standardise(values), words


def _logarithm(feature: np.ndarray) -> np.ndarray:
    lowest = np.nanmin(feature)
    if lowest < 0:
        return feature
    return np.log1p(feature) if lowest == 0 else np.log(feature)


def suggest_log(table: Table) -> list[str]:
    """The features with a long right tail, of which `scale="log"` would take away half or more."""
    features = pd.DataFrame(table.values, columns=table.columns)
    before, after = features.skew(), features.apply(_logarithm, raw=True).skew()
    return features.columns[(before > VERY_SKEWED) & (after.abs() < before / 2)].tolist()
