"""Write a verdict as HTML, and as plain text for viewers that show no HTML."""

import html
import re

from kmeans_teach.exercises.catalogue import by_name
from kmeans_teach.exercises.exercise import Exercise
from kmeans_teach.exercises.judge import NOT_TRIED, NOT_YET, PASSED, Verdict

# Only borders have a colour. Text and background come from the theme, light or dark.
SIGNS = {PASSED: "✓", NOT_YET: "✗", NOT_TRIED: "○"}
COLOURS = {PASSED: "#009e73", NOT_YET: "#d55e00", NOT_TRIED: "#888888"}


def marked_up(text: str) -> str:
    """Escape a text, and set what is in backticks as code.

    >>> marked_up("Is `a < b`?")
    'Is <code>a &lt; b</code>?'
    """
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text, quote=False))


def box(status: str, name: str, message: str = "", more: str = "") -> str:
    """A bordered block that starts with the exercise's name and status. `more` is HTML."""
    style = f"border-left: 4px solid {COLOURS[status]}; padding: 4px 12px; margin: 4px 0"
    return (
        f'<div style="{style}; max-width: 760px; line-height: 1.6">'
        f"<strong>{headline(status, name)}</strong> {marked_up(message)}{more}</div>"
    )


def headline(status: str, name: str) -> str:
    return f"{SIGNS[status]} {name}: {status}."


def feedback(exercise: Exercise, verdict: Verdict) -> tuple[str, str]:
    """The HTML and the plain text for one check."""
    lines = [f"{headline(verdict.status, exercise.name)} {verdict.message}"]
    more = ""
    for caption, text in verdict.evidence.items():
        lines.append(f"{caption}: " + text.replace("\n", "\n" + " " * (len(caption) + 2)))
        more += (
            f'<div style="margin-top: 6px"><strong>{caption}</strong>'
            f'<pre style="margin: 0 0 0 16px; white-space: pre-wrap">'
            f"{html.escape(text)}</pre></div>"
        )
    if verdict.status != PASSED:
        for number, hint in enumerate(exercise.hints, start=1):
            lines.append(f"Hint {number}: {hint}")
            more += (
                '<details style="margin-top: 6px">'
                f'<summary style="cursor: pointer">Hint {number} of {len(exercise.hints)}'
                f"</summary>{marked_up(hint)}"
            )
        more += "</details>" * len(exercise.hints)
        if exercise in by_name().values():  # A lecturer's own solution is not on offer.
            offer = f'To see a worked solution, run `solution("{exercise.name}")` in a new cell.'
            lines.append(offer)
            more += f"<div>{marked_up(offer)}</div>"
    return box(verdict.status, exercise.name, verdict.message, more), "\n".join(lines)
