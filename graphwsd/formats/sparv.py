"""Sparv's XML, old and new: each token's `sense` set is ranked and scored, and no other byte changes."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from graphwsd.base.files import Source
from graphwsd.base.kernels import as_array
from graphwsd.formats import markup
from graphwsd.formats.annotations import Annotated, own_rows
from graphwsd.formats.cells import Dialect, plain
from graphwsd.formats.margins import with_margins
from graphwsd.formats.parts import Part, Passage, Request, TextFile, Tokens
from graphwsd.formats.rebuilding import sentences
from graphwsd.formats.sets import SPARV_DECIMALS, SetStyle, in_last_sentence, with_sets
from graphwsd.text.grid import ALWAYS, CONTEXT, IF_KNOWN, Layout

_ATTRIBUTES = [["sense"], ["lemgram", "lex"], ["baseform", "lemma"], ["upos", "pos", "msd"], ["deprel"]]
_LAYOUT = Layout(6, senses=0, lemgrams=1, lemma=2, pos=3, relation=4, form=5)
_STYLE = SetStyle(as_array(b' sense="'), as_array(b'"'), markup.ESCAPES, SPARV_DECIMALS, keeps_members=True)


def read(source: Source, request: Request) -> Iterator[Part]:
    return with_margins(_parts(source, request), request.margin)


def passages(source: TextFile) -> Iterator[Passage]:
    return sentences(read, source)


def _parts(source: Source, request: Request) -> Iterator[Part]:
    first, before = 1, 0
    for stretch, grid in markup.stretches(source, ["token", "w"], _ATTRIBUTES, _LAYOUT, request):
        grid.rows["role"] = np.where(stretch.spans[:, _LAYOUT.senses, 0] < 0, IF_KNOWN, ALWAYS)
        tokens = Tokens(grid, range(first, first := first + len(grid.rows)), partial(plain, dialect=Dialect(ALWAYS)))
        yield Part(tokens, source.name, partial(_write, stretch, before))
        before = in_last_sentence(grid.rows) or before + len(grid.rows)


def _write(stretch: markup.Stretch, before: int, tagged: Annotated) -> bytes:
    own = own_rows(tagged.grid, tagged.own)
    asked = np.flatnonzero(tagged.grid.rows["role"][own] != CONTEXT)
    spans = stretch.spans[asked, _LAYOUT.senses]
    return stretch.encoded(
        with_sets(as_array(stretch.data), asked + own.start, spans, tagged, _STYLE, before).tobytes()
    )
