"""A result in words: a few lines for the workbench, paragraphs for a paper, and its code."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from kmeans_teach import datasets
from kmeans_teach.core.choose import Choice
from kmeans_teach.plots.features import contrast
from kmeans_teach.plots.words import brief, count
from kmeans_teach.scores import compare_scores, verdict
from kmeans_teach.tables import TableResult, suggest_log

MOST_NAMES = 20
_skewed = lru_cache(1)(suggest_log)  # the same for every K


def summary(result: TableResult) -> str:
    """What this K gives, and what the evidence says."""
    rows, choice = len(result.prepared.X), result.choice
    facts = f"K = {result.k} on {rows:,} rows"
    if dropped := len(result.table.rows) - rows:
        facts += f" ({dropped:,} with blanks left out)"
    facts += f". Sizes {', '.join(map(str, result.sizes))}."
    advice = f"There is {choice.evidence} evidence for K = {choice.k}."
    if choice.evidence == "none":
        advice = f"No evidence of separate groups. For segments, use K = {choice.best_cut}."
    lines = [facts, f"{advice} The Scores tab says why.", *result.notes]
    if result.settings["scale"] != "log" and _skewed(result.table):
        lines.append("Some features are skewed (see Columns). Try the scaling “logarithm”.")
    return "\n".join(lines)


def write_up(result: TableResult, choice: Choice | None = None) -> list[str]:
    """Paragraphs on the data, the method, the evidence (its own, or `choice`) and each group."""
    X, settings, values = result.prepared.X, result.settings, result.prepared.values
    evidence = verdict(X, choice, result.k, seed=settings["seed"]) if choice else result.verdict
    choice = choice or result.choice
    ks = choice.sweep.ks
    method = (
        f"We ran K-means with Euclidean distance for K = {ks[0]} to {ks[-1]} (the default search "
        f"of kmeans-teach, seed {settings['seed']}). {compare_scores(X, choice)}"
    )
    paragraphs = [_data(result), method, evidence]
    if result.k == 1:
        return paragraphs
    how = "" if settings["silhouette"] == "exact" else f", {settings['silhouette']}"
    paragraphs.append(
        f"With K = {result.k}, the silhouette score is {result.score:.2f}{how}. The silhouette is "
        f"negative for {(result.silhouettes < 0).sum():,} of {result.silhouettes.count():,} rows."
    )
    found = choice.evidence == "clear" and result.k == choice.k
    for j, z in enumerate(contrast(values, result.clustering.labels)[0]):
        marks = " and ".join(
            f"{result.table.columns[i]} (mean {brief(result.profiles.iloc[j].iloc[i])}, "
            f"against {brief(values[:, i].mean())} overall)"
            for i in np.argsort(-abs(z).round(6), kind="stable")[:2]
        )
        name = f"Cluster {j}" if found else f"Segment {j} (cluster {j} in the figures)"
        size = count(int(result.sizes[j]), "row")
        paragraphs.append(f"{name} has {size}, and stands out most in {marks}.")
    return paragraphs


def _data(result: TableResult) -> str:
    table, rows, way = result.table, len(result.prepared.X), result.settings["blanks"]
    names = ", ".join(table.columns[:MOST_NAMES])
    if len(table.columns) > MOST_NAMES:
        names += f" and {len(table.columns) - MOST_NAMES} more"
    source = f"{table.name} (sheet {table.sheet})" if table.sheet else table.name
    words = [
        f"We clustered {rows:,} of the {len(table.frame):,} rows of {source}, "
        f"on {count(len(table.columns), 'feature')}: {names}."
    ]
    if others := len(table.frame) - len(table.rows):
        words.append(f"We left out {count(others, 'row')} that we did not count as samples.")
    if codes := str(table.options.get("missing", "")).strip("[]{}"):
        words.append(f"We counted {codes} as blank.")
    blanks = int(np.isnan(table.values).sum())
    if blanks and way == "drop":
        words.append(f"We left out {count(len(table.rows) - rows, 'row')} with blanks.")
    elif blanks:
        filling = "zero" if way == "zero" else "the column's median"
        words.append(f"We filled {count(blanks, 'blank cell')} with {filling}.")
    return " ".join([*words, result.prepared.scaling])


def code(result: TableResult) -> str:
    """The lines that give the same result in a notebook in this folder."""
    table, source = result.table, "your_dataframe"
    if table.path and table.path.parent == datasets.FILES:
        source = f"kt.datasets.FILES / {table.name!r}"
    elif table.path:
        source = repr(table.path.as_posix().removeprefix(f"{Path.cwd().as_posix()}/"))
    options = "".join(f", {name}={value!r}" for name, value in table.options.items())
    scale, blanks = result.settings["scale"], result.settings["blanks"]
    return (
        "import kmeans_teach as kt\nfrom kmeans_teach.tables import cluster_table\n\n"
        f"table = kt.read_table({source}{options})\n"
        f"result = cluster_table(table, {result.k}, scale={scale!r}, blanks={blanks!r})"
    )
