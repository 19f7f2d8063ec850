"""Lesson 01: Pythagoras, units, and other ways to measure."""

import numpy as np
from matplotlib.patches import Polygon

from kmeans_teach import plots
from kmeans_teach.plots import GREY, INK, colour, tint
from kmeans_teach.plots.style import graph_paper
from kmeans_teach.plots.words import number, place

from .live import Explorer, choice

_TURN = np.linspace(0, 2 * np.pi, 241)
CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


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
        left, right = self.axes
        p, q = self.handles
        corner = np.array([q[0], p[1]])
        across, up = abs(q - p)
        sides = np.array([across, up, np.hypot(across, up)])
        middle = (p + q + corner) / 3
        # The squares keep one scale until they would no longer fit side by side.
        sizes = sides * min(5.6, 68 / max(sides.sum(), 1))
        x = 0.0
        for j, ends in enumerate([(p, corner), (corner, q), (p, q)]):
            edge, fill = (colour(j), tint(j, 0.3)) if j < 2 else (INK, plots.FAINT)
            plots.line(left, ends, edge, lw=3)
            if sides[j] and (j == 2 or sides.all()):
                normal = (ends[1] - ends[0])[::-1] * (1, -1) / sides[j]
                normal *= -1 if normal @ (ends[0] - middle) < 0 else 1
                offset = normal * (10 + 3 * len(number(sides[j])), 12)
                plots.note(
                    left, np.mean(ends, axis=0), number(sides[j]), tuple(offset), fontsize=13
                )
            width = max(sizes[j], 6)
            corner_of_square = x + (width - sizes[j]) / 2, 32 - sizes[j] / 2
            plots.box(
                right, corner_of_square, (sizes[j], sizes[j]), fc=fill, ec=edge, lw=2, clip_on=False
            )
            plots.note(right, (x + width / 2, 5), number(sides[j] ** 2), fontsize=13)
            x += width + 5
            if j < 2:
                plots.note(right, (x - 2.5, 32), "+="[j], fontsize=14)
        for name, point in zip("pq", self.handles, strict=True):
            plots.dots(left, point, "white", 20, mec=INK, mew=2, gid=name)
            plots.note(left, point, name, (0, 1), weight="bold", fontsize=12)
        a, b, d = map(number, sides)
        return (
            f"p = {place(p)} and q = {place(q)} differ by {a} across and by {b} up.\n"
            f"d² = {a}² + {b}² = {number(across**2)} + {number(up**2)} = {number(sides[2] ** 2)},"
            f"  so d = √{number(sides[2] ** 2)} = {d}"
        )


class Units(Explorer):
    """Change the unit of mass, and the same penguin gets another nearest neighbour."""

    alt = "Penguin P and three others, and bars that split each squared distance by feature."
    # How Q, R and S differ from P, in millimetres of flipper and grams of mass.
    OTHERS = np.array([[2.0, 600], [25, 50], [-10, 200]])

    def __init__(self) -> None:
        units = [(f"{grams} g", grams) for grams in (1, 2, 5, 10, 20, 50, 100, 200, 500)]
        super().__init__(unit=choice("unit of mass", [*units, ("1 kg", 1000)], 1, ordered=True))

    def backdrop(self) -> None:
        ax = self.axes[1]
        ax.set(xlim=(0, 1.25), ylim=(2.6, -1.1), xticks=[])
        ax.set_yticks(range(3), "QRS", fontsize=13)
        plots.axis_names(ax, "squared distance from P", "")
        for j, name in enumerate(["flipper²", "mass²"]):
            plots.box(
                ax, (0.05 + 0.42 * j, -0.9), (0.07, 0.24), fc=colour(j), hatch="//" * j, ec="white"
            )
            plots.note(ax, (0.14 + 0.42 * j, -0.77), name, ha="left")

    def draw(self) -> str:
        left, right = self.axes
        unit = "1 kg" if self["unit"] == 1000 else f"{self['unit']} g"
        others = self.OTHERS / (1, self["unit"])
        terms = others**2
        totals = terms.sum(axis=1)
        best = int(totals.argmin())
        names = "flipper, minus P's (mm)", f"mass, minus P's (unit: {unit})"
        plots.plane(left, [*others, (0, -22), (0, 22)], names, margin=0.12)
        plots.line(left, totals[best] ** 0.5 * CIRCLE, GREY, lw=1, ls=":")
        plots.line(left, [(0, 0), others[best]], lw=2.5, gid="nearest")
        plots.dots(left, others, GREY, 8)
        plots.dots(left, (0, 0), INK, 9)
        plots.note(left, (0, 0), "P", (-2, -13), weight="bold", fontsize=13)
        for i, name in enumerate("QRS"):
            bold = "bold" if i == best else "normal"
            plots.note(left, others[i], name, (-12 if i == 2 else 12, 5), weight=bold, fontsize=13)
            flipper, mass = terms[i] / totals.max()
            plots.box(right, (0, i - 0.3), (flipper, 0.6), fc=colour(0))
            plots.box(right, (flipper, i - 0.3), (mass, 0.6), fc=colour(1), hatch="//", ec="white")
            plots.note(
                right, (flipper + mass, i), f"{totals[i]:,.0f}", (4, 0), ha="left", weight=bold
            )
        plots.title(left, f"{'QRS'[best]} is nearest to P")
        plots.title(right, f"Mass gives {terms[:, 1].sum() / totals.sum():.1%} of these bars")
        sums = [
            f"{name}: {number(abs(x))}² + {number(y)}² = {number(total)}"
            for name, (x, y), total in zip("QRS", others, totals, strict=True)
        ]
        return f"Squared distances from P, with mass in units of {unit}:\n" + ";   ".join(sums)


class UnitCircle(Explorer):
    """All the places at distance 1 from the origin, from Manhattan to Chebyshev."""

    alt = "The unit circle of a Minkowski distance, with point A on a diagonal and B on an axis."
    widths = (3, 2)

    def __init__(self) -> None:
        powers = [(number(p), p) for p in (1, 1.1, 1.2, 1.35, 1.5, 1.75, 2, 2.5, 3, 4, 6, 10, 20)]
        super().__init__(power=choice("power p", [*powers, ("∞", np.inf)], 1, ordered=True))

    def backdrop(self) -> None:
        plots.plane(self.axes[0], [(-1, -1), (1, 1)])
        self.axes[1].set(xlim=(-0.7, 1.7), ylim=(0, 1.4))
        self.axes[1].set_xticks([0, 1], "AB", fontsize=13)
        plots.axis_names(self.axes[1], "", "distance from the origin")

    def draw(self) -> str:
        (ax, bars), p = self.axes, self["power"]
        outline = CIRCLE / np.linalg.norm(CIRCLE, p, axis=1, keepdims=True)
        ax.add_artist(Polygon(outline, fc=tint(0), ec=colour(0), lw=2.5, gid="unit circle"))
        plots.line(ax, CIRCLE, GREY, lw=1, ls=":")
        plots.dots(ax, [(0, 0), (0.6, 0.6), (1, 0)], INK, 8)
        for name, point in ("origin", (0, 0)), ("A", (0.6, 0.6)), ("B", (1, 0)):
            plots.note(ax, point, name, (8, 0), ha="left", fontsize=13)
        a = float(np.linalg.norm([0.6, 0.6], p))
        name = {1: " (Manhattan)", 2: " (Euclidean)", np.inf: " (Chebyshev)"}.get(p, "")
        shown = "∞" if p == np.inf else number(p)
        plots.title(ax, f"All places at distance 1, for p = {shown}")
        plots.title(bars, f"{'A' if a < 1 else 'B'} is nearer{name}")
        for x, height in enumerate([a, 1.0]):
            fill = colour(0) if height == min(a, 1) else plots.FAINT
            plots.bar(bars, x, height, fill, f"{height:.2f}")
        sum_a = (
            "the larger of 0.6 and 0.6"
            if p == np.inf
            else f"(0.6**{shown} + 0.6**{shown}) ** (1/{shown})"
        )
        return (
            f"Distance to A = (0.6, 0.6):  {sum_a} = {a:.2f}\n"
            "Distance to B = (1, 0):  1, for every p"
        )
