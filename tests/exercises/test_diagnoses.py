"""Slips in otherwise right answers: each is refused, and what is said of it is true."""

import inspect

import numpy as np
import pytest

from kmeans_teach.exercises.catalogue import by_name, find
from kmeans_teach.exercises.guard import run
from kmeans_teach.exercises.judge import NOT_YET, judge
from kmeans_teach.exercises.small_changes import changed_copies

# The right answer (in answers_NN.py, or the solution), a piece of it, the slip, and the advice.
SLIPS = [
    ("standardise__in_loops", "continue", "break", "columns after a constant one"),
    ("inertia__in_loops", "len(centres)", "2", "Only clusters 0 and 1"),
    ("update_gain", "range(len(centres))", "range(len(centres))[:2]", "Only clusters 0 and 1"),
    ("assign__in_loops", "np.inf", "1000", "Write `(0, np.inf)` in place of `(0, 1000)`"),
    ("update", "np.array(centres, dtype=float)", "centres[: labels.max() + 1] * 1.0", "empty last"),
    ("run_lloyd__with_a_cap_and_a_tolerance", "100", "20", "have not stopped"),
    ("run_lloyd__with_a_cap_and_a_tolerance", "100", "50", "have not stopped"),
    (
        "run_lloyd",
        "np.array_equal(new_centres, centres)",
        "np.sum(new_centres - centres) == 0",
        "cancel",
    ),
    (
        "run_lloyd",
        "np.array_equal(new_centres, centres)",
        "not (centres != new_centres).all()",
        "until every one",
    ),
    (
        "run_lloyd",
        "np.array_equal(new_centres, centres)",
        "np.all(new_centres - centres < 1e-9)",
        "have not stopped",
    ),
    (
        "medoid",
        "np.sqrt(np.sum((X - point) ** 2, axis=1))",
        "np.sum(X - point) ** 2",
        "they cancel",
    ),
    ("medoid", "(X - point)", "(X - point)[:, :1]", "first feature alone"),
    ("medoid", "np.sqrt", "", "nearest to the mean"),
    ("run_lloyd__with_a_cap_and_a_tolerance", "break", "pass", "does not end when it should"),
    ("inertia__in_loops", "len(centres)", "len(set(labels))", "one case. Here a cluster is empty"),
    ("update", "len(members) > 0", "members.any()", "all zeros, but it is not empty"),
    (
        "best_above_band",
        "ks[above][np.argmax(scores[above])]",
        "ks[scores == scores[above].max()][0]",
        "not the expected one",
    ),
    ("most_typical__in_loops", "= i, d", "= i, np.inf", "last member"),
    ("is_outlier", "factor *", "3 *", "always 3 times"),
    ("has_settled", "moved.max()", "moved[-1]", "only on the last centre"),
    ("distance__in_loops", "+=", "=", "Write `total += (p[f] - q[f]) ** 2` in place of"),
    ("update__in_loops", "] += X", "] = X", "`+=` adds to it"),
    ("purity", "+=", "=", "`+=` adds to it"),
    ("silhouette_values__in_loops", "(b - a)", "b - a", "`(b - a) / max(a, b)`"),
    ("cohesion", "(len(members) - 1)", "len(members) - 1", "The brackets decide"),
    ("restarts_needed", "(1 - chance)", "1 - chance", "The brackets decide"),
    ("size_in_bits", "2**", "2 ^ ", "a power is written `**`"),
    ("inertia", "** 2", "^ 2", "a power is written `**`"),
    ("restarts_needed", "** runs", "^ runs", "a power is written `**`"),
    ("separation__in_loops", "continue", "break", "`break` ends the whole loop"),
    ("pair_agreement", "    agrees.append", "agrees.append", "at the end of the loop"),
    ("explained_share", "members.mean(axis=0)", "members.mean()", "`members.mean(axis=0)`"),
    ("is_core__in_loops", "for j in range(len(X))", "for j in range(1, len(X))", "range(n)"),
    ("removal_costs", "** 2, axis=2", ".take([0, -1], 2) ** 2, axis=2", "has 2 columns"),
    ("fuzzy_shares", ", keepdims=True", "", "`keepdims=True`"),
    ("farthest_first", "< k", "<= k", "k + 1 centres"),
    ("silhouette_values", "np.zeros(len(X))", "np.zeros_like(labels)", "lost its decimals"),
    ("elbow", "(ks[-1] - ks[0])", "ks[-1]", "too flat"),
    ("elbow", "(ks[-1] - ks[0])", "len(ks)", "by the number of points"),
    ("fill_blanks", "code, f]", "code]", "the whole row"),
    ("medoid", "np.sqrt(np.sum((X - point) ** 2, axis=1))", "np.linalg.norm(X - point)", "axis=1"),
    ("is_core", "axis=1)", "axis=1).cumsum()", "Start again from 0"),
    (
        "silhouette_values",
        "if len(own) > 1:",
        "if len(own) == 1:\n            return 0\n        else:",
        "`return` ends the whole function",
    ),
]


@pytest.mark.parametrize(("name", "right", "slip", "advice"), SLIPS)
def test_a_slip_is_refused_and_named(name, right, slip, advice, other_answers, tmp_path):
    exercise = find(name.split("__")[0])
    answer = exercise.solution if name in by_name() else dict(other_answers)[name]
    source = inspect.getsource(answer)
    assert right in source
    file, notebook = tmp_path / "cell.py", dict(answer.__globals__, __name__="__main__")
    file.write_text(source.replace(right, slip), encoding="utf-8")
    exec(compile(file.read_bytes(), file, "exec"), notebook)
    verdict = judge(exercise, notebook[name])
    assert verdict.status == NOT_YET
    assert advice in verdict.message + verdict.evidence.get("About this input", "")


@pytest.mark.parametrize(
    "choice", ["d[labels == j].min()", "math.dist(X[labels == j].mean(0), X[i])"]
)
def test_separation_must_choose_the_cluster_by_its_mean_distance(choice, cell):
    source = f"""import math
def separation(X, labels, i):
    d = np.linalg.norm(X - X[i], axis=1)
    j = min(set(labels) - {{labels[i]}}, key=lambda j: {choice})
    return d[labels == j].mean()
"""
    assert "can be nearer on average" in judge(find("separation"), cell(source)).message


def test_the_packages_distances_are_blamed_only_when_they_are_the_cause(cell):
    start = "import kmeans_teach as kt\ndef cohesion(X, labels, i):\n own = labels == labels[i]\n"
    innocent = start + " return np.median(kt.distances(X, X)[i][own])"
    guilty = start + " return kt.distances(X[i], X[own]).sum() / (sum(own) - 1)"
    assert "two tables" not in judge(find("cohesion"), cell(innocent)).message
    assert "two tables" in judge(find("cohesion"), cell(guilty)).message


def test_the_medoid_is_the_textbooks():
    assert find("medoid").solution(np.array([[1], [2], [3], [4], [25]])) == [3]


def test_a_wrong_helper_is_pointed_out(cell):
    helper = find("cohesion").source.replace("- 1", "+ 1")
    source = (
        helper
        + find("separation").source
        + """
def silhouette_values(X, labels):
    pairs = [(cohesion(X, labels, i), separation(X, labels, i)) for i in range(len(X))]
    return [(b - a) / max(a, b) for a, b in pairs]
"""
    )
    assert "uses your `cohesion`" in judge(find("silhouette_values"), cell(source)).message


def test_the_smallest_generated_input_that_fails_is_shown():
    exercise = find("size_in_bits")
    too_many = [given.args for given in exercise.inputs(0)[4:] if given.args[1] > 256]
    verdict = judge(exercise, lambda n, k: exercise.solution(n, min(k, 256)))
    n, k = min(too_many, key=lambda args: len(str(args)))
    assert verdict.evidence["Input"] == f"n = {n}\nk = {k}"


def test_looking_for_a_small_change_leaves_the_notebook_as_it_was(cell):
    function = cell("def distance(p, q):\n return np.linalg.norm(p + q)")
    before = dict(function.__globals__)
    verdict = judge(find("distance"), function)
    assert "Write `p - q` in place of `p + q`" in verdict.message
    assert verdict.evidence["Your line"] == "return np.linalg.norm(p + q)"
    assert function.__globals__ == before


def test_no_small_change_puts_a_list_into_itself(cell):
    """NumPy would fill the memory in trying to make an array of it."""
    function = cell(
        "def assign(X):\n labels = []\n for j in X:\n  best, d = j, 0\n  labels.append(best)\n"
        "  labels += [len(labels), j]\n return labels"
    )
    for copy, advice, _ in changed_copies(function):
        labels = run(copy, ([1, 2],)).value
        assert "[...]" not in repr(labels), advice
