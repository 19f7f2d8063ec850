"""Numbers as a teacher would write them on the board."""

import numpy as np
from numpy.typing import ArrayLike


def _written(value: float, form: str) -> str:
    """Format a number with a real minus sign, and never as −0."""
    return f"{value:z{form}}".replace("-", "−")


def number(value: float, decimals: int = 2) -> str:
    """Rounded, with no trailing zeros.

    >>> number(-2.50), number(-0.001)
    ('−2.5', '0')
    """
    return _written(round(float(value), decimals), ".12g")


def fixed(value: float, decimals: int = 2) -> str:
    """Rounded, with its trailing zeros, as a score is written.

    >>> fixed(-0.5), fixed(-0.001)
    ('−0.50', '0.00')
    """
    return _written(value, f".{decimals}f")


def brief(value: float) -> str:
    """Four figures of a number, or all of its whole part.

    >>> brief(43.9219), brief(-20071.3)
    ('43.92', '−20071')
    """
    return _written(value, ".0f" if 1e3 <= abs(value) < 1e15 else ".4g")


def place(point: ArrayLike, decimals: int = 2) -> str:
    """A point's coordinates, in brackets."""
    return f"({', '.join(number(value, decimals) for value in np.asarray(point))})"


def count(n: int, noun: str) -> str:
    """A number with its noun: '1 point', '2 points'."""
    return f"1 {noun}" if n == 1 else f"{n} {noun}s"
