"""Run a student's function so that nothing it does by mistake can harm the kernel."""

import contextlib
import copy
import dis
import functools
import inspect
import linecache
import sys
import threading
import traceback
import warnings
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

import numpy as np

from kmeans_teach.exercises.student_code import is_stub

# Turns are counted, not seconds, so that a slow machine gives the same verdict as a fast one.
TURNS_OF_ONE_LOOP = 2_500
ALL_LOOPS = 200  # All the loops of one call may take this many times the turns of one.
MOST_PRINTED = 400
LIBRARIES = ("kmeans_teach", "sklearn")  # Calls into these are noted, for `grade`.

# sys.stdout and the warning filters are shared, and widgets call from a second thread.
ONE_AT_A_TIME = threading.RLock()


class StudentError(Exception):
    """A student's function gave no result. The message is one plain sentence."""


class EndlessLoop(BaseException):
    """Raised inside a loop that has gone round too often."""


@dataclass
class Watched:
    """Was a loop stopped? And which functions of LIBRARIES ran, as {name: library}?"""

    stopped: bool = False
    called: dict[str, str] = field(default_factory=dict)


@functools.lru_cache
def has_empty_loop(code: CodeType) -> bool:
    """Is there a jump to itself, as in `while True: pass` on one line?"""
    steps = dis.get_instructions(code)
    return any(step.opname == "JUMP_BACKWARD" and step.argval == step.offset for step in steps)


@contextlib.contextmanager
def loop_limit(notebook: dict | None, limit: int) -> Iterator[Watched]:
    """Stop a loop after `limit` turns, in functions whose globals are `notebook`, on this thread.

    The student's code may swallow the exception, so the stop is recorded too.
    """
    watched = Watched()
    total, active = 0, True

    def watch(frame: FrameType, *_: Any) -> Any:
        library = str(frame.f_globals.get("__name__")).partition(".")[0]
        if library in LIBRARIES:
            watched.called[frame.f_code.co_qualname] = library
        if frame.f_globals is not notebook:
            return None
        frame.f_trace_opcodes = has_empty_loop(frame.f_code)  # It starts no new line.
        # Each time that a generator resumes counts as a turn.
        position = sys.maxsize if frame.f_code.co_flags & inspect.CO_GENERATOR else -1
        turns: dict[int, int] = {}

        def step(frame: FrameType, event: str, _: Any) -> None:
            nonlocal position, turns, total
            previous, position = position, frame.f_lasti
            if event not in ("line", "opcode"):
                return
            if position <= previous:
                # A jump backwards is a turn of a loop, and the loops inside it start again.
                turns = {start: count for start, count in turns.items() if start <= position}
                turns[position] = turns.get(position, 0) + 1
                total += 1
                if turns[position] > limit or total > ALL_LOOPS * limit:
                    watched.stopped = True
            if watched.stopped:  # From now on every line raises, even that of an `except:`.
                # Python drops a trace function that raises, so after a bare `except:` the
                # loop would run free. Being dropped is therefore the signal to watch again.
                frame.f_trace = functools.partial(step)
                weakref.finalize(frame.f_trace, resume, frame, step)
                raise EndlessLoop

        return step

    def resume(frame: FrameType, step: Callable) -> None:
        if active:
            frame.f_trace = step
            sys.settrace(watch)

    debugger = sys.gettrace()
    sys.settrace(watch)
    try:
        yield watched
    finally:
        active = False
        sys.settrace(debugger)


class Printed:
    """Stands in for sys.stdout: keeps the start of what this thread prints."""

    def __init__(self) -> None:
        self.stream, self.thread, self.text = sys.stdout, threading.get_ident(), ""

    def write(self, text: str) -> int:
        if threading.get_ident() != self.thread:
            return self.stream.write(text)
        self.text = (self.text + text)[:MOST_PRINTED]
        return len(text)

    def flush(self) -> None:
        """Do nothing: in a kernel, a real flush at each turn of a loop is slow."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


@dataclass(frozen=True)
class Outcome:
    """What one call did. `args` are the function's own copies, as it left them."""

    value: Any
    args: tuple
    printed: str
    endless: bool
    error: str
    line: str
    called: dict[str, str]


def run(function: Callable, args: tuple, turns: int = TURNS_OF_ONE_LOOP) -> Outcome:
    """Call `function` on copies of `args`, and record what happens.

    A loop may take `turns` turns, and one more for each number in `args`.
    """
    args = tuple(map(copy.deepcopy, args))
    notebook = getattr(inspect.unwrap(function), "__globals__", None)
    value, error, line = None, "", ""
    with (
        ONE_AT_A_TIME,
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        contextlib.redirect_stdout(Printed()) as printed,
        loop_limit(notebook, turns + sum(map(np.size, args))) as watched,
    ):
        try:
            value = function(*args)
        except (Exception, SystemExit, EndlessLoop) as raised:
            error = f"{type(raised).__name__}: {' '.join(str(raised).split()):.200}".rstrip(":. ")
            for frame, number in traceback.walk_tb(raised.__traceback__):
                # A recursion can overflow on a `def` line, which tells the student nothing.
                in_body = number != frame.f_code.co_firstlineno or not line
                if frame.f_globals is notebook and in_body and not watched.stopped:
                    line = linecache.getline(frame.f_code.co_filename, number).strip()
    return Outcome(value, args, printed.text, watched.stopped, error, line, watched.called)


def attempt(function: Callable, *args: Any) -> Any:
    """Return `function(*args)`, run on copies of `args`, or raise StudentError.

    >>> attempt(lambda x: x + 1, 2)
    3
    """
    yours = f"Your {getattr(function, '__name__', 'function')}"
    if is_stub(function):
        raise StudentError(f"{yours} is not tried yet: write it first, then run this cell again.")
    outcome = run(function, args)
    if outcome.endless:
        raise StudentError(f"{yours} was stopped, because a loop in it does not end.")
    if outcome.error:
        where = f' at "{outcome.line}"' if outcome.line else ""
        raise StudentError(f"{yours} failed{where} with {outcome.error}.")
    if outcome.value is None:
        raise StudentError(f"{yours} returned nothing: it needs a return line.")
    return outcome.value
