"""CoNLL-U and CoNLL-U Plus: lemmas and tags in, and `Sense` and `SenseProb` added to MISC."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.kernels import Bytes, as_array, kernel
from graphwsd.formats import columns
from graphwsd.formats.columns import Declaration, item_end, place_of, starts_with
from graphwsd.formats.parts import Passage, Shard
from graphwsd.formats.results import Names, Results, escapes, id_bytes, put, put_all, put_escaped, put_probability
from graphwsd.formats.shards import cut
from graphwsd.text.grid import ABSENT, IF_KNOWN, SENTENCE, Grid, Layout, span, value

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


def shards(source: Source, margin: int, size: int) -> Iterator[Shard]:
    found = _Columns.of(_DECLARATION.names(source.peek()) or _USUAL)
    if found.layout.form == ABSENT:
        raise InputError(source.name, 1, "global.columns names neither FORM nor LEMMA, so there are no words to read")
    word = rb"[^#\s]" if found.layout.id == ABSENT else rb"(?:[^\t\r\n]*+\t){%d}\d+\s" % found.layout.id
    unit = rb"(?:(?!%b)[^\r\n]*+[\r\n])*+[^\r\n]++[\r\n]++" % word
    return (shard._replace(columns=found) for shard in cut(source, "conllu", unit, margin, 32 * size))


def split(shard: Shard) -> Grid:
    _DECLARATION.check(shard, shard.columns.names)
    return columns.split(shard, shard.columns.layout, blank_line=SENTENCE, role=IF_KNOWN)


def passages(source: Source) -> Iterator[Passage]:
    return columns.passages(source, shards, split)


def write(shard: Shard, grid: Grid, results: Results, names: Names) -> Bytes:
    if "misc" not in shard.columns.names:
        grid = split(shard := _with_misc(shard))
    out = np.empty(len(grid.data) + 32 * len(results.targets) + 2 * id_bytes(results, names), np.uint8)
    return out[: _write(grid, shard.columns.names.index("misc"), shard.start, shard.stop, results, names, out)]


def _with_misc(shard: Shard) -> Shard:
    pieces = shard.data[: shard.start], shard.data[shard.start : shard.stop], shard.data[shard.stop :]
    before, own, after = (_TOKEN_LINE.sub(rb"\g<0>\t_", _DECLARATION.extended(piece, "MISC")) for piece in pieces)
    wider = _Columns.of((*shard.columns.names, "misc"))
    return shard._replace(data=before + own + after, start=len(before), stop=len(before) + len(own), columns=wider)


@kernel
def _write(grid: Grid, misc: int, copied: int, stop: int, results: Results, names: Names, out: Bytes) -> int:
    at, data = 0, grid.data
    for target in results.targets:
        item, misc_end = value(grid, target.word, misc)
        at, copied = put(out, at, data, copied, item), span(grid, target.word, misc)[1]
        while item < misc_end:  # all but the answer of an earlier run is kept
            end = item_end(data, item, misc_end)
            if not starts_with(data, item, end, _SENSE) and not starts_with(data, item, end, _PROBABILITY):
                at = put(out, at, data, item, end) + 1
                out[at - 1] = ord("|")
            item = end + 1
        best = results.candidates[target.best]
        at = put_all(out, at, _SENSE)
        at = put_escaped(out, at, names.text, names.senses[best.sense], names.senses[best.sense + 1], _ESCAPES)
        out[at] = ord("|")
        at = put_probability(out, put_all(out, at + 1, _PROBABILITY), best.probability)
    return put(out, at, data, copied, stop)
