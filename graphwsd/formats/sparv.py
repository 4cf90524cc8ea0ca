"""Sparv's XML, old and new: each token's `sense` set is ranked and scored, and no other byte changes."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.files import Source
from graphwsd.base.kernels import Bytes, interpreted, kernel
from graphwsd.formats import markup
from graphwsd.formats.columns import item_end
from graphwsd.formats.parts import Part, Passage, Tokens
from graphwsd.formats.results import Names, Results, id_bytes, put
from graphwsd.formats.sets import BAR, NOT_SCORED, SPARV_DECIMALS, member_ends, put_score
from graphwsd.formats.tagged import Answers
from graphwsd.text.grid import ALWAYS, Grid, Layout, span

_ATTRIBUTES = [["sense"], ["lemgram", "lex"], ["baseform", "lemma"], ["upos"]]
_LAYOUT = Layout(5, senses=0, lemgrams=1, lemma=2, pos=3, form=4)
_SCORE = re.compile(rb":-?\d+\.\d+")


def read(source: Source) -> Iterator[Part]:
    before = 0
    for stretch, grid, sizes in _grids(source):
        # An empty set stays empty, while a token with no such attribute is looked up in the lexicon.
        rows = np.flatnonzero((sizes != 0) | (stretch.spans[:, 0, 0] < 0))
        grid.rows["role"][rows] = ALWAYS
        ids = list(map(str, (before + rows + 1).tolist()))
        yield Part(Tokens(grid, ids), source.name, partial(_write, source, stretch, rows, sizes[rows]))
        before += len(sizes)


def passages(source: Source) -> Iterator[Passage]:
    for _, grid, _ in _grids(source):
        yield from markup.sentences(source, grid)


def _grids(source: Source) -> Iterator[tuple[markup.Stretch, Grid, NDArray[np.int32]]]:
    for stretch in markup.stretches(source, ["token", "w"], _ATTRIBUTES):
        cells, sizes = np.empty(len(stretch.cells), np.uint8), np.zeros(len(stretch.gaps), np.int32)
        with interpreted(stretch.small):
            size = _bare_sets(stretch.table(_LAYOUT, stretch.cells), cells, sizes)
        yield stretch, stretch.table(_LAYOUT, cells[:size].tobytes()), sizes


@kernel
def _bare_sets(grid: Grid, out: Bytes, sizes: NDArray[np.int32]) -> int:
    """Copy the cells, with `a..1|a..2` for `|a..1:0.7|a..2:0.3|`, and with only the first lemma.

    `sizes` gets each token's number of senses, or -1 if one refers to another token, as `äga_rum..1:5` does.
    """
    at, data, layout = 0, grid.data, grid.layout
    for row in range(len(grid.rows)):
        for column in range(layout.width):
            start, stop = span(grid, row, column)
            out[at], at, members, refers = 0, at + 1, 0, False
            if column > layout.lemma:
                at, start = put(out, at, data, start, stop), stop
            while start < stop and not (column == layout.lemma and members):
                end = item_end(data, start, stop)
                unscored, bare = member_ends(data, start, end)
                if bare > start:
                    if members:
                        out[at], at = BAR, at + 1
                    at, members, refers = put(out, at, data, start, bare), members + 1, refers or bare < unscored
                start = end + 1
            if column == layout.senses:
                sizes[row] = -1 if refers else members
    return at


def _write(
    source: Source, stretch: markup.Stretch, rows: NDArray[np.intp], sizes: NDArray[np.int32], answers: Answers
) -> bytes:
    results, names = answers.tagged.results, answers.names
    targets = results.targets
    out = np.empty(2 * len(rows) + 7 * len(results.candidates) + id_bytes(results, names), np.uint8)
    with interpreted(stretch.small):
        values = out[: _put_sets(results, names, out)].tobytes()
    if unusual := np.flatnonzero((sizes != 0) & (sizes != targets["last"] - targets["first"])).tolist():
        sets, given = values.split(b"\0"), stretch.cells.split(b"\0")[1 :: _LAYOUT.width]
        for at in unusual:
            sets[at] = _with_all_members(given[rows[at]], sets[at])
        values = b"\0".join(sets)
    return markup.with_attributes(source, stretch, rows, ["sense"], values)


@kernel
def _put_sets(results: Results, names: Names, out: Bytes) -> int:
    at = 0
    for target in results.targets:
        for candidate in results.candidates[target.first : target.last]:
            out[at] = BAR
            at = put(out, at + 1, names.text, names.senses[candidate.sense], names.senses[candidate.sense + 1])
            at = put_score(out, at, candidate.probability, SPARV_DECIMALS)
        out[at], out[at + 1], at = BAR, 0, at + 2
    return at


def _with_all_members(given: bytes, scored: bytes) -> bytes:
    """The given set with the new scores. It keeps its references, and what the lexicon lacks comes last."""
    scores = dict(member.rsplit(b":", 1) for member in scored.split(b"|") if member)
    ranked = [
        (member, scores.get(member) or scores.get(member.rpartition(b":")[0], NOT_SCORED))
        for member in _SCORE.sub(b"", given).split(b"|")
        if member
    ]
    return b"|" + b"".join(b"%b:%b|" % pair for pair in sorted(ranked, key=lambda pair: -float(pair[1])))
