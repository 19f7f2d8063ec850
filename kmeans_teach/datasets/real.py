"""Real data. files/CREDITS.md gives the source, licence and credit of each set."""

import csv
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .dataset import Dataset

FILES = Path(__file__).with_name("files")

_PENGUIN_COLUMNS = {
    "bill length (mm)": "bill_length_mm",
    "bill depth (mm)": "bill_depth_mm",
    "flipper length (mm)": "flipper_length_mm",
    "body mass (g)": "body_mass_g",
}


def penguins(*features: str) -> Dataset:
    """The 342 Palmer penguins that were measured: all four features, or those that you name.

    >>> penguins("flipper length", "bill length").features
    ('flipper length (mm)', 'bill length (mm)')
    """
    known = {name.split(" (")[0]: name for name in _PENGUIN_COLUMNS}
    for feature in features:
        if feature not in known:
            raise ValueError(f"The penguins have no {feature!r}. Choose from {list(known)}.")
    names = [known[feature] for feature in features or known]
    return _read("penguins", "species", {name: _PENGUIN_COLUMNS[name] for name in names})


def iris() -> Dataset:
    """Fisher's 150 iris flowers: four lengths in cm, three species."""
    return _read("iris", "species")


def wine() -> Dataset:
    """178 Italian wines: 13 chemical measurements in different units, three grape varieties."""
    return _read("wine", "cultivar")


def digits() -> Dataset:
    """1,797 handwritten digits: 8 × 8 pixels in a row of 64, each from 0 (paper) to 16 (ink)."""
    return _read("digits", "digit")


def coffee() -> NDArray[np.uint8]:
    """A photograph of a cup of coffee, shape (400, 600, 3): rows, columns, red-green-blue."""
    with Image.open(FILES / "coffee.png") as image:
        return np.array(image.convert("RGB"))


def _read(name: str, label: str, columns: dict[str, str] | None = None) -> Dataset:
    with (FILES / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    columns = columns or {column: column for column in rows[0] if column != label}
    rows = [row for row in rows if all(row[column] != "NA" for column in columns.values())]
    classes, truth = np.unique([row[label] for row in rows], return_inverse=True)
    X = np.array([[row[column] for column in columns.values()] for row in rows], dtype=float)
    return Dataset(X, truth, tuple(columns), tuple(classes.tolist()))
