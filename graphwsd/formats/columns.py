"""A token a line, in columns: finding the cells in the bytes where they lie."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source, count_lines
from graphwsd.base.kernels import (
    BLOCK,
    Bytes,
    as_array,
    inlined,
    kernel,
    lowest_bit,
    matches,
    wide,
)
from graphwsd.formats.buffers import item_end
from graphwsd.formats.parts import Request, Shard, column_names
from graphwsd.formats.shards import cut
from graphwsd.text.grid import ABSENT, BLANK, PASSAGE, ROW, SENTENCE, Grid, Layout, starts_with

_LINE_BYTES = 32  # about what a token takes
_TAB, _LF, _CR, _SPACE, _HASH, _OPEN, _CLOSE, _SLASH = b"\t\n\r #<>/"
_NEW_DOCUMENT = as_array(b"# newdoc")
_PASSAGE_TAGS, _SENTENCE_TAGS = as_array(b"text|doc"), as_array(b"s|sentence|p|paragraph|head")


class Declaration(NamedTuple):
    """A comment that names a file's columns."""

    sign: bytes
    """Some of its bytes, which are quicker to look for than the pattern."""
    pattern: re.Pattern[bytes]
    """Group 1 is the names."""

    def names(self, data: bytes) -> tuple[str, ...]:
        match = self.pattern.search(data) if self.sign in data else None
        return column_names(match[1].decode()) if match else ()

    def check(self, shard: Shard, names: tuple[str, ...]) -> None:
        """Files that have been joined into one must have the same columns."""
        for match in self.pattern.finditer(shard.data) if self.sign in shard.data else ():
            if column_names(match[1].decode()) != names:
                line = shard.line + count_lines(shard.data[: match.start()])
                raise InputError(shard.file, line, "other columns are named here than before; split the file here")

    def extended(self, data: bytes, name: str) -> bytes:
        """With one more name in each such comment."""

        def longer(match: re.Match[bytes]) -> bytes:
            end = match.end(1) - match.start()
            return b"%b %b%b" % (match[0][:end], name.encode(), match[0][end:])

        return self.pattern.sub(longer, data)


def place_of(names: Sequence[str], *wanted: str) -> int:
    """The column with the first of the `wanted` names that is there."""
    return next((names.index(name) for name in wanted if name in names), ABSENT)


def shards(
    source: Source, request: Request, unit: bytes, split: Callable[[Shard], Grid], columns: Any = None
) -> Iterator[Shard]:
    """`unit` matches past one token. `split` and `columns` are the format's own too."""
    cuts = cut(source, unit, request.margin, _LINE_BYTES * request.tokens)
    return (shard._replace(split=split, columns=columns) for shard in cuts)


def split(shard: Shard, format: str, layout: Layout, *, blank_line: int, role: int) -> Grid:
    """The shard's tokens. Comments and tags are passed over."""
    data = as_array(shard.data)
    separators = np.empty(len(data) + 2, np.int32)
    separators = separators[: _find_separators(data, separators)]
    grid = Grid(data, separators, np.empty(len(separators) // layout.width, ROW), layout)
    count, bad_start, found = _find_rows(grid, blank_line, role)
    if found:
        cause = f"{format} has {layout.width} columns with tabs between them, but this line has {found}"
        raise InputError(shard.file, shard.line + count_lines(shard.data[:bad_start]), cause)
    return grid._replace(rows=grid.rows[:count])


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
def _find_rows(grid: Grid, blank_line: int, role: int) -> tuple[int, int, int]:
    """The number of rows, and the start and column count of the first bad line, or zeros."""
    data, separators, layout = grid.data, grid.separators, grid.layout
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
        elif data[at] == _HASH and _is_comment(grid, at, stop, last - first):
            gap = PASSAGE if starts_with(data, at, stop, _NEW_DOCUMENT) else gap
        elif layout.markup and data[at] == _OPEN and _is_tag(grid, at, stop, first, last):
            gap = max(gap, _gap_at_tag(data, at, stop))
        elif last - first != layout.width:
            return count, start, last - first
        else:
            row = grid.rows[count]
            row.first, row.gap, row.role = first, gap, role
            count, gap = count + 1, BLANK
        first = last
    return count, 0, 0


@inlined
def _is_comment(grid: Grid, start: int, stop: int, cells: int) -> bool:
    """Where a line can start with its word, that word may be `#` or a hashtag."""
    layout, spaced = grid.layout, start + 1 < stop and grid.data[start + 1] == _SPACE
    word_first = layout.markup or (layout.width > 1 and (layout.form == 0 or layout.lemma == 0))
    return not word_first or cells != layout.width or spaced


@inlined
def _is_tag(grid: Grid, start: int, stop: int, first: int, last: int) -> bool:
    """A token can start with `<` too. It then has its other columns, or does not end with `>`."""
    while grid.data[stop - 1] <= _SPACE:
        stop -= 1
    has_columns = last - first == grid.layout.width and grid.separators[first + 1] < stop
    return stop - start > 2 and grid.data[stop - 1] == _CLOSE and not has_columns


@inlined
def _gap_at_tag(data: Bytes, start: int, stop: int) -> int:
    start += 1 + int(data[start + 1] == _SLASH)
    end = start
    while end < stop and data[end] > _SPACE and data[end] != _CLOSE and data[end] != _SLASH:
        end += 1
    if _is_among(data, start, end, _SENTENCE_TAGS):
        return SENTENCE
    return PASSAGE if _is_among(data, start, end, _PASSAGE_TAGS) else BLANK


@inlined
def _is_among(data: Bytes, start: int, stop: int, names: Bytes) -> bool:
    at, found = 0, False
    while at < len(names) and not found:
        end = item_end(names, at, len(names))
        found, at = end - at == stop - start and starts_with(data, start, stop, names[at:end]), end + 1
    return found
