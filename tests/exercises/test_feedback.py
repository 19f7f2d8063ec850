"""What the student reads after check, solution and progress."""

from dataclasses import replace

import nbformat
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbclient import NotebookClient

from kmeans_teach.exercises import check, progress, solution
from kmeans_teach.exercises.catalogue import find
from kmeans_teach.exercises.judge import LOST_DECIMALS, NOT_YET, PASSED, judge
from kmeans_teach.exercises.trials import WRONG_VALUE

RIGHT = "return np.linalg.norm(p - q)"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("pass", "not tried yet"),
        (f"...\n {RIGHT}", "✓ distance: passed"),
        (f"print(p)\n {RIGHT}", "✓ distance: passed"),
        ("print(np.linalg.norm(p - q))", "prints, but it returns nothing"),
        ("d = np.linalg.norm(p - q)", "returns nothing here"),
        ("p -= q\n return np.linalg.norm(p)", "changes its input `p`"),
        ("p -= q\n return np.linalg.norm(p)", "Work on a copy: `p.astype(float)`"),
        ("return np.max(p[0], q[0])", "use `max(a, b)`"),
        ("return len(p > q)", "use `np.sum(p > q)`"),
        ("return abs(p - q)", "should return one number, but it returns an array of shape `(2,)`"),
        ("return '5'", "should return one number."),
        ("return [p, 1]", "should return one number."),
        ("return (x for x in p)", "You returned: <generator>"),
        ("return np.mean([])", "contains `nan`"),
        ("return round(np.linalg.norm(p - q), 2)", "If you round it"),
        ("d = p - q\n return np.reshape(d, 7)", "Your line: return np.reshape(d, 7)"),
        ("total = ...\n return np.sqrt(total)", "still a `...`"),
        ("for x in p:\n  ...", "still a `...`"),
        ("...\n return np.sum((p - q)[..., :] ** 2)", "squared distance"),
        ("return np.linalg.norm(A - q)", "`A` is a variable from the notebook"),
        ("return sum(A[i] for i in range(2))", "`A` is a variable from the notebook"),
        ("return helper(p - q) ** 0.5", "uses `helper`, which you have not written yet"),
        ("while True:\n  pass", "does not end"),
        ("return np.sum((p - q) ^ 2)", "a power is written `**`"),
        ("if p == q:\n  return 0", "`np.array_equal`"),
        ("return np.zeros(2, 2)", "its own brackets"),
        ("return p.index(1)", "makes a list"),
        ("return inertia(p)", "another lesson must be copied"),
        ("for x in p - q:\n  return abs(x)", "Move the last `return` out"),
        ("import kmeans_teach as kt\n return kt.distances(p, q)", "takes two tables"),
    ],
)
def test_general_diagnoses(body, words, cell, shown, capsys):
    source = f"A = np.array([1, 2])\ndef helper(x):\n ...\ndef distance(p, q):\n {body}\n"
    assert check(cell(source)) is None
    assert words in shown[0]["text/plain"]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("standardise", "X"),
        ("distance_matrix", "X[:, [0] * len(Y)]"),
        ("merge", "centre_a"),
        ("update", "centres"),
        ("silhouette_values", "X[:, 0]"),
        ("fill_blanks", "X"),
        ("original_units", "centres"),
        ("explained_share", "X[0]"),
    ],
)
def test_a_result_kept_in_a_copy_of_an_input_must_keep_its_decimals(name, template, cell):
    exercise = find(name)
    right = exercise.source.replace(name, "right", 1)
    fill = f"out[:] = right({', '.join(exercise.parameters)})\n return out"
    copied, converted = (
        judge(exercise, cell(f"{right}{exercise.header}\n out = {template}.{copy}\n {fill}"))
        for copy in ("copy()", "astype(float)")
    )
    assert (copied.message, converted.status) == (LOST_DECIMALS, PASSED)


def test_lost_decimals_are_found_in_a_function_that_is_called(cell):
    update = find("update").source.replace("np.array(centres, dtype=float)", "centres.copy()")
    loop = """
def run_lloyd(X, centres):
 while True:
  labels = assign(X, centres)
  old, centres = centres, update(X, labels, centres)
  if np.array_equal(old, centres):
   return labels, centres
"""
    verdict = judge(find("run_lloyd"), cell(find("assign").source + update + loop))
    assert verdict.message == LOST_DECIMALS


def test_the_farthest_centre_is_not_called_the_latest():
    def farthest_first(X, k):
        rows = [0]
        while len(rows) < k:
            rows.append(np.linalg.norm(X[:, None] - X[rows], axis=2).max(axis=1).argmax())
        return X[rows]

    assert "from its farthest centre" in judge(find("farthest_first"), farthest_first).message


def test_a_failure_shows_the_smallest_input_and_folds_the_hints(cell, shown):
    check(cell("def distance(p, q):\n return np.hypot(p[0] - q[0], p[1] - q[1])"))
    text, page = shown[0]["text/plain"], shown[0]["text/html"]
    assert "Only the first two features" in text
    assert "p = [1, 2, 3]\n       q = [3, 5, 9]\nAbout this input: These points have" in text
    assert "You returned: 3.60555\nExpected: 7\n" in text
    assert page.count("<details") == 3
    assert "</details>" * 3 in page
    assert 'solution("distance")' in page


def test_a_mistake_is_named_though_an_edge_case_is_overlooked_too():
    verdict = judge(find("standardise"), lambda X: (X - X.mean(0)) / X.std(0, ddof=1))
    assert "divides by n − 1" in verdict.message


def test_one_result_that_matches_a_mistake_by_luck_is_not_diagnosed():
    assert judge(find("distance"), lambda p, q: 25).message == WRONG_VALUE


def test_a_stable_clustering_that_the_start_does_not_lead_to_fails():
    exercise = find("run_lloyd")
    args = exercise.cases[1].args
    other = np.array([0.0, 0, 1, 1]), np.array([[0, 0.5], [4, 0.5]])
    assert not exercise.accepts(other, exercise.solution(*args), *args)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.recursive(
        st.none() | st.floats() | st.integers() | st.text() | st.complex_numbers(),
        lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.none(), inner),
        max_leaves=8,
    )
)
def test_whatever_comes_back_gets_a_verdict(value):
    for name in ["distance", "assign", "run_lloyd", "has_settled"]:
        exercise = replace(find(name), draws=3)
        assert judge(exercise, lambda *args: value).status == NOT_YET


@pytest.mark.parametrize("body", ["return '<b>'", "print('<b>')", "raise ValueError('<b>')"])
def test_the_students_text_stays_text(body, cell, shown):
    check(cell(f"def distance(p, q):\n {body}"))
    assert "<b>" not in shown[0]["text/html"]
    assert "&lt;b&gt;" in shown[0]["text/html"]


def test_wrong_arguments_show_the_right_first_line():
    assert "`def distance(p, q):`" in judge(find("distance"), lambda p: 1).message


def test_progress_shows_each_exercises_last_check(cell, shown):
    check(cell("def distance(p, q):\n return 0"))
    check(cell(f"def distance(p, q):\n {RIGHT}"))
    check(cell("def standardise(X):\n return X"))
    progress(1)
    assert shown[-1]["text/plain"].splitlines() == [
        "Lesson 01, checks since the kernel started:",
        "✓ distance: passed.",
        "✗ standardise: not yet.",
    ]


def test_solution_takes_a_name_or_the_function(cell, shown):
    solution("merge")
    solution(cell("def merge():\n ..."))
    assert shown[0] == shown[1]
    assert shown[0]["text/markdown"].startswith("```python\ndef merge(centre_a, n_a, centre_b, n_b")


def test_a_wrong_call_says_what_to_do():
    with pytest.raises(TypeError, match=r"check\(distance\)"):
        check("distance")
    with pytest.raises(ValueError, match=r"'distanse'\. Use one of: distance, "):
        solution("distanse")
    with pytest.raises(ValueError, match="Lesson 0 has no exercises"):
        progress(0)


def test_a_real_kernel_survives_endless_loops():
    loops = [
        "while True:\n  print(p)",
        "while True:\n  try:\n   while True:\n    p = p + 1\n  except:\n   pass",
        "seen = [p]\n for point in seen:\n  seen.append(point + q)",
    ]
    bodies = [*loops, "return p[7]", RIGHT]
    sources = [f"def distance(p, q):\n {body}\ncheck(distance)" for body in bodies]
    sources.insert(0, "import numpy as np\nfrom kmeans_teach.exercises import check")
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    NotebookClient(book, timeout=120).execute()
    *stopped, failed, passed = [out.data["text/plain"] for c in book.cells for out in c.outputs]
    assert ["does not end" in text for text in stopped] == [True] * len(loops)
    assert "Your line: return p[7]" in failed
    assert "passed" in passed


def test_a_tally_follows_later_checks_and_says_nothing_of_another_kernels():
    sources = [
        "import numpy as np\nfrom kmeans_teach.exercises import check, progress\nprogress(1)",
        "progress(2)",
        f"def distance(p, q):\n {RIGHT}\ncheck(distance)",
    ]
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    NotebookClient(book, timeout=120).execute()
    first, second, _ = (c.outputs[0].data["text/plain"].splitlines()[1:] for c in book.cells)
    assert (first, second) == (["✓ distance: passed."], ["None so far."])
