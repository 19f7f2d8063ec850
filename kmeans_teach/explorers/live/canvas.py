"""Paint a figure quickly, by keeping the pixels of each panel's axes, ticks and names."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from numpy.typing import NDArray
from PIL import Image

WHITE = 1, 1, 1, 1
SETTINGS = {str, bool, int, float, np.float64, tuple, FontProperties}  # the types that hold a style


@dataclass
class _Backdrop:
    """One panel on white paper, without the artists of any frame."""

    pixels: NDArray[np.uint8]
    looks: list[Any]  # the panel's `_look` before and after painting, which places its ticks


class Canvas:
    """What a figure holds when it is `set` is its backdrop. The rest lasts for one frame.

    Axes and ticks cost most of a drawing, so a panel's backdrop is painted again only when it
    would look different.
    """

    def __init__(self, figure: Figure) -> None:
        self.set(figure)
        self.forget()

    def set(self, figure: Figure) -> None:
        """Paint this figure from now on. Backdrops that look like the last one's are reused."""
        self.figure, self._panels = figure, figure.axes
        self._fixed = set(figure.get_children())
        for ax in self._panels:
            self._fixed.update(child for child in ax.get_children() if child is not ax.title)

    def forget(self) -> None:
        """Free the pixels."""
        self._renderer = RendererAgg(1, 1, 1)
        self._backdrops: dict[int, _Backdrop] = {}

    def _moving(self, parent: Artist) -> list[Artist]:
        return [child for child in parent.get_children() if child not in self._fixed]

    def wipe(self) -> None:
        """Remove the last frame's artists."""
        for artist in self._moving(self.figure):
            artist.remove()
        for ax in self._panels:
            for artist in self._moving(ax):
                if artist is not ax.title:
                    artist.remove()
            ax.containers.clear()
            ax.set_prop_cycle(None)

    def paint(self) -> Image.Image:
        """Draw this frame. The image shares the canvas's memory, so copy it to keep it."""
        figure = self.figure
        size = width, height = round(figure.bbox.width), round(figure.bbox.height)
        if (self._renderer.width, self._renderer.height) != size:
            self._renderer, self._backdrops = RendererAgg(width, height, figure.dpi), {}
        pixels = np.asarray(self._renderer.buffer_rgba())
        if self._is_only_panels():
            backdrops = [self._backdrop(at, pixels) for at in range(len(self._panels))]
            pixels[:] = 255
            for backdrop in backdrops:  # the darker pixel wins, as ink does on paper
                np.minimum(pixels, backdrop, out=pixels)
            for ax in filter(Axes.get_visible, self._panels):
                for artist in sorted(self._moving(ax), key=Artist.get_zorder):
                    artist.draw(self._renderer)
        else:
            pixels[:] = 255
            figure.draw(self._renderer)
        return Image.frombuffer("RGBX", size, pixels, "raw", "RGBX", 0, 1)

    def _is_only_panels(self) -> bool:
        """Whether the figure is its panels on white: no colour bar or heading, for instance."""
        same_panels = self.figure.get_children() == [self.figure.patch, *self._panels]
        return same_panels and self.figure.get_facecolor() == WHITE

    def _backdrop(self, at: int, pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        ax, kept = self._panels[at], self._backdrops.get(at)
        ax.apply_aspect()
        look = _look(ax)
        drawn = [*ax.lines, *ax.patches, *ax.collections, *ax.texts, *ax.images, *ax.artists]
        drawn = [artist for artist in drawn if artist in self._fixed]
        if kept and look in kept.looks and not any(artist.stale for artist in drawn):
            return kept.pixels
        # A title is left out in another way, as matplotlib must measure it to place the others.
        hidden = [a for a in self._moving(ax) if a.get_visible() and a is not ax.title]
        pixels[:] = 255
        try:
            ax.title.set_animated(True)
            for artist in hidden:
                artist.set_visible(False)
            ax.draw(self._renderer)
        finally:
            ax.title.set_animated(False)
            for artist in hidden:
                artist.set_visible(True)
        for artist in drawn:
            artist.stale = False
        self._backdrops[at] = _Backdrop(pixels.copy(), [look, _look(ax)])
        return self._backdrops[at].pixels


def _look(ax: Axes) -> list[Any]:
    """All that decides how a panel looks while it is empty."""
    look: list[Any] = [ax.get_position().bounds, ax.viewLim.bounds]
    look += [ax.get_title("left"), ax.get_title("right")]
    parts: list[Artist] = [ax, ax.patch, *ax.spines.values()]
    for axis in ax.xaxis, ax.yaxis:
        look.append(axis.get_scale())
        for which, ticker in ("major", axis.major), ("minor", axis.minor):
            places = list(ticker.locator())  # type: ignore[misc]
            names = ticker.formatter.format_ticks(places)  # type: ignore[union-attr]
            look += [places, names, repr(axis.get_tick_params(which))]  # type: ignore[arg-type]
        parts += [axis, axis.label, *(tick.label1 for tick in axis.majorTicks)]
    return look + [_settings(part) for part in parts]


def _settings(artist: Artist) -> list[Any]:
    """An artist's plain attributes: its words, colours, widths and font, whatever their names."""
    artist.stale = False  # which is one of them, but no part of its look
    plain = [value for value in vars(artist).values() if type(value) in SETTINGS]
    return [hash(value) if type(value) is FontProperties else repr(value) for value in plain]
