"""What kernels need of numba. It takes long to import, so nothing else in the tagger does."""

import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from threading import Lock
from types import FunctionType
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, register_jitable, type_callable, typeof_impl

from graphwsd.base import kernels
from graphwsd.base.fingerprints import fingerprint

# Without numba's runtime a kernel cannot allocate, but passes arrays on without counting references.
# The option is shown in the docstring of numba's `register_jitable`, but not in its manual.
KERNEL_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}

_BLAS = "scipy.linalg.cython_blas"
_CACHE_LINE = 64
_READ_AND_KEEP_DATA = (0, 3, 1)
_OWN_SOURCE = Path(__file__).read_bytes()

_registering = Lock()


def compiled(**options: Any) -> Callable[[kernels.F], kernels.F]:
    """`numba.njit` for a function that may call kernels, with a cache on disk that follows every change to them."""

    def decorate(function: Any) -> Any:
        with _registering:
            while kernels.unregistered:
                register_jitable(forceinline=True, **KERNEL_OPTIONS)(kernels.unregistered.pop())
        # numba notices a change in the function's own file alone, so each version of the rest gets its own name.
        version = FunctionType(
            function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
        )
        version.__qualname__ = f"{function.__qualname__}_{fingerprint(function, _OWN_SOURCE)}"
        try:
            return numba.njit(cache=True, **options)(version)
        except RuntimeError:  # neither the package's folder nor the user's cache can be written to
            return numba.njit(**options)(version)

    return decorate


@typeof_impl.register(kernels.Kernel)
def _type_of_kernel(kernel: kernels.Kernel, context: Any) -> Any:
    return numba.typeof(kernel.compiled)


def _instruction(function: Callable[..., Any], result: Any) -> Callable[[Callable[..., Any]], None]:
    """Compile calls to `function` with a generator, which gets each array as a structure and each number as `intp`."""

    def register(generate: Callable[..., Any]) -> None:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            values = [
                cgutils.create_struct_proxy(kind)(context, builder, value)
                if isinstance(kind, types.Array)
                else context.cast(builder, value, kind, types.intp)
                for kind, value in zip(signature.args, arguments, strict=True)
            ]
            return generate(builder, *values) or context.get_dummy_value()

        type_callable(function)(lambda context: wraps(function)(lambda *arguments: result))
        lower_builtin(function, types.VarArg(types.Any))(lower)

    return register


@_instruction(kernels.prefetch, types.void)
def _prefetch(builder: Any, array: Any, row: Any) -> None:
    size = builder.extract_value(array.strides, 0)
    start = builder.gep(builder.bitcast(array.data, cgutils.voidptr_t), [builder.mul(row, size)])
    kind = ir.FunctionType(ir.VoidType(), [start.type, *[cgutils.int32_t] * 3])
    instruction = builder.module.declare_intrinsic("llvm.prefetch", [start.type], kind)
    size = size if array.strides.type.count > 1 else size.type(1)
    with cgutils.for_range_slice(builder, size.type(0), size, size.type(_CACHE_LINE)) as (offset, _):
        builder.call(instruction, [builder.gep(start, [offset]), *map(cgutils.int32_t, _READ_AND_KEEP_DATA)])


@_instruction(kernels.copy, types.void)
def _copy(builder: Any, target: Any, at: Any, source: Any, start: Any, size: Any) -> None:
    cgutils.raw_memcpy(builder, builder.gep(target.data, [at]), builder.gep(source.data, [start]), size, 1)


@_instruction(kernels.matches, types.uint64)
def _matches(builder: Any, data: Any, at: Any, byte: Any) -> Any:
    kind = ir.VectorType(cgutils.int8_t, kernels.BLOCK)
    block = builder.load(builder.bitcast(builder.gep(data.data, [at]), kind.as_pointer()), align=1)
    wanted = builder.insert_element(kind(None), builder.trunc(byte, cgutils.int8_t), cgutils.int32_t(0))
    wanted = builder.shuffle_vector(wanted, wanted, ir.VectorType(cgutils.int32_t, kernels.BLOCK)(None))
    return builder.bitcast(builder.icmp_unsigned("==", block, wanted), ir.IntType(kernels.BLOCK))


@_instruction(kernels.eight_bytes, types.uint64)
def _eight_bytes(builder: Any, data: Any, at: Any) -> Any:
    return builder.load(builder.bitcast(builder.gep(data.data, [at]), ir.IntType(64).as_pointer()), align=1)


@_instruction(kernels.lowest_bit, types.intp)
def _lowest_bit(builder: Any, bits: Any) -> Any:
    return builder.cttz(bits, cgutils.false_bit)


def _start_without_blas() -> None:
    """As it loads its first function, numba imports scipy's BLAS if it can. That takes 0.1 s, and we need none."""
    if sys.modules.setdefault(_BLAS, None) is None:  # type: ignore[arg-type]
        try:
            compiled()(_nothing)()
        finally:
            del sys.modules[_BLAS]


def _nothing() -> None:
    pass


if kernels.may_hide_blas:
    _start_without_blas()
