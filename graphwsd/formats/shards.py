"""Cutting a stream into shards that overlap, so that no answer depends on where the cuts fall."""

import re
from collections.abc import Iterator

import numpy as np

from graphwsd.base.errors import InputError
from graphwsd.base.files import MAX_LINE_BYTES, Source, count_lines
from graphwsd.base.kernels import as_array
from graphwsd.formats.parts import Shard


def cut(source: Source, unit: bytes, margin: int, size: int) -> Iterator[Shard]:
    """Shards of about `size` bytes, with `margin` more tokens either side. `unit` matches past one token."""
    # The first unit only finds a boundary. The next shard's data begins at group 1, and its own part at 2.
    tokens = b"(?:%b){%d}+" % (unit, margin)
    overlap = re.compile(b"(?>%b)(%b)(%b)" % (unit, tokens, tokens), re.DOTALL)
    data, start, offset, line = b"", 0, 0, 1
    pending: list[bytes] = []
    held, wanted = 0, size
    for block in source.blocks():
        pending.append(block)
        held += len(block)
        if held <= wanted:
            continue
        data, begin = b"".join([data, *pending]), 0
        while match := overlap.match(data, start + size):
            yield Shard(data[begin : match.end()], start - begin, match.start(2) - begin, offset, line, source.name)
            passed = data[begin : match.start(1)]
            offset += int(np.count_nonzero(as_array(passed).view(np.int8) >= -0x40))  # not continuation bytes
            line += count_lines(passed)
            begin, start = match.start(1), match.start(2)
        data, start, pending, held = data[begin:], start - begin, [], 0
        if len(data) > MAX_LINE_BYTES:
            cause = f"a few words here take more than the limit of {MAX_LINE_BYTES >> 20} MB"
            raise InputError(source.name, line, cause)
        wanted = min(len(data) // 2, MAX_LINE_BYTES - len(data))  # a failed search is not repeated too soon
    if data := b"".join([data, *pending]):
        yield Shard(data, start, len(data), offset, line, source.name)
