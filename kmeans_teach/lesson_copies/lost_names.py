"""Keep a student's code running when the new lesson lacks a name that the old one had."""

import ast
import re
import warnings
from collections import defaultdict
from importlib import import_module

PACKAGE = "kmeans_teach"
REMARK = "# Switched off by an update, as the lesson no longer has"
# IPython's own syntax, such as `%time …`, `!pip …` and `kt.lloyd??`.
NOT_PYTHON = re.compile(r"^([ \t]*)(?:[%!?].*|[\w.]+\?{1,2}[ \t]*)$", re.MULTILINE)


def statements(code: str) -> list[ast.stmt]:
    """Give the outermost statements of a cell, or none if it is not Python."""
    for text in (code, NOT_PYTHON.sub(r"\1pass", code)):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(text).body
        except (SyntaxError, ValueError):
            continue
    return []


def defined(node: ast.AST) -> set[str]:
    """Give the global names that a statement sets."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.alias):
        return {(node.asname or node.name).partition(".")[0]}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    if isinstance(node, ast.comprehension):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in defined(child)}


def needed(statement: ast.stmt) -> set[str]:
    """Give the names that a statement reads and does not set itself."""
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {name.id for name in names} - own


def failing_imports(statement: ast.stmt) -> set[str]:
    """Give the names that a statement imports from this package, and that it does not have."""
    if not isinstance(statement, ast.ImportFrom):
        return set()
    module = statement.module or ""
    if module.partition(".")[0] != PACKAGE:
        return set()
    failing = set()
    for alias in statement.names:
        try:
            if not hasattr(import_module(module), alias.name) and alias.name != "*":
                import_module(f"{module}.{alias.name}")
        except ImportError:
            failing.add(alias.name)
    return failing


def import_lines(code: list[ast.stmt]) -> dict[str, str]:
    """For each name that these statements import, give a line that still does so."""
    lines = {}
    for statement in code:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            origin = f"from {statement.module} " if isinstance(statement, ast.ImportFrom) else ""
            failing = failing_imports(statement)
            for alias in statement.names:
                if alias.name not in failing:
                    lines[defined(alias).pop()] = f"{origin}import {ast.unparse(alias)}"
    return lines


def mend(code: str, lost: set[str], imports: dict[str, str]) -> str:
    """Import the lost names that can be imported, and turn what needs the others into comments.

    `lost` holds the names that only the old lesson set. It is kept up to date for the next cell.

    >>> print(mend("x = pi\\ny = Scene(x)", {"pi", "Scene"}, {"pi": "from math import pi"}))
    from math import pi
    x = pi
    # Switched off by an update, as the lesson no longer has Scene:
    # y = Scene(x)
    """
    lines = code.split("\n")
    above: dict[int, list[str]] = defaultdict(list)  # new lines, by the line that they go above
    for statement in statements(code):
        first = min(each.lineno for each in [statement, *getattr(statement, "decorator_list", [])])
        rows = slice(first - 1, statement.end_lineno)
        missing = needed(statement) & lost
        gone = (missing - imports.keys()) | failing_imports(statement)
        if gone and not isinstance(statement, ast.FunctionDef):  # a def is harmless until called
            above[rows.start].append(f"{REMARK} {', '.join(sorted(gone))}:")
            lines[rows] = [f"# {line}" for line in lines[rows]]
            lost |= defined(statement)
        else:
            above[rows.start] += [imports[name] for name in sorted(missing - gone)]
            lost -= (missing - gone) | defined(statement)
    return "\n".join(text for row, line in enumerate(lines) for text in [*above[row], line])
