"""The table that is open in the workbench, with its choices and their results."""

import json
import os
from hashlib import sha256
from typing import Any

import numpy as np
import pandas as pd

from kmeans_teach import datasets
from kmeans_teach.core.checks import count_distinct
from kmeans_teach.files import as_path
from kmeans_teach.tables import Table, TableResult, cluster_table, read_table
from kmeans_teach.tables.cells import tidy
from kmeans_teach.tables.features import as_list

from .html_tables import text
from .saved_choices import Choices, check_choices

PENGUINS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
QUICK_ROWS = 3000  # up to here every K is clustered at once, so that the slider only has to draw
LAYOUT = ["header", "names", "encoding", "separator", "leave_out"]
# Kept among the choices: each column's cells in the rows left out, and choices to go back to.
MEMORY = ["seen", "other_sheets", "before_reset"]


def from_call(data: Any, choices: Choices) -> tuple[str | pd.DataFrame, Choices]:
    """A path, "" for the penguins, or a DataFrame; and checked choices that JSON can hold."""
    if data is None:
        data, choices = "", {"columns": PENGUINS, "blanks": "drop", **choices}
    elif isinstance(data, Table) and data.path:
        data, choices = data.path, data.options | choices
    elif isinstance(data, Table):
        known = {"columns": data.columns, "leave_out": np.delete(data.frame.index + 1, data.rows)}
        data, choices = data.frame, known | {"missing": data.options.get("missing")} | choices
    if not isinstance(data, str | os.PathLike | pd.DataFrame):
        raise TypeError(f"Give a path, a DataFrame or a Table, not {type(data).__name__}.")
    choices = {key: value for key, value in choices.items() if value is not None or key == "header"}
    check_choices(choices)
    if "columns" in choices:
        choices["columns"] = [tidy(name) for name in as_list(choices["columns"])]
    plain = json.dumps(choices, default=lambda v: v.tolist() if hasattr(v, "tolist") else list(v))
    return data if isinstance(data, pd.DataFrame) else os.fspath(data), json.loads(plain)


def fingerprint(frame: pd.DataFrame | pd.Series) -> str:
    """A few letters that change if any cell does."""
    rows = pd.util.hash_pandas_object(frame, categorize=False)
    return sha256(rows.to_numpy().tobytes()).hexdigest()[:16]


def _without(choices: Choices, *names: str) -> Choices:
    return {name: value for name, value in choices.items() if name not in names}


class OpenTable:
    """A source with its `choices`, which begin as the `saved` ones or those `given` in the call.

    `table` is what the reading options give. If they give none, `problem` says why.
    """

    def __init__(self, source: str | pd.DataFrame, given: Choices, saved: Choices | None) -> None:
        self.name, self.given = source if isinstance(source, str) else "", given
        is_penguins = isinstance(source, str) and not source
        self._source = datasets.FILES / "penguins.csv" if is_penguins else source
        self._options: Choices | None = None
        self.restore(given if saved is None else saved)

    def restore(self, saved: Choices) -> None:
        """Take up earlier choices. The file may have changed, so give up those that do not fit."""
        chosen = list(_without(saved, "sheet", *MEMORY))
        for unfit in [], ["leave_out"], LAYOUT, [*chosen, "seen"]:
            kept = _without(saved, *unfit) | {n: self.given[n] for n in unfit if n in self.given}
            self._adopt(kept)
            if self.table and self._fits(kept.get("seen", self.choices["seen"])):
                break
        else:
            self._adopt(saved)
        now = self.choices | {"columns": self.ticked()} if self.table else saved
        self.given_up = [name for name in chosen if saved[name] != now.get(name)]

    def _fits(self, then: Choices) -> bool:
        """Whether half the columns have the names they had, and `leave_out` means the same rows."""
        now = self.choices["seen"]
        unchanged = [then[name] == now[name] for name in then if name in now]
        typed_rows = self.choices.get("leave_out") not in (None, [], self.given.get("leave_out"))
        return 2 * len(unchanged) >= len(then) and (all(unchanged) or not typed_rows)

    def _adopt(self, choices: Choices) -> None:
        """Make these the choices, and read the source again if they ask for that."""
        options = _without(choices, "k", "columns", "scale", "blanks", *MEMORY)
        if options != self._options:
            self._read_at = self._saved_at()
            try:
                self.table: Table | None = read_table(self._source, **options)
                self.problem = ""
            except (OSError, ValueError) as error:
                self.table, self.problem = None, str(error)
        self.choices, self._options, self.given_up = dict(choices), options, []
        self._results: dict[int, TableResult] = {}
        self.sheet = self.table.sheet if self.table else choices.get("sheet")
        if self.table:
            left_out = self.table.frame.drop(self.table.rows).map(text)
            self.choices["seen"] = {name: fingerprint(left_out[name]) for name in left_out}

    def _saved_at(self) -> int | None:
        try:
            return as_path(self.name).stat().st_mtime_ns if self.name else None
        except (OSError, ValueError):
            return None

    def outdated(self) -> bool:
        """Whether reading the file again may give something else."""
        return not self.table or self._saved_at() != self._read_at

    def choose(self, name: str, value: Any) -> None:
        """Change one choice. The value "" leaves it to be worked out."""
        if name == "k":
            self.choices["k"] = value
        elif name == "sheet":  # each has its own choices; a new one takes those that suit any
            here = _without(self.choices, "other_sheets")
            sheets = self.choices.get("other_sheets", {}) | {self.sheet or "": here}
            there = sheets.pop(value, _without(here, "k", "columns", *LAYOUT, *MEMORY))
            self.restore(there | {"sheet": value, "other_sheets": sheets})
        else:
            self._adopt(_without(self.choices, name) | ({} if value == "" else {name: value}))

    def reset(self) -> None:
        """Go back to the choices of the call, and keep the present ones as "before_reset"."""
        if _without(self.choices, *MEMORY) != self.given:
            self._adopt(self.given | {"before_reset": self.choices})

    def ticked(self) -> list[str]:
        """The features. A tick that the table has no column for is passed over, but is kept."""
        if not self.table:
            return []
        ticks = self.choices.get("columns", self.table.columns)
        if not ticks or ticks == self.given.get("columns"):  # a slip in the call is an error
            return ticks
        return [name for name in ticks if name in self.table.candidates] or self.table.columns

    def ready(self) -> TableResult | None:
        """The result, if it has been worked out."""
        return self._results.get(self._k()) if self._results else None

    def result(self) -> TableResult:
        """The clustering of every row, with the K that was chosen or else with the best cut."""
        if not self.table:
            raise ValueError(self.problem)
        if not self._results:
            settings = {n: self.choices[n] for n in ("scale", "blanks") if n in self.choices}
            whole = cluster_table(self.table.with_columns(self.ticked()), 1, **settings)
            X, wanted = whole.prepared.X, max(self.given.get("k", 1), self.choices.get("k", 1))
            if len(X) < 3 or count_distinct(X, 2) < 2:
                raise ValueError("There are too few different rows to cluster.")
            self.most_k = max(int(whole.choice.sweep.ks[-1]), count_distinct(X, wanted))
            ks = range(2, self.most_k + 1) if len(X) <= QUICK_ROWS else ()
            self._results = {1: whole} | {k: whole.with_k(k) for k in ks}
        if (k := self._k()) not in self._results:
            self._results[k] = self._results[1].with_k(k)
        return self._results[k]

    def _k(self) -> int:
        return min(self.choices.get("k", self._results[1].choice.best_cut), self.most_k)
