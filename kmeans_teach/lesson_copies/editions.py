"""The stamp in a lesson's metadata, which tells the course's cells from a student's.

It holds the time of the edition, and a fingerprint of each cell as the course wrote it. Every
copy carries its own stamp, so the package needs no list of past editions. Only the first edition
had none: its fingerprints are in `first_edition.json`.
"""

import hashlib
import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

Cell = dict[str, Any]
Notebook = dict[str, Any]
Stamp = dict[str, Any]

KEY = "kmeans_teach"


def source(cell: Cell) -> str:
    """Give a cell's text, which a file may hold as one string or as a list of lines."""
    return "".join(cell["source"])


def fingerprint(cell: Cell) -> str:
    """Give a short code for a cell's kind and text. Running the cell does not change it."""
    lines = [line.rstrip() for line in source(cell).strip().splitlines()]
    return _digest([cell["cell_type"], lines])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:10]


def stamp_of(notebook: Notebook, name: str) -> Stamp:
    """Give the stamp of the notebook that has this file name. Editions sort by time."""
    if KEY in notebook["metadata"]:
        return notebook["metadata"][KEY]
    first = json.loads(Path(__file__).with_name("first_edition.json").read_bytes())
    fingerprints = first.get(name, "").split()
    return {"edition": "", "cells": {f"cell-{i}": code for i, code in enumerate(fingerprints)}}


def new_stamp(lesson: Notebook, before: Stamp | None) -> Stamp:
    """Stamp a lesson as the course has it now. If only outputs have changed, the edition stays."""
    settings = {key: value for key, value in lesson["metadata"].items() if key != KEY}
    contents = {
        "cells": {cell["id"]: fingerprint(cell) for cell in lesson["cells"]},
        "layout": _digest([settings, [(cell["id"], cell["metadata"]) for cell in lesson["cells"]]]),
    }
    if before and all(before.get(key) == value for key, value in contents.items()):
        return before
    return {"edition": datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S"), **contents}
