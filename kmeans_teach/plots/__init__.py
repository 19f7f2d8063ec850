"""Figures. Each function draws on the Axes that it is given, and returns its artists."""

from .charts import bar, box, inertia_axes, matrix, silhouette, staircase, staircase_key
from .curves import curve, elbow_curve, silhouette_curve, valley
from .features import profiles, project, projection
from .pictures import digits, photo
from .scatter import centres, clusters, dots, line, ovals, points, regions, rings, segments, spokes
from .show import figure
from .style import (
    ALERT,
    FAINT,
    GREY,
    INK,
    axis_names,
    colour,
    marker,
    note,
    plane,
    round_up,
    tint,
    title,
)
from .words import count, fixed, number, place

__all__ = [
    "ALERT",
    "FAINT",
    "GREY",
    "INK",
    "axis_names",
    "bar",
    "box",
    "centres",
    "clusters",
    "colour",
    "count",
    "curve",
    "digits",
    "dots",
    "elbow_curve",
    "figure",
    "fixed",
    "inertia_axes",
    "line",
    "marker",
    "matrix",
    "note",
    "number",
    "ovals",
    "photo",
    "place",
    "plane",
    "points",
    "profiles",
    "project",
    "projection",
    "regions",
    "rings",
    "round_up",
    "segments",
    "silhouette",
    "silhouette_curve",
    "spokes",
    "staircase",
    "staircase_key",
    "tint",
    "title",
    "valley",
]
