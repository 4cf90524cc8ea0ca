"""CWB's vertical format: a token a line, and XML tags on lines of their own. A column gets each token's senses."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import InputError
from graphwsd.base.kernels import Bytes, as_array, inlined, kernel
from graphwsd.formats import columns
from graphwsd.formats.annotations import Annotated, own_rows
from graphwsd.formats.buffers import DECIMALS, escapes, position_of
from graphwsd.formats.parts import Part, Passage, Request, Shard, TextFile
from graphwsd.formats.sets import BAR, SPARV_DECIMALS, SetStyle, in_last_sentence, member_ends, next_member, with_sets
from graphwsd.formats.vrt_columns import DECLARATION, columns_of
from graphwsd.text.grid import ABSENT, CONTEXT, IF_KNOWN, SENTENCE, Grid, Layout, span, starts_with

# The tagger reads a copy of the shard, in which each cell is made plain where it lies. So that a cell can shrink,
# that table has a separator at both of its ends. `_ANSWER` is the cell to replace, or the place for a new one.
_FORM, _LEMMA, _POS, _LEMGRAMS, _SENSES, _RELATION, _ANSWER, _WIDTH = range(0, 16, 2)

_TAIL_BYTES = 1 << 14
_UNIT = rb"(?:\s++|[<#][^\r\n]*+)*+[^\r\n]++[\r\n]++"
_XML_ENCODING = re.compile(rb"""\A(<\?xml[^>]*encoding=["'])(?!(?i:utf-8))[^"']*""")
_ENTITIES = as_array(b"&amp; &&lt;  <&gt;  >&quot;\"&apos;'").reshape(-1, 7)  # each before its character
_ESCAPES = escapes({"&": "&amp;", "<": "&lt;", ">": "&gt;", "|": "&#124;", "\t": " ", "\n": " ", "\r": " "})
_RANKED = SetStyle(as_array(b"\t"), as_array(b""), _ESCAPES, SPARV_DECIMALS, keeps_members=True)
_ADDED = _RANKED._replace(decimals=DECIMALS, keeps_members=False)
_UNDEFINED, _UNKNOWN = as_array(b"__UNDEF__"), as_array(b"<unknown>")
_SPACE, _AMPERSAND, _DOT, _NOUN, _VERB, _ADJECTIVE = b" &.nvj"


def read(source: TextFile, request: Request) -> Iterator[Part]:
    before, previous = 0, None
    for shard in columns.shards(source, request, _UNIT, _split, columns_of(source)):
        before = _tokens_in_sentence(previous, before) if previous else 0
        yield Part(shard, source.name, partial(_write, previous := shard, before))


def passages(source: TextFile) -> Iterator[Passage]:
    return columns.passages(source, read(source, Request()))


def _tokens_in_sentence(shard: Shard, before: int) -> int:
    """How many tokens a sentence has at the shard's end, where it had `before` at the start. The tail often tells."""
    with suppress(InputError):  # the worker reports it, and with the right line
        for start in (shard.data.rfind(b"\n", 0, max(shard.stop - _TAIL_BYTES, 0)) + 1, 0):
            piece = shard._replace(data=shard.data[start : shard.stop])
            grid = columns.split(piece, "vrt", shard.columns.layout, blank_line=SENTENCE, role=CONTEXT)
            if (count := in_last_sentence(grid.rows)) is not None:
                return count
        before += len(grid.rows[own_rows(grid, shard.own)])
    return before


def _split(shard: Shard) -> Grid:
    layout, lempos, answers, declared = shard.columns
    DECLARATION.check(shard, declared)
    given = columns.split(shard, "vrt", layout, blank_line=SENTENCE, role=IF_KNOWN)
    data, separators = given.data.copy(), np.zeros(_WIDTH * len(given.rows), np.int32)
    _make_plain(given, lempos, answers, data, separators)
    data.flags.writeable = False  # as in other tables, or every kernel would be compiled once more
    lemgrams, senses = (ABSENT if layout.lemgrams < 0 else _LEMGRAMS), (ABSENT if layout.senses < 0 else _SENSES)
    return Grid(data, separators, given.rows, Layout(_WIDTH, _FORM, _LEMMA, _POS, lemgrams, senses, relation=_RELATION))


def _write(shard: Shard, before: int, tagged: Annotated) -> Bytes:
    grid, annotations, adding = tagged.grid, tagged.annotations, shard.columns.answers == ABSENT
    if given := grid.layout.senses != ABSENT:  # a set with no known sense is left as it is
        likeliest = annotations.candidates[annotations.ranking[annotations.targets["first"]]]
        rows = annotations.rows[likeliest["sense"] >= 0].astype(np.intp)
    else:
        rows = np.arange(len(grid.rows))[own_rows(grid, shard.own)]
    spans = grid.separators.reshape(-1, _WIDTH)[rows, _ANSWER:] - np.int32(shard.start)
    spans[:, 0] = -1 if adding else spans[:, 0] + 1
    out = with_sets(as_array(shard.data)[shard.own], rows, spans, tagged, _RANKED if given else _ADDED, before)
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
        start, stop = next_member(text, start, stop)
        stop = member_ends(text, start, stop)[1]
        if lempos and stop - start > 2:
            if text[stop - 1] in (_NOUN, _VERB, _ADJECTIVE):  # the other letters differ between languages
                tag, tag_stop = stop - 1, stop
            stop -= 2
        stop = start if starts_with(text, start, stop, _UNKNOWN) else stop
        _mark(separators, first + _LEMMA, start, _decode(text, start, stop, data, start))
        _mark(separators, first + _POS, tag, tag_stop)
        start, stop = _cell(given, number, layout.relation)
        _mark(separators, first + _RELATION, start, stop)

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
        start, end = next_member(text, start, stop)
        if end > start:
            if at > first:
                out[at], at = BAR, at + 1
            at = _decode(text, start, member_ends(text, start, end)[1], out, at)
        start = end + 1
    return first if at == first + 1 and out[first] == ord("_") else at
