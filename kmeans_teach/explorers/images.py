"""Lesson 09: colours and digits as points."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection
from numpy.typing import NDArray

import kmeans_teach as kt
from kmeans_teach import datasets, plots
from kmeans_teach.plots import GREY, INK
from kmeans_teach.plots.words import count

from .live import Explorer, Upload, choice, slider

MOST_BYTES = 200_000_000
SAMPLE = 3000  # pixels that a palette is fitted to


class Palette(Explorer):
    """A photograph in K colours, with its palette and its size. Give a path, or upload a file."""

    alt = "A photograph beside its copy in K colours, with the palette underneath."
    scrubs = "k"
    KS = (1, 2, 3, 4, 6, 8, 12, 16, 32, 64)

    def __init__(self, path: str | Path | None = None) -> None:
        self.load(datasets.coffee() if path is None else datasets.read_photo(path))
        super().__init__(
            k=choice("K", self.KS, 8, ordered=True),
            upload=Upload("Your photo", MOST_BYTES),
        )

    def load(self, photo: NDArray[np.uint8]) -> None:
        """Fit every K now, so that the slider only has to draw."""
        pixels = photo.reshape(-1, 3)
        packed = pixels.astype(np.int32) @ (1 << 16, 1 << 8, 1)
        _, first, which, counts = np.unique(
            packed, return_index=True, return_inverse=True, return_counts=True
        )
        colours = pixels[first].astype(float)
        sample = pixels[np.random.default_rng(0).choice(len(pixels), SAMPLE)]
        if len(np.unique(sample, axis=0)) < self.KS[-1]:  # a drawing, whose rare colours matter
            sample = np.vstack([sample, colours[:: len(colours) // SAMPLE + 1]])
        self.photo, self.which, self.counts, self.problem = photo, which, counts, ""
        self.fits = {}
        for k in self.KS:
            palette = kt.kmeans(sample, min(k, len(np.unique(sample, axis=0)))).centres.round()
            palette = palette[palette.sum(axis=1).argsort(kind="stable")]
            labels = kt.assign(colours, palette)
            error = np.average(np.linalg.norm(colours - palette[labels], axis=1), weights=counts)
            self.fits[k] = palette.astype(np.uint8), labels.astype(np.uint8), error

    def backdrop(self) -> None:
        for i, ax in enumerate(self.axes):
            ax.set_position((0.01 + i / 2, 0.115, 0.48, 0.78))

    def changed(self, name: str) -> None:
        if name == "upload":
            self.picture.readout = "Reading your photograph and fitting its palettes…"
            (_, size, content), self.controls[name].value = self[name], None
            try:
                if size > MOST_BYTES:
                    raise ValueError(
                        f"This file is over {MOST_BYTES // 10**6} MB. Save it as JPEG."
                    )
                self.load(datasets.read_photo(content))
            except ValueError as error:
                self.problem = str(error)

    def draw(self) -> str:
        left, right = self.axes
        palette, labels, error = self.fits[self["k"]]
        k, n = len(palette), len(self.which)
        plots.photo(left, self.photo)
        plots.photo(right, palette[labels][self.which].reshape(self.photo.shape))
        edges = np.r_[0, np.bincount(labels, self.counts, k).cumsum() / n]
        strips = [
            [(a, 0.02), (b, 0.02), (b, 0.09), (a, 0.09)]
            for a, b in zip(0.51 + 0.48 * edges, 0.51 + 0.48 * edges[1:], strict=False)
        ]
        place: dict[str, Any] = {"transform": self.figure.transFigure, "clip_on": False}
        right.add_collection(
            PolyCollection(strips, fc=palette / 255, ec=GREY, lw=0.3, gid="palette", **place),
            autolim=False,
        )
        plots.note(
            left,
            (0.5, 0.055),
            "the palette, wider where it is used more:",
            ha="right",
            color=GREY,
            **place,
        )
        each = (k - 1).bit_length()
        bits = n * each + 24 * k
        for ax, x, words in (
            (left, 0.01, f"{len(self.counts):,} colours, {24 * n / 8000:.0f} kB raw"),
            (right, 0.51, f"K = {k}: {bits / 8000:,.1f} kB"),
        ):
            plots.note(ax, (x, 0.94), words, ha="left", weight="bold", **place)
        problem, self.problem = self.problem, ""  # said once, and so not in the frames drawn ahead
        return problem or (
            f"{n:,} pixels × {count(each, 'bit')} + {count(k, 'colour')} × 24 bits "
            f"= {bits:,} bits, which is {bits / (24 * n):.1%} of the raw {24 * n:,}.\n"
            f"On average, a pixel is at distance {error:.1f} from its true colour."
        )


class DigitCluster(Explorer):
    """Walk through one cluster of digits, from its most typical member to its least."""

    alt = (
        "A cluster's centre and one member as pictures, and every member's distance to the centre."
    )
    widths = (1, 1, 1.5)
    height = 3.3

    def __init__(self) -> None:
        self.data = datasets.digits()
        self.fit = kt.kmeans(self.data.X, 10)
        super().__init__(
            cluster=slider("cluster", 0, 9, 0), rank=slider("typical to odd (%)", 0, 100, 100)
        )

    def backdrop(self) -> None:
        self.axes[2].set(xlim=(-4, 104), ylim=(0, 55))
        plots.axis_names(self.axes[2], "members, typical to odd (%)", "distance to the centre")

    def draw(self) -> str:
        left, middle, right = self.axes
        members = np.flatnonzero(self.fit.labels == self["cluster"])
        centre = self.fit.centres[self["cluster"]]
        apart = kt.distances(self.data.X[members], [centre])[:, 0]
        members, apart = members[apart.argsort(kind="stable")], np.sort(apart)
        rank = round(self["rank"] / 100 * (len(members) - 1))
        written = self.data.truth[members]
        usual = np.bincount(written).argmax()
        plots.digits(left, centre, 1)
        plots.digits(middle, self.data.X[members[rank]], 1)
        places = np.column_stack([np.linspace(0, 100, len(members)), apart])
        plots.line(right, places, INK, lw=2)
        plots.dots(
            right, places[written != usual] * (1, 0) + (0, 3), plots.ALERT, 10, marker="|", mew=1.2
        )
        plots.note(right, (0, 9), "other digits:", ha="left", color=plots.ALERT, fontsize=10)
        plots.rings(right, places[rank])
        plots.title(left, "The centre")
        plots.title(middle, f"Written as {written[rank]}")
        share = (written == usual).mean()
        plots.title(right, f"{share:.0%} are the digit {usual}")
        return (
            f"Member {rank + 1} of {len(members)}: its 64 squared differences from the centre "
            f"add up to {apart[rank] ** 2:.0f}, so d = {apart[rank]:.1f}."
        )
