"""Pictures for choosing K: the elbow, the silhouette curve with its band, and the valley."""

from math import ceil

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from ..core.sweep import Band, Sweep
from ..core.valley import Valley
from .charts import box, inertia_scale
from .scatter import line, rings
from .style import FAINT, GREY, INK, axis_names, colour, note, round_up, tint

NARROW = 2.2  # inches: a narrower panel has fewer ticks
NAME_ROOM = 0.12  # of the silhouette axis, which the band's name needs
BAR = 0.05  # the width of a bar in the valley's histogram


def _is_narrow(ax: Axes) -> bool:
    return bool(ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi < NARROW)


def curve(
    ax: Axes, ks: ArrayLike, values: ArrayLike, name: str, k: int | None = None
) -> list[Artist]:
    """Any score against K, with `k` ringed. The y axis fits the values, unless it was set."""
    ks, places = np.asarray(ks), np.column_stack([ks, values])
    if ax.get_autoscaley_on():
        ax.update_datalim(places)
        ax.margins(y=0.1)
    ax.set_xlim(ks.min() - 0.6, ks.max() + 0.6)
    most_ticks = 8 if _is_narrow(ax) else 10
    ax.set_xticks(ks[:: ceil(len(ks) / most_ticks)])
    axis_names(ax, "K", name)
    joined = line(ax, places, INK, lw=2, marker="o", ms=5, zorder=4, gid=name)
    return [joined, rings(ax, places[ks == k], 14, clip_on=False)]


def elbow_curve(ax: Axes, sweep: Sweep, k: int | None = None) -> list[Artist]:
    """Inertia against K, with `k` ringed."""
    inertia_scale(ax, sweep.inertia.max())
    return curve(ax, sweep.ks, sweep.inertia, "inertia", k)


def silhouette_curve(
    ax: Axes, sweep: Sweep, band: Band | None = None, k: int | None = None
) -> list[Artist]:
    """The silhouette score against K, over the band that structureless data gives."""
    ax.set_ylim(0, 1)
    drawn = curve(ax, sweep.ks, sweep.silhouette, "silhouette score", k)
    if band is not None:
        outline = np.column_stack([[*band.ks, *band.ks[::-1]], [*band.low, *band.high[::-1]]])
        drawn.append(ax.add_artist(Polygon(outline, fc=FAINT, ec=FAINT, gid="band")))
        place = band.ks[-1], _height_of_name(ax, sweep, band)
        drawn.append(note(ax, place, "grey: noise band", ha="right", color=GREY, fontsize=10))
    return drawn


def _height_of_name(ax: Axes, sweep: Sweep, band: Band) -> float:
    """Find a height near the band's right end where its name covers neither it nor the curve."""
    covered = band.ks >= (band.ks[0] if _is_narrow(ax) else np.median(band.ks))
    scores = sweep.silhouette[sweep.ks >= band.ks[covered][0]]
    lowest = np.nanmin([*scores, *band.low[covered]])
    if lowest > NAME_ROOM:
        return lowest - NAME_ROOM / 2
    top = np.nanmax(band.high[covered])
    if np.nanmin(scores) < top + NAME_ROOM:  # no room between the band and the curve
        top = np.nanmax([top, *scores])
    return min(top + NAME_ROOM / 2, 1 - NAME_ROOM / 2)


def valley(ax: Axes, found: Valley) -> list[Artist]:
    """A histogram along the line between two centres, with the count in each of three windows."""
    counts, edges = np.histogram(found.positions, bins=round(2 / BAR), range=(-0.5, 1.5))
    top = round_up(1.2 * counts.max())
    drawn: list[Artist] = []
    for (low, high), count in zip(found.windows, found.counts, strict=True):
        drawn.append(box(ax, (low, 0), (high - low, top), fc=tint(9, 0.14), zorder=0.5))
        drawn.append(note(ax, ((low + high) / 2, top), str(count), (0, -10), weight="bold"))
    for middle, count in zip(edges[:-1] + BAR / 2, counts, strict=True):
        cluster = found.pair[0] if middle < 0.5 else found.pair[1]
        drawn.append(box(ax, (middle - BAR / 2, 0), (0.9 * BAR, count), fc=colour(cluster)))
    ax.set(xlim=(-0.5, 1.5), ylim=(0, top))
    ax.set_xticks([0, 0.5, 1], [f"centre {found.pair[0]}", "halfway", f"centre {found.pair[1]}"])
    axis_names(ax, "position along the line between the centres", "samples")
    return drawn
