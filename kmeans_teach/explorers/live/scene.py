"""`kt.explore`: a live figure made of a plain function and stock ipywidgets controls."""

import inspect
import pickle
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache
from typing import Any

import ipywidgets as widgets
from IPython.display import display
from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from ...plots.style import panels
from .explorer import PAGE_DPI, Explorer
from .snapshot import snapshot


def explore(
    alt: str = "", /, *, widths: Sequence[float] | None = None, **controls: Any
) -> Callable[[Callable[..., object]], "Scene"]:
    """Show a function as a live figure, and call it again whenever a control moves.

        @kt.explore("A sine wave.", waves=IntSlider(2, min=1, max=9))
        def wave(ax, waves):
            x = np.linspace(0, 1, 200)
            ax.plot(x, np.sin(2 * np.pi * waves * x))
            return f"One wave is 1 / {waves} long."

    `alt` describes the picture to a reader who cannot see it. The function gets each control's
    value by name, and an empty panel for each of its other parameters. The panels share the
    figure's width as `widths` says. What the function returns is written under the picture.
    """
    if not isinstance(alt, str):
        raise TypeError('Write @kt.explore("what the picture shows", k=IntSlider(…)).')

    def show(function: Callable[..., object]) -> Scene:
        scene = Scene(function, alt, widths, controls)
        display(scene)
        return scene

    return show


class Scene(Explorer):
    """The explorer that `explore` makes. Each frame is drawn on a new figure."""

    def __init__(
        self,
        function: Callable[..., object],
        alt: str,
        widths: Sequence[float] | None,
        controls: dict[str, Any],
    ) -> None:
        self.function, self.alt = snapshot(function), alt
        self._panel_names = _panel_names(function, controls)
        self.widths = widths or [1] * len(self._panel_names)
        if len(self.widths) != len(self._panel_names):
            raise ValueError(
                f"widths has {len(self.widths)} numbers, but the panels are {self._panel_names}. "
                "Give one number for each panel."
            )
        for name, control in controls.items():
            if not isinstance(control, widgets.ValueWidget):
                raise TypeError(
                    f"{name} must be an ipywidgets control with a value, such as "
                    f"IntSlider(3, min=1, max=8), but it is {control!r}."
                )
            if getattr(control, "description", None) == "":
                control.description = name
        super().__init__(**controls)

    def draw(self) -> str:
        arguments = dict(zip(self._panel_names, self.axes, strict=True))
        arguments.update({name: self[name] for name in self.controls})
        names = getattr(self.function, "__globals__", {}).values()
        pyplot = sys.modules.get("matplotlib.pyplot")
        uses_pyplot = pyplot and any(value is pyplot for value in names)
        with _current_in_pyplot(self.figure) if uses_pyplot else nullcontext():
            readout = self.function(**arguments)
        return "" if readout is None else str(readout)

    def _wipe(self) -> None:
        figure = pickle.loads(_empty(tuple(self.widths))[1])
        FigureCanvasAgg(figure)
        figure.set_dpi(self.figure.dpi)
        self.figure, self.axes = figure, figure.axes
        self._canvas.set(figure)

    def _render(self) -> dict[str, Any]:
        try:
            return super()._render()
        except Exception as error:
            self._wipe()
            return {"frame": self._jpeg(), "readout": "", "problem": self._describe(error)}

    def _describe(self, error: Exception) -> str:
        """The error, and the line of the function's own cell or file where it arose."""
        words = f"{type(error).__name__}: {str(error).strip()}"
        home = getattr(getattr(self.function, "__code__", None), "co_filename", None)
        steps = [s for s in traceback.extract_tb(error.__traceback__) if s.filename == home]
        return f"{words}\nLine {steps[-1].lineno}: {steps[-1].line}" if steps else words

    def close(self) -> None:
        self.bar.children = [self.reset_button]  # the user's controls may be in use elsewhere
        super().close()


@cache
def _empty(widths: tuple[float, ...]) -> tuple[Figure, bytes]:
    """Empty panels and their pickle, which loads in a third of the time that new ones take.

    The figure is kept because its copies still use the ids of its parts as keys.
    """
    figure, _ = panels(widths, dpi=PAGE_DPI)
    return figure, pickle.dumps(figure)


def _panel_names(function: Callable[..., object], controls: dict[str, Any]) -> list[str]:
    parameters = inspect.signature(function).parameters
    for name in controls:
        if name not in parameters:
            raise TypeError(f"There is a control {name}, so the function needs a parameter {name}.")
    names = [
        name
        for name, parameter in parameters.items()
        if name not in controls and parameter.default is parameter.empty
    ]
    if not names:
        raise TypeError(
            f"The function needs a panel to draw on: begin its parameters with ax, "
            f"as in ({', '.join(['ax', *parameters])})."
        )
    return names


@contextmanager
def _current_in_pyplot(figure: Figure) -> Iterator[None]:
    """Let `plt.plot` and `plt.title` draw on this figure, and leave pyplot as it was."""
    before = set(Gcf.figs)
    Gcf.set_active(manager := FigureManagerBase(figure.canvas, num=-1))
    try:
        yield
        if Gcf.get_active() is not manager:
            raise RuntimeError(
                "kt.explore makes the figure and shows it. "
                "Leave out plt.figure, plt.subplots and plt.show."
            )
    finally:
        for number in set(Gcf.figs) - before:
            del Gcf.figs[number]
