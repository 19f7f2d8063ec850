"""A student's function cannot hang, flood or alter the kernel."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kmeans_teach.exercises import StudentError, attempt
from kmeans_teach.exercises.catalogue import find

ENDLESS = {
    "one line": "while True: pass",
    "printing": "while True:\n  print(x, flush=True)",
    "bare except inside": "while True:\n  try:\n   x = x + 1\n  except:\n   pass",
    "bare except around": "try:\n  while True:\n   x = x + 1\n except:\n  return 1",
    "bare except between": "while True:\n  try:\n   while 1:\n    x = x + 1\n  except:\n   pass",
    "bare except around a helper": "while True:\n  try:\n   spin()\n  except:\n   continue",
    "try and except on one line each": "while True:\n  try: x = x + 1\n  except: pass",
    "always failing": "while True:\n  try: x[0]\n  except: continue",
    "suppressed": "import contextlib\n while 1:\n  with contextlib.suppress(BaseException): x += 1",
    "filtered generator": "return sum(0 for item in iter(int, 1) if item)",
    "growing list": "items = [x]\n for item in items:\n  items.append(item)",
    "comprehension": "return [0 for _ in iter(int, 1)]",
    "generator": "return sum(0 for _ in iter(int, 1))",
    "busy body": "while True:\n  for i in range(5000):\n   pass",
}


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_is_stopped_and_leaves_nothing_behind(body, cell, capsys):
    before = sys.gettrace(), sys.stdout, sys.exc_info()
    with pytest.raises(StudentError, match="a loop in it does not end"):
        attempt(cell(f"def spin():\n while True:\n  pass\ndef f(x):\n {body}\n"), 1)
    assert (sys.gettrace(), sys.stdout, sys.exc_info()) == before
    assert capsys.readouterr() == ("", "")


def test_endless_loops_are_stopped_on_other_threads(cell):
    function, stdout = cell(f"def f(x):\n {ENDLESS['bare except between']}\n"), sys.stdout
    with ThreadPoolExecutor(3) as pool:
        errors = [job.exception() for job in [pool.submit(attempt, function, 1) for _ in range(6)]]
    assert all("does not end" in str(error) for error in errors)
    assert sys.stdout is stdout


def test_only_the_students_own_printing_is_held_back(capsys):
    def function():
        print("mine")
        other = threading.Thread(target=print, args=["another cell's"])
        other.start()
        other.join()
        return 1

    attempt(function)
    assert capsys.readouterr().out == "another cell's\n"


def test_long_loops_over_a_large_input_are_not_endless():
    X = np.random.default_rng(0).normal(size=(12_000, 2))
    assert attempt(lambda X: sum(1 for _ in X for _ in range(20)), X) == 240_000


def test_attempt_returns_the_result_and_protects_the_arguments():
    X = np.array([[0.0], [1.0], [9.0]])
    assert attempt(find("run_lloyd").solution, X, X[:2])[1].tolist() == [[0.5], [9]]
    assert attempt(lambda X: np.negative(X, out=X), X).min() == -9
    assert X.min() == 0


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("...", "Your f is not tried yet: write it first, then run this cell again."),
        ("x = x + 1", "Your f returned nothing: it needs a return line."),
        ("return {}[x]", 'Your f failed at "return {}[x]" with KeyError: 1.'),
        ("raise SystemExit", 'Your f failed at "raise SystemExit" with SystemExit.'),
        ("return f(x)", 'Your f failed at "return f(x)" with RecursionError: maximum recursion'),
    ],
)
def test_attempt_says_in_one_sentence_why_there_is_no_result(body, message, cell):
    with pytest.raises(StudentError) as raised:
        attempt(cell(f"def f(x):\n    {body}\n"), 1)
    assert str(raised.value).startswith(message)


def test_the_stop_button_still_interrupts(cell):
    with pytest.raises(KeyboardInterrupt):
        attempt(cell("def f():\n    raise KeyboardInterrupt\n"))
