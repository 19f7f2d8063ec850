"""Change each right answer in one place. If that makes it wrong, the check must refuse it.

Whether a mutant is wrong is decided on inputs of this file's own, which share nothing with the
exercises' cases and generators.
"""

import ast
import copy
import functools

import numpy as np
import pytest

from kmeans_teach.exercises.guard import run
from kmeans_teach.exercises.results import numbers, parts
from kmeans_teach.exercises.small_changes import alike, but, code, defined, source_with
from kmeans_teach.exercises.student_code import definition
from kmeans_teach.exercises.trials import first_failure

pytestmark = pytest.mark.slow

OPERATORS = [
    [ast.Add, ast.Sub, ast.Mult, ast.Div],
    [ast.Pow, ast.Mult],
    [ast.Div, ast.FloorDiv],
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.And, ast.Or],
]
NAMES = [
    ["min", "max"],
    ["argmin", "argmax"],
    ["minimum", "maximum"],
    ["sum", "mean", "median"],
    ["any", "all"],
    ["std", "var"],
    ["ceil", "floor"],
]


def mutations(node):
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (but(node, op=other()) for other in alike(type(op), OPERATORS))
            if isinstance(node, ast.AugAssign):
                yield ast.Assign([node.target], node.value)
        case ast.Compare(ops=[op]):
            yield from (but(node, ops=[other()]) for other in alike(type(op), OPERATORS))
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool()):
            yield ast.Constant(not node.value)
        case ast.Constant(value=int() | float()):  # Axes are among these.
            yield from (code(str(node.value + step)) for step in (-1, 1))
        case ast.Attribute(attr="inf"):
            yield from map(code, ["0", "1000", "1e9"])
        case ast.Attribute():
            yield from (but(node, attr=other) for other in alike(node.attr, NAMES))
        case ast.Name():
            yield from (but(node, id=other) for other in alike(node.id, NAMES))
        case ast.Continue():
            yield ast.Break()
        case ast.Break():
            yield ast.Continue()
        case ast.Call(func=ast.Name(id="range"), args=[*start, end]):
            low, high = ast.unparse(start[0]) if start else 0, ast.unparse(end)
            yield code(f"range({low} + 1, {high})")
            yield from (code(f"range({low}, {end})") for end in (f"{high} - 1", f"{high} + 1"))
            yield from (code(f"range({low}, min({high}, {most}))") for most in (2, 3, 5))
        case ast.Call(keywords=[_, *_]):
            yield but(node, keywords=[k for k in node.keywords if k.arg != "axis"])


def mutants(function):
    module = ast.Module([definition(function)], [])
    body = [node for line in module.body[0].body for node in ast.walk(line)]
    for parent in [module.body[0], *body]:
        for node in [child for child in ast.iter_child_nodes(parent) if child in body]:
            for new in mutations(node):
                source = source_with(module, parent, node, new)
                if source != ast.unparse(module):
                    yield source, defined(source, function.__globals__)


def valid_input(name, rng):
    """Bell-shaped numbers, which never tie. Where an exact hit matters, small whole numbers."""
    k, m = int(rng.integers(1, 8)), int(rng.integers(1, 7))
    n, scale = k + int(rng.integers(2, 12)), 10 ** rng.uniform(-1, 11) if rng.random() < 0.3 else 1

    def table(rows, columns=m):
        return scale * rng.normal(rng.normal(), size=(rows, columns))

    def grid(rows):
        return rng.integers(-1, 2, (rows, 1 + m % 3)) * 1.0

    def groups(count):
        return rng.permutation(np.r_[range(count), rng.integers(count, size=n - count)])

    X, centres, labels, loose = table(n), table(k), groups(k), rng.integers(k, size=n)
    either, several = X if rng.random() < 0.5 else grid(n), groups(k + 1)
    ks = np.sort(rng.choice(range(2, 20), k + 2, replace=False))
    falling = scale * np.sort(rng.random(k + 2))[::-1]
    falling[1] = falling[2] + 0.01 * (falling[1] - falling[2])
    is_below = (np.interp(ks, ks[[0, -1]], falling[[0, -1]]) > falling * 1.001).any()
    scores = rng.uniform(-0.1, 0.9, k + 2)
    renamed = np.where(rng.random(n) < 0.1, rng.integers(k + 1), rng.permutation(k)[loose])
    few = X[: k + 2]
    picture = rng.integers(256, size=(2, n, 3)).astype(np.uint8)
    blanks = np.vstack([X[:1], np.where(rng.random(X.shape) < 0.4, -k, X)])
    return {
        "distance": (X[0], X[1]),
        "standardise": (np.where(rng.random(m) < 0.3, k, either[:, :1] + X),),
        "distance_matrix": (X, centres),
        "medoid": (table(n, m + 1),),
        "inertia": (X, loose, centres),
        "merge": (X[0], n, X[1], k),
        "assign": (X, centres),
        "update": (X, loose, centres),
        "run_lloyd": (X, X[:k]),
        "cohesion": (either, labels, int(np.argmax(np.bincount(labels)[labels] + rng.random(n)))),
        "separation": (either, several, int(rng.integers(n))),
        "silhouette_values": (either, several),
        "has_settled": (grid(k), grid(k), int(rng.integers(4))),
        "same_groups": (loose, renamed),
        "update_gain": (X, labels, centres),
        "restarts_needed": (rng.uniform(0.01, 0.99), rng.uniform(0.01, 0.999)),
        "farthest_first": (X, k),
        "removal_costs": (X, table(k + 1)),
        "elbow": (ks, falling) if is_below else None,
        "best_above_band": (ks, scores, scores + rng.integers(-1, 3, k + 2) * rng.random(k + 2)),
        "pair_agreement": (loose, renamed),
        "is_outlier": (X, centres, rng.uniform(1, 4)),
        "purity": (labels, several),
        "is_core": (grid(n), int(rng.integers(1, 3)), k),
        "size_in_bits": (1000 + n, int(rng.integers(1, 3**k + 1))),
        "colour_error": tuple(picture),
        "most_typical": (X, labels, centres),
        "fill_blanks": (rng.permutation(blanks), -k),
        "original_units": (centres / scale, X),
        "explained_share": (X, labels),
        "fuzzy_shares": (X, centres),
        "linkages": (X, centres),
        "best_swap": (np.linalg.norm(few[:, None] - few, axis=2), rng.permutation(k + 2)[:k]),
    }[name]


@functools.cache
def valid_inputs(exercise):
    rng = np.random.default_rng(2027)
    inputs = filter(None, (valid_input(exercise.name, rng) for _ in range(150)))
    return [(args, exercise.solution(*copy.deepcopy(args))) for args in inputs]


def wrong_on(exercise, function):
    """A valid input on which the function is wrong, if there is one."""
    for args, expected in valid_inputs(exercise):
        got = numbers(run(function, args).value, expected)
        if got is None or [np.shape(p) for p in parts(got)] != [*map(np.shape, parts(expected))]:
            return args
        if exercise.name in ("update", "run_lloyd"):  # An empty cluster has several right ends.
            is_right = exercise.accepts(got, expected, *args)
        else:
            is_right = np.allclose(got, expected, 1e-5, 1e-9 * max(1, np.abs(expected).max()))
        if not is_right:
            return args
    return None


def test_every_wrong_mutant_is_refused(exercise, answers, record_property):
    refused = equivalent = 0
    escaped = []
    for answer in [exercise.solution, *answers]:
        assert wrong_on(exercise, answer) is None, answer.__name__
        for source, mutant in mutants(answer):
            if first_failure(exercise, mutant, seed=0):
                refused += 1
            elif args := wrong_on(exercise, mutant):
                escaped.append(f"{source}\n{args}")
            else:
                equivalent += 1
    record_property("mutants", (refused, equivalent))
    assert not escaped, "\n\n".join(escaped)
    assert refused > equivalent
