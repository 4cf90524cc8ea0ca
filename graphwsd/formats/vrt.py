"""CWB's vertical format: a token a line, and XML tags on lines of their own. A column gets each token's senses."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records, as_array, inlined, kernel
from graphwsd.formats import columns
from graphwsd.formats.columns import item_end, starts_with
from graphwsd.formats.parts import Passage, Shard, TextFile
from graphwsd.formats.results import DECIMALS, Names, Results, escapes, id_bytes, put, put_all, put_escaped
from graphwsd.formats.sets import BAR, NOT_SCORED, SPARV_DECIMALS, member_ends, put_score
from graphwsd.formats.shards import cut
from graphwsd.formats.tags import position_of
from graphwsd.formats.vrt_columns import DECLARATION, columns_of
from graphwsd.text.grid import ABSENT, CONTEXT, IF_KNOWN, SENTENCE, Grid, Layout, span

# The tagger reads a copy of the shard, in which each cell is made plain where it lies. So that a cell can shrink,
# that table has a separator at both of its ends. `_ANSWER` is the cell to replace, or the place for a new one.
_FORM, _LEMMA, _POS, _LEMGRAMS, _SENSES, _ANSWER, _WIDTH = range(0, 14, 2)

_UNIT = rb"(?:\s++|[<#][^\r\n]*+)*+[^\r\n]++[\r\n]++"
_XML_ENCODING = re.compile(rb"""\A(<\?xml[^>]*encoding=["'])(?!(?i:utf-8))[^"']*""")
_ENTITIES = as_array(b"&amp; &&lt;  <&gt;  >&quot;\"&apos;'").reshape(-1, 7)  # each before its character
_ESCAPES = escapes({"&": "&amp;", "<": "&lt;", ">": "&gt;", "|": "&#124;", "\t": " ", "\n": " ", "\r": " "})
_UNDEFINED, _UNKNOWN, _NOT_SCORED = map(as_array, (b"__UNDEF__", b"<unknown>", b":" + NOT_SCORED))
_TAB, _SPACE, _AMPERSAND, _DOT, _NOUN, _VERB, _ADJECTIVE = b"\t &.nvj"


def shards(source: TextFile, margin: int, size: int) -> Iterator[Shard]:
    found = columns_of(source)
    return (shard._replace(columns=found) for shard in cut(source, "vrt", _UNIT, margin, 32 * size))


def split(shard: Shard) -> Grid:
    layout, lempos, answers, declared = shard.columns
    DECLARATION.check(shard, declared)
    given = columns.split(shard, layout, blank_line=SENTENCE, role=IF_KNOWN)
    data, separators = given.data.copy(), np.zeros(_WIDTH * len(given.rows), np.int32)
    _make_plain(given, lempos, answers, data, separators)
    data.flags.writeable = False  # as in other tables, or every kernel would be compiled once more
    lemgrams, senses = (ABSENT if layout.lemgrams < 0 else _LEMGRAMS), (ABSENT if layout.senses < 0 else _SENSES)
    return Grid(data, separators, given.rows, Layout(_WIDTH, _FORM, _LEMMA, _POS, lemgrams, senses))


def passages(source: TextFile) -> Iterator[Passage]:
    return columns.passages(source, shards, split)


def write(shard: Shard, grid: Grid, results: Results, names: Names) -> Bytes:
    adding = shard.columns.answers == ABSENT
    growth = 2 * len(grid.rows) + 8 * len(results.candidates) + 6 * id_bytes(results, names)
    out = np.empty(len(grid.data) + growth, np.uint8)
    out = out[: _write(grid._replace(data=as_array(shard.data)), adding, shard.start, shard.stop, results, names, out)]
    if adding and shard.columns.declared and DECLARATION.sign in shard.data:
        out = as_array(DECLARATION.extended(out.tobytes(), shard.columns.added_name))
    return as_array(_XML_ENCODING.sub(rb"\1UTF-8", out.tobytes())) if shard.start == 0 else out


@kernel
def _make_plain(given: Grid, lempos: bool, answers: int, data: Bytes, separators: NDArray[np.int32]) -> None:
    """Fill in `data` and `separators`, and make the given rows refer to them."""
    layout, text = given.layout, given.data
    for number, row in enumerate(given.rows):
        first = number * _WIDTH
        start, stop = _cell(given, number, layout.form)
        _mark(separators, first + _FORM, start, _decode(text, start, stop, data, start))

        tag, tag_stop = _cell(given, number, layout.pos)
        tag_stop = position_of(text[:tag_stop], tag + 1, _DOT)  # NN.UTR.SIN is a noun
        start, stop = _cell(given, number, layout.lemma)
        start += int(start < stop and text[start] == BAR)
        stop = member_ends(text, start, item_end(text, start, stop))[1]
        if lempos and stop - start > 2:
            if text[stop - 1] in (_NOUN, _VERB, _ADJECTIVE):  # the other letters differ between languages
                tag, tag_stop = stop - 1, stop
            stop -= 2
        stop = start if starts_with(text, start, stop, _UNKNOWN) else stop
        _mark(separators, first + _LEMMA, start, _decode(text, start, stop, data, start))
        _mark(separators, first + _POS, tag, tag_stop)

        for field, column in ((_LEMGRAMS, layout.lemgrams), (_SENSES, layout.senses)):
            start, stop = _cell(given, number, column)
            stop = _bare_set(text, start, stop, data)
            _mark(separators, first + field, start, stop)
        row.role = CONTEXT if layout.senses != ABSENT and start == stop else row.role  # an empty set stays empty

        start, stop = span(given, number, layout.width - 1 if answers == ABSENT else answers)
        _mark(separators, first + _ANSWER, stop if answers == ABSENT else start, stop)
        row.first = first


@inlined
def _mark(separators: NDArray[np.int32], at: int, start: int, stop: int) -> None:
    separators[np.uint64(at)], separators[np.uint64(at + 1)] = start - 1, stop


@inlined
def _cell(grid: Grid, row: int, column: int) -> tuple[int, int]:
    """Without spaces around it, and empty where CWB has no value."""
    if column == ABSENT:
        return 0, 0
    start, stop = span(grid, row, column)
    while start < stop and grid.data[stop - 1] == _SPACE:
        stop -= 1
    while start < stop and grid.data[start] == _SPACE:
        start += 1
    return start, start if starts_with(grid.data, start, stop, _UNDEFINED) else stop


@inlined
def _decode(text: Bytes, start: int, stop: int, out: Bytes, at: int) -> int:
    """Copy with XML's five entities as characters. Spaces take up the slack, so that offsets stay true."""
    while start < stop:
        byte, size = text[np.uint64(start)], 1
        if byte == _AMPERSAND:
            for entity in _ENTITIES:
                length = position_of(entity, 0, ord(";")) + 1
                if starts_with(text, start, stop, entity[:length]):
                    byte, size = entity[-1], length
        out[np.uint64(at)], at, start = byte, at + 1, start + size
    for spare in range(at, stop):
        out[np.uint64(spare)] = _SPACE
    return at


@inlined
def _bare_set(text: Bytes, start: int, stop: int, out: Bytes) -> int:
    """Write `a..1|a..2` in the place of `|a..1:0.7|a..2:0.3|`, and return where it stops."""
    first = at = start
    while start < stop:
        end = item_end(text, start, stop)
        if end > start:
            if at > first:
                out[at], at = BAR, at + 1
            at = _decode(text, start, member_ends(text, start, end)[1], out, at)
        start = end + 1
    return first if at == first + 1 and out[first] == ord("_") else at


@kernel
def _write(grid: Grid, adding: bool, copied: int, stop: int, results: Results, names: Names, out: Bytes) -> int:
    at, number, begin = 0, 0, copied
    targets, candidates = results
    given = grid.layout.senses != ABSENT
    for row in range(len(grid.rows)):
        if not begin <= span(grid, row, _FORM)[0] < stop:
            continue
        first = last = best = -1
        if number < len(targets) and targets[number].word == row:
            first, last, best, number = targets[number].first, targets[number].last, targets[number].best, number + 1
        if given and best < 0:
            continue
        start, end = span(grid, row, _ANSWER)
        at, copied = put(out, at, grid.data, copied, start), end
        if adding:
            out[at], at = _TAB, at + 1
        out[at], at = BAR, at + 1
        while best >= 0:
            sense, probability = candidates[best].sense, candidates[best].probability
            if given:
                at = _put_member(out, at, grid.data, start, end, best - first)
            else:
                at = put_escaped(out, at, names.text, names.senses[sense], names.senses[sense + 1], _ESCAPES)
            if sense < 0:
                at = put_all(out, at, _NOT_SCORED)
            else:
                at = put_score(out, at, probability, SPARV_DECIMALS if given else DECIMALS)
            out[at], at = BAR, at + 1
            best = _next_best(candidates, first, last, targets[number - 1].best, best)
    return put(out, at, grid.data, copied, stop)


@inlined
def _put_member(out: Bytes, at: int, data: Bytes, start: int, stop: int, number: int) -> int:
    """Copy one member of a set, without its score."""
    while number >= 0 and start < stop:
        while start < stop and data[start] in (BAR, _SPACE):
            start += 1
        end = item_end(data, start, stop)
        if number == 0:
            at = put(out, at, data, start, member_ends(data, start, end)[0])
        start, number = end, number - 1
    return at


@inlined
def _next_best(candidates: Records, first: int, last: int, best: int, previous: int) -> int:
    """The candidate that ranks after `previous`, or -1. They keep their order, which is that of the given set."""
    found, highest, limit = -1, -2.0, _rank(candidates, best, previous)
    for at in range(first, last):
        rank = _rank(candidates, best, at)
        if rank > highest and (rank < limit or (rank == limit and at > previous)):
            found, highest = at, rank
    return found


@inlined
def _rank(candidates: Records, best: int, at: int) -> float:
    return 2.0 if at == best else candidates[at].probability if candidates[at].sense >= 0 else -1.0
