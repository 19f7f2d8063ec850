"""The workbench: its controls, and what each of them does."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from kmeans_teach import plots
from kmeans_teach.files import new_path, write_whole
from kmeans_teach.plots.fonts import NO_FONT, legible
from kmeans_teach.plots.words import count
from kmeans_teach.tables import TableResult
from kmeans_teach.tables.grid import MAX_BYTES, check_bytes
from kmeans_teach.tables.workbook_reader import sheet_names

from ..live import Explorer, Upload, button, choice, slider
from .controls import OPTIONS, Columns, column_rows, typed
from .html_tables import code_html, profiles_html, reading_html, scores_html, show_html, tagged
from .open_table import OpenTable, fingerprint, from_call
from .prose import summary
from .report import draw_clusters, draw_curve, export_all, show_report
from .saved_choices import Choices, SavedChoices

PAGES = {"Scores": scores_html, "Profiles": profiles_html, "Code": code_html}
SCALES = {"standardise": "standardise", "logarithm": "log", "0 to 1": "range", "none": "none"}
BLANKS = {"choose…": "", "drop the row": "drop", "use the median": "median", "use zero": "zero"}
OLD_REPORT = "\nThe report shows earlier choices. Run its cell again before you save."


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
        self.folder = Path(folder)
        self._call = source, given = from_call(data, choices)
        self._first = source if isinstance(source, str) else ""
        call = f"{self._first or list(getattr(source, 'columns', []))} {given}"
        contents = "" if isinstance(source, str) else fingerprint(source)
        self._saved = SavedChoices(self.folder / "workbench-choices.json", call, contents)
        self._refused: OpenTable | None = None  # a file that needs a reading option
        self._exported: dict[TableResult, Path] = {}
        self._reported: TableResult | None = None
        kept = self._saved.load()
        name = next(reversed(kept), self._first)
        self.current, self._started = self._read(name, kept.get(name)), False
        self._notice = "Opened with your last file and choices." if kept else ""
        box = partial(widgets.Text, continuous_update=False)  # it reports on Enter
        super().__init__(
            upload=Upload("Upload a file", MAX_BYTES),
            file=box(description="or path", placeholder="paste your file's path, and press Enter"),
            sheet=choice("sheet", [], None),
            refused=button("Open it, to set its options"),
            view=widgets.ToggleButtons(options=["Reading", "Columns", "Clusters", *PAGES]),
            scale=choice("scaling", list(SCALES.items()), "standardise"),
            blanks=choice("blanks", list(BLANKS.items()), ""),
            k=slider("K", 1, 10, 2),
            export=button("Export"),
            undo=button("Undo Reset"),
            columns=Columns(),
            **{name: box(description=f"{name}=", placeholder=eg) for name, eg in OPTIONS.items()},
        )
        self.controls["file"].on_msg(self._on_enter)

    def backdrop(self) -> None:
        def row(*names: str) -> Any:
            return widgets.HBox([self.controls[name] for name in names]).add_class("kt-controls")

        self._options, self._page = row(*OPTIONS), widgets.HTML().add_class("mathjax_ignore")
        self._panel = widgets.VBox([self._options, self.controls["columns"], self._page])
        self._panel.add_class("kt-panel")
        self.bar.children = self.controls["view"], self.controls["export"], self.reset_button
        rows = row("upload", "file", "sheet", "refused"), row("scale", "blanks", "k", "undo")
        self.widget.children = [*rows, self.bar, self._panel, self.picture]
        self.widget.add_class("kt-bench")

    def start(self) -> None:
        if self._started:
            self._notice, self._refused = "", None
            self.current.reset()
        self._show_choices("Clusters" if self._notice or self.current.given else "Columns")
        if self._started or self._notice:
            self._save()
        self._started = True

    def changed(self, name: str) -> None:
        self._notice, refused, self._refused = "", self._refused, None
        try:
            if name == "export":
                self._export_once()
            elif name == "upload":
                self._open_upload()
            elif name == "file":
                self._open(self["file"].strip())
            elif name == "refused":
                self.current = refused or self.current
                self._show_choices("Reading")
            elif name == "undo":
                self.current.restore(self.current.choices.get("before_reset", self.current.choices))
                self._show_choices("Clusters")
            elif name in OPTIONS or name == "sheet":
                with self._busy("Reading the file…"):
                    self.current.choose(name, typed(name, self[name]))
                self._show_choices(self["view"])
            elif name != "view":
                self.current.choose(name, self[name])
        except (OSError, ValueError) as error:
            self._notice = str(error)
        self.controls["file"].value = self.current.name
        self._save()

    def _on_enter(self, _: object, event: dict[str, Any], buffers: object) -> None:
        if event.get("event") == "submit" and self.current.outdated():
            with self.changing():
                self.changed("file")

    def _read(self, name: str, choices: Choices | None) -> OpenTable:
        source, given = self._call if name == self._first else from_call(name or None, {})
        return OpenTable(source, given, choices)

    def _open(self, name: str, *, upload: bool = False) -> None:
        """Open a file with the choices that it had. If it cannot be read, nothing changes."""
        kept = self._saved.load() | {self.current.name: self.current.choices}
        namesakes = {_unnumbered(file): choices for file, choices in kept.items() if upload}
        choices = kept.get(name, namesakes.get(_unnumbered(name)))  # it may be a corrected copy
        with self._busy("Reading the file…"):
            opened = self._read(name, choices)
        if opened.table:
            self.current = opened
            self._show_choices("Clusters" if choices or opened.given else "Columns")
            return
        self._notice = f"{opened.problem} Your table and choices have not changed."
        if any(f"{option}=" in opened.problem for option in OPTIONS) or sheet_names(name):
            self._refused = opened

    def _open_upload(self) -> None:
        """Copy an upload into the folder, where code can read it again, and open the copy."""
        (name, size, content), self.controls["upload"].value = self["upload"], None
        check_bytes(size)
        self.folder.mkdir(parents=True, exist_ok=True)
        path = new_path(self.folder / Path(name).name, content)
        if not path.exists():
            write_whole(path, content)
        self._open(path.as_posix(), upload=True)

    def _export_once(self) -> None:
        with self._busy("Exporting…"):
            saved = self._exported.get(self.result)
            if not (saved and saved.exists()):  # the second click of two has nothing new to save
                saved = self.export()
        self._exported = {self.result: saved}
        self._notice = f"Saved the workbook, figures, write-up and code in {saved.as_posix()}"

    def _save(self) -> None:
        """Keep the choices on disk. The penguins alone leave no file behind."""
        own_data = self.current.name or self._saved.contents
        try:
            if self.current.table and (own_data or self._saved.load()):
                self._saved.save(self.current.name, self.current.choices)
        except (OSError, ValueError) as error:
            self._notice += f" Your choices could not be saved: {error}"

    @contextmanager
    def _busy(self, words: str) -> Iterator[None]:
        self.picture.readout = words
        self.widget.add_class("kt-busy")
        try:
            yield
        finally:
            self.widget.remove_class("kt-busy")

    def _show_choices(self, view: str) -> None:
        controls, current, choices = self.controls, self.current, self.current.choices
        controls["view"].value = view if current.table else "Reading"
        controls["file"].value = current.name
        controls["scale"].value = choices.get("scale", "standardise")
        controls["blanks"].value = choices.get("blanks", "")
        for name in OPTIONS:
            shown = json.dumps(choices[name], ensure_ascii=False) if name in choices else ""
            controls[name].value = "None" if shown == "null" else shown
        sheets = current.table.sheets if current.table else sheet_names(current.name)
        controls["sheet"].options = sheets
        controls["sheet"].value = current.sheet if current.sheet in sheets else None
        controls["columns"].rows = column_rows(current.table) if current.table else []
        controls["columns"].value = current.ticked()
        if current.given_up:
            self._notice += f" These choices no longer fit: {', '.join(current.given_up)}."

    def draw(self) -> str:
        view, problem = self["view"], self.current.problem
        if view not in ("Reading", "Columns") and not self.current.ready():
            try:
                with self._busy("Clustering every row…"):
                    self.current.result()
            except (OSError, ValueError) as error:
                problem = str(error)
        result, (left, middle, right) = self.current.ready(), self.axes
        for ax in self.axes:
            ax.axison = bool(result)
        if result:
            self.controls["k"].max, self.controls["k"].value = self.current.most_k, result.k
            draw_clusters(left, middle, result, 16)
            draw_curve(right, result, "for")
        else:
            plots.note(middle, (0, 0.5), "Nothing is clustered yet.", transform=middle.transAxes)
        self._show_view(view, result, problem)
        state = summary(result) if result and view != "Columns" else problem or self._next_step()
        reminder = "" if self._reported in (None, result) else OLD_REPORT
        return f"{self._notice}\n{state}{reminder}".strip()

    def _show_view(self, view: str, result: TableResult | None, problem: str) -> None:
        controls, table, html = self.controls, self.current.table, tagged("p", [problem])
        if view == "Reading" and table:
            html = reading_html(table)
        elif view in PAGES and result:
            html = PAGES[view](result)
        self._page.value = html
        boxes = [name for name in OPTIONS if view == "Reading" or f"{name}=" in problem]
        boxes += ["missing"] if view == "Columns" else []
        for widget, wanted in (
            (self._panel, view != "Clusters" or not result),
            (self._options, boxes),
            *((controls[name], name in boxes) for name in OPTIONS),
            (controls["columns"], view == "Columns"),
            (self._page, view != "Columns"),
            (controls["sheet"], controls["sheet"].options),
            (controls["refused"], self._refused),
            (controls["undo"], "before_reset" in self.current.choices),
        ):
            widget.layout.display = None if wanted else "none"
        menu, blanks = controls["blanks"], controls["columns"].blanks
        controls["k"].disabled, menu.disabled = not result, not (blanks or problem)
        (menu.add_class if blanks and not menu.value else menu.remove_class)("kt-ask")

    def _next_step(self) -> str:
        assert self.current.table
        table, blanks = self.current.table, self.controls["columns"].blanks
        rows, names = f"{len(table.rows):,} rows", "".join(self["columns"])
        if others := len(table.frame) - len(table.rows):
            rows += f" (and {others} left out: see Reading)"
        ask = " choose in the blanks menu," if blanks and not self["blanks"] else ""
        font = f" {NO_FONT}" if legible(names) != names else ""
        return (
            f"{rows}, {count(len(self['columns']), 'feature')} ticked, "
            f"{count(blanks, 'blank cell')}.\nCheck the ticks,{ask} then open Clusters.{font}"
        )

    @property
    def result(self) -> TableResult:
        """The clustering of every row, with the current choices."""
        with self.lock:
            return self.current.result()

    def export(self) -> Path:
        """Save the workbook, figures, write-up and script in a new folder, and give its path."""
        return export_all(self.result, self.folder)

    def report(self) -> None:
        """Show the result as it is now, in words and pictures that a saved notebook keeps."""
        try:
            self._reported = self.result
        except (OSError, ValueError) as error:
            words = f"There is no report yet. {error} Then run this cell again."
            show_html(tagged("p", [words]), words)
        else:
            self.picture.readout = self.picture.readout.removesuffix(OLD_REPORT)
            show_report(self._reported)


def _unnumbered(path: str) -> str:
    """A file's name without the " (2)" that a second copy of it gets."""
    return re.sub(r" \(\d+\)", "", Path(path).name)
