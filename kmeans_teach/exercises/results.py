"""Read, compare and write out whatever a student's function returns."""

from typing import Any

import numpy as np

MOST_ITEMS = 80  # Enough to show every input whole.
TOLERANCE = 1e-6  # A share of the largest number in a result. It allows for float32.
ROUNDING = 1e-9  # What may be left of a result that should be 0.


def numbers(value: Any, like: Any) -> Any:
    """`value` as a float array, or as a tuple of them if `like` is a tuple. None if it is not."""
    if isinstance(like, tuple):
        if not isinstance(value, tuple | list) or len(value) != len(like):
            return None
        arrays = tuple(map(numbers, value, like))
        return None if any(array is None for array in arrays) else arrays
    try:
        array = np.asarray(value)
    except ValueError:  # Rows of different lengths.
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def parts(value: Any) -> tuple:
    """The several results in a tuple, or the only one."""
    return value if isinstance(value, tuple) else (value,)


def is_finite(value: Any) -> bool:
    """Is it made of numbers, with no nan and no inf?"""
    value = numbers(value, value)
    return value is not None and all(np.isfinite(part).all() for part in parts(value))


def close(value: Any, other: Any, tolerance: float = TOLERANCE) -> bool:
    """Do the two have the same shape and the same numbers, apart from rounding?

    >>> close(1e12 + 1, 1e12), close(0.00011, 0.0001), close([0, 1], [[0, 1]])
    (True, False, False)
    """
    value, other = numbers(value, other), numbers(other, other)
    if value is None or other is None:
        return False
    for a, b in zip(parts(value), parts(other), strict=True):
        if a.shape != b.shape:
            return False
        finite = np.isfinite(b)
        allowed = ROUNDING + tolerance * abs(b[finite]).max(initial=0)
        if not (abs(a[finite] - b[finite]) <= allowed).all() or np.isfinite(a[~finite]).any():
            return False
    return True


def written(value: Any, exact: bool = False, depth: int = 4) -> str:
    """A short text for a value, which NumPy's version and print options do not change.

    >>> written((np.array([0, 1]), np.array([[1 / 3, 2.0]])))
    '([0, 1], [[0.333333, 2]])'
    """
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple) and depth:
        items = [written(item, exact, depth - 1) for item in value[:MOST_ITEMS]]
        text = ", ".join(items + ["…"] * (len(value) > MOST_ITEMS))
        return f"({text})" if isinstance(value, tuple) else f"[{text}]"
    if isinstance(value, float):
        value += 0.0  # This turns -0 into 0.
        return repr(value).removesuffix(".0") if exact or value % 1 == 0 else f"{value:.6g}"
    if isinstance(value, int) and value.bit_length() > 64:
        return "<a huge number>"
    if isinstance(value, int | str | None):
        return f"{value!r:.200}"
    return f"<{type(value).__name__}>"
