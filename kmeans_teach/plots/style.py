"""The look of every figure.

Styles are arguments here, never matplotlib settings: those belong to the user, and a live figure
may be redrawn on another thread while the user's own cell is drawing.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from .fonts import families, legible

INK, GREY, FAINT, ALERT = "#1f2430", "#69707d", "#d5d9e0", "#b3261e"
# Okabe and Ito's colours for colour-blind readers, then some of Paul Tol's.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"]
COLOURS += ["#332288", "#999933", "#882255", "#777777", "#44aa99", "#aa4499"]
MARKERS = "os^DvP<X>ph"  # eleven against twelve colours, so a pair repeats only after 132 clusters

WIDTH, HEIGHT = 9.0, 3.7  # inches; an inch is 100 pixels on the page
DPI = 200  # twice the page's density, for the pictures that a notebook stores
LEFT, RIGHT, BOTTOM, TOP = 0.68, 0.14, 0.52, 0.36  # inches around each panel, for its words
FONT_SIZE = 11


def colour(cluster: int) -> str:
    """The colour that a cluster has in every figure."""
    return COLOURS[cluster % len(COLOURS)]


def marker(cluster: int) -> str:
    """The shape that backs up a cluster's colour."""
    return MARKERS[cluster % len(MARKERS)]


def tint(cluster: int, strength: float = 0.12) -> tuple[float, float, float]:
    """A cluster's colour mixed with white."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour(cluster)))
    return red, green, blue


def panels(
    widths: Sequence[float] = (1,), height: float = HEIGHT, width: float = WIDTH, dpi: float = DPI
) -> tuple[Figure, list[Axes]]:
    """A figure outside pyplot with one row of panels, which share its width as `widths` says."""
    figure = Figure((width, height), dpi=dpi, facecolor="white")
    figure.set_layout_engine("none")
    FigureCanvasAgg(figure)
    return figure, add_panels(figure, widths)


def add_panels(figure: Figure, widths: Sequence[float]) -> list[Axes]:
    """Fill an empty figure with one row of panels, each with the same room for its words."""
    width, height = figure.get_size_inches()
    inner = np.multiply(widths, width / sum(widths)) - LEFT - RIGHT
    figure.subplots_adjust(
        left=LEFT / width,
        right=1 - RIGHT / width,
        bottom=BOTTOM / height,
        top=1 - TOP / height,
        wspace=(LEFT + RIGHT) / inner.mean(),
    )
    figure.subplots(1, len(widths), width_ratios=inner, subplot_kw={"facecolor": "white"})
    for ax in figure.axes:
        ax.spines[["top", "right"]].set_visible(False)
        ax.spines[:].set_color(GREY)
        ax.tick_params(color=GREY, labelcolor=INK, labelsize=FONT_SIZE - 1, length=3, pad=2)
        for axis in ax.xaxis, ax.yaxis:
            axis.labelpad = 3
            axis.label.set(color=INK, fontsize=FONT_SIZE)
            axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    return figure.axes


def _lettering(words: str, **style: Any) -> dict[str, Any]:
    """How to write `words`. A user's `$` is never a formula."""
    fonts = {"fontfamily": found} if (found := families(words)) else {}
    return {"color": INK, "fontsize": FONT_SIZE, "parse_math": False, **fonts, **style}


def note(
    ax: Axes, xy: ArrayLike, words: str, offset: tuple[float, float] = (0, 0), **style: Any
) -> Text:
    """Write `words` at `xy`, moved by `offset` points. They are centred unless `style` says not."""
    x, y = np.asarray(xy, dtype=float)
    where = style.pop("transform", ax.transData)
    where = offset_copy(where, ax.figure, *offset, units="points")  # type: ignore[arg-type]
    style = {"ha": "center", "va": "center", "zorder": 9, "transform": where, **style}
    return ax.text(x, y, legible(words), **_lettering(words, **style))


def title(ax: Axes, words: str, **style: Any) -> Text:
    """State a panel's finding above it. Half the figure's width holds about 38 letters."""
    style = {"ha": "left", "va": "baseline", "weight": "bold", **style}
    return note(ax, (0, 1), words, (0, 9), transform=ax.transAxes, **style)


def axis_names(ax: Axes, x: str, y: str) -> None:
    """Name both axes."""
    ax.set_xlabel(legible(x), **_lettering(x))
    ax.set_ylabel(legible(y), **_lettering(y))


def tick_names(axis: Axis, names: Sequence[str]) -> None:
    """Put `names` at 0, 1, 2, … along an axis."""
    style = _lettering("".join(names), fontsize=FONT_SIZE - 1)
    axis.set_ticks(range(len(names)), [legible(name) for name in names], **style)


def plane(
    ax: Axes, X: ArrayLike, names: Sequence[str] = ("feature 1", "feature 2"), margin: float = 0.07
) -> None:
    """Fit the panel around the points `X`, shape (n, 2), with one scale on both axes."""
    if np.ndim(X) != 2 or np.shape(X)[1] != 2:
        raise ValueError(
            f"This picture needs two features, but the data has shape {np.shape(X)}. "
            "Choose two columns, as in X[:, [0, 1]]."
        )
    low, high = np.min(X, axis=0), np.max(X, axis=0)
    box = np.array(ax.get_position(original=True).transformed(ax.figure.transSubfigure).size)
    half = box * (np.max((high - low) / box) or 1 / box.min()) * (0.5 + margin)
    xlim, ylim = np.column_stack([(low + high) / 2 - half, (low + high) / 2 + half])
    ax.set(xlim=xlim, ylim=ylim, aspect="equal")
    axis_names(ax, *names)


def graph_paper(ax: Axes, right: int, top: int, margin: float = 0.07) -> None:
    """A plane with a line at each whole number, for sums on paper."""
    plane(ax, [(0, 0), (right, top)], margin=margin)
    ax.set(xticks=range(right + 1), yticks=range(top + 1), axisbelow=True)
    ax.grid(color=FAINT, lw=0.6)


def round_up(value: float) -> float:
    """A round limit for an axis. It seldom changes, so the picture stays calm as a slider moves.

    >>> round_up(1700)
    2000.0
    """
    power = 10 ** np.floor(np.log10(value or 1))
    return float(
        power * next(step for step in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if step * power >= value)
    )
