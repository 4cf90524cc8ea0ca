"""Sparv's XML, old and new: each token's `sense` set is ranked and scored, and no other byte changes."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from graphwsd.base.files import Source
from graphwsd.base.kernels import Bytes, as_array, interpreted, kernel
from graphwsd.formats import markup
from graphwsd.formats.annotations import Annotated, own_rows
from graphwsd.formats.buffers import put
from graphwsd.formats.margins import with_margins
from graphwsd.formats.parts import Part, Passage, Request, Tokens
from graphwsd.formats.sets import BAR, SPARV_DECIMALS, SetStyle, member_ends, next_member, with_sets
from graphwsd.text.grid import ALWAYS, CONTEXT, Grid, Layout, grid_of_zeros, span, value

_ATTRIBUTES = [["sense"], ["lemgram", "lex"], ["baseform", "lemma"], ["upos"]]
_LAYOUT = Layout(5, senses=0, lemgrams=1, lemma=2, pos=3, form=4)
_STYLE = SetStyle(as_array(b' sense="'), as_array(b'"'), markup.ESCAPES, SPARV_DECIMALS, keeps_members=True)


def read(source: Source, request: Request) -> Iterator[Part]:
    return with_margins(_parts(source), request.margin)


def passages(source: Source) -> Iterator[Passage]:
    for _, grid in _grids(source):
        yield from markup.sentences(source, grid)


def _parts(source: Source) -> Iterator[Part]:
    first = 1
    for stretch, grid in _grids(source):
        yield Part(Tokens(grid, range(first, first := first + len(grid.rows))), source.name, partial(_write, stretch))


def _grids(source: Source) -> Iterator[tuple[markup.Stretch, Grid]]:
    for stretch, given in markup.stretches(source, ["token", "w"], _ATTRIBUTES, _LAYOUT):
        cells = np.empty(len(given.data), np.uint8)
        with interpreted(stretch.small):
            size = _bare_sets(given, cells)
        given.rows["role"][stretch.spans[:, 0, 0] < 0] = ALWAYS  # with no such attribute, it is looked up
        yield stretch, grid_of_zeros(cells[:size].tobytes(), _LAYOUT, given.rows)


@kernel
def _bare_sets(grid: Grid, out: Bytes) -> int:
    """Copy the cells, with `a..1|a..2` for `|a..1:0.7|a..2:0.3|`, and with only the first lemma.

    A token is to be answered if it lists senses. So an empty set stays empty.
    """
    at, data, layout = 0, grid.data, grid.layout
    for row in range(len(grid.rows)):
        for column in range(layout.width):
            start, stop = value(grid, row, column)
            out[at], at, members = 0, at + 1, 0
            if column > layout.lemma:
                at, start = put(out, at, data, span(grid, row, column)[0], span(grid, row, column)[1]), stop
            while start < stop and not (column == layout.lemma and members):
                start, end = next_member(data, start, stop)
                if end > start:
                    if members:
                        out[at], at = BAR, at + 1
                    at, members = put(out, at, data, start, member_ends(data, start, end)[1]), members + 1
                start = end + 1
            if column == layout.senses:
                grid.rows[row].role = ALWAYS if members else CONTEXT
    out[at] = 0
    return at + 1


def _write(stretch: markup.Stretch, tagged: Annotated) -> bytes:
    own = own_rows(tagged.grid, tagged.own)
    asked = np.flatnonzero(tagged.grid.rows["role"][own] != CONTEXT)
    out = with_sets(as_array(stretch.data), asked + own.start, stretch.spans[asked, 0], tagged, _STYLE)
    return stretch.encoded(out.tobytes())
