"""Sparv's XML, old and new: each token's `sense` set is ranked and scored, and no other byte changes."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.files import Source
from graphwsd.base.kernels import Bytes, as_array, inlined, interpreted, kernel
from graphwsd.formats import markup
from graphwsd.formats.annotations import Annotated, own_rows
from graphwsd.formats.buffers import position_of, put, put_all
from graphwsd.formats.margins import with_margins
from graphwsd.formats.parts import Part, Passage, Request, Tokens
from graphwsd.formats.sets import BAR, SPARV_DECIMALS, SetStyle, in_last_sentence, member_ends, next_member, with_sets
from graphwsd.text.grid import ALWAYS, CONTEXT, IF_KNOWN, Grid, Layout, grid_of_zeros, span, value

_ATTRIBUTES = [["sense"], ["lemgram", "lex"], ["baseform", "lemma"], ["upos", "pos", "msd"], ["deprel"]]
_LAYOUT = Layout(6, senses=0, lemgrams=1, lemma=2, pos=3, relation=4, form=5)
_NAME_TAG = as_array(b"PROPN")
_STYLE = SetStyle(as_array(b' sense="'), as_array(b'"'), markup.ESCAPES, SPARV_DECIMALS, keeps_members=True)


def read(source: Source, request: Request) -> Iterator[Part]:
    return with_margins(_parts(source, request), request.margin)


def passages(source: Source) -> Iterator[Passage]:
    for _, grid in _grids(source, Request()):
        yield from markup.sentences(source, grid)


def _parts(source: Source, request: Request) -> Iterator[Part]:
    first, before = 1, 0
    for stretch, grid in _grids(source, request):
        ids = range(first, first := first + len(grid.rows))
        yield Part(Tokens(grid, ids), source.name, partial(_write, stretch, before))
        before = in_last_sentence(grid.rows) or before + len(grid.rows)


def _grids(source: Source, request: Request) -> Iterator[tuple[markup.Stretch, Grid]]:
    for stretch, given in markup.stretches(source, ["token", "w"], _ATTRIBUTES, _LAYOUT, request):
        cells = np.empty(len(given.data) + len(given.rows) * len(_NAME_TAG), np.uint8)
        with interpreted(stretch.small):
            size = _make_plain(given, stretch.in_name, cells)
        given.rows["role"][stretch.spans[:, _LAYOUT.senses, 0] < 0] = IF_KNOWN  # with no such attribute
        yield stretch, grid_of_zeros(cells[:size].tobytes(), _LAYOUT, given.rows)


@kernel
def _make_plain(grid: Grid, in_name: NDArray[np.bool_], out: Bytes) -> int:
    """Copy the cells, with `a..1|a..2` for `|a..1:0.7|a..2:0.3|`, only the first lemma, and NN for NN.UTR.SIN.

    A token is to be answered if it lists senses. So an empty set stays empty.
    """
    at, data, layout = 0, grid.data, grid.layout
    for row in range(len(grid.rows)):
        for column in range(layout.width):
            start, stop = span(grid, row, column)
            out[at], at = 0, at + 1
            if column == layout.pos and in_name[row]:
                at = put_all(out, at, _NAME_TAG)
            elif column == layout.pos:
                at = put(out, at, data, start, position_of(data[:stop], start, ord(".")))
            elif column > layout.pos:
                at = put(out, at, data, start, stop)
            else:
                begin, at = at, _put_bare(out, at, data, start, value(grid, row, column)[1], column == layout.lemma)
                if column == layout.senses:
                    grid.rows[row].role = ALWAYS if at > begin else CONTEXT
    out[at] = 0
    return at + 1


@inlined
def _put_bare(out: Bytes, at: int, data: Bytes, start: int, stop: int, only_first: bool) -> int:
    begin = at
    start, end = next_member(data, start, stop)
    while start < end and not (only_first and at > begin):
        out[at] = BAR
        at = put(out, at + int(at > begin), data, start, member_ends(data, start, end)[1])
        start, end = next_member(data, end, stop)
    return at


def _write(stretch: markup.Stretch, before: int, tagged: Annotated) -> bytes:
    own = own_rows(tagged.grid, tagged.own)
    asked = np.flatnonzero(tagged.grid.rows["role"][own] != CONTEXT)
    spans = stretch.spans[asked, _LAYOUT.senses]
    return stretch.encoded(
        with_sets(as_array(stretch.data), asked + own.start, spans, tagged, _STYLE, before).tobytes()
    )
