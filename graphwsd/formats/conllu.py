"""CoNLL-U and CoNLL-U Plus: lemmas and tags in, and `Sense` and `SenseProb` added to MISC."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.kernels import Bytes, as_array, kernel
from graphwsd.formats import columns
from graphwsd.formats.annotations import Annotated, Annotations, Names, id_bytes
from graphwsd.formats.buffers import escapes, item_end, put, put_all, put_escaped, put_probability
from graphwsd.formats.columns import Declaration, place_of
from graphwsd.formats.parts import Part, Passage, Request, Shard
from graphwsd.text.grid import ABSENT, IF_KNOWN, SENTENCE, Grid, Layout, span, starts_with, value

_USUAL = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_DECLARATION = Declaration(b"global.columns", re.compile(rb"global\.columns(?<![^# ]global\.columns) *=([^\r\n]*)"))
_TOKEN_LINE = re.compile(rb"(?<![^\r\n])[^\r\n!-\xff]*+(?:[^#\0- ]|#(?! )[^\t\r\n]*+\t)[^\r\n]*+")
_SENSE, _PROBABILITY = as_array(b"Sense="), as_array(b"SenseProb=")
_ESCAPES = escapes({"|": r"\p", "\\": "\\\\", "\t": r"\t", "\n": r"\n", "\r": r"\r"})  # as UD's own


class _Columns(NamedTuple):
    names: tuple[str, ...]
    layout: Layout

    @classmethod
    def of(cls, names: tuple[str, ...]) -> "_Columns":
        form, lemma, pos = place_of(names, "form", "lemma"), place_of(names, "lemma"), place_of(names, "upos", "xpos")
        return cls(names, Layout(len(names), form, lemma, pos, id=place_of(names, "id")))


def read(source: Source, request: Request) -> Iterator[Part]:
    found = _Columns.of(_DECLARATION.names(source.peek()) or _USUAL)
    if found.layout.form == ABSENT:
        raise InputError(source.name, 1, "global.columns names neither FORM nor LEMMA, so there are no words to read")
    word = rb"[^#\s]" if found.layout.id == ABSENT else rb"(?:[^\t\r\n]*+\t){%d}\d+\s" % found.layout.id
    unit = rb"(?:(?!%b)[^\r\n]*+[\r\n])*+[^\r\n]++[\r\n]++" % word
    return columns.parts(source, request, unit, _split, _write, found)


def passages(source: Source) -> Iterator[Passage]:
    return columns.passages(source, read(source, Request()))


def _split(shard: Shard) -> Grid:
    _DECLARATION.check(shard, shard.columns.names)
    return columns.split(shard, "conllu", shard.columns.layout, blank_line=SENTENCE, role=IF_KNOWN)


def _write(shard: Shard, tagged: Annotated) -> Bytes:
    grid, annotations, names = tagged.grid, tagged.annotations, tagged.names
    if "misc" not in shard.columns.names:
        grid = _split(shard := _with_misc(shard))
    out = np.empty(len(grid.data) + 32 * len(annotations.targets) + 2 * id_bytes(annotations, names), np.uint8)
    return out[: _set_misc(grid, shard.columns.names.index("misc"), shard.start, shard.stop, annotations, names, out)]


def _with_misc(shard: Shard) -> Shard:
    pieces = shard.data[: shard.start], shard.data[shard.start : shard.stop], shard.data[shard.stop :]
    before, own, after = (_TOKEN_LINE.sub(rb"\g<0>\t_", _DECLARATION.extended(piece, "MISC")) for piece in pieces)
    wider = _Columns.of((*shard.columns.names, "misc"))
    return shard._replace(data=before + own + after, start=len(before), stop=len(before) + len(own), columns=wider)


@kernel
def _set_misc(grid: Grid, misc: int, copied: int, stop: int, annotations: Annotations, names: Names, out: Bytes) -> int:
    at, data = 0, grid.data
    for number, target in enumerate(annotations.targets):
        item, misc_end = value(grid, annotations.rows[number], misc)
        at, copied = put(out, at, data, copied, item), span(grid, annotations.rows[number], misc)[1]
        while item < misc_end:  # all but the answer of an earlier run is kept
            end = item_end(data, item, misc_end)
            if not starts_with(data, item, end, _SENSE) and not starts_with(data, item, end, _PROBABILITY):
                at = put(out, at, data, item, end) + 1
                out[at - 1] = ord("|")
            item = end + 1
        best = annotations.candidates[target.best]
        at = put_all(out, at, _SENSE)
        at = put_escaped(out, at, names.text, names.senses[best.sense], names.senses[best.sense + 1], _ESCAPES)
        out[at] = ord("|")
        at = put_probability(out, put_all(out, at + 1, _PROBABILITY), best.probability)
    return put(out, at, data, copied, stop)
