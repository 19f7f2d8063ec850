"""The workbench: its controls, and what each of them does."""

import json
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock, Timer
from typing import Any
from uuid import uuid4

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from kmeans_teach import plots
from kmeans_teach.plots.fonts import NO_FONT, legible
from kmeans_teach.plots.words import count
from kmeans_teach.tables import Table, TableResult
from kmeans_teach.tables.source import MAX_BYTES, check_bytes

from ..live import Explorer, Upload, button, choice, slider
from ..live.lifetime import close_widget
from .folder import Choices, keep_upload, recall, remember
from .page import block, code_html, in_place, profiles_html, reading_html, tagged
from .parts import OPTIONS, Columns, column_rows, text_box, typed
from .report import draw_clusters, draw_curve, export_all, show_no_report, show_report
from .work import MOST_AHEAD, Work, opening

MOST_K = 10  # unless the call asks for a larger K
VIEWS = ("Reading", "Columns", "Clusters", "Profiles", "Code")
SCALES = [("standardise", "standardise"), ("0 to 1", "range"), ("none", "none")]
BLANKS = [("choose…", ""), ("drop the row", "drop")]
BLANKS += [("fill in the median", "median"), ("fill in zero", "zero")]
# A choice that changes the columns' names or the rows' numbers ends the choices that use them.
ENDS = {name: ["columns"] for name in ("header", "names", "encoding", "separator")}
ENDS["sheet"] = ["header", "names", "leave_out", "columns", "k"]
_reported: dict[str, Any] = {}  # for each workbench's cell, what its report was last changed to
_refreshing = Lock()  # so that an earlier report cannot land on a later one


class Workbench(Explorer):
    """Read a table, choose its features and K, and export the result.

    `data` is a path, a DataFrame or a Table; with none, it opens on the penguins. `choices` are
    `k`, `scale`, `blanks` and the options of `kt.read_table`. Uploads and exports go in `folder`.
    So do the choices that you make for your own data, and the same call opens with them again.
    """

    alt = "A table's clusters in a projection, their silhouette plot, and the evidence for K."
    widths = (3.85, 2.6, 2.55)
    height = 3.3

    def __init__(self, data: Any = None, *, folder: str | Path = "my_work", **choices: Any) -> None:
        self._data, self._given = opening(data, choices)
        self._first = self._data if isinstance(self._data, str) else ""
        self._call = f"{self._first or list(getattr(self._data, 'columns', []))} {self._given}"
        self.folder = Path(folder)
        shell: Any = get_ipython()
        request = shell.get_parent() if hasattr(shell, "kernel") else {}
        self._name = uuid4().hex
        # A report follows its workbench's cell, even when that cell runs again.
        self._cell = request.get("metadata", {}).get("cellId") or uuid4().hex
        self._timer: Timer | None = None
        self._live, self._opened, self._notice = bool(request), False, ""
        self._table: Table | None = None
        self._page, self._panel = widgets.HTML(), widgets.VBox()
        boxes = {
            name: text_box(f"{name}=", f"such as {example}", "21em")
            for name, example in OPTIONS.items()
        }
        boxes["missing"].layout.width = "36em"
        super().__init__(
            upload=Upload("Upload a file", MAX_BYTES),
            file=text_box("or path", "paste your file's path, and press Enter", "26em"),
            sheet=choice("sheet", [], None),
            view=widgets.ToggleButtons(options=VIEWS, value="Clusters"),
            scale=choice("scaling", SCALES, "standardise"),
            blanks=choice("blanks", BLANKS, ""),
            k=slider("K", 1, MOST_K, 2),
            export=button("Export"),
            columns=Columns(),
            **boxes,
        )

    def backdrop(self) -> None:
        def row(*names: str) -> Any:
            return widgets.HBox([self.controls[name] for name in names]).add_class("kt-controls")

        bar = self.widget.children[0]
        bar.children = self.controls["view"], self.controls["export"], self.reset_button
        self._insides = {
            "Reading": [row(*(name for name in OPTIONS if name != "missing")), self._page],
            "Columns": [row("missing"), self.controls["columns"]],
            "Clusters": [],
        }
        rows = row("upload", "file", "sheet"), row("scale", "blanks", "k"), bar
        self.widget.children = [*rows, self._panel, self.picture]
        self.widget.add_class("kt-bench")
        self.controls["sheet"].layout.max_width = "20em"

    def start(self) -> None:
        if self._opened:  # Reset forgets this file's choices, but keeps the file
            self._open(self._file, {})
            self._save()
        else:
            kept = recall(self.folder).get(self._call, {})
            self._open(next(reversed(kept), self._first), kept)
            self._notice = "Opened with your last file and choices.\n" * bool(kept)
        self._opened = True

    def _open(self, file: str, kept: dict[str, Choices]) -> None:
        data, given = (
            (self._data, self._given) if file == self._first else opening(file or None, {})
        )
        most_k = max(MOST_K, self._given.get("k", 1))
        self._file, self.work = file, Work(data, kept.get(file, given), most_k)
        self.controls["view"].value = "Clusters" if given or file in kept else "Columns"
        self._read()

    def _read(self) -> None:
        """Read the file, and make the controls show the choices."""
        controls, choices = self.controls, self.work.choices
        controls["file"].value = self._file
        controls["scale"].value = choices.get("scale", "standardise")
        controls["blanks"].value = choices.get("blanks", "")
        for name in OPTIONS:
            shown = json.dumps(choices[name], ensure_ascii=False) if name in choices else ""
            controls[name].value = shown.replace("null", "None") if name == "header" else shown
        self._table, self._unread = None, ""
        try:
            with self._busy("Reading the file…"):
                self._table = table = self.work.table()
                controls["columns"].rows = column_rows(table)
            controls["columns"].value = list(choices.get("columns", table.columns))
            sheets, sheet = table.sheets, table.sheet
        except (OSError, ValueError) as error:
            self._unread, controls["view"].value = str(error), "Reading"
            controls["columns"].rows = []
            sheets, sheet = self.work.sheets(), choices.get("sheet")
        controls["sheet"].options = sheets
        controls["sheet"].value = sheet if sheet in sheets else None
        controls["sheet"].layout.display = None if sheets else "none"

    @contextmanager
    def _busy(self, words: str) -> Iterator[None]:
        self.picture.readout = words
        self.widget.add_class("kt-busy")
        try:
            yield
        finally:
            self.widget.remove_class("kt-busy")

    def changed(self, name: str) -> None:
        self._notice = ""
        try:
            if name == "export":
                with self._busy("Exporting…"):
                    saved = self.export().as_posix()
                self._notice = f"Saved the workbook, figures and write-up in {saved}\n"
            elif name in ("upload", "file"):
                file = self["file"].strip()
                if name == "upload":
                    (file, size, content), self.controls[name].value = self[name], None
                    check_bytes(size)
                    file = keep_upload(self.folder, file, content)
                self._open(file, recall(self.folder).get(self._call, {}))
            elif name != "view":
                self._choose(name, self[name])
            self._save()
        except (OSError, ValueError) as error:
            self._notice = f"{error}\n"

    def _choose(self, name: str, value: Any) -> None:
        for ended in (name, *ENDS.get(name, ())):
            self.work.choices.pop(ended, None)
        if value != "":
            self.work.choices[name] = typed(name, value) if name in OPTIONS else value
        if name in OPTIONS or name == "sheet":
            self._read()

    def _save(self) -> None:
        """Keep the choices on disk, and bring the stored outputs up to date after a pause."""
        self._soon()
        if self._file or not isinstance(self._data, str) or self._call in recall(self.folder):
            remember(self.folder, self._call, self._file, self.work.choices)

    def draw(self) -> str:
        view, study, problem = self["view"], self.work.ready(), self._unread
        if not (study or problem or view in ("Reading", "Columns")):
            try:
                with self._busy("Clustering for every K…"):
                    study = self.work.study()
            except (OSError, ValueError) as error:
                problem = str(error)
        self._problem = problem
        left, middle, right = self.axes
        for ax in self.axes:
            ax.axison = bool(study)
        self.controls["k"].disabled = not study
        if study:
            k = self.work.k
            self.controls["k"].max, self.controls["k"].value = study.most, k
            draw_clusters(left, middle, study.previews[k], study.flat)
            draw_curve(right, study.choice, k)
        else:
            words = textwrap.shorten(problem, 300) or "Nothing is clustered yet."
            plots.note(middle, (0, 0.5), textwrap.fill(words, 70), transform=middle.transAxes)
        self._fill_panel(view, problem)
        if study and view != "Columns":
            return self._notice + study.verdict(k)
        return self._notice + (problem or self._advice())

    def ahead(self) -> None:
        with self.background.turn():
            if not self._table or self._table.frame.size > MOST_AHEAD:
                return
            work, table = self.work, self._table
            plans = work.next_plans(bool(self.controls["columns"].blanks))
        for plan in plans:
            with suppress(OSError, ValueError):  # it is shown if this plan is chosen
                work.make(plan, table)

    def _fill_panel(self, view: str, problem: str) -> None:
        html, study = tagged("p", [problem]), self.work.ready()
        if view == "Reading" and self._table:
            html = reading_html(self._table)
        elif view == "Profiles" and study:
            html = profiles_html(study.previews[self.work.k])
        elif view == "Code" and study:
            html = "<p>These lines give the same clusters in any notebook in this folder.</p>"
            html += code_html(self.work.code)
        self._page.value = block(html)
        self._panel.children = self._insides.get(view, [self._page])
        (self._panel.remove_class if view == "Clusters" else self._panel.add_class)("kt-panel")
        menu, blanks = self.controls["blanks"], self.controls["columns"].blanks
        menu.disabled = not (blanks or problem)
        (menu.add_class if blanks and not menu.value else menu.remove_class)("kt-ask")

    def _advice(self) -> str:
        assert self._table
        rows, features = len(self._table.rows), count(len(self["columns"]), "feature")
        others = len(self._table.frame) - rows
        facts = f"{rows:,} rows" + f" (and {others} left out: see Reading)" * bool(others)
        blanks = self.controls["columns"].blanks
        ask = " choose in the blanks menu," * bool(blanks and not self["blanks"])
        step = f"Check the ticks,{ask} then open Clusters."
        names = "".join(self["columns"])
        step += f" {NO_FONT}" * (legible(names) != names)
        return f"{facts}, {features} ticked, {count(blanks, 'blank cell')}.\n{step}"

    @property
    def result(self) -> TableResult:
        """The clustering of every row, with the current choices."""
        with self._lock:
            return self.work.study().result(self.work.k)

    def export(self) -> Path:
        """Save the workbook, the figures and the write-up in a new folder, and give its path."""
        with self._lock:
            return export_all(self.result, self.work.study().choice, self.work.code, self.folder)

    def report(self) -> None:
        """Show the result as words and pictures, which a saved notebook keeps."""
        _reported[self._cell] = None
        try:
            parts = self.result, self.work.study().choice, self.work.code
        except (OSError, ValueError) as error:
            with in_place(self._cell):
                show_no_report(str(error))
        else:
            with in_place(self._cell):
                show_report(*parts)

    def _ipython_display_(self) -> None:
        with in_place(self._name):
            super()._ipython_display_()
        if self._cell in _reported:
            self._soon()

    def _soon(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._live:
            self._timer = Timer(0.6, self._refresh)
            self._timer.start()

    def _refresh(self) -> None:
        """Replace the outputs that a saved notebook keeps, so that none shows earlier choices."""
        with _refreshing:
            with self._lock:
                if "work" not in vars(self):  # closed
                    return
                name, still = self._name, self._still()
                study, cell = self.work.ready(), self._cell
                ready = study and self.work.k in study.results
                parts = (self.result, study.choice, self.work.code) if study and ready else None
                why = self._problem or "Run this cell again to make it."
            with in_place(name, again=True):
                still()
            if cell in _reported and _reported[cell] != (parts or why):
                _reported[cell] = parts or why
                with in_place(cell, again=True):
                    show_report(*parts) if parts else show_no_report(why)

    def close(self) -> None:
        for part in [self._page, *(part for inside in self._insides.values() for part in inside)]:
            close_widget(part)
        super().close()
