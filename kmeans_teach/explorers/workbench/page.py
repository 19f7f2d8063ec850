"""Tables and words as HTML, in which a user's `<b>` and `$` stay text."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape
from itertools import count
from typing import Any

import pandas as pd
from IPython.core.getipython import get_ipython
from IPython.display import display

from kmeans_teach.plots.features import contrast, shade
from kmeans_teach.plots.words import brief
from kmeans_teach.tables import Table, TableResult


def text(cell: Any) -> str:
    """A cell as short, plain text."""
    if pd.isna(cell):
        return ""
    return brief(cell) if isinstance(cell, float) else str(cell).removesuffix(" 00:00:00")[:80]


def block(*parts: str) -> str:
    """Join pieces of HTML, and keep MathJax away from them."""
    return f'<div class="mathjax_ignore tex2jax_ignore">{"".join(parts)}</div>'


def tagged(tag: str, texts: Iterable[str]) -> str:
    """Each text in an element of its own."""
    return "".join(f"<{tag}>{escape(words)}</{tag.split()[0]}>" for words in texts)


def code_html(code: str) -> str:
    """Lines of code, which wrap."""
    return tagged('pre style="white-space: pre-wrap"', [code])


def table_html(frame: pd.DataFrame) -> str:
    """A DataFrame with its index."""
    rows = [tagged("td", map(text, row)) for row in frame.itertuples(name=None)]
    return _table([str(frame.index.name or ""), *map(str, frame.columns)], rows)


def _table(header: list[str], rows: list[str]) -> str:
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table><thead><tr>{tagged('th', header)}</tr></thead><tbody>{body}</tbody></table>"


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


def reading_html(table: Table) -> str:
    """The first rows as they were read, then every decision."""
    first = table.frame.head(3).rename(index=lambda _: "")
    return f"{table_html(first)}<ul>{tagged('li', table.notes)}</ul>"


def show_table(frame: pd.DataFrame) -> None:
    """Display a DataFrame. Jupyter's own display takes `cost $ (US$)` for a formula."""
    show_html(table_html(frame), f"A table of {len(frame)} rows.")


def show_html(html: str, plain: str) -> None:
    """Display HTML, with a `plain` line for where HTML cannot be shown."""
    display({"text/html": block(html), "text/plain": plain}, raw=True)


@contextmanager
def in_place(name: str, again: bool = False) -> Iterator[None]:
    """Name the outputs that this block displays. `again` replaces those that have that name."""
    publisher: Any = getattr(get_ipython(), "display_pub", None)
    places = count()

    def rename(message: dict[str, Any]) -> dict[str, Any]:
        if "application/vnd.jupyter.widget-view+json" in message["content"]["data"]:
            return message
        message["content"]["transient"] = {"display_id": f"{name} {next(places)}"}
        if again:
            message["msg_type"] = message["header"]["msg_type"] = "update_display_data"
        return message

    if in_kernel := hasattr(publisher, "register_hook"):
        publisher.register_hook(rename)
    try:
        yield
    finally:
        if in_kernel:
            publisher.unregister_hook(rename)
