"""Loops that numba compiles, and that also run as they stand where the job is too small to repay loading it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])

Bytes = NDArray[np.uint8]
Records = NDArray[Any]
"""An array of a `record` type."""

wide = cast(Callable[[Any], int], np.int64)
"""A kernel's `int`. numba's own keeps a narrow type narrow."""

BLOCK = 64
"""The bytes that `matches` looks at."""

_interpreting = ContextVar("interpreting", default=False)


class _Kernel:
    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        update_wrapper(self, function)
        self._function, self._options = function, options

    def __call__(self, *arguments: Any) -> Any:
        return (self._function if _interpreting.get() else self._compiled)(*arguments)

    @cached_property
    def _compiled(self) -> Any:
        from graphwsd.base.compiler import compiled

        return compiled(self._function, **self._options)

    @property
    def _numba_type_(self) -> Any:
        """What numba asks of a global name, when one kernel calls another."""
        return self._compiled._numba_type_


def kernel(function: F) -> F:
    """Compile on first use. The caller provides every array, and other threads run meanwhile."""
    return cast(F, _Kernel(function))


def inlined(function: F) -> F:
    """A kernel that only other kernels call."""
    return cast(F, _Kernel(function, forceinline=True, no_cpython_wrapper=True, no_cfunc_wrapper=True))


class _Intrinsic(_Kernel):
    @property
    def _numba_type_(self) -> Any:
        from graphwsd.base.compiler import intrinsic_type

        return intrinsic_type(self._function.__name__)


@_Intrinsic
def prefetch(array: NDArray[Any], row: Any) -> None:
    """In a kernel, start bringing a row of a contiguous array into the processor's cache. Any number is safe."""


@_Intrinsic
def copy(target: Bytes, at: int, source: Bytes, start: int, size: int) -> None:
    """In a kernel, copy bytes between two arrays, faster than a loop."""
    target[at : at + size] = source[start : start + size]


@_Intrinsic
def matches(data: Bytes, at: int, byte: int) -> np.uint64:
    """In a kernel, a bit for each of the next `BLOCK` bytes that is `byte`. They must all be there."""
    return np.packbits(data[at : at + BLOCK] == byte, bitorder="little").view("<u8")[0]


@_Intrinsic
def lowest_bit(bits: np.uint64) -> int:
    """In a kernel, the place of the lowest bit that is set."""
    return (int(bits) & -int(bits)).bit_length() - 1


@contextmanager
def interpreted(wanted: bool = True) -> Iterator[None]:
    """Run kernels as plain Python, with the same results: slowly, but without importing numba."""
    token = _interpreting.set(wanted or _interpreting.get())
    try:
        with np.errstate(over="ignore"):  # hashes wrap around
            yield
    finally:
        _interpreting.reset(token)


def record(**fields: str) -> np.dtype[Any]:
    """A structured type whose fields are attributes, in kernels and in Python alike."""
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


def as_array(data: bytes) -> Bytes:
    return np.frombuffer(data, np.uint8)
