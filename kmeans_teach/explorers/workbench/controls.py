"""The workbench's own controls: a table of columns, and boxes for options."""

import json
import re
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from kmeans_teach.tables import Table, suggest_log, summarise

from .html_tables import text

_HERE = Path(__file__).parent
MOST_CATEGORIES = 10  # a column with more different values is taken for a measurement
# The options of `read_table` that have a box, each with an example.
OPTIONS = {
    "header": "such as 2, or None",
    "encoding": "such as gb18030",
    "separator": 'such as ; or "\\t"',
    "decimal": "such as , or .",
    "leave_out": "such as 42, 43 or []",
    "names": "such as site, x, y",
    "missing": "such as -200, absent: the codes for “no value”; or [] for none",
}


class Columns(anywidget.AnyWidget):
    """A summary of each column, with a tick box for each that may be a feature."""

    _esm = (_HERE / "columns.js").read_text(encoding="utf-8")
    _css = (_HERE / "workbench.css").read_text(encoding="utf-8")

    rows: Any = traitlets.List().tag(sync=True)
    value: Any = traitlets.List().tag(sync=True)  # the names that are ticked

    @property
    def blanks(self) -> int:
        """How many cells of the ticked columns are blank."""
        return sum(int(blanks or 0) for _, name, *_, blanks, _ in self.rows if name in self.value)


def column_rows(table: Table) -> list[list[Any]]:
    """For each column: whether it can be ticked, its name, its summary, and any warning."""
    rows, skewed = [], suggest_log(table)
    for name, s in summarise(table).iterrows():
        own = [n.removeprefix(f"{name!r} ") for n in table.notes if n.startswith(f"{name!r} ")]
        notes = [re.split(r"\. |\.$|, and is not a feature", note)[0] for note in own]
        if s.feature and s.distinct <= min(MOST_CATEGORIES, len(table.rows) / 4):
            notes.append(f"only {s.distinct} values: is it a category?")
        elif name in skewed:
            notes.append("skewed: try the scaling “logarithm”")
        cells = [s.lowest, s.highest, s.distinct, s.commonest, s.times, s.blanks or ""]
        rows.append([name in table.candidates, name, *map(text, cells), "; ".join(notes)])
    return rows


def typed(option: str, words: str) -> Any:
    """The value of an option, from what was typed in its box.

    >>> typed("missing", "-200, absent"), typed("header", "None"), typed("decimal", ",")
    ([-200, 'absent'], None, ',')
    """
    if option == "sheet" or not words:
        return words
    several = option in ("leave_out", "names", "missing")
    try:
        value = json.loads(words.replace("None", "null") if option == "header" else words)
    except ValueError:
        if not several:
            return words.strip("'")
        return [typed("header", part.strip(" '[]")) for part in re.split("[,，]", words)]
    if several:
        return value if isinstance(value, list | dict) else [value]
    return value if option == "header" or isinstance(value, str) else words
