"""CoNLL-U and CoNLL-U Plus: lemmas and tags in, and `Sense`, `SenseProb` and `SenseParts` added to MISC."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source, count_lines
from graphwsd.base.kernels import Bytes, Records, as_array, inlined, kernel
from graphwsd.formats import columns
from graphwsd.formats.annotations import Annotated, Annotations, Names, id_bytes, own_rows
from graphwsd.formats.answers import Mark
from graphwsd.formats.buffers import escapes, item_end, position_of, put, put_all, put_escaped, put_probability
from graphwsd.formats.columns import Declaration, place_of
from graphwsd.formats.parts import Part, Passage, Request, Shard, TextFile
from graphwsd.formats.rebuilding import sentences
from graphwsd.text.grid import ABSENT, BLANK, IF_KNOWN, NOTHING, SENTENCE, Grid, Layout, span, starts_with, value

_USUAL = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_DECLARATION = Declaration(b"global.columns", re.compile(rb"global\.columns(?<![^# ]global\.columns) *=([^\r\n]*)"))
_TOKEN_LINE = re.compile(rb"(?<![^\r\n])[^\r\n!-\xff]*+(?:[^#\0- ]|#(?! )[^\t\r\n]*+\t)[^\r\n]*+")
_SENSE, _PROBABILITY, _PARTS, _NO_SPACE = map(as_array, [b"Sense=", b"SenseProb=", b"SenseParts=", b"SpaceAfter=No"])
_BAR, _COMMA, _DASH, _DOT, _EMPTY = b"|,-._"
_ESCAPED = {"|": r"\p", "\\": "\\\\", "\t": r"\t", "\n": r"\n", "\r": r"\r"}  # as UD's own
_ESCAPES, _UNESCAPED = escapes(_ESCAPED), {escape: character for character, escape in _ESCAPED.items()}
_LABEL = re.compile(r"(?:^|\|)\s*Sense\s*=([^|]*)", re.IGNORECASE)


class _Columns(NamedTuple):
    names: tuple[str, ...]
    layout: Layout

    @classmethod
    def of(cls, names: tuple[str, ...]) -> "_Columns":
        form, lemma, pos = place_of(names, "form", "lemma"), place_of(names, "lemma"), place_of(names, "upos", "xpos")
        return cls(
            names, Layout(len(names), form, lemma, pos, id=place_of(names, "id"), relation=place_of(names, "deprel"))
        )


def read(source: Source, request: Request) -> Iterator[Part]:
    found = _Columns.of(_DECLARATION.names(source.peek()) or _USUAL)
    if found.layout.form == ABSENT:
        raise InputError(source.name, 1, "global.columns names neither FORM nor LEMMA, so there are no words to read")
    word = rb"[^#\s]" if found.layout.id == ABSENT else rb"(?:[^\t\r\n]*+\t){%d}\d+\s" % found.layout.id
    unit = rb"(?:(?!%b)[^\r\n]*+[\r\n])*+[^\r\n]++[\r\n]++" % word
    shards = columns.shards(source, request, unit, _split, found)
    return (Part(shard, source.name, partial(_write, shard)) for shard in shards)


def passages(source: TextFile) -> Iterator[Passage]:
    return sentences(read, source)


def marks(shard: Shard) -> list[Mark]:
    """The labels of the shard's own words: each `Sense=` in MISC."""
    grid, misc = shard.tokens(), place_of(shard.columns.names, "misc")
    rows = range(len(grid.rows) if misc != ABSENT else 0)[own_rows(grid, shard.own)]
    cells = grid.rows["first"][rows] + misc
    found, line, counted = [], shard.line, 0
    for row, start, stop in zip(
        rows, grid.separators[cells].tolist(), grid.separators[cells + 1].tolist(), strict=True
    ):
        written = map(str.strip, _LABEL.findall(shard.data[start + 1 : stop].decode()))
        if labels := [_unescaped(label) for label in written if label not in ("", "_")]:
            line, counted = line + count_lines(shard.data[counted:start]), start
            found.append(Mark(row, line, labels))
    return found


def _unescaped(text: str) -> str:
    return re.sub(r"\\.", lambda match: _UNESCAPED.get(match[0], match[0]), text)


def _split(shard: Shard) -> Grid:
    _DECLARATION.check(shard, shard.columns.names)
    grid = columns.split(shard, "conllu", shard.columns.layout, blank_line=SENTENCE, role=IF_KNOWN)
    return grid._replace(rows=grid.rows[: _keep_words(grid, place_of(shard.columns.names, "misc"))])


@kernel
def _keep_words(grid: Grid, misc: int) -> int:
    """Leave out multiword tokens and empty nodes, close the gaps where the text has no space, and count the rest.

    The words of a multiword token are joined as far as they spell it, like "do" and "n't" in "don't".
    """
    count = spelt = token_start = token_stop = 0
    gap, closing, data = NOTHING, grid.data[:0], grid.data  # `closing` is the id of a word that no space follows
    joins_next = False
    for number, row in enumerate(grid.rows):
        gap, (start, stop) = max(gap, row.gap), value(grid, number, grid.layout.id)
        dash = position_of(data[:stop], start, _DASH)
        if dash < stop:
            token_start, token_stop = span(grid, number, grid.layout.form)
            spelt, closing = token_start, data[dash + 1 : stop if _has(grid, number, misc, _NO_SPACE) else dash]
        elif position_of(data[:stop], start, _DOT) == stop:
            form_start, form_stop = span(grid, number, grid.layout.form)
            spells = spelt < token_stop and starts_with(data, spelt, token_stop, data[form_start:form_stop])
            is_joined = joins_next or (spells and spelt > token_start)
            spelt = spelt + form_stop - form_start if spells else token_stop
            closes = 0 < len(closing) == stop - start and starts_with(data, start, stop, closing)
            joins_next, closing = closes or _has(grid, number, misc, _NO_SPACE), data[:0] if closes else closing
            grid.rows[count].first, grid.rows[count].gap = row.first, NOTHING if is_joined and gap == BLANK else gap
            count, gap = count + 1, NOTHING
    return count


@inlined
def _has(grid: Grid, row: int, misc: int, prefix: Bytes) -> bool:
    start, stop = value(grid, row, misc)
    while start < stop and not starts_with(grid.data, start, stop, prefix):
        start = item_end(grid.data, start, stop) + 1
    return start < stop


def _write(shard: Shard, tagged: Annotated) -> Bytes:
    grid, annotations, names = tagged.grid, tagged.annotations, tagged.names
    if "misc" not in shard.columns.names:
        grid = _split(shard := _with_misc(shard))
    misc, rows = shard.columns.names.index("misc"), own_rows(grid, shard.own)
    # A part's name is a copy of one cell, and an escape doubles a byte.
    out = np.empty(3 * len(grid.data) + 48 * len(annotations.targets) + 2 * id_bytes(annotations, names), np.uint8)
    return out[: _set_misc(grid, misc, (rows.start, rows.stop), (shard.start, shard.stop), annotations, names, out)]


def _with_misc(shard: Shard) -> Shard:
    pieces = shard.data[: shard.start], shard.data[shard.start : shard.stop], shard.data[shard.stop :]
    before, own, after = (_TOKEN_LINE.sub(rb"\g<0>\t_", _DECLARATION.extended(piece, "MISC")) for piece in pieces)
    wider = _Columns.of((*shard.columns.names, "misc"))
    return shard._replace(data=before + own + after, start=len(before), stop=len(before) + len(own), columns=wider)


@kernel
def _set_misc(
    grid: Grid,
    misc: int,
    rows: tuple[int, int],
    own: tuple[int, int],
    annotations: Annotations,
    names: Names,
    out: Bytes,
) -> int:
    """Copy the bytes `own` with new answers in `rows`. Everything in MISC is kept but the answers of an earlier run."""
    at, number, part, copied, data = 0, 0, 0, own[0], grid.data
    for row in range(rows[0], rows[1]):
        is_target = number < len(annotations.rows) and annotations.rows[number] == row
        if not is_target and not _has(grid, row, misc, _PROBABILITY):
            continue
        item, stop = value(grid, row, misc)
        at = begin = put(out, at, data, copied, item)
        copied = span(grid, row, misc)[1]
        while item < stop:
            end = item_end(data, item, stop)
            is_ours = starts_with(data, item, end, _SENSE) or starts_with(data, item, end, _PROBABILITY)
            if not (is_ours or starts_with(data, item, end, _PARTS)):
                at = put(out, at, data, item, end) + 1
                out[at - 1] = _BAR
            item = end + 1
        if is_target and annotations.targets[number].best >= 0:
            best = annotations.candidates[annotations.targets[number].best]
            at = put_all(out, at, _SENSE)
            at = put_escaped(out, at, names.text, names.senses[best.sense], names.senses[best.sense + 1], _ESCAPES)
            out[at] = _BAR
            at = put_probability(out, put_all(out, at + 1, _PROBABILITY), best.probability)
            at, part = _put_parts(out, at, grid, annotations.parts, part, number)
        elif at == begin:
            out[at], at = _EMPTY, at + 1
        else:
            at -= 1  # the last bar
        number += int(is_target)
    return put(out, at, data, copied, own[1])


@inlined
def _put_parts(out: Bytes, at: int, grid: Grid, parts: Records, part: int, target: int) -> tuple[int, int]:
    """Name a target's parts by their ids, or by their forms if the file has none. Also gives the next part's number."""
    begin = at
    while part < len(parts) and parts[part].target <= target:
        if parts[part].target == target:
            out[at] = _BAR if at == begin else _COMMA
            at = put_all(out, at + 1, _PARTS) if at == begin else at + 1
            start, stop = span(grid, parts[part].row, grid.layout.form if grid.layout.id == ABSENT else grid.layout.id)
            at = put_escaped(out, at, grid.data, start, stop, _ESCAPES)
        part += 1
    return at, part
