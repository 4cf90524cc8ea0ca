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

unregistered: list[Callable[..., Any]] = []
"""The `inlined` functions that numba has not been told of yet."""

may_hide_blas = False
"""Set by a command in whose process no other code uses numba, and no other thread imports scipy."""

_interpreting = ContextVar("interpreting", default=False)


class Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self._function = function

    def __call__(self, *arguments: Any) -> Any:
        return (self._function if _interpreting.get() else self.compiled)(*arguments)

    @cached_property
    def compiled(self) -> Any:
        from graphwsd.base.compiler import KERNEL_OPTIONS, compiled

        return compiled(**KERNEL_OPTIONS)(self._function)


def kernel(function: F) -> F:
    """Compile on first use. The caller provides every array, and other threads run meanwhile."""
    return cast(F, Kernel(function))


def inlined(function: F) -> F:
    """A kernel that only other kernels call."""
    unregistered.append(function)
    return function


def prefetch(array: NDArray[Any], row: Any) -> None:
    """In a kernel, start bringing a row of a contiguous array into the processor's cache. Any number is safe."""


def copy(target: Bytes, at: int, source: Bytes, start: int, size: int) -> None:
    """In a kernel, copy bytes between two arrays, faster than a loop."""
    target[at : at + size] = source[start : start + size]


def matches(data: Bytes, at: int, byte: int) -> np.uint64:
    """In a kernel, a bit for each of the next `BLOCK` bytes that is `byte`. They must all be there."""
    return np.packbits(data[at : at + BLOCK] == byte, bitorder="little").view("<u8")[0]


def eight_bytes(data: Bytes, at: int) -> np.uint64:
    """In a kernel, the next eight bytes as one number, the first lowest. They must all be there."""
    return data[at : at + 8].view("<u8")[0]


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
