"""Close a cell's explorers when that cell runs again, so that nothing piles up in the kernel."""

from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

# For each cell: its latest run, and the explorers that it has made which are still open.
_cells: dict[str, tuple[str, list[Any]]] = {}


def close_on_rerun(explorer: Any) -> None:
    """Close `explorer` once its cell has run again, and no variable of the user's names it."""
    shell: Any = get_ipython()
    if not hasattr(shell, "kernel"):
        return
    request = shell.get_parent()
    # JupyterLab says which cell this is. Elsewhere, the same code counts as the same cell.
    cell = request["metadata"].get("cellId") or request["content"].get("code")
    run, made = _cells.get(cell, ("", []))
    if run != request["header"]["msg_id"]:
        # IPython's own names for earlier results begin with an underscore.
        named = {id(value) for name, value in shell.user_ns.items() if not name.startswith("_")}
        for old in made:
            if id(old) not in named:
                old.close()
        made = [old for old in made if id(old) in named]
    _cells[cell] = request["header"]["msg_id"], [*made, explorer]


def close_widget(widget: Any) -> None:
    """Close a widget with its children, layout and style, which ipywidgets would leave open."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *parts]:
        if isinstance(part, widgets.Widget):
            close_widget(part)
    widget.close()
