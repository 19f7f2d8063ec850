"""What goes into a paper: the words, the figures and the exported files."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

import kmeans_teach as kt
from kmeans_teach import plots
from kmeans_teach.files import new_path
from kmeans_teach.plots.features import MOST_FEATURES, Projection, contrast
from kmeans_teach.plots.show import render, show
from kmeans_teach.plots.style import panels
from kmeans_teach.plots.words import brief, count
from kmeans_teach.tables import TableResult, export

from .page import code_html, profiles_html, show_html, tagged
from .study import axis_names

FIGURES = {
    "choosing_k": "Inertia against K, and the silhouette score against K over the noise band.",
    "clusters": "The clusters in a flat projection, beside their silhouette plot.",
    "profiles": "Each cluster's size, and its mean of each feature in the original units.",
}
_SCALED = {
    "standardise": "Each feature was standardised to mean 0 and standard deviation 1.",
    "range": "Each feature was scaled to run from 0 to 1.",
    "none": "The features were not scaled.",
}


def write_up(result: TableResult, choice: kt.Choice) -> list[str]:
    """Paragraphs that state the data, the method, the evidence for K and each cluster."""
    table, values, settings = result.table, result.prepared.values, result.settings
    k, names, blanks = settings["k"], table.columns, int(np.isnan(table.values).sum())
    listed = ", ".join(names[:20]) + f" and {len(names) - 20} more" * (len(names) > 20)
    data = [
        f"We clustered {len(values):,} of the {len(table.frame):,} rows of {table.name}, "
        f"on {count(len(names), 'feature')}: {listed}."
    ]
    if others := len(table.frame) - len(table.rows):
        data.append(f"We left out {count(others, 'row')} of totals, notes or other non-samples.")
    if "missing" in table.options:
        data.append(f"We counted {str(table.options['missing']).strip('[]{}')} as blank.")
    if blanks and settings["blanks"] == "drop":
        data.append(f"We left out {count(len(table.rows) - len(values), 'row')} with blanks.")
    elif blanks:
        filling = "zero" if settings["blanks"] == "zero" else "the column's median"
        data.append(f"We filled {count(blanks, 'blank cell')} with {filling}.")
    tried = f"K = {choice.sweep.ks[0]} to {choice.sweep.ks[-1]}"
    how_run = f"the default search of kmeans-teach, seed {settings['seed']}"
    why = [f"We ran K-means with Euclidean distance for {tried} ({how_run}).", choice.reason]
    if k > 1 == choice.k:
        why.append(f"So the {k} groups below are parts of one cloud, and not natural clusters.")
    elif k != choice.k:
        why.append(f"We report K = {k} instead, because [give your reason here].")
    paragraphs = [" ".join([*data, _SCALED[settings["scale"]]]), " ".join(why)]
    if k > 1:
        negative, scored = (result.silhouettes < 0).sum(), result.silhouettes.count()
        how = f", {settings['silhouette']}" * (settings["silhouette"] != "exact")
        paragraphs.append(
            f"With K = {k}, the silhouette score is {result.score:.2f}{how}. "
            f"The silhouette is negative for {negative:,} of the {scored:,} rows."
        )
        for j, z in enumerate(contrast(values, result.clustering.labels)[0]):
            marks = " and ".join(
                f"{names[i]} (mean {brief(result.profiles.iloc[j].iloc[i])}, "
                f"against {brief(values[:, i].mean())} overall)"
                for i in np.argsort(-abs(z).round(6), kind="stable")[:2]
            )
            size = count(int(result.sizes[j]), "row")
            paragraphs.append(f"Cluster {j} has {size}, and stands out most in {marks}.")
    return paragraphs


def draw_clusters(left: Axes, right: Axes, result: TableResult, flat: Projection) -> None:
    """The projection, and the silhouette plot."""
    labels = result.clustering.labels
    plots.projection(left, flat, labels)
    plots.title(left, f"This view keeps {flat.kept:.0%} of the variance")
    right.axison = len(result.sizes) > 1
    if not right.axison:
        plots.note(right, (0.5, 0.5), "One cluster has\nno silhouette.", transform=right.transAxes)
        return
    values = result.silhouettes.to_numpy()[result.prepared.rows]
    plots.silhouette(right, values[~np.isnan(values)], labels[~np.isnan(values)])
    plots.title(right, f"K = {len(result.sizes)} scores {result.score:.2f}")


def draw_curve(ax: Axes, choice: kt.Choice, k: int) -> None:
    """The silhouette curve against the noise band."""
    plots.silhouette_curve(ax, choice.sweep, choice.band, k)
    plots.title(ax, f"Evidence: K = {choice.k}" if choice.k > 1 else "No clusters found")


def figures(result: TableResult, choice: kt.Choice) -> Iterator[Figure]:
    """The figures that FIGURES describes."""
    k, names = len(result.sizes), result.table.columns
    figure, (left, right) = panels((1, 1), 3.2)
    # An elbow at K = 2 shows only if the curve begins at 1.
    sweep, whole = choice.sweep, kt.kmeans(result.prepared.X[choice.rows], 1).inertia
    sweep = replace(sweep, ks=np.r_[1, sweep.ks], inertia=np.r_[whole, sweep.inertia])
    plots.elbow_curve(left, sweep, k)
    plots.title(left, "Inertia falls as K grows")
    draw_curve(right, choice, k)
    yield figure
    figure, (left, right) = panels((5, 4))
    draw_clusters(left, right, result, plots.project(result.prepared.X, axis_names(result, 26)))
    yield figure
    shown = min(len(names), MOST_FEATURES)
    figure, (ax,) = panels(height=0.9 + 0.32 * shown, width=max(7, 1.8 + 0.95 * k))
    plots.profiles(ax, result.prepared.values, result.clustering.labels, names)
    some = f", in the {shown} features that differ most" * (shown < len(names))
    plots.title(ax, f"Cluster means{some or ' (red is above the overall mean, violet below)'}")
    yield figure


def show_report(result: TableResult, choice: kt.Choice, code: str) -> None:
    """Display the whole result, in outputs that a saved notebook keeps."""
    words = write_up(result, choice)
    show_html(
        tagged("h3", [f"Report on {result.table.name}"]) + tagged("p", words), " ".join(words)
    )
    for figure, alt in zip(figures(result, choice), FIGURES.values(), strict=True):
        show(render(figure), alt)
    rest = profiles_html(result) if len(result.table.columns) > MOST_FEATURES else ""
    notes = f"<h4>How the file was read</h4><ul>{tagged('li', result.table.notes)}</ul>"
    rest = rest and f"<details><summary>The means of every feature</summary>{rest}</details>"
    show_html(f"{rest}{notes}<h4>Code that gives this result</h4>{code_html(code)}", code)


def show_no_report(why: str) -> None:
    """Display as many outputs as a report has, so that either can replace the other."""
    show_html(tagged("p", [f"There is no report yet. {why}"]), why)
    for _ in range(2 * len(FIGURES) + 1):
        show_html("", "")


def export_all(result: TableResult, choice: kt.Choice, code: str, folder: Path) -> Path:
    """Save the workbook, the figures and the words in a new folder inside `folder`."""
    target = new_path(
        folder / f"{Path(result.table.name).stem.replace('.', ' ')} K{len(result.sizes)}"
    )
    target.mkdir(parents=True)
    try:
        export(result, target / "clusters.xlsx")
        for figure, name in zip(figures(result, choice), FIGURES, strict=True):
            figure.savefig(target / f"{name}.png", dpi=300, bbox_inches="tight", facecolor="white")
        words = "\n\n".join([*write_up(result, choice), code])
        (target / "write_up.txt").write_text(words + "\n", encoding="utf-8")
    except BaseException:  # half an export could be mistaken for a whole one
        shutil.rmtree(target, ignore_errors=True)
        raise
    return target
