"""What goes into a paper: the figures, the report in the notebook, and the exported files."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from kmeans_teach import plots
from kmeans_teach.core.kmeans import kmeans
from kmeans_teach.files import new_path
from kmeans_teach.plots.features import MOST_FEATURES, Projection, rows_to_draw, shorten
from kmeans_teach.plots.show import render, show
from kmeans_teach.plots.style import panels
from kmeans_teach.tables import TableResult, cluster_script, export
from kmeans_teach.tables.prepare import Prepared

from .html_tables import code_html, scores_html, show_html, tagged
from .prose import code, write_up

FIGURES = {
    "choosing_k": "Inertia against K, and the silhouette score against K over the noise band.",
    "clusters": "The clusters in a flat projection, beside their silhouette plot.",
    "profiles": "Each cluster's size, and its mean of each feature in the original units.",
}
UNITS = {"standardise": " (standardised)", "log": " (scaled)", "range": " (0 to 1)", "none": ""}


@lru_cache(1)  # it is the same for every K
def _projection(prepared: Prepared, *names: str) -> Projection:
    return plots.project(prepared.X, names)


def draw_clusters(left: Axes, right: Axes, result: TableResult, letters: int) -> None:
    """The projection, with at most `letters` of a feature's name, and the silhouette plot."""
    labels, unit = result.clustering.labels, UNITS[result.settings["scale"]]
    names = [name + unit for name in shorten(result.table.columns, letters)]
    flat = _projection(result.prepared, *names)
    plots.projection(left, flat, labels)
    plots.title(left, f"This view keeps {flat.kept:.0%} of the variance")
    right.axison = result.k > 1
    if result.k == 1:
        plots.note(right, (0.5, 0.5), "One cluster has\nno silhouette.", transform=right.transAxes)
        return
    values = result.silhouettes.to_numpy()[result.prepared.rows]
    scored = np.flatnonzero(~np.isnan(values))
    drawn = scored[rows_to_draw(labels[scored])]
    plots.silhouette(right, values[drawn], labels[drawn], mean=result.score)
    plots.title(right, f"K = {result.k} scores {result.score:.2f}")


def draw_curve(ax: Axes, result: TableResult, words: str = "evidence for") -> None:
    """The silhouette curve against the noise band. A narrow panel needs fewer `words`."""
    choice = result.choice
    plots.silhouette_curve(ax, choice.sweep, choice.band, result.k)
    verdict = f"{choice.evidence.title()} {words} K = {choice.k}"
    plots.title(ax, "No evidence" if choice.evidence == "none" else verdict)


def figures(result: TableResult) -> Iterator[Figure]:
    """The figures that FIGURES describes."""
    k, names, choice = result.k, result.table.columns, result.choice
    figure, (left, right) = panels((1, 1), 3.2)
    # An elbow at K = 2 shows only if the curve begins at 1.
    sweep, whole = choice.sweep, kmeans(result.prepared.X[choice.rows], 1).inertia
    sweep = replace(sweep, ks=np.r_[1, sweep.ks], inertia=np.r_[whole, sweep.inertia])
    plots.elbow_curve(left, sweep, k)
    some = f", in {len(choice.rows):,} rows" if len(choice.rows) < len(result.prepared.X) else ""
    plots.title(left, f"Inertia falls with K{some}")
    draw_curve(right, result)
    yield figure
    figure, (left, right) = panels((5, 4))
    draw_clusters(left, right, result, 26)
    yield figure
    shown = min(len(names), MOST_FEATURES)
    figure, (ax,) = panels(height=0.9 + 0.32 * shown, width=max(7, 1.8 + 0.95 * k))
    plots.profiles(ax, result.prepared.values, result.clustering.labels, names)
    if shown < len(names):
        plots.title(ax, f"Cluster means, in the {shown} features that differ most")
    else:
        plots.title(ax, "Cluster means (red is above the overall mean, violet below)")
    yield figure


def show_report(result: TableResult) -> None:
    """Display the whole result, in outputs that a saved notebook keeps."""
    table = result.table
    settings = ({"sheet": table.sheet} if table.sheet else {}) | table.options
    settings |= {name: result.settings[name] for name in ("scale", "blanks", "k")}
    listed = ", ".join(f"{name}={value!r}" for name, value in settings.items())
    words = [f"A snapshot with {listed}. After any change, run this cell again.", *write_up(result)]
    show_html(tagged("h3", [f"Report on {table.name}"]) + tagged("p", words), " ".join(words))
    for figure, alt in zip(figures(result), FIGURES.values(), strict=True):
        show(render(figure), alt)
    rest = f"<h4>The scores of each K</h4>{scores_html(result, verdict=False)}"
    rest += f"<h4>How the file was read</h4><ul>{tagged('li', table.notes + result.notes)}</ul>"
    show_html(f"{rest}<h4>Code</h4>{code_html(result)}", code(result))


def export_all(result: TableResult, folder: Path) -> Path:
    """Save the workbook, the figures, the words and the script in a new folder inside `folder`."""
    target = new_path(folder / f"{Path(result.table.name).stem.replace('.', ' ')} K{result.k}")
    target.mkdir(parents=True)
    try:
        export(result, target / "clusters.xlsx")
        (target / "cluster.py").write_text(cluster_script(result, "clusters.xlsx"), "utf-8")
        for figure, name in zip(figures(result), FIGURES, strict=True):
            figure.savefig(target / f"{name}.png", dpi=300, bbox_inches="tight", facecolor="white")
        words = "\n\n".join([*write_up(result), code(result)])
        (target / "write_up.txt").write_text(words + "\n", "utf-8")
    except BaseException:  # half an export could be mistaken for a whole one
        shutil.rmtree(target, ignore_errors=True)
        raise
    return target
