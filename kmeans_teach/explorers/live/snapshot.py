"""Keep a notebook's function working after a later cell has reused its variable names."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

import numpy as np


def snapshot(function: Callable[..., object]) -> Callable[..., object]:
    """A copy of `function` whose global names keep the values that they have now.

    The same goes for the functions of its notebook that it calls.
    """
    notebook = getattr(function, "__globals__", {})
    kept = {name: notebook[name] for name in ("__builtins__", "__name__") if name in notebook}

    def keep(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return value.copy()  # or a later `X *= 2` would reach it
        if getattr(getattr(value, "__wrapped__", value), "__globals__", None) is not notebook:
            return value
        if hasattr(value, "cache_parameters"):  # a function under functools.cache
            return lru_cache(**value.cache_parameters())(keep(value.__wrapped__))
        if not isinstance(value, FunctionType) or value.__globals__ is not notebook:
            return value
        for name in _names(value.__code__):
            if name in notebook and name not in kept:
                kept[name] = None  # first, since a function may call itself
                kept[name] = keep(notebook[name])
        copy = FunctionType(value.__code__, kept, None, value.__defaults__, value.__closure__)
        copy.__kwdefaults__ = value.__kwdefaults__
        return copy

    return keep(function)


def _names(code: CodeType) -> Iterator[str]:
    """The names that this code uses, in its inner functions and comprehensions too."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
