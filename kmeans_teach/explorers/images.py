"""Lesson 09: a photograph in K colours."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import NDArray

from .. import datasets, plots
from ..core.distance import assign
from ..core.kmeans import kmeans
from .live import Explorer, Upload, choice

KS = (1, 2, 3, 4, 6, 8, 12, 16, 32, 64)
MOST_BYTES = 200_000_000
SAMPLE = 3000  # pixels that a palette is fitted to
# Places on the figure, from 0 to 1: each panel's left edge, their width, and the palette's strip.
LEFTS, WIDTH, STRIP_BOTTOM, STRIP_TOP = (0.01, 0.51), 0.48, 0.02, 0.09


class Copies:
    """A photograph's copy in each number of colours, made at once so that the slider only draws."""

    def __init__(self, photo: NDArray[np.uint8]) -> None:
        self.photo = photo
        pixels = photo.reshape(-1, 3)
        codes = pixels.astype(np.int32) @ (256**2, 256, 1)  # one number sorts faster than three
        _, first, which, counts = np.unique(
            codes, return_index=True, return_inverse=True, return_counts=True
        )
        self.colours = pixels[first].astype(float)
        sample = pixels[np.random.default_rng(0).choice(len(pixels), SAMPLE)]
        if len(np.unique(sample, axis=0)) < max(KS):  # a drawing, whose rare colours matter
            sample = np.vstack([sample, self.colours[:: len(self.colours) // SAMPLE + 1]])
        different = len(np.unique(sample, axis=0))

        self.palettes, self.painted, self.shares, self.errors = {}, {}, {}, {}
        for k in KS:
            palette = kmeans(sample, min(k, different)).centres.round()
            palette = palette[palette.sum(axis=1).argsort(kind="stable")]  # dark to light
            labels = assign(self.colours, palette)
            apart = np.linalg.norm(self.colours - palette[labels], axis=1)
            self.palettes[k] = palette
            self.painted[k] = palette.astype(np.uint8)[labels][which].reshape(photo.shape)
            self.shares[k] = np.bincount(labels, counts, len(palette)) / len(pixels)
            self.errors[k] = np.average(apart, weights=counts)


class Palette(Explorer):
    """A photograph in K colours, with its palette and its size. Give a path, or upload a file."""

    alt = "A photograph beside its copy in K colours, with the palette underneath."

    def __init__(self, path: str | Path | None = None) -> None:
        self.first_copies = Copies(datasets.coffee() if path is None else datasets.read_photo(path))
        super().__init__(
            k=choice("K", KS, 8, ordered=True),
            upload=Upload("Your photo", MOST_BYTES),
        )

    def backdrop(self) -> None:
        for ax, left in zip(self.axes, LEFTS, strict=True):
            ax.set_position((left, 0.115, WIDTH, 0.78))

    def start(self) -> None:
        self.copies, self.problem = self.first_copies, ""

    def changed(self, name: str) -> None:
        self.problem = ""
        if name != "upload":
            return
        _, size, content = self["upload"]
        self.controls["upload"].value = None  # so that the same file can be sent again
        if size > MOST_BYTES:
            self.problem = f"This file is over {MOST_BYTES // 10**6} MB. Save it as JPEG."
            return
        self.picture.readout = "Reading your photograph and fitting its palettes…"
        try:
            self.copies = Copies(datasets.read_photo(content))
        except ValueError as error:
            self.problem = str(error)

    def draw(self) -> str:
        left, right = self.axes
        copies, chosen = self.copies, self["k"]
        k, n = len(copies.palettes[chosen]), copies.photo.size // 3
        label_bits = (k - 1).bit_length()
        bits, raw = n * label_bits + 24 * k, 24 * n
        plots.photo(left, copies.photo)
        plots.photo(right, copies.painted[chosen])
        self.draw_strip(right)
        original = f"{len(copies.colours):,} colours, {raw / 8000:.0f} kB raw"
        self.write((LEFTS[0], 0.94), original, ha="left", weight="bold")
        self.write((LEFTS[1], 0.94), f"K = {k}: {bits / 8000:,.1f} kB", ha="left", weight="bold")
        self.write((0.5, 0.055), "the palette:", ha="right", color=plots.GREY)
        return self.problem or (
            f"{n:,} pixels × {plots.count(label_bits, 'bit')} + {plots.count(k, 'colour')} "
            f"× 24 bits = {bits:,} bits, which is {bits / raw:.1%} of the raw {raw:,}.\n"
            f"On average, a pixel is at distance {copies.errors[chosen]:.1f} from its true colour."
        )

    def draw_strip(self, ax: Axes) -> None:
        """The palette, with each colour as wide as its share of the pixels."""
        palette, shares = self.copies.palettes[self["k"]], self.copies.shares[self["k"]]
        edges = LEFTS[1] + WIDTH * np.cumsum([0, *shares])
        patches = [
            [(a, STRIP_BOTTOM), (b, STRIP_BOTTOM), (b, STRIP_TOP), (a, STRIP_TOP)]
            for a, b in pairwise(edges)
        ]
        strip = PolyCollection(patches, fc=palette / 255, ec=plots.GREY, lw=0.3, gid="palette")
        strip.set(transform=self.figure.transFigure, clip_on=False)
        ax.add_collection(strip, autolim=False)

    def write(self, place: tuple[float, float], words: str, **style: Any) -> None:
        """Write at a place on the figure, since a photograph's shape moves its panel's edges."""
        plots.note(self.axes[0], place, words, transform=self.figure.transFigure, **style)
