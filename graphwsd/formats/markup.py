"""XML with an element for each token: reading it as columns, and setting attributes with no other byte changed.

lxml checks that the file is well formed. A kernel finds the tokens, as a tree of them would take most of the time.
"""

import html
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import InputError
from graphwsd.base.files import MAX_LINE_BYTES, Source, count_lines
from graphwsd.base.kernels import as_array, interpreted
from graphwsd.base.xml import MAX_DEPTH, TOO_DEEP, checked_blocks
from graphwsd.formats import tags
from graphwsd.formats.parts import Token

_BUFFER_BYTES = 8 << 20
_ESCAPES = {"&": "&amp;", "<": "&lt;", '"': "&quot;", "'": "&apos;"}


class Stretch(NamedTuple):
    """Some thousand tokens. The stretches of a file add up to all its bytes."""

    data: bytes
    first: bool
    columns: list[list[str]]
    """A list for each attribute that was asked for, and last the tokens' text."""
    gaps: NDArray[np.uint8]
    spans: NDArray[np.int32]
    """Where each token's attribute values lie. One that is missing starts at -1, and stops where it could go."""

    def sentences(self, tokens: list[Token]) -> list[list[Token]]:
        """The tokens cut into sentences, with an empty one before each new text."""
        starts = sorted([0, *np.flatnonzero(self.gaps).tolist(), *np.flatnonzero(self.gaps == tags.TEXT).tolist()])
        return [tokens[start:stop] for start, stop in pairwise([*starts, len(tokens)])]


def stretches(source: Source, token_tags: Sequence[str], attributes: Sequence[Sequence[str]]) -> Iterator[Stretch]:
    """Each of `attributes` lists the names that one attribute may have."""
    names = tags.Names(tags.name_table([token_tags, ["sentence", "s"], ["text"]]), tags.name_table(attributes))
    pending, line, depth, first = b"", 1, 0, True
    for block, last in _buffers(source):
        pending, start = pending + block, 0
        data = as_array(pending)
        found = tags.Found.empty(len(attributes), len(pending))
        while start < len(pending):
            with interpreted(len(pending) < 1 << 16):
                stop, count, written, reached = tags.scan(data, start, depth, names, found)
            if reached > MAX_DEPTH:
                raise InputError(source.name, line + count_lines(pending[start:stop]), TOO_DEEP)
            if stop == len(pending) and not last:
                break
            if first and not count:
                raise InputError(source.name, None, f"it holds no <{'> or <'.join(token_tags)}> elements")
            yield _stretch(piece := pending[start:stop], first, found, count, written)
            start, depth, line, first = stop, reached, line + count_lines(piece), False
        if len(pending := pending[start:]) > MAX_LINE_BYTES:
            cause = f"the next few tokens take more than the limit of {MAX_LINE_BYTES >> 20} MB"
            raise InputError(source.name, line, cause)


def with_attributes(
    source: Source, stretch: Stretch, rows: list[int], values: Mapping[tuple[int, str], Sequence[str]]
) -> bytes:
    """The stretch in its file's encoding. `values` has a value for each of `rows`, by attribute number and name."""
    # ASCII has not yet shown which encoding the file is in, so it stays ASCII.
    encoding = "ascii" if stretch.data.isascii() else "utf-8"
    spans = stretch.spans[rows]
    texts: list[bytes] = []
    for (column, name), strings in values.items():
        joined = "\0".join(strings)
        for sign, entity in _ESCAPES.items():
            joined = joined.replace(sign, entity)
        encoded = joined.encode(encoding, "xmlcharrefreplace").split(b"\0")[: len(rows)]
        for at in np.flatnonzero(spans[:, column, 0] < 0).tolist():
            encoded[at] = b' %b="%b"' % (name.encode(), encoded[at])
        texts += encoded
    starts, stops = np.concatenate([spans[:, column] for column, _ in values]).T
    order = np.argsort(stops, kind="stable")
    starts, stops = np.where(starts < 0, stops, starts)[order].tolist(), stops[order].tolist()
    pieces = [b""] * (2 * len(texts) + 1)
    pieces[::2] = [stretch.data[start:stop] for start, stop in zip([0, *stops], [*starts, None], strict=True)]
    pieces[1::2] = [texts[at] for at in order.tolist()]
    return (source.mark() if stretch.first else b"") + source.encode(b"".join(pieces), "xmlcharrefreplace")


def _buffers(source: Source) -> Iterator[tuple[bytes, bool]]:
    """Many stretches' worth of bytes at a time, and whether they are the last."""
    held: list[bytes] = []
    for block in checked_blocks(source):
        if sum(map(len, held)) >= _BUFFER_BYTES:
            yield b"".join(held), False
            held = []
        held.append(block)
    yield b"".join(held), True


def _stretch(data: bytes, first: bool, found: tags.Found, count: int, written: int) -> Stretch:
    width = found.spans.shape[1] + 1
    text = found.cells[:written].tobytes().decode()
    cells = text.split("\0")[1:]
    if "&" in text:
        cells = [html.unescape(cell) if "&" in cell else cell for cell in cells]
    columns = [cells[column::width] for column in range(width)]
    columns[-1] = list(map(str.strip, columns[-1]))
    return Stretch(data, first, columns, found.gaps[:count].copy(), found.spans[:count].copy())
