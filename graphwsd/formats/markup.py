"""XML with an element for each token: reading it as a grid, and giving it back with no other byte changed.

lxml checks that the file is well formed. A kernel finds the tokens, as a tree of them would take most of the time.
"""

import html
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import InputError
from graphwsd.base.files import MAX_LINE_BYTES, Source, count_lines
from graphwsd.base.kernels import as_array, interpreted
from graphwsd.base.xml import MAX_DEPTH, TOO_DEEP, checked_blocks
from graphwsd.formats import tags
from graphwsd.formats.buffers import escapes
from graphwsd.formats.parts import Request
from graphwsd.text.grid import ROW, Grid, Layout, grid_of_zeros

_STRETCH_TOKENS = 10_000
_BUFFER_BYTES = 4 << 20
_SMALL_BYTES = 4000  # plain Python reads this much before numba has loaded
_ENTITY = re.compile(rb"&#?\w+;")
_REPLACED = {"&": "&amp;", "<": "&lt;", '"': "&quot;", "'": "&apos;"}
ESCAPES = escapes(_REPLACED)


class Stretch(NamedTuple):
    """Some thousand tokens. The stretches of a file add up to all its bytes."""

    data: bytes
    spans: NDArray[np.int32]
    """Where each token's attribute values lie in `data`. A missing one starts at -1, and stops where it could go."""
    encoding: str
    mark: bytes

    def encoded(self, changed: bytes) -> bytes:
        """In the file's encoding. That may not have shown itself yet, so ASCII stays ASCII."""
        if self.data.isascii() and not changed.isascii():
            changed = changed.decode().encode("ascii", "xmlcharrefreplace")
        if self.encoding != "utf-8":
            changed = changed.decode().encode(self.encoding, "xmlcharrefreplace")
        return self.mark + changed


def stretches(
    source: Source, token_tags: Sequence[str], attributes: Sequence[Sequence[str]], layout: Layout, request: Request
) -> Iterator[tuple[Stretch, Grid]]:
    """Each of `attributes` lists the names that one attribute may have, the best first.

    The grid has a column for each, and then one for the token's text. All its tokens are context.
    """
    names = tags.wanted(token_tags, attributes, layout.pos)
    pending, line, depths, first, usual = b"", 1, (0, -1), True, 0
    for block, last in _buffers(source, request):
        pending, start = pending + block, 0
        data, found = as_array(pending), tags.Found.empty(len(attributes), len(pending), _STRETCH_TOKENS)
        while start + (0 if last else usual) < len(pending):  # what is likely to be unfinished is not read twice
            with interpreted(first and len(pending) < _SMALL_BYTES):
                stop, count, written, reached = tags.scan(data, start, depths, names, found)
            if reached[0] > MAX_DEPTH:
                raise InputError(source.name, line + count_lines(pending[start:stop]), TOO_DEEP)
            if stop == len(pending) and not last:
                break
            if first and not count:
                raise InputError(source.name, None, f"it holds no <{'> or <'.join(token_tags)}> elements")
            rows, piece = np.zeros(count, ROW), pending[start:stop]
            rows["gap"] = found.gaps[:count]
            grid = grid_of_zeros(_ENTITY.sub(_expanded, found.cells[:written].tobytes()) + b"\0", layout, rows)
            yield Stretch(piece, found.spans[:count, :, :2].copy(), source.encoding, source.mark() * first), grid
            start, depths, line, first = stop, reached, line + count_lines(piece), False
            usual = min(len(piece), _BUFFER_BYTES)
        if len(pending := pending[start:]) > MAX_LINE_BYTES:
            cause = f"the next few tokens take more than the limit of {MAX_LINE_BYTES >> 20} MB"
            raise InputError(source.name, line, cause)


def escaped(text: str) -> str:
    for sign, entity in _REPLACED.items():
        text = text.replace(sign, entity)
    return text


def _expanded(entity: re.Match[bytes]) -> bytes:
    return html.unescape(entity[0].decode()).encode()


def _buffers(source: Source, request: Request) -> Iterator[tuple[bytes, bool]]:
    """A stretch's worth of bytes or more at a time, and whether they are the last."""
    held: list[bytes] = []
    for block in checked_blocks(source, on_thread=not request.one_core):
        if sum(map(len, held)) >= _BUFFER_BYTES:
            yield b"".join(held), False
            held = []
        held.append(block)
    yield b"".join(held), True
