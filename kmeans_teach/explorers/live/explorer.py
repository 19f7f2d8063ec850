"""The base of every explorer: controls above a picture, with a line of arithmetic below."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from threading import RLock
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from PIL import Image

from ... import plots
from ...core.checks import Floats
from ...plots.show import has_photo, jpeg
from ...plots.style import DPI, HEIGHT, WIDTH, panels
from .canvas import Canvas
from .controls import button
from .lifetime import close_on_rerun, close_widget
from .picture import Picture
from .still import HOW_TO_WAKE, show_still

PAGE_DPI = 100  # until the page has said how many pixels its screen has
DPI_RANGE = 60, 300  # from a phone to a 4K projector


class Explorer:
    """A live figure. A subclass passes its controls to `__init__` and writes `draw`.

    `self["k"]` is the value of the control `k`. Anything that can be dragged or clicked is a row
    of `handles`, on the first panel; `held` is the row that was chosen last.
    """

    alt: str  # what the picture shows, for a reader who cannot see it
    hint = ""  # how to use the pointer; with no hint, the picture takes no input
    widths: Sequence[float] = (1, 1)
    height = HEIGHT
    snap = 0.0  # handles move in steps of this size, or freely
    reach = np.inf  # points: a press farther than this from every handle picks none
    ring = 25.0  # points: the size of the ring round the handle that the keyboard holds

    def __init__(self, **controls: Any) -> None:
        self.controls = controls
        self.figure, self.axes = panels(self.widths, self.height, dpi=PAGE_DPI)
        self.picture = Picture(alt=self.alt, hint=self.hint, shape=f"{WIDTH} / {self.height}")
        self.reset_button = button("Reset")
        self.bar = widgets.HBox([*controls.values(), self.reset_button]).add_class("kt-controls")
        self.widget = widgets.VBox([self.bar, self.picture]).add_class("kt-explorer")
        self.handles: Floats = np.empty((0, 2))
        self.held = 0
        self._grip: Floats | None = None
        self._keyboard = self._changing = False
        self.lock = RLock()  # JupyterLab may call back on a second thread
        self._opening = {
            name: control.value for name, control in controls.items() if control.has_trait("value")
        }
        self.shown = False
        close_on_rerun(self)
        self.backdrop()
        self._canvas = Canvas(self.figure)
        self.reset()
        self._observers = {name: partial(self._on_control, name) for name in self._opening}
        for name, control in controls.items():
            if name in self._observers:
                control.observe(self._observers[name], "value")
            elif isinstance(control, widgets.Button):
                control.on_click(partial(self._on_control, name))
        self.picture.observe(self._on_resize, "pixels")
        self.reset_button.on_click(lambda _: self.reset())
        self.picture.on_msg(lambda _, event, buffers: self.receive(event))

    def backdrop(self) -> None:
        """Draw what never changes. Called once."""

    def start(self) -> None:
        """Take the opening state. Called first, and by Reset."""

    def changed(self, name: str) -> None:
        """React to the control or button `name`. Setting other controls here costs no frame."""

    def clicked(self) -> None:
        """React to a click on `handles[held]`."""

    def dragged(self, to: Floats) -> None:
        """Move `handles[held]`."""
        self.handles[self.held] = to

    def tick(self) -> None:
        """Go on by one frame. Called again and again while `picture.pace` is set."""

    def draw(self) -> str:
        """Draw the current state on `axes`, and return its arithmetic in up to two lines."""
        raise NotImplementedError

    def __getitem__(self, name: str) -> Any:
        return self.controls[name].value

    def reset(self) -> None:
        """Put the controls and the picture back as they opened."""
        with self.changing():
            for name, value in self._opening.items():
                control = self.controls[name]
                if isinstance(control, widgets.IntSlider | widgets.FloatSlider):  # its end may move
                    control.max = max(control.max, value)
                control.value = value
            self.held, self._keyboard = 0, False
            self.start()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make any number of changes, then draw one frame."""
        with self.lock:
            self._changing = True
            try:
                yield
                frame = self._render()
                with self.picture.hold_sync():
                    for name, value in frame.items():
                        setattr(self.picture, name, value)
            except KeyboardInterrupt:
                self.picture.readout = "Interrupted, so the picture may be out of date."
                raise
            finally:
                self._changing = False

    def _wipe(self) -> None:
        self._canvas.wipe()

    def _render(self) -> dict[str, Any]:
        """Draw the current state, and give what the page is to show."""
        self._wipe()
        readout = self.draw()
        self.held %= len(self.handles) or 1
        if self._keyboard and len(self.handles):
            plots.rings(self.axes[0], self.handles[self.held], self.ring, plots.GREY, zorder=8)
        return {"frame": self._jpeg(), "readout": readout, "problem": ""}

    def _jpeg(self) -> bytes:
        return jpeg(self.image)

    @property
    def image(self) -> Image.Image:
        """The current frame. It shares the canvas's memory, so copy it to keep it."""
        return self._canvas.paint()

    @contextmanager
    def density(self, dpi: float) -> Iterator[None]:
        """Within this block, `image` has `dpi` pixels to the inch, whatever the screen has."""
        with self.lock:
            screens = self.figure.dpi
            self.figure.set_dpi(dpi)
            try:
                yield
            finally:
                self.figure.set_dpi(screens)

    def _on_resize(self, _: object) -> None:
        with self.lock:
            self.figure.set_dpi(float(np.clip(self.picture.pixels / WIDTH, *DPI_RANGE)))
            if not self._changing:
                self.picture.frame = self._jpeg()

    def _on_control(self, name: str, _: object) -> None:
        with self.lock:
            if not self._changing:
                with self.changing():
                    self.changed(name)

    def receive(self, event: dict[str, Any]) -> None:
        """Act on an event from the page, and answer it so that the page sends the next."""
        with self.lock:
            if self._changing:
                return
            if event["kind"] == "tick":
                self.picture.send("done")  # first, so that drawing overlaps the page's painting
                if self.picture.pace:
                    with self.changing():
                        self.tick()
                return
            try:
                with self.changing():
                    self._keyboard = "x" not in event
                    if len(self.handles):
                        (self._on_key if self._keyboard else self._on_pointer)(event)
            finally:
                self.picture.send("done")

    def _on_pointer(self, event: dict[str, Any]) -> None:
        ax = self.axes[0]
        pixel = np.multiply(self.figure.bbox.size, (event["x"], event["y"]))
        place = ax.transData.inverted().transform(pixel)
        if event["kind"] == "press":
            self._grip = None
            apart = np.linalg.norm(ax.transData.transform(self.handles) - pixel, axis=1)
            on_panel = ax.bbox.padded(0.1 * self.figure.dpi).contains(*pixel)
            if on_panel and apart.min() <= self.reach * self.figure.dpi / 72:
                self.held = int(apart.argmin())
                self._grip = self.handles[self.held] - place
                self.clicked()
        elif self._grip is not None:
            self._drag(place + self._grip)

    def _on_key(self, event: dict[str, Any]) -> None:
        if event["kind"] == "choose":
            self.held = (self.held + event["by"]) % len(self.handles)
        elif event["kind"] == "enter":
            self.clicked()
        else:
            step = self.snap or self.axes[0].viewLim.width / 50
            self._drag(self.handles[self.held] + step * np.array(event["by"]))

    def _drag(self, to: Floats) -> None:
        """Drag, but never off the panel, where the handle could not be reached again."""
        low, high = self.axes[0].viewLim.expanded(0.96, 0.96).get_points()
        if self.snap:
            to = np.round(to / self.snap) * self.snap
            low, high = np.ceil(low / self.snap) * self.snap, high // self.snap * self.snap
        self.dragged(np.clip(to, low, high) + 0.0)  # adding zero turns −0.0 into 0.0

    def _ipython_display_(self) -> None:
        with self.density(DPI):
            still = self.image.copy()
        words = self.picture.problem or self.picture.readout
        show_still(still, words, self.alt, has_photo(self.figure))
        self.shown = True
        widget = {"model_id": self.widget.model_id, "version_major": 2, "version_minor": 0}
        bundle = {"application/vnd.jupyter.widget-view+json": widget, "text/plain": HOW_TO_WAKE}
        display(bundle, raw=True)

    def close(self) -> None:
        """Free the widgets and the pixels."""
        with self.lock:
            self._changing = True  # for good, so that late events do nothing
            while self._observers:
                name, observer = self._observers.popitem()
                self.controls[name].unobserve(observer, "value")
            close_widget(self.widget)
            self._canvas.forget()
