"""What says something about a word: the lexicon, knowledge of the language, and the input's own cells."""

from typing import NamedTuple

import numpy as np

from graphwsd.base.kernels import Records, inlined, kernel, record, wide
from graphwsd.text import grammar
from graphwsd.text.dictionary import AHEAD, FORM, POS, Dictionary, expect, find
from graphwsd.text.grid import ABSENT, Grid, value
from graphwsd.text.knowledge import PARTICLE, Knowledge
from graphwsd.text.letters import ZERO, word_hash

GIVEN = record(lemma="u8", slot="i4", pos="i2", word_class="u1")
"""What a row says of its token: the hash of its lemma or 0, and that lemma's slot; the number of its part of speech
among the lexicon's own or -1, and its word class."""


class Sources(NamedTuple):
    dictionary: Dictionary
    knowledge: Knowledge
    grid: Grid
    given: Records
    """One for each row, and a last one that says nothing, for the row -1."""

    @classmethod
    def of(cls, dictionary: Dictionary, knowledge: Knowledge, grid: Grid) -> "Sources":
        sources = cls(dictionary, knowledge, grid, np.zeros(len(grid.rows) + 1, GIVEN))
        sources.given["pos"], sources.given["word_class"] = -1, grammar.ANY
        if len(grid.rows) and (grid.layout.lemma, grid.layout.pos) != (ABSENT, ABSENT):
            _look_up_cells(sources)
        return sources


@kernel
def _look_up_cells(sources: Sources) -> None:
    slots, known, layout = sources.dictionary.slots, sources.knowledge.slots, sources.grid.layout
    rows = sources.given[:-1]
    for row, given in enumerate(rows):
        given.lemma, tag = _cell_hash(sources, row, layout.lemma), _cell_hash(sources, row, layout.pos)
        if tag != ZERO:
            own, usual = find(slots, tag, POS), find(known, tag, POS)
            given.pos, given.word_class = slots[own].first if own else -1, known[usual].first if usual else grammar.ANY
    for row, given in enumerate(rows):
        expect(slots, rows[min(row + AHEAD, len(rows) - 1)].lemma, FORM)
        given.slot = find(slots, given.lemma, FORM) * wide(given.lemma != ZERO)


@inlined
def is_particle(sources: Sources, row: int) -> bool:
    """Whether its tag or its relation says so."""
    slots, layout, found = sources.knowledge.slots, sources.grid.layout, False
    for column in (layout.pos, layout.relation):
        found |= row >= 0 and slots[find(slots, _cell_hash(sources, row, column), POS)].uses == PARTICLE
    return found


@inlined
def _cell_hash(sources: Sources, row: int, column: int) -> np.uint64:
    start, stop = value(sources.grid, row, column)
    return word_hash(sources.dictionary.letters, sources.grid.data, start, stop)
