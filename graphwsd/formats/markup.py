"""XML with an element for each token: reading it as a grid, and setting attributes with no other byte changed.

lxml checks that the file is well formed. A kernel finds the tokens, as a tree of them would take most of the time.
"""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import InputError
from graphwsd.base.files import MAX_LINE_BYTES, Source, count_lines
from graphwsd.base.kernels import Bytes, as_array, interpreted, kernel
from graphwsd.base.xml import MAX_DEPTH, TOO_DEEP, checked_blocks
from graphwsd.formats import tags
from graphwsd.formats.parts import Passage, Token, joined
from graphwsd.formats.results import put, put_all
from graphwsd.text.grid import ROW, SENTENCE, Grid, Layout, grid_of_zeros

_STRETCH_TOKENS = 10_000
_BUFFER_BYTES = 8 << 20
_SMALL_BYTES = 4000  # plain Python reads this much before numba has loaded
_ENTITY = re.compile(rb"&#?\w+;")
_ESCAPES = {b"&": b"&amp;", b"<": b"&lt;", b'"': b"&quot;", b"'": b"&apos;"}


class Stretch(NamedTuple):
    """Some thousand tokens. The stretches of a file add up to all its bytes."""

    data: bytes
    first: bool
    cells: bytes
    """For each token, the attributes that were asked for and then its text, each after a zero byte."""
    gaps: NDArray[np.uint8]
    spans: NDArray[np.int32]
    """Where each token's attribute values lie in `data`. A missing one starts at -1, and stops where it could go."""

    @property
    def small(self) -> bool:
        return self.first and len(self.data) < _SMALL_BYTES

    def table(self, layout: Layout, cells: bytes) -> Grid:
        """With every token as context."""
        rows = np.zeros(len(self.gaps), ROW)
        rows["gap"] = self.gaps
        return grid_of_zeros(cells + b"\0", layout, rows)


def stretches(source: Source, token_tags: Sequence[str], attributes: Sequence[Sequence[str]]) -> Iterator[Stretch]:
    """Each of `attributes` lists the names that one attribute may have."""
    names = tags.names(token_tags, attributes)
    pending, line, depth, first = b"", 1, 0, True
    for block, last in _buffers(source):
        pending, start = pending + block, 0
        data, found = as_array(pending), tags.Found.empty(len(attributes), len(pending), _STRETCH_TOKENS)
        while start < len(pending):
            with interpreted(first and len(pending) < _SMALL_BYTES):
                stop, count, written, reached = tags.scan(data, start, depth, names, found)
            if reached > MAX_DEPTH:
                raise InputError(source.name, line + count_lines(pending[start:stop]), TOO_DEEP)
            if stop == len(pending) and not last:
                break
            if first and not count:
                raise InputError(source.name, None, f"it holds no <{'> or <'.join(token_tags)}> elements")
            cells = _ENTITY.sub(_expanded, found.cells[:written].tobytes())
            yield Stretch(
                piece := pending[start:stop], first, cells, found.gaps[:count].copy(), found.spans[:count].copy()
            )
            start, depth, line, first = stop, reached, line + count_lines(piece), False
        if len(pending := pending[start:]) > MAX_LINE_BYTES:
            cause = f"the next few tokens take more than the limit of {MAX_LINE_BYTES >> 20} MB"
            raise InputError(source.name, line, cause)


def column(grid: Grid, number: int) -> list[str]:
    return grid.data.tobytes().decode().split("\0")[1 + number : -1 : grid.layout.width]


def sentences(source: Source, grid: Grid) -> Iterator[Passage]:
    forms, lemmas = column(grid, grid.layout.form), column(grid, grid.layout.lemma)
    tokens = [Token(form, lemma.replace("_", " ")) for form, lemma in zip(forms, lemmas, strict=True)]
    cuts = sorted({0, *np.flatnonzero(grid.rows["gap"] >= SENTENCE).tolist(), len(tokens)})
    return (joined(source.name, tokens[start:stop]) for start, stop in pairwise(cuts))


def with_attributes(source: Source, stretch: Stretch, rows: NDArray[np.intp], names: list[str], values: bytes) -> bytes:
    """The stretch in its file's encoding, with the first attributes of `rows` set, or added under `names`.

    `values` holds those of the first attribute and then those of the next, each before a zero byte.
    """
    for sign, entity in _ESCAPES.items():
        values = values.replace(sign, entity)
    if stretch.data.isascii():  # the file may not yet have shown its encoding, so ASCII stays ASCII
        values = values.decode().encode("ascii", "xmlcharrefreplace")
    text = as_array(b"".join([b"\0", values, *(f' {name}="\0'.encode() for name in names)]))
    spans = stretch.spans[rows, : len(names)].transpose(1, 0, 2).reshape(-1, 2)
    numbers = np.arange(len(spans))
    edits = np.column_stack([spans, numbers, len(spans) + numbers // max(len(rows), 1)])
    out = np.empty(len(stretch.data) + len(text) + len(rows) * sum(len(name) + 4 for name in names), np.uint8)
    with interpreted(stretch.small):
        ordered = edits[np.argsort(spans[:, 1], kind="stable")]
        size = _splice(as_array(stretch.data), ordered, text, np.flatnonzero(text == 0), out)
    return (source.mark() if stretch.first else b"") + source.encode(out[:size].tobytes(), "xmlcharrefreplace")


@kernel
def _splice(data: Bytes, edits: NDArray[np.int64], text: Bytes, zeros: NDArray[np.int64], out: Bytes) -> int:
    """An edit is a span, and the numbers of its value and of its attribute's opening among the strings in `text`."""
    at = copied = 0
    for start, stop, value, opening in edits:
        at, copied = put(out, at, data, copied, stop if start < 0 else start), stop
        if start < 0:
            at = put(out, at, text, zeros[opening] + 1, zeros[opening + 1])
        at = put(out, at, text, zeros[value] + 1, zeros[value + 1])
        if start < 0:
            out[at], at = ord('"'), at + 1
    return put_all(out, at, data[copied:])


def _expanded(entity: re.Match[bytes]) -> bytes:
    return html.unescape(entity[0].decode()).encode()


def _buffers(source: Source) -> Iterator[tuple[bytes, bool]]:
    """Many stretches' worth of bytes at a time, and whether they are the last."""
    held: list[bytes] = []
    for block in checked_blocks(source):
        if sum(map(len, held)) >= _BUFFER_BYTES:
            yield b"".join(held), False
            held = []
        held.append(block)
    yield b"".join(held), True
