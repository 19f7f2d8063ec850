"""Slips of Python and NumPy that show in the code or in an error, whatever the exercise."""

import ast
import inspect
import re
from collections.abc import Callable

from kmeans_teach.exercises.student_code import (
    definition,
    from_notebook,
    has_gap,
    is_stub,
    names_in,
)

CARET = "In Python, a power is written `**`, not `^`."

# A piece of the error's own text, and what it means in plain words.
ERRORS = {
    "truth value of an array": "`if`, `while`, `and`, `or`, `min` and `max` need single values, "
    "but one got a whole array. `np.array_equal`, `np.all` and `np.any` give one True or False.",
    r"bitwise_xor|for \^": CARET,
    "'numpy.ndarray' object has no attribute '(count|index|append)'": "That works on a list, but "
    "this is an array. `list(values)` makes a list from it.",
    "'list' object has no attribute|operand.*'list'|list indices": "That works on an array, but "
    "this is a list. `np.array(values)` makes an array from it.",
    "as a data type": "A shape needs its own brackets, as in `np.zeros((n, m))`.",
    "float(64)?' object cannot be interpreted as an integer": "A whole number is needed here. If "
    "you want the larger or smaller of two numbers, use `max(a, b)` or `min(a, b)`, with no `np.`",
    "used as indices|are valid indices": "A position must be an integer, and `np.zeros` makes "
    "floats unless you add `dtype=int`.",
    "out of bounds for axis|index out of range": "That position does not exist. With n items, "
    "the positions go from 0 to n − 1.",
    "broadcast|boolean index did not match": "Two arrays have shapes that do not fit. Print the "
    "`.shape` of each: rows are samples, and columns are features.",
    "empty sequence|argument is empty|zero-size array": "For this input, there is nothing to "
    "choose from. Test for that first.",
    "ZeroDivisionError": "For this input, you divide by 0.",
    "UnboundLocalError": "For this input, that variable is read before it has a value.",
    "NameError": "Check the spelling. A function from another lesson must be copied into this one.",
}


def explain_error(error: str) -> str:
    """A sentence about an error that beginners often meet, or nothing."""
    return next((f" {words}" for clue, words in ERRORS.items() if re.search(clue, error)), "")


def unfinished(function: Callable) -> str:
    """Point out code that is still to be written."""
    if has_gap(function):
        return "There is still a `...` in your function. Replace it with your own code."
    for name, value in from_notebook(function).items():
        if is_stub(value):
            return f"Your function uses `{name}`, which you have not written yet. Write that first."
    return ""


def plain_slip(function: Callable) -> str:
    """Point out code that cannot do what its writer meant."""
    for node in ast.walk(definition(function)):
        match node:
            case ast.For(body=body) if _returns(body) and not _jumps(node):
                return (
                    "Your `for` loop always reaches a `return` in its first turn, so it never "
                    "gets to a second. Move the last `return` out of the loop."
                )
            case ast.Call(func=ast.Name(id="len"), args=[ast.Compare() as test]):
                return (
                    f"`{ast.unparse(node)}` counts the False values too. To count only the True "
                    f"ones, use `np.sum({ast.unparse(test)})`."
                )
            case ast.BinOp(op=ast.BitXor(), left=ast.Constant(value=2)):
                return CARET
            case ast.BinOp(op=ast.BitXor(), right=ast.Constant(value=2)):
                return CARET
    return ""


def missed_arguments(function: Callable) -> str:
    """Point out data that comes from the notebook, or an argument that is never used."""
    for name, value in from_notebook(function).items():
        if not callable(value) and not inspect.ismodule(value):
            return (
                f" Note that `{name}` is a variable from the notebook, not an argument of your "
                "function. It does not change when the input changes."
            )
    tree = definition(function)
    for argument in tree.args.args if isinstance(tree, ast.FunctionDef) else []:
        if argument.arg not in names_in(tree):
            return f" Note that your function never uses its argument `{argument.arg}`."
    return ""


def _returns(lines: list[ast.stmt]) -> bool:
    last = lines[-1] if lines else None
    if isinstance(last, ast.If):
        return _returns(last.body) and _returns(last.orelse)
    return isinstance(last, ast.Return)


def _jumps(loop: ast.AST) -> bool:
    return any(isinstance(node, ast.Continue | ast.Break) for node in ast.walk(loop))
