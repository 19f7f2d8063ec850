"""The kmeans-teach-handouts command: the stored lessons as web pages that need no network."""

import argparse
import hashlib
import re
import sys
from html import escape
from pathlib import Path
from string import Template
from xml.etree import ElementTree

import nbformat
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from kmeans_teach.cli import print_any_name
from kmeans_teach.exercises import Exercise
from kmeans_teach.exercises.catalogue import find
from kmeans_teach.files import lesson_files

TEMPLATE = Path(__file__).with_name("handout.html")
SOLVED = "K-means, with solutions"  # heads every page that has them, and no other
CHECK = re.compile(r"(?m)^check\((\w+)\)$")
VOTE = re.compile(r"(?m)^- \*\*A\.\*\*")
INVITATION = re.compile(r"<summary>[^<?]*</summary>")  # a fold's label, unless it is a question
# What follows a vote often settles it, so it waits on the next sheet or the next screen.
PAUSE = '<p class="pause">Choose first. Then read on.</p>'
ROOM_TO_WRITE = '<p class="space"></p>'
SHORT_FORMULA = 25  # characters of LaTeX that fit on any line


def mathml(formula: str, options: dict) -> str:
    """A formula as MathML. A browser cannot wrap one, so a long one is cut into pieces."""
    display = options["display_mode"]
    whole = convert(formula, xmlns="", display="block" if display else "inline")
    if len(formula) <= SHORT_FORMULA:
        return whole
    statements = [[""]]
    for part in ElementTree.fromstring(whole)[0]:
        if part.tag == "mspace" and part.get("width") in ("1em", "2em"):  # \quad and \qquad
            statements.append([""])
            continue
        if part.tag == "mo" and part.text in ("=", "≈", "≤", "≥", "+"):
            part.set("form", "infix")  # keeps its spacing at the start of a piece
            statements[-1].append("")
        statements[-1][-1] += ElementTree.tostring(part, encoding="unicode")
    opening = '<math displaystyle="true">' if display else "<math>"
    rows = ("".join(f"{opening}{piece}</math>" for piece in row if piece) for row in statements)
    return " ".join(f"<span>{row}</span>" for row in rows if row)


MARKDOWN = (
    MarkdownIt()
    .enable("table")
    .use(dollarmath_plugin, renderer=mathml, double_inline=True)
    .use(anchors_plugin, max_level=3, slug_func=lambda title: title.replace(" ", "-"))
)


def prose(text: str) -> str:
    """A text cell. Paper cannot unfold, so each fold is open."""
    text = re.sub(r"(\]\(\d\d_\w+)\.ipynb", r"\1.html", text)
    return MARKDOWN.render(text.replace("<details>", "<details open>"))


def code(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter())


def output(item: NotebookNode, live: bool) -> str:
    """One stored output. An explorer is `live`, and only its picture is of use here."""
    data = item.get("data", {"text/plain": item.get("text", "")})
    for kind in "image/png", "image/jpeg", "image/gif":
        if kind in data:
            details = item.metadata.get(kind, {})
            alt = escape(details.get("alt", data["text/plain"]))
            width = f' width="{details["width"]}"' if "width" in details else ""
            caption = "<figcaption>In the notebook, this is live.</figcaption>" if live else ""
            picture = f'<img src="data:{kind};base64,{data[kind]}" alt="{alt}"{width}>'
            return f"<figure>{picture}{caption}</figure>"
    if live or "jp-sr-only" in data.get("text/html", ""):
        return ""
    if "text/markdown" in data:
        return MARKDOWN.render(data["text/markdown"])
    return data.get("text/html") or f'<pre class="output">{escape(data["text/plain"])}</pre>'


def answer_to(exercise: Exercise, solutions: bool) -> str:
    """What stands in place of an exercise's check."""
    if not solutions:
        return '<p class="space">If you are stuck, <a href="#Hints">hints</a> are at the end.</p>'
    worked = code(exercise.source) + MARKDOWN.render(exercise.explanation)
    return f"<details open><summary>Worked solution</summary>{worked}</details>"


def cell_html(cell: NotebookNode, solutions: bool) -> str:
    if cell.cell_type == "markdown":
        return prose(cell.source)
    if checked := CHECK.search(cell.source):
        return code(CHECK.sub("", cell.source)) + answer_to(find(checked[1]), solutions)
    hidden = cell.metadata.get("jupyter", {}).get("source_hidden")
    live = any("kt-stored" in item.get("data", {}).get("text/html", "") for item in cell.outputs)
    outputs = (output(item, live and item.output_type != "stream") for item in cell.outputs)
    return ("" if hidden else code(cell.source)) + "".join(outputs)


def lesson_html(cells: list[NotebookNode], solutions: bool) -> str:
    """A lesson. Without `solutions`, the cells that are tagged "answer" are left out."""
    parts = []
    voting = False
    for cell in cells:
        if "answer" not in cell.metadata.get("tags", []):
            parts.append(cell_html(cell, solutions))
            voting = voting or bool(VOTE.search(cell.source))
        elif solutions:
            parts.append(INVITATION.sub("<summary>Answer</summary>", cell_html(cell, solutions)))
        elif cell.cell_type == "markdown":
            parts.append(PAUSE if voting else ROOM_TO_WRITE)
            voting = False
    return "\n".join(parts)


def hints(cells: list[NotebookNode]) -> str:
    """The hints go last, where the eye does not fall on them by accident."""
    lines = []
    for name in CHECK.findall("\n".join(cell.source for cell in cells)):
        lines += [f"### `{name}`", *(f"1. {hint}" for hint in find(name).hints)]
    return MARKDOWN.render("\n".join(["## Hints", *lines])) if lines else ""


def pages(solutions: bool) -> dict[str, str]:
    """Every page of the course, by file name."""
    course = SOLVED if solutions else "K-means"
    bodies, contents = {}, [f"# {course}"]
    for path in lesson_files():
        cells = nbformat.read(path, as_version=4).cells
        title = cells[0].source.splitlines()[0].lstrip("# ")
        body = lesson_html(cells, solutions) + hints(cells)
        bodies[f"{path.stem}.html"] = title, f'<nav><a href="index.html">{course}</a></nav>{body}'
        contents.append(f"[{title}]({path.stem}.html)")
    bodies["index.html"] = course, MARKDOWN.render("\n\n".join(contents))
    template = Template(TEMPLATE.read_text(encoding="utf-8"))
    colours = HtmlFormatter().get_style_defs(".highlight")
    return {
        name: template.substitute(title=escape(title), colours=colours, body=body)
        for name, (title, body) in bodies.items()
    }


def seal(page: bytes) -> bytes:
    """A last line by which to know a page that was written here, and not edited since."""
    return f"<!-- kmeans-teach-handouts {hashlib.sha256(page).hexdigest()} -->\n".encode()


def is_ours(path: Path) -> bool:
    content, size = path.read_bytes(), len(seal(b""))
    return content[-size:] == seal(content[:-size])


def write(folder: Path, solutions: bool) -> None:
    """Write every page, or none if a file is in the way."""
    files = {folder / name: page.encode("utf-8") for name, page in pages(solutions).items()}
    if others := [path.name for path in files if path.exists() and not is_ours(path)]:
        raise FileExistsError(f"they would replace your own or edited {', '.join(others)}")
    has_solutions = {SOLVED.encode() in path.read_bytes() for path in files if path.exists()}
    if has_solutions - {solutions}:
        kind = "without" if solutions else "with"
        raise FileExistsError(f"they would replace the handouts {kind} solutions that are there")
    folder.mkdir(parents=True, exist_ok=True)
    for path, page in files.items():
        path.write_bytes(page + seal(page))


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="kmeans-teach-handouts",
        description="Write the course as web pages to read offline or to print.",
    )
    parser.add_argument("folder", nargs="?", help="default: handouts, or handouts-with-solutions")
    parser.add_argument("--solutions", action="store_true", help="add answers and worked solutions")
    arguments = parser.parse_args(argv)
    default = "handouts-with-solutions" if arguments.solutions else "handouts"
    folder = Path(arguments.folder or default).expanduser().absolute()
    print_any_name()
    try:
        write(folder, arguments.solutions)
    except OSError as error:
        sys.exit(f"Cannot write the handouts to {folder}: {error}. Name another folder.")
    print(f"The handouts are ready. Open {folder / 'index.html'}")


if __name__ == "__main__":
    main()
