"""What kernels need of numba. It takes long to import, so nothing else in the tagger does."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.caching import FunctionCache
from numba.core.registry import cpu_target
from numba.extending import intrinsic

from graphwsd.base.kernels import BLOCK

_CACHE_LINE = 64
_READ_AND_KEEP_DATA = (0, 3, 1)


@cache
def _sources_stamp() -> int:
    sources = map(Path.read_bytes, sorted(Path(__file__).parents[1].glob("*/*.py")))
    return zlib.crc32(b"".join(source for source in sources if b"base.kernels" in source or b"def kernel" in source))


class _QuickCache(FunctionCache):
    """numba's own first imports all that it could compile, scipy too, which doubles the time to start."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # A kernel holds a copy of those that it calls, but numba would notice a change in its own file alone.
        self._cache_file._source_stamp = _sources_stamp()

    def load_overload(self, signature: Any, context: Any) -> Any:
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, context)


def compiled(function: Callable[..., Any], **options: Any) -> Any:
    # Without numba's runtime a kernel cannot allocate, but passes arrays on without counting references.
    options |= {"nogil": True, "error_model": "numpy", "_nrt": False}
    dispatcher: Any = numba.njit(**options)(function)
    dispatcher._cache = _QuickCache(function)
    return dispatcher


def intrinsic_type(name: str) -> Any:
    """numba's type for one of the machine instructions below, for which it has no names of its own."""
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(globals()[name])


@intrinsic
def prefetch(typing: Any, array: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        view = context.make_array(array)(context, builder, arguments[0])
        size = builder.extract_value(view.strides, 0)
        start = builder.gep(builder.bitcast(view.data, cgutils.voidptr_t), [builder.mul(arguments[1], size)])
        kind = ir.FunctionType(ir.VoidType(), [start.type, *[cgutils.int32_t] * 3])
        instruction = builder.module.declare_intrinsic("llvm.prefetch", [start.type], kind)
        size = size if array.ndim > 1 else size.type(1)
        with cgutils.for_range_slice(builder, size.type(0), size, size.type(_CACHE_LINE)) as (offset, _):
            builder.call(instruction, [builder.gep(start, [offset]), *map(cgutils.int32_t, _READ_AND_KEEP_DATA)])

    return types.void(array, types.intp), generate


@intrinsic
def copy(typing: Any, target: Any, at: Any, source: Any, start: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        to = builder.gep(context.make_array(target)(context, builder, arguments[0]).data, [arguments[1]])
        origin = builder.gep(context.make_array(source)(context, builder, arguments[2]).data, [arguments[3]])
        cgutils.raw_memcpy(builder, to, origin, arguments[4], 1)

    return types.void(target, types.intp, source, types.intp, types.intp), generate


@intrinsic
def matches(typing: Any, data: Any, at: Any, byte: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        kind = ir.VectorType(cgutils.int8_t, BLOCK)
        start = builder.gep(context.make_array(data)(context, builder, arguments[0]).data, [arguments[1]])
        block = builder.load(builder.bitcast(start, kind.as_pointer()), align=1)
        wanted = builder.insert_element(kind(None), builder.trunc(arguments[2], cgutils.int8_t), cgutils.int32_t(0))
        wanted = builder.shuffle_vector(wanted, wanted, ir.VectorType(cgutils.int32_t, BLOCK)(None))
        return builder.bitcast(builder.icmp_unsigned("==", block, wanted), ir.IntType(BLOCK))

    return types.uint64(data, types.intp, types.intp), generate


@intrinsic
def lowest_bit(typing: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        return builder.cttz(arguments[0], cgutils.false_bit)

    return types.intp(types.uint64), generate
