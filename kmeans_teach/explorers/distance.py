"""Lesson 01: Pythagoras, with two points to drag."""

import numpy as np

from .. import plots
from ..core.checks import Floats
from ..plots import INK, colour, number, place, tint
from ..plots.style import graph_paper
from .live import Explorer

# For the sides across and up, and the long side.
EDGES = colour(0), colour(1), INK
FILLS = tint(0, 0.3), tint(1, 0.3), plots.FAINT


class Triangle(Explorer):
    """Two points to drag, their right triangle, and the square on each side."""

    alt = "Points p and q at the ends of a right triangle's long side, and a square for each side."
    hint = "Drag p or q."
    snap = 0.5

    def backdrop(self) -> None:
        left, right = self.axes
        graph_paper(left, 8, 6)
        plots.title(left, "The distance is the long side")
        plots.title(right, "Two squares add up to the third")
        right.set(xlim=(0, 82), ylim=(0, 62), aspect="equal")
        right.set_axis_off()

    def start(self) -> None:
        self.handles = np.array([[1.0, 2.0], [5.0, 5.0]])

    def draw(self) -> str:
        p, q = self.handles
        across, up = abs(q - p)
        sides = np.array([across, up, np.hypot(across, up)])
        self.draw_triangle(sides)
        self.draw_squares(sides)
        a, b, d = map(number, sides)
        a2, b2, d2 = map(number, sides**2)
        return (
            f"p = {place(p)} and q = {place(q)} differ by {a} across and by {b} up.\n"
            f"d² = {a}² + {b}² = {a2} + {b2} = {d2},  so d = √{d2} = {d}"
        )

    def draw_triangle(self, sides: Floats) -> None:
        ax, (p, q) = self.axes[0], self.handles
        corner = np.array([q[0], p[1]])
        middle = (p + q + corner) / 3
        for j, (start, end) in enumerate([(p, corner), (corner, q), (p, q)]):
            plots.line(ax, [start, end], EDGES[j], lw=3)
            # A flat triangle has one length, which is written once.
            if sides.all() or (j == 2 and sides[j]):
                outwards = (end - start)[::-1] * (1, -1) / sides[j]
                if outwards @ (start - middle) < 0:
                    outwards = -outwards
                length = number(sides[j])
                offset = outwards * (10 + 3 * len(length), 12)
                plots.note(ax, (start + end) / 2, length, tuple(offset), fontsize=13)
        for name, point in zip("pq", self.handles, strict=True):
            plots.dots(ax, point, "white", 20, mec=INK, mew=2, gid=name)
            plots.note(ax, point, name, (0, 1), weight="bold", fontsize=12)

    def draw_squares(self, sides: Floats) -> None:
        ax, left = self.axes[1], 0.0
        # The squares keep one scale until they would no longer fit side by side.
        for j, size in enumerate(sides * min(5.6, 68 / max(sides.sum(), 1))):
            room = max(size, 6)
            corner = left + (room - size) / 2, 32 - size / 2
            plots.box(ax, corner, (size, size), fc=FILLS[j], ec=EDGES[j], lw=2, clip_on=False)
            plots.note(ax, (left + room / 2, 5), number(sides[j] ** 2), fontsize=13)
            left += room + 5
            if j < 2:
                plots.note(ax, (left - 2.5, 32), "+="[j], fontsize=14)
