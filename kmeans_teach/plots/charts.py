"""Pictures of numbers: the silhouette plot, the inertia staircase, bars and a matrix."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Polygon, Rectangle
from matplotlib.ticker import EngFormatter, MultipleLocator
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from .scatter import dots, line
from .style import FAINT, GREY, INK, axis_names, colour, marker, note, round_up, tint
from .words import fixed

# Shares of a silhouette plot's height.
BARS_TOP = 0.91  # the mean is written above this
GAPS = 0.08  # all the gaps between clusters together
NAME_HEIGHT = 0.065


def box(ax: Axes, corner: tuple[float, float], size: tuple[float, float], **style: Any) -> Artist:
    """A rectangle, such as one bar of a chart. It leaves the limits alone."""
    return ax.add_artist(Rectangle(corner, *size, **{"lw": 0, **style}))


def bar(ax: Axes, x: float, height: float, fill: Any, words: str, **style: Any) -> list[Artist]:
    """One bar of a chart, with `words` on top of it."""
    top = x, min(height, 0.92 * ax.get_ylim()[1])
    return [box(ax, (x - 0.4, 0), (0.8, height), fc=fill), note(ax, top, words, (0, 8), **style)]


def silhouette(
    ax: Axes,
    values: ArrayLike,
    labels: ArrayLike,
    lit: int | None = None,
    *,
    mean: float | None = None,
) -> list[Artist]:
    """One bar a sample, by cluster and longest first, with sample number `lit` picked out.

    The axis reaches only as far below zero as the bars need. If `values` are only some of the
    samples, give the `mean` of them all.
    """
    values, labels = np.asarray(values), np.asarray(labels)
    _silhouette_axes(ax, values.min())
    names = np.unique(labels)
    space = GAPS / len(names)
    thick = (BARS_TOP - GAPS) / len(values)
    margin = ax.get_yaxis_transform()
    drawn: list[Artist] = []
    top, last_name = BARS_TOP, 1.0
    for place, name in enumerate(names):
        j = int(name) if labels.dtype.kind in "iu" else place
        members = np.flatnonzero(labels == name)
        members = members[np.argsort(-values[members], kind="stable")]
        edges = top - thick * np.arange(len(members) + 1)
        outline = np.column_stack([np.r_[0, values[members].repeat(2), 0], edges.repeat(2)])
        fill = colour(j) if lit is None else tint(j, 0.45)
        drawn.append(ax.add_artist(Polygon(outline, fc=fill, lw=0, gid=f"bars {j}")))
        key = 0, (top + edges[-1]) / 2
        beside = offset_copy(margin, ax.figure, -7, units="points")  # type: ignore[arg-type]
        drawn.append(dots(ax, key, colour(j), 7, marker=marker(j), transform=beside, clip_on=False))
        if last_name - key[1] >= NAME_HEIGHT:  # a thin cluster has room only for its marker
            drawn.append(note(ax, key, str(name), (-15, 0), ha="right", transform=margin))
            last_name = key[1]
        if lit is not None and lit in members:
            y, s = edges[1:][members == lit][0], values[lit]
            drawn.append(box(ax, (0, y), (s, thick), fc=colour(j), ec=INK, lw=1.5, gid="lit"))
        top = edges[-1] - space
    mean = float(values.mean()) if mean is None else mean
    drawn.append(line(ax, [(0, 0), (0, BARS_TOP)], GREY, lw=0.8))
    drawn.append(line(ax, [(mean, 0), (mean, BARS_TOP)], lw=1.2, ls="--", gid="score"))
    # Near either end of the axis, the words stop short of the edge.
    across = np.clip(np.interp(mean, ax.get_xlim(), (0, 1)), 0.3, 0.8)
    drawn.append(note(ax, (across, 0.96), f"mean {fixed(mean)}", transform=ax.transAxes))
    return drawn


def _silhouette_axes(ax: Axes, lowest: float) -> None:
    # With only three limits to choose from, the picture stays calm as a slider moves.
    ax.set_xlim(next((left for left in (-0.15, -0.5) if left <= lowest), -1), 1)
    ax.set_ylim(0, 1)
    ax.xaxis.set_major_locator(MultipleLocator(0.5))
    ax.set_yticks([])
    ax.spines["left"].set_visible(False)
    axis_names(ax, "silhouette s", "cluster")
    ax.yaxis.label.set(rotation=0, ha="right", va="center")  # a heading above the clusters' names
    ax.yaxis.set_label_coords(0, 0.96)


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
