"""What says something about a word: the lexicon, knowledge of the language, and the input's own cells."""

from typing import NamedTuple

import numpy as np

from graphwsd.base.kernels import inlined, wide
from graphwsd.text import grammar
from graphwsd.text.dictionary import POS, Dictionary, find
from graphwsd.text.grid import Grid, value
from graphwsd.text.knowledge import PARTICLE, Knowledge
from graphwsd.text.letters import word_hash


class Sources(NamedTuple):
    """All that says something about a word."""

    dictionary: Dictionary
    knowledge: Knowledge
    grid: Grid


@inlined
def given_class(sources: Sources, row: int) -> int:
    return class_of(sources.knowledge, cell_hash(sources, row, sources.grid.layout.pos)) if row >= 0 else grammar.ANY


@inlined
def class_of(knowledge: Knowledge, tag: np.uint64) -> int:
    slot = find(knowledge.slots, tag, POS)
    return wide(knowledge.slots[slot].first) if slot else grammar.ANY


@inlined
def is_particle(sources: Sources, row: int, column: int) -> bool:
    slots = sources.knowledge.slots
    return row >= 0 and slots[find(slots, cell_hash(sources, row, column), POS)].uses == PARTICLE


@inlined
def cell_hash(sources: Sources, row: int, column: int) -> np.uint64:
    start, stop = value(sources.grid, row, column)
    return word_hash(sources.dictionary.letters, sources.grid.data, start, stop)
