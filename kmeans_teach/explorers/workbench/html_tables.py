"""Tables and words as HTML, in which a user's `<b>` and `$` stay text."""

from collections.abc import Iterable
from html import escape
from typing import Any

import pandas as pd
from IPython.display import display

from kmeans_teach.plots.features import contrast, shade
from kmeans_teach.plots.words import brief, fixed
from kmeans_teach.scores import compare_scores, preferred_ks
from kmeans_teach.tables import Table, TableResult

from .prose import code


def text(cell: Any) -> str:
    """A cell as short, plain text."""
    if pd.isna(cell):
        return ""
    return brief(cell) if isinstance(cell, float) else str(cell).removesuffix(" 00:00:00")[:80]


def tagged(tag: str, texts: Iterable[str]) -> str:
    """Each text in an element of its own."""
    return "".join(f"<{tag}>{escape(words)}</{tag.split()[0]}>" for words in texts)


def _table(header: list[str], rows: list[str]) -> str:
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table><thead><tr>{tagged('th', header)}</tr></thead><tbody>{body}</tbody></table>"


def _frame_html(frame: pd.DataFrame) -> str:
    rows = [tagged("td", map(text, row)) for row in frame.itertuples(name=None)]
    return _table([str(frame.index.name or ""), *map(str, frame.columns)], rows)


def reading_html(table: Table) -> str:
    """The first rows as they were read, then every decision."""
    first = table.frame.head(3).rename(index=lambda _: "")
    return f"{_frame_html(first)}<ul>{tagged('li', table.notes)}</ul>"


def scores_html(result: TableResult, verdict: bool = True) -> str:
    """The verdict, whether the scores agree, and the scores of each K."""
    X, choice = result.prepared.X, result.choice
    cells = result.scores.map(lambda score: fixed(score, 3), na_action="ignore")
    for name, k in preferred_ks(X, choice).items():
        cells.loc[cells.index == k, name] = f"★ {cells[name][k]}"
    agreement = f"{compare_scores(X, choice)} A star marks each score's choice."
    return tagged("p", [result.verdict, agreement] if verdict else [agreement]) + _frame_html(cells)


def profiles_html(result: TableResult) -> str:
    """Each cluster's size and means, with the features that differ most at the top."""
    values, names, means = result.prepared.values, result.table.columns, result.profiles.to_numpy()
    z, order = contrast(values, result.clustering.labels)
    overall = values.mean(axis=0)
    rows = [tagged("th", ["rows", *map(str, result.sizes), str(len(values))])]
    for i in order:
        cells = (
            f'<td style="color: black; background: {shade(score)}">{brief(mean)}</td>'
            for score, mean in zip([*z[:, i], 0], [*means[:, i], overall[i]], strict=True)
        )
        rows.append(tagged("td", [names[i]]) + "".join(cells))
    return _table(["mean of", *(f"cluster {j}" for j in result.sizes.index), "all"], rows)


def code_html(result: TableResult) -> str:
    """The lines that give the result."""
    lines = tagged('pre style="white-space: pre-wrap"', [code(result)])
    return f"<p>These lines give the same clusters in any notebook in this folder.</p>{lines}"


def show_table(frame: pd.DataFrame) -> None:
    """Display a DataFrame. Jupyter's own display takes `cost $ (US$)` for a formula."""
    show_html(_frame_html(frame), f"A table of {len(frame)} rows.")


def show_html(html: str, plain: str) -> None:
    """Display HTML out of MathJax's reach, with a `plain` line for where HTML cannot be shown."""
    html = f'<div class="mathjax_ignore tex2jax_ignore">{html}</div>'
    display({"text/html": html, "text/plain": plain}, raw=True)
