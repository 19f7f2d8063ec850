"""Copies of a function with one small change each. If a copy passes, its change names the slip."""

import ast
import contextlib
import inspect
import itertools
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from kmeans_teach.exercises.guard import ONE_AT_A_TIME
from kmeans_teach.exercises.student_code import definition, names_in, own_names

Change = tuple[ast.AST, str]  # What to put in place of a node, and a sentence that says why.

# Things that are easily written for each other.
OPERATORS: list[list[type]] = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.Add, ast.Sub],
    [ast.Mult, ast.Div, ast.FloorDiv],
    [ast.And, ast.Or],
    [ast.BitAnd, ast.BitOr],
]
FUNCTIONS = [
    ["min", "max", "argmin", "argmax"],
    ["sum", "mean", "median", "max"],
    ["any", "all"],
    ["ceil", "floor", "round"],
    ["std", "var"],
]
BRACKETS = "The brackets decide which step comes first."


def changed_copies(function: Callable) -> Iterator[tuple[Callable, str, str]]:
    """Each changed copy, the advice that would lead to it, and the line to change."""
    tree = definition(function)
    if not isinstance(tree, ast.FunctionDef) or tree.decorator_list:
        return
    lines = inspect.getsource(function).splitlines()
    module, variables = ast.Module([tree], []), own_names(tree)[1:]
    for parent in list(ast.walk(module)):
        for node in list(ast.iter_child_nodes(parent)):
            for new, reason in changes(node, parent, variables):
                copy = defined(source_with(module, parent, node, new), function.__globals__)
                if copy and is_block(node):
                    yield copy, reason, ""
                elif copy:
                    advice = f"{reason} {instruction(parent, node, new)}".strip()
                    yield copy, advice, lines[getattr(node, "lineno", 1) - 1].strip()


def instruction(parent: ast.AST, old: ast.AST, new: ast.AST) -> str:
    before, after = text(old), text(new)
    if isinstance(old, ast.Name | ast.Constant) and not is_block(parent):  # Say which `1` it is.
        before, after = text(parent).strip(), source_with(parent, parent, old, new).strip()
    return f"Write `{after}` in place of `{before}`."


def defined(source: str, notebook: dict) -> Callable | None:
    """The function that `source` defines, if any. It reads the notebook's names, and adds none."""
    made: dict[str, Callable] = {}
    with ONE_AT_A_TIME, warnings.catch_warnings(action="ignore"), contextlib.suppress(Exception):
        exec(source, notebook, made)
    return next(iter(made.values()), None)


def source_with(tree: ast.AST, parent: ast.AST, old: ast.AST, new: ast.AST) -> str:
    """The tree's source, with `new` in place of `old`. The tree is left as it was."""
    fields = dict(ast.iter_fields(parent))
    for name, value in fields.items():
        if isinstance(value, list):
            setattr(parent, name, [new if item is old else item for item in value])
        elif value is old:
            setattr(parent, name, new)
    source = text(tree)
    vars(parent).update(fields)
    return source


def changes(node: Any, parent: ast.AST, variables: list[str]) -> Iterator[Change]:
    """What may have been meant in place of this node."""
    match node:
        case _ if is_block(node):
            yield from indentations(node)
        case ast.Assign([ast.Name() | ast.Subscript() as target], value) if text(
            target
        ) not in names_in(value):
            reason = "`=` throws the old value away, and `+=` adds to it."
            yield ast.AugAssign(target, ast.Add(), value), reason
        case ast.Break():
            yield ast.Continue(), "`break` ends the whole loop, and `continue` only this turn."
        case ast.Compare(ops=[op]):
            yield from ((but(node, ops=[other()]), "") for other in alike(type(op), OPERATORS))
        case ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from ((but(node, op=other()), "") for other in alike(type(op), OPERATORS))
        case ast.BinOp():
            yield from arithmetic(node)
        case ast.Call():
            yield from calls(node)
        case ast.Subscript(ctx=ast.Load()) if ":" in text(node.slice):
            yield node.value, "That slice leaves a part out."
        case ast.Constant(value=int() | float() as number):
            yield from ((code(str(number + step)), "") for step in (-1, 1))
            if number >= 100 or isinstance(parent, ast.Assign | ast.Tuple):
                reason = "A search for the best value must start from one that every value beats."
                yield from ((code(start), reason) for start in ("np.inf", "-np.inf"))
        case ast.Name(ctx=ast.Load()) if node.id in variables:
            if is_only_read(parent):
                others = [name for name in variables if name not in names_in(parent)]
                yield from ((code(name), "That is the wrong variable.") for name in others)


def is_only_read(parent: ast.AST) -> bool:
    """Is a variable here looked at, and not stored?

    Elsewhere another variable could give `x = x * x`, or put a list into itself. In a loop,
    either would fill the memory.
    """
    match parent:
        case ast.Subscript() | ast.Compare() | ast.Return() | ast.For() | ast.comprehension():
            return True
        case ast.Call(func=ast.Name(id=name)):
            return name in ("len", "range")
        case ast.Attribute(attr=name):
            return name not in ("append", "extend", "insert")
    return False


def indentations(block: Any) -> Iterator[Change]:
    """Move one line into or out of a loop that stands in this block."""
    for i, loop in enumerate(block.body):
        if not isinstance(loop, ast.For | ast.While):
            continue
        before, inside, after = block.body[:i], loop.body, block.body[i + 1 :]
        moves = [
            (inside[0], "above", [*before, inside[0], but(loop, body=inside[1:]), *after]),
            (inside[-1], "below", [*before, but(loop, body=inside[:-1]), inside[-1], *after]),
        ]
        if after:
            longer = but(loop, body=[*inside, after[0]])
            moves.append((after[0], "at the end of", [*before, longer, *after[1:]]))
        if before:
            longer = but(loop, body=[before[-1], *inside])
            moves.append((before[-1], "at the start of", [*before[:-1], longer, *after]))
        for line, place, body in moves:
            moved, head = (text(node).splitlines()[0] for node in (line, loop))
            advice = f"Put `{moved}` {place} the loop `{head.rstrip(':')}`."
            yield but(block, body=body), f"A line inside a loop runs at every turn. {advice}"


def arithmetic(node: ast.BinOp) -> Iterator[Change]:
    left, op, right = node.left, node.op, node.right
    yield left, "There is one step too many."
    yield from ((code(source), BRACKETS) for source in bracketed(text(node)))
    if isinstance(left, ast.Call) and left.args and isinstance(op, ast.Pow):  # sum(d) ** 2.
        yield but(left, args=[but(node, left=left.args[0]), *left.args[1:]]), BRACKETS
    if isinstance(op, ast.Mult) and text(right) == "2" and not isinstance(left, ast.Name):
        yield but(node, op=ast.Pow()), "`* 2` doubles, and `** 2` squares."
    yield from ((but(node, op=other()), "") for other in alike(type(op), OPERATORS))
    yield but(node, left=right, right=left), "The order matters."


def bracketed(formula: str) -> Iterator[str]:
    """The formula with one more pair of brackets, or with one on each side of a division.

    >>> list(bracketed("b - a / max(a, b)"))
    ['(b - a) / max(a, b)', 'b - (a / max(a, b))', '(b - a) / (max(a, b))']
    """
    words = [""]  # Terms and operators by turns. A space inside brackets does not end a term.
    for letter in formula:
        if letter == " " and sum(map(words[-1].count, "([")) == sum(map(words[-1].count, ")]")):
            words.append("")
        else:
            words[-1] += letter
    for first, last in itertools.combinations(range(0, len(words), 2), 2):
        if last - first < len(words) - 1:
            inside = " ".join(words[first : last + 1])
            yield " ".join([*words[:first], f"({inside})", *words[last + 1 :]])
    for i in (i for i, word in enumerate(words) if word == "/"):
        yield f"({' '.join(words[:i])}) / ({' '.join(words[i + 1 :])})"


def calls(node: ast.Call) -> Iterator[Change]:
    name = getattr(node.func, "attr", getattr(node.func, "id", ""))
    for other in alike(name, FUNCTIONS):
        yield but(node, func=code(text(node.func).removesuffix(name) + other)), ""
    others = [keyword for keyword in node.keywords if keyword.arg != "axis"]
    if name == "norm" or len(others) < len(node.keywords) or alike(name, FUNCTIONS):
        reason = "`axis` picks a direction: in a table, 0 runs down and 1 runs across."
        for axis in range(3):
            yield but(node, keywords=[*others, ast.keyword("axis", ast.Constant(axis))]), reason
    if node.keywords:
        yield but(node, keywords=[]), ""
    texts = [text(arg) for arg in node.args]
    if name == "distances" and len(texts) == 2:
        reason = "`distances` takes two tables, so one point needs brackets of its own."
        call, (p, q) = text(node.func), texts
        for args in (f"([{p}], [{q}])[0, 0]", f"([{p}], {q})[0]", f"({p}, [{q}])[:, 0]"):
            yield code(call + args), reason
    if name == "range" and texts:
        reason = "The loop must take the right turns. `range(n)` goes from 0 to n − 1."
        yield but(node, args=node.args[-1:]), reason
        if not isinstance(node.args[-1], ast.BinOp):
            yield code(f"range({', '.join(texts)} + 1)"), reason
        yield code(f"range({texts[0]} + 1, {texts[-1]})"), reason
    elif len(texts) == 2:
        yield but(node, args=node.args[::-1]), "The order matters."
    elif len(texts) == 1 and name != "len":
        yield node.args[0], "There is one step too many."
    if name == "sum":
        yield code(f"np.sqrt({text(node)})"), "A square root is missing."


def is_block(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef | ast.For | ast.While | ast.If)


def alike(item: Any, groups: list[list]) -> list:
    return [other for group in groups if item in group for other in group if other != item]


def but(node: Any, **fields: Any) -> Any:
    """A copy of the node, with other values in these fields."""
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def code(expression: str) -> ast.expr:
    return ast.parse(expression, mode="eval").body


def text(node: ast.AST) -> str:
    return ast.unparse(ast.fix_missing_locations(node))
