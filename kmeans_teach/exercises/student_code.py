"""What can be learned from a student's code without running it."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from typing import Any


def definition(function: Callable) -> ast.AST:
    """The syntax tree of the function's `def`. It is empty where Python has kept no source."""
    if not inspect.isfunction(function) or function.__name__ == "<lambda>":
        return ast.Pass()
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, SyntaxError):
        return ast.Pass()
    return tree if isinstance(tree, ast.FunctionDef) else ast.Pass()


def is_stub(function: Any) -> bool:
    """Is the body only a docstring and `...`, `pass`, or nbgrader's `raise NotImplementedError`?"""
    tree = definition(function)
    return isinstance(tree, ast.FunctionDef) and all(map(_does_nothing, tree.body))


def _does_nothing(line: ast.stmt) -> bool:
    match line:
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
    return ast.unparse(line).startswith("raise NotImplementedError")


def has_gap(function: Callable) -> bool:
    """Does a `...` stand where code is needed? The stub's own line and `X[..., 0]` are harmless."""
    tree = definition(function)
    harmless: list[ast.AST] = []
    harmless += [line for line in ast.iter_child_nodes(tree) if isinstance(line, ast.Expr)]
    harmless += [node.slice for node in ast.walk(tree) if isinstance(node, ast.Subscript)]
    skipped = {node for root in harmless for node in ast.walk(root)}
    return any(
        isinstance(node, ast.Constant) and node.value is ...
        for node in set(ast.walk(tree)) - skipped
    )


def names_in(tree: ast.AST) -> list[str]:
    """Every variable that the code mentions, once each."""
    return list(dict.fromkeys(node.id for node in ast.walk(tree) if isinstance(node, ast.Name)))


def own_names(tree: ast.AST) -> list[str]:
    """The arguments, and the variables that the code itself sets."""
    names = []
    for node in ast.walk(tree):
        match node:
            case (
                ast.arg(arg=name) | ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name)
            ):
                names.append(name)
    return list(dict.fromkeys(names))


def from_notebook(function: Callable) -> dict[str, Any]:
    """The notebook's variables and functions that this function reads, by name."""
    tree, notebook = definition(function), getattr(function, "__globals__", {})
    own = own_names(tree)
    return {name: notebook[name] for name in names_in(tree) if name in notebook and name not in own}
