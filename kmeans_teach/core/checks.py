"""Turn what a user passes in into clean arrays, or say what is wrong with it."""

from collections.abc import Iterable
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

LARGEST = 1e140  # beyond this, a sum of squares overflows


def as_points(X: ArrayLike, name: str = "X") -> Floats:
    """Give X as finite float64 numbers, shape (n, m). A flat list is one feature.

    >>> as_points([1, 2]).tolist()
    [[1.0], [2.0]]
    """
    if hasattr(X, "recordmask"):  # a masked array, whose hidden values are not data
        X = np.ma.filled(np.ma.asarray(X, float), np.nan)
    try:
        cells = np.asarray(X)
    except ValueError:
        raise ValueError(
            f"The rows of {name} differ in length. Give every row the same number of values."
        ) from None
    if cells.ndim not in (1, 2):
        raise ValueError(
            f"{name} must be a table with a row for each point, but its shape is {cells.shape}."
        )
    if cells.size == 0:
        raise ValueError(f"{name} is empty. Give at least one point with one feature.")
    cells = cells.reshape(len(cells), -1)
    if cells.dtype.kind not in "biuf":
        # One word in a list makes NumPy turn every number into text, so look at the originals.
        cells = np.asarray(X, dtype=object).reshape(cells.shape)
        _refuse_text(cells, X, name)
    points = np.ascontiguousarray(cells, dtype=np.float64)
    if not -LARGEST < points.min() <= points.max() < LARGEST:
        row, column = np.argwhere(~(abs(points) < LARGEST))[0]
        value, where = points[row, column], _place(X, row, column)
        if np.isfinite(value):
            raise ValueError(
                f"{name} has {value} at {where}. That is too large to square: rescale the column."
            )
        what = "a missing value (NaN)" if np.isnan(value) else "an infinity"
        raise ValueError(f"{name} has {what} at {where}. Drop that row or fill in a number.")
    return points


def _refuse_text(cells: NDArray, X: ArrayLike, name: str) -> None:
    kinds = set(map(type, cells.flat))
    wrong = {kind for kind in kinds if issubclass(kind, str) or not hasattr(kind, "__float__")}
    if not wrong:
        return
    (row, column), cell = next(each for each in np.ndenumerate(cells) if type(each[1]) in wrong)
    what = f"the text {str(cell)!r}" if isinstance(cell, str) else cell
    raise ValueError(
        f"{name} has {what} at {_place(X, row, column)}. Use numbers only: fix it or leave it out."
    )


def _place(X: ArrayLike, row: int, column: int) -> str:
    heading = f" ({X.columns[column]!r})" if hasattr(X, "columns") else ""
    return f"row {row}, column {column}{heading}, counting from 0"


def as_centres(centres: ArrayLike, X: Floats, name: str = "centres") -> Floats:
    """Give a copy of points that are to be compared with the rows of X, shape (k, m)."""
    points = as_points(centres, name)
    if points.shape[1] != X.shape[1]:
        raise ValueError(
            f"X has {X.shape[1]} feature(s) but {name} has {points.shape[1]}. "
            "Give both the same columns, and write a single point as [[x, y]]."
        )
    return points.copy()


def as_pair(X: ArrayLike, centres: ArrayLike, name: str = "centres") -> tuple[Floats, Floats]:
    """Give X and the centres together. If both have named columns, match them by name."""
    points = as_points(X)
    return points, as_centres(in_column_order(centres, column_names(X), name), points, name)


def as_count(value: object, name: str, least: int = 1) -> int:
    """Give a setting that must be a whole number."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {value!r}.")
    return int(value)


def count_distinct(X: Floats, enough: int) -> int:
    """Count the different rows of X, stopping at `enough`."""
    seen = set()
    for row in X:
        seen.add(tuple(row.tolist()))
        if len(seen) == enough:
            break
    return len(seen)


def as_k(k: object, X: Floats) -> int:
    """Give a number of clusters that X has enough different points to fill."""
    k = as_count(k, "K")
    distinct = count_distinct(X, k)
    if distinct < k:
        kind = "" if distinct == len(X) else "distinct "
        have = f"are only {distinct} {kind}points" if distinct > 1 else f"is only 1 {kind}point"
        raise ValueError(f"K is {k}, but there {have}. Choose a K of at most {distinct}.")
    return k


def as_labels(labels: ArrayLike, X: Floats) -> NDArray:
    """Give one label for each row of X, shape (n,). A column of shape (n, 1) will do."""
    if hasattr(labels, "recordmask"):  # a masked array, whose hidden labels are missing
        labels = np.ma.asarray(labels).tolist()
    values = np.asarray(labels)
    if values.dtype.kind in "US":  # NumPy has turned any NaN or number among words into a word
        values = np.asarray(labels, dtype=object)
    if values.shape not in ((len(X),), (len(X), 1)):
        raise ValueError(
            f"X has {len(X)} points but labels has shape {values.shape}. "
            "Give one label for each point."
        )
    values = values.ravel()
    if values.dtype.kind not in "biu":
        for row, label in enumerate(values.tolist()):
            if not isinstance(label, str) and str(label) in ("None", "nan", "NaN", "<NA>", "NaT"):
                raise ValueError(
                    f"The label of row {row} is missing. Label that row or leave it out."
                )
    return values


def as_groups(labels: ArrayLike, X: Floats) -> Ints:
    """Give labels of any kind as the numbers 0, 1, 2 and so on."""
    numbers: dict[object, int] = {}
    names = as_labels(labels, X).tolist()
    return np.array([numbers.setdefault(name, len(numbers)) for name in names])


def as_clusters(labels: ArrayLike, X: Floats, k: int | None = None) -> tuple[Ints, int]:
    """Give labels that are whole numbers from 0 to k - 1, and k."""
    numbers = as_points(as_labels(labels, X), "labels")[:, 0]
    k = max(int(numbers.max()) + 1, 1) if k is None else as_count(k, "K")
    wrong = (numbers != numbers.round()) | (numbers < 0) | (numbers >= min(k, 2**62))
    if wrong.any():
        raise ValueError(
            f"Labels must be whole numbers from 0 to {k - 1}, "
            f"but row {wrong.argmax()} has {numbers[wrong][0]:g}."
        )
    return numbers.astype(np.intp), k


def column_names(X: ArrayLike) -> tuple[object, ...]:
    """Give the names of a DataFrame's columns. Any other table has none."""
    return tuple(getattr(X, "columns", ()))


def in_column_order(X: ArrayLike, wanted: tuple[object, ...], name: str = "X") -> ArrayLike:
    """If X has named columns, put them in the order of the names `wanted`."""
    given = column_names(X)
    if not wanted or not given or given == wanted:
        return X
    if len(given) == len(set(given)) == len(wanted) and set(given) == set(wanted):
        return as_points(X, name)[:, [given.index(column) for column in wanted]]
    numbered = tuple(range(len(wanted)))  # what pandas calls columns that have no names
    if numbered in (given, wanted):
        return X
    raise ValueError(f"{name} must have the columns {list(wanted)}, but it has {list(given)}.")


def as_ks(ks: Iterable[int]) -> list[int]:
    """Give the values of K to try."""
    if not isinstance(ks, Iterable) or not (values := [as_count(k, "K") for k in ks]):
        raise ValueError(f"ks must list the values of K to try, such as range(2, 11), not {ks!r}.")
    return values
