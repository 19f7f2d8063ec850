"""Stock ipywidgets controls, sized so that three sliders and Reset share a row."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets


def _fitted(name: str, width: str = "20em") -> dict[str, Any]:
    style = {"description_width": "initial"}
    return {"description": name, "style": style, "layout": {"width": width}}


def slider(name: str, low: float, high: float, value: float, step: float = 1) -> Any:
    """A slider over whole numbers, or over decimals if `step` is a float."""
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    shown = "d" if isinstance(step, int) else f".{len(str(step).split('.')[1])}f"
    return kind(value, min=low, max=high, step=step, readout_format=shown, **_fitted(name))


def choice(name: str, options: Sequence[Any], value: Any, *, ordered: bool = False) -> Any:
    """A menu, or a slider if the options have an order. An option may be (words, value)."""
    if ordered:
        return widgets.SelectionSlider(options=options, value=value, **_fitted(name, "26em"))
    return widgets.Dropdown(options=options, value=value, **_fitted(name, "auto"))


def tick_box(name: str, value: bool = False) -> Any:
    """A box to tick."""
    return widgets.Checkbox(value, indent=False, **_fitted(name, "auto"))


def button(name: str) -> Any:
    """A button, as wide as its name."""
    return widgets.Button(description=name, layout={"width": "auto"})
