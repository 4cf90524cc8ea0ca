"""Making the cells of CWB's and Sparv's tokens plain: bare lemmas, tags and lists, in place of sets with scores."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, as_array, inlined, kernel
from graphwsd.formats.buffers import position_of
from graphwsd.formats.sets import BAR, member_ends, next_member
from graphwsd.text.grid import ABSENT, CONTEXT, Grid, Layout, span, starts_with

# Each cell is made plain where it lies, in a copy of the bytes. So that a cell can shrink, the new grid has a
# separator at both of its ends. `_ANSWER` is the cell to replace, or the place for a new one.
_FORM, _LEMMA, _POS, _LEMGRAMS, _SENSES, _RELATION, _ANSWER, _WIDTH = range(0, 16, 2)

_ENTITIES = as_array(b"&amp; &&lt;  <&gt;  >&quot;\"&apos;'").reshape(-1, 7)  # each before its character
_UNDEFINED, _UNKNOWN = as_array(b"__UNDEF__"), as_array(b"<unknown>")
_SPACE, _AMPERSAND, _DOT, _NOUN, _VERB, _ADJECTIVE = b" &.nvj"


class Dialect(NamedTuple):
    listing: int
    """The role of a token that has a set of senses. If that is empty it stays so, and the token is only context."""
    entities: bool = False
    """Whether XML's five are still to be read as their characters."""
    lempos: bool = False
    answers: int = ABSENT


def plain(given: Grid, dialect: Dialect) -> Grid:
    layout, rows = given.layout, given.rows.copy()
    data, separators = given.data.copy(), np.zeros(_WIDTH * len(rows), np.int32)
    _make_plain(given._replace(rows=rows), dialect, data, separators)
    data.flags.writeable = False  # as in other grids, or every kernel would be compiled once more
    lemgrams, senses = (ABSENT if layout.lemgrams < 0 else _LEMGRAMS), (ABSENT if layout.senses < 0 else _SENSES)
    return Grid(data, separators, rows, Layout(_WIDTH, _FORM, _LEMMA, _POS, lemgrams, senses, relation=_RELATION))


def answer_spans(grid: Grid) -> NDArray[np.int32]:
    """Where each row's cell for the dialect's `answers` starts and stops."""
    return grid.separators.reshape(-1, _WIDTH)[:, _ANSWER:] + np.array([1, 0], np.int32)


@kernel
def _make_plain(given: Grid, dialect: Dialect, data: Bytes, separators: NDArray[np.int32]) -> None:
    """Fill in `data` and `separators`, and make the given rows refer to them."""
    layout, text, (listing, entities, lempos, answers) = given.layout, given.data, dialect
    for number, row in enumerate(given.rows):
        first = number * _WIDTH
        start, stop = _cell(given, number, layout.form)
        _mark(separators, first + _FORM, start, _decode(text, start, stop, data, start, entities))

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
        _mark(separators, first + _LEMMA, start, _decode(text, start, stop, data, start, entities))
        _mark(separators, first + _POS, tag, tag_stop)
        start, stop = _cell(given, number, layout.relation)
        _mark(separators, first + _RELATION, start, stop)

        for field, column in ((_LEMGRAMS, layout.lemgrams), (_SENSES, layout.senses)):
            start, stop = _cell(given, number, column)
            stop = _bare_set(text, start, stop, data, entities)
            _mark(separators, first + field, start, stop)
        row.role = CONTEXT if layout.senses != ABSENT and start == stop and row.role == listing else row.role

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
def _decode(text: Bytes, start: int, stop: int, out: Bytes, at: int, entities: bool) -> int:
    """Copy, perhaps with `entities` as characters. Spaces take up the slack, so that offsets stay true."""
    while start < stop:
        byte, size = text[np.uint64(start)], 1
        if byte == _AMPERSAND and entities:
            for entity in _ENTITIES:
                length = position_of(entity, 0, ord(";")) + 1
                if starts_with(text, start, stop, entity[:length]):
                    byte, size = entity[-1], length
        out[np.uint64(at)], at, start = byte, at + 1, start + size
    for spare in range(at, stop):
        out[np.uint64(spare)] = _SPACE
    return at


@inlined
def _bare_set(text: Bytes, start: int, stop: int, out: Bytes, entities: bool) -> int:
    """Write `a..1|a..2` in the place of `|a..1:0.7|a..2:0.3|`, and return where it stops."""
    first = at = start
    while start < stop:
        start, end = next_member(text, start, stop)
        if end > start:
            if at > first:
                out[at], at = BAR, at + 1
            at = _decode(text, start, member_ends(text, start, end)[1], out, at, entities)
        start = end + 1
    return first if at == first + 1 and out[first] == ord("_") else at
