"""A digest of all that a kernel's machine code depends on, wherever in the package it is defined.

It is taken from the objects in memory. The files may have been replaced since they were imported.
"""

import hashlib
import inspect
from collections.abc import Callable, Iterator
from enum import Enum
from numbers import Number
from types import CodeType, FunctionType, ModuleType
from typing import Any, get_args, get_type_hints

import numpy as np

_LITERALS = (Number, str, bytes, Enum, np.generic, np.dtype)


def fingerprint(function: Callable[..., Any], *more: object) -> str:
    """It covers the function's code, what that calls and reads, and the named tuples in its annotations.

    numba itself checks the types of the arguments, but not the order of a named tuple's fields.
    """
    package = function.__module__.partition(".")[0]
    roots = (function, *get_type_hints(function).values(), *more)
    return hashlib.sha256(repr(list(_facts(roots, (), {package, "graphwsd"}, set()))).encode()).hexdigest()[:16]


def _facts(value: Any, names: tuple[str, ...], packages: set[str], seen: set[object]) -> Iterator[object]:
    """`names` are those that the code at hand uses. What lies outside `packages` is known by its name alone."""
    parts: list[Any] = []
    value = inspect.unwrap(value) if callable(value) and not get_args(value) else value
    home = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    if isinstance(value, _LITERALS):
        yield value
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
    elif isinstance(value, tuple | frozenset):
        yield len(value)
        parts = [type(value), *(value if isinstance(value, tuple) else sorted(value, key=repr))]
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names
        parts = [value.co_consts]
    elif get_args(value):
        parts = [get_args(value)]
    else:
        yield home, getattr(value, "__name__", None)
        visit = (id(value), names if isinstance(value, ModuleType) else ())
        if str(home).partition(".")[0] in packages and visit not in seen:
            seen.add(visit)
            names = _names(value.__code__) if isinstance(value, FunctionType) else names
            parts = _parts(value, names)
    for part in parts:
        yield from _facts(part, names, packages, seen)


def _parts(value: Any, names: tuple[str, ...]) -> list[Any]:
    if isinstance(value, FunctionType):
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        parameters = value.__code__.co_varnames  # a caller may give arguments by name
        return [value.__code__, parameters, value.__defaults__, *cells, *map(value.__globals__.get, names)]
    if isinstance(value, ModuleType):
        return list(map(vars(value).get, names))
    if isinstance(value, type) and hasattr(value, "_fields"):
        return [value._fields, value.__new__.__defaults__, *get_type_hints(value).values()]
    return list(value) if isinstance(value, type) and issubclass(value, Enum) else []


def _names(code: CodeType) -> tuple[str, ...]:
    return sum((_names(inner) for inner in code.co_consts if isinstance(inner, CodeType)), code.co_names)
