"""CWB's vertical format: a token a line, and XML tags on lines of their own. A column gets each token's senses."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from graphwsd.base.errors import InputError
from graphwsd.base.kernels import Bytes, as_array
from graphwsd.formats import columns
from graphwsd.formats.annotations import Annotated, own_rows
from graphwsd.formats.buffers import DECIMALS, escapes
from graphwsd.formats.cells import Dialect, answer_spans, plain
from graphwsd.formats.parts import Part, Passage, Request, Shard, TextFile
from graphwsd.formats.rebuilding import sentences
from graphwsd.formats.sets import SPARV_DECIMALS, SetStyle, in_last_sentence, with_sets
from graphwsd.formats.vrt_columns import DECLARATION, columns_of
from graphwsd.text.grid import ABSENT, CONTEXT, IF_KNOWN, SENTENCE, Grid

_TAIL_BYTES = 1 << 14
_UNIT = rb"(?:\s++|[<#][^\r\n]*+)*+[^\r\n]++[\r\n]++"
_XML_ENCODING = re.compile(rb"""\A(<\?xml[^>]*encoding=["'])(?!(?i:utf-8))[^"']*""")
_ESCAPES = escapes({"&": "&amp;", "<": "&lt;", ">": "&gt;", "|": "&#124;", "\t": " ", "\n": " ", "\r": " "})
_RANKED = SetStyle(as_array(b"\t"), as_array(b""), _ESCAPES, SPARV_DECIMALS, keeps_members=True)
_ADDED = _RANKED._replace(decimals=DECIMALS, keeps_members=False)


def read(source: TextFile, request: Request) -> Iterator[Part]:
    before, previous = 0, None
    for shard in columns.shards(source, request, _UNIT, _split, columns_of(source)):
        before = _tokens_in_sentence(previous, before) if previous else 0
        yield Part(shard, source.name, partial(_write, previous := shard, before))


def passages(source: TextFile) -> Iterator[Passage]:
    return sentences(read, source)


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
    return plain(given, Dialect(IF_KNOWN, entities=True, lempos=lempos, answers=answers))


def _write(shard: Shard, before: int, tagged: Annotated) -> Bytes:
    grid, annotations, adding = tagged.grid, tagged.annotations, shard.columns.answers == ABSENT
    if given := grid.layout.senses != ABSENT:  # a set with no known sense is left as it is
        likeliest = annotations.candidates[annotations.ranking[annotations.targets["first"]]]
        rows = annotations.rows[likeliest["sense"] >= 0].astype(np.intp)
    else:
        rows = np.arange(len(grid.rows))[own_rows(grid, shard.own)]
    spans = answer_spans(grid)[rows] - np.int32(shard.start)
    spans[:, 0] = -1 if adding else spans[:, 0]
    out = with_sets(as_array(shard.data)[shard.own], rows, spans, tagged, _RANKED if given else _ADDED, before)
    if adding and shard.columns.declared and DECLARATION.sign in shard.data:
        out = as_array(DECLARATION.extended(out.tobytes(), shard.columns.added_name))
    return as_array(_XML_ENCODING.sub(rb"\1UTF-8", out.tobytes())) if shard.start == 0 else out
