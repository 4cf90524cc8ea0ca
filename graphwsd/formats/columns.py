"""A token a line, in columns: finding the cells in the bytes where they lie."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source, count_lines
from graphwsd.base.kernels import (
    BLOCK,
    Bytes,
    Records,
    as_array,
    inlined,
    interpreted,
    kernel,
    lowest_bit,
    matches,
    record,
    wide,
)
from graphwsd.formats.parts import Passage, Shard, Token, joined

ROW = record(first="i4", gap="u1", role="u1")
"""A token, whose line begins after the separator numbered `first`."""

# What comes before a token.
NOTHING, BLANK, SENTENCE, PASSAGE = range(4)
# Whether a token gets an answer.
CONTEXT, IF_KNOWN, ALWAYS = range(3)

ABSENT = -1

_TAB, _LF, _CR = b"\t\n\r"
_NEW_DOCUMENT = as_array(b"# newdoc")


class Layout(NamedTuple):
    """How many columns there are, and which holds each field. Lists of lemgrams and senses are joined by `|`."""

    width: int
    form: int
    lemma: int = ABSENT
    pos: int = ABSENT
    lemgrams: int = ABSENT
    senses: int = ABSENT
    only_given: int = 0
    """1 if a token that lists no senses is to get none."""


class Table(NamedTuple):
    data: Bytes
    separators: NDArray[np.int32]
    rows: Records
    layout: Layout


def split(shard: Shard, layout: Layout, *, blank_line: int, role: int) -> Table:
    """The shard's tokens. Comments and, in CoNLL-U, multiword tokens and empty nodes are passed over."""
    data = as_array(shard.data)
    separators = np.empty(len(data) + 2, np.int32)
    separators = separators[: _find_separators(data, separators)]
    table = Table(data, separators, np.empty(len(separators) // layout.width, ROW), layout)
    count, bad_start, found = _find_rows(table, blank_line, role)
    if found:
        cause = f"{shard.format} has {layout.width} columns with tabs between them, but this line has {found}"
        raise InputError(shard.file, shard.line + count_lines(shard.data[:bad_start]), cause)
    return table._replace(rows=table.rows[:count])


def table_of_cells(cells: list[str], layout: Layout) -> Table:
    text = "\0".join(["", *cells, ""])
    if text.count("\0") != len(cells) + 1:
        text = "\0".join(["", *(cell.replace("\0", " ") for cell in cells), ""])
    data = as_array(text.encode(errors="replace"))
    rows = np.zeros(len(cells) // layout.width, ROW)
    rows["first"], rows["role"] = np.arange(0, len(cells), layout.width), ALWAYS
    return Table(data, np.flatnonzero(data == 0).astype(np.int32), rows, layout)


def passages(source: Source, format: str, layout: Layout) -> Iterator[Passage]:
    """Each sentence, as its forms with spaces between them."""
    tokens: list[Token] = []
    for line, data in source.chunks():
        with interpreted(len(data) < 1 << 16):
            table = split(
                Shard(format, data, 0, len(data), 0, line, source.name), layout, blank_line=SENTENCE, role=IF_KNOWN
            )
        cuts = table.separators.tolist()
        for first, gap, _ in table.rows.tolist():
            if gap >= SENTENCE and tokens:
                yield joined(source.name, tokens)
                tokens = []
            form, lemma = (data[cuts[first + at] + 1 : cuts[first + at + 1]].decode() for at in layout[1:3])
            tokens.append(Token(form, "" if layout.lemma == ABSENT or lemma == "_" else lemma))
        if tokens and not data.splitlines()[-1].strip():
            yield joined(source.name, tokens)
            tokens = []
    if tokens:
        yield joined(source.name, tokens)


@inlined
def span(table: Table, row: int, column: int) -> tuple[int, int]:
    """Where a cell starts and stops."""
    before = table.rows[row].first + column
    return wide(table.separators[before]) + 1, wide(table.separators[before + 1])


@inlined
def value(table: Table, row: int, column: int) -> tuple[int, int]:
    """Like `span`, but empty for a column that is absent or holds `_`."""
    if column == ABSENT:
        return 0, 0
    start, stop = span(table, row, column)
    while column == table.layout.senses and start < stop and table.data[stop - 1] == ord(" "):  # it ends the line
        stop -= 1
    return (start, start) if stop == start + 1 and table.data[start] == ord("_") else (start, stop)


@inlined
def item_end(data: Bytes, start: int, stop: int) -> int:
    """Where the item that begins at `start` ends, in a list joined by `|`."""
    while start < stop and data[np.uint64(start)] != ord("|"):
        start += 1
    return start


@inlined
def starts_with(data: Bytes, start: int, stop: int, prefix: Bytes) -> bool:
    matched = 0
    while matched < min(len(prefix), stop - start) and data[start + matched] == prefix[matched]:
        matched += 1
    return matched == len(prefix)


@kernel
def _find_separators(data: Bytes, separators: NDArray[np.int32]) -> int:
    separators[0], count = -1, 1
    for first in range(0, len(data) - BLOCK + 1, BLOCK):
        found = matches(data, first, _TAB) | matches(data, first, _LF) | matches(data, first, _CR)
        while found:
            separators[np.uint64(count)], count = first + lowest_bit(found), count + 1
            found &= found - np.uint64(1)
    for at in range(len(data) - len(data) % BLOCK, len(data)):
        if data[at] in (_TAB, _LF, _CR):
            separators[count], count = at, count + 1
    separators[count] = len(data)
    return count + 1


@kernel
def _find_rows(table: Table, blank_line: int, role: int) -> tuple[int, int, int]:
    """The number of rows, and the start and column count of the first bad line, or zeros."""
    data, separators = table.data, table.separators
    count, first, gap = 0, 0, BLANK
    while first < len(separators) - 1:
        last = first + 1
        while last < len(separators) - 1 and data[separators[last]] == _TAB:
            last += 1
        start, stop = wide(separators[first]) + 1, wide(separators[last])
        at = start
        while at < stop and data[at] <= ord(" "):
            at += 1
        if at == stop:
            inside_crlf = 0 < start == stop < len(data) and data[start - 1] == _CR and data[start] == _LF
            gap = gap if inside_crlf else max(gap, blank_line)
        elif data[at] == ord("#"):
            gap = PASSAGE if starts_with(data, at, stop, _NEW_DOCUMENT) else gap
        elif last - first != table.layout.width:
            return count, start, last - first
        elif role == ALWAYS or _is_number(data, at, separators[first + 1]):
            row = table.rows[count]
            row.first, row.gap, row.role = first, gap, role
            count, gap = count + 1, BLANK
        first = last
    return count, 0, 0


@inlined
def _is_number(data: Bytes, start: int, stop: int) -> bool:
    while start < stop and data[start] != ord("-") and data[start] != ord("."):
        start += 1
    return start >= stop
