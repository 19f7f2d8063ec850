"""What an exercise is made of, and the inputs on which an answer is tried."""

import copy
import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from kmeans_teach.exercises.guard import TURNS_OF_ONE_LOOP
from kmeans_teach.exercises.results import close, is_finite, written

SMALLEST_SIZE, LARGEST_SIZE = 2, 10


@dataclass(frozen=True)
class Case:
    """One input to try. An edge case has a `note` that says what is special about it.

    A loop is stopped after about `turns` turns.
    """

    args: tuple
    note: str = ""
    turns: int = TURNS_OF_ONE_LOOP

    def size(self) -> int:
        """How much there is to read."""
        return len(written(self.args, exact=True))


def case(*args: Any, note: str = "", turns: int = TURNS_OF_ONE_LOOP) -> Case:
    """Make a case. A list becomes an array of floats, and anything else stays as it is."""
    return Case(tuple(np.array(a, float) if isinstance(a, list) else a for a in args), note, turns)


def as_integers(original: Case) -> Case | None:
    """The case as a student would type it, with whole numbers as integers. None if it has none.

    >>> as_integers(case([1, 2], [0.5, 2])).args
    (array([1, 2]), array([0.5, 2. ]))
    """
    whole = [
        isinstance(arg, np.ndarray) and arg.dtype == float and np.all(arg % 1 == 0)
        for arg in original.args
    ]
    args = (arg.astype(int) if yes else arg for arg, yes in zip(original.args, whole, strict=True))
    note = "Here the whole numbers are stored as integers, as in `np.array([1, 2])`."
    return Case(tuple(args), note) if any(whole) else None


@dataclass(frozen=True, eq=False, kw_only=True)
class Exercise:
    """A function for the student to write. In every text, `backticks` mark code.

    solution:    the worked answer. It returns a number, an array, or a tuple of them.
    generate:    generate(rng, size) draws a `case`, or gives None to skip a draw with a tie.
                 `size` grows from 2 to 10, and says roughly how large the input should be.
    draws:       how many times `generate` is called.
    cases:       small inputs to try first. Whole numbers in them are tried as integers too.
    accepts:     accepts(got, expected, *args), for an exercise with several right answers.
                 `got` is a finite float array of the expected shape, or a tuple of them.
    describe:    describe(got, *args) says what is plainly wrong with a refused result, if anything.
    mistakes:    {diagnosis: a function that makes this mistake}. Only results are compared,
                 so a diagnosis says what the result is, and does not guess at the code.
    ready_made:  the functions of kmeans_teach or scikit-learn that do the whole job, beside
                 any with the exercise's own name. `grade` refuses an answer that calls one.
    hints:       from a nudge to nearly the answer.
    explanation: a sentence or two to go with the solution.
    name:        that of the student's function, if the solution has another.
    """

    solution: Callable
    generate: Callable[[np.random.Generator, int], Case | None]
    draws: int = 150
    cases: Sequence[Case] = ()
    accepts: Callable[..., Any] = lambda got, expected, *args: close(got, expected)
    describe: Callable[..., str] = lambda got, *args: ""
    mistakes: dict[str, Callable] = field(default_factory=dict)
    ready_made: Sequence[str] = ()
    hints: Sequence[str] = ()
    explanation: str = ""
    name: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.name or self.solution.__name__)

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def header(self) -> str:
        """The `def` line as the notebook has it, without type annotations."""
        return f"def {self.name}({', '.join(self.parameters)}):"

    @property
    def source(self) -> str:
        return re.sub(r"(?s)\Adef .*?:(?=\n)", self.header, inspect.getsource(self.solution))

    def inputs(self, seed: int) -> list[Case]:
        """The fixed cases, and then those drawn from `seed`, each from small to large."""
        rng = np.random.default_rng(seed)
        sizes = np.geomspace(SMALLEST_SIZE, LARGEST_SIZE, self.draws).round()
        draws = (self.generate(rng, int(size)) for size in sizes)
        drawn = [item for item in draws if item is not None]
        if not drawn:
            raise ValueError(f"The `generate` of {self.name} gave no input: it must return a case.")
        if not all(isinstance(item, Case) for item in [*self.cases, *drawn]):
            raise TypeError(f"The inputs of {self.name} must be made with case(...).")
        return sorted(self.cases, key=Case.size) + sorted(drawn, key=Case.size)

    def expected(self, given: Case) -> Any:
        """The solution's result."""
        result = self.solution(*copy.deepcopy(given.args))
        if not is_finite(result):
            raise ValueError(
                f"The solution of {self.name} must return finite numbers, but for "
                f"{written(given.args)} it returns {written(result)}."
            )
        return result
