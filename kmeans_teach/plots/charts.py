"""Pictures of numbers: the silhouette plot, the inertia staircase, bars and a matrix."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Polygon, Rectangle
from matplotlib.ticker import EngFormatter
from numpy.typing import ArrayLike

from .scatter import dots, line
from .style import FAINT, GREY, INK, axis_names, colour, marker, note, round_up, tint
from .words import fixed


def box(ax: Axes, corner: tuple[float, float], size: tuple[float, float], **style: Any) -> Artist:
    """A rectangle, such as one bar of a chart. It leaves the limits alone."""
    return ax.add_artist(Rectangle(corner, *size, **{"lw": 0, **style}))


def bar(ax: Axes, x: float, height: float, fill: Any, words: str, **style: Any) -> list[Artist]:
    """One bar of a chart, with `words` on top of it."""
    top = x, min(height, 0.92 * ax.get_ylim()[1])
    return [box(ax, (x - 0.4, 0), (0.8, height), fc=fill), note(ax, top, words, (0, 8), **style)]


def silhouette(
    ax: Axes, values: ArrayLike, labels: ArrayLike, lit: int | None = None
) -> list[Artist]:
    """One bar a sample, by cluster and longest first, with sample number `lit` picked out."""
    values, labels = np.asarray(values), np.asarray(labels)
    names = np.unique(labels)
    space = 0.08 / len(names)
    thick = (0.9 - space * len(names)) / len(values)
    drawn: list[Artist] = []
    top, last_name = 0.91, 1.0
    for place, name in enumerate(names):
        j = int(name) if labels.dtype.kind in "iu" else place
        members = np.flatnonzero(labels == name)
        members = members[np.argsort(-values[members], kind="stable")]
        edges = top - thick * np.arange(len(members) + 1)
        outline = np.column_stack([np.r_[0, values[members].repeat(2), 0], edges.repeat(2)])
        fill = colour(j) if lit is None else tint(j, 0.45)
        drawn.append(ax.add_artist(Polygon(outline, fc=fill, lw=0, gid=f"bars {j}")))
        middle = (top + edges[-1]) / 2
        drawn.append(dots(ax, (-0.96, middle), colour(j), 7, marker=marker(j), clip_on=False))
        if last_name - middle >= 0.065:  # a thin cluster has room only for its marker
            words, last_name = f"cluster {name}", middle
            drawn.append(note(ax, (-0.96, middle), words, (7, 0), ha="left", fontsize=10))
        if lit is not None and lit in members:
            y, s = edges[1:][members == lit][0], values[lit]
            drawn.append(box(ax, (0, y), (s, thick), fc=colour(j), ec=INK, lw=1.5, gid="lit"))
        top = edges[-1] - space
    mean = values.mean()
    drawn.append(line(ax, [(0, 0), (0, 0.92)], GREY, lw=0.8))
    drawn.append(line(ax, [(mean, 0), (mean, 0.92)], lw=1.2, ls="--", gid="score"))
    drawn.append(note(ax, (min(mean, 0.6), 0.96), f"mean {fixed(mean)}"))
    ax.set(xlim=(-1, 1), ylim=(0, 1), yticks=[])
    ax.spines["left"].set_visible(False)
    axis_names(ax, "silhouette s", "")
    return drawn


def inertia_scale(ax: Axes, highest: float) -> None:
    """Run the y axis from 0 past `highest`, with 20k for 20000 so that its name has room."""
    short = EngFormatter(sep="")
    ax.set_ylim(0, round_up(1.05 * highest))
    ax.yaxis.set_major_formatter(lambda y, _: f"{y:.4g}" if y < 1e4 else short.format_eng(y))


def inertia_axes(ax: Axes, half_steps: int, highest: float) -> None:
    """Make room for a staircase."""
    ax.set_xlim(0, round_up(max(half_steps, 10)))
    inertia_scale(ax, highest)
    axis_names(ax, "half-step", "inertia")


def staircase(ax: Axes, inertias: ArrayLike, so_far: ArrayLike) -> list[Artist]:
    """Inertia after half-steps 1, 2, …: faint for the whole run, and bold for the part so far."""
    whole, past = (np.column_stack([np.arange(np.size(y)) + 1, y]) for y in (inertias, so_far))
    size = float(np.clip(160 / ax.get_xlim()[1], 3, 7))
    return [
        line(ax, whole, FAINT, lw=1.5, drawstyle="steps-post", zorder=1),
        line(ax, past, lw=1.8, drawstyle="steps-post", gid="staircase"),
        dots(ax, past[::2], INK, size, mfc="white", mew=size / 5, clip_on=False),
        dots(ax, past[1::2], INK, size + 1, clip_on=False),
    ]


def staircase_key(ax: Axes) -> list[Artist]:
    """Say what the two kinds of dot on a staircase mean."""
    drawn: list[Artist] = []
    for y, fill, words in (0.94, "white", "after assign"), (0.85, INK, "after update"):
        drawn.append(dots(ax, (0.6, y), INK, 7, mfc=fill, mew=1.4, transform=ax.transAxes))
        drawn.append(note(ax, (0.64, y), words, ha="left", fontsize=10, transform=ax.transAxes))
    return drawn


def matrix(ax: Axes, table: ArrayLike, names: Sequence[str], decimals: int = 1) -> list[Artist]:
    """A small square table of numbers, darker where they are larger."""
    table = np.asarray(table)
    cells = list(np.ndindex(table.shape))
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    fills = [tint(0, 0.05 + 0.5 * table[cell] / table.max()) for cell in cells]
    squares = PolyCollection([corners + cell[::-1] for cell in cells], fc=fills, ec="white")
    ax.set(xlim=(-0.5, len(names) - 0.5), ylim=(len(names) - 0.5, -0.5))
    ax.set_xticks(range(len(names)), names)
    ax.set_yticks(range(len(names)), names)
    numbers = [note(ax, cell[::-1], f"{table[cell]:.{decimals}f}") for cell in cells]
    return [ax.add_collection(squares), *numbers]
