"""Random walks whose dice are thrown beforehand, so that Neo4j and a kernel can both take them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from graphwsd.lexicons.lexicon import PRIMARY, Lexicon

Rows = NDArray[np.int64]


class Dice(NamedTuple):
    """`walks` walks from each of `starts`. Walk w takes a step for each of `throws[ends[w] : ends[w + 1]]`."""

    starts: Rows
    walks: int
    ends: Rows
    throws: NDArray[np.float64]


Walker = Callable[[Dice], Rows]
"""Gives the node that each throw leads to: a sense's row, or -1 for a synset."""


def throw_dice(starts: Rows, walks: int, stop_probability: float, random: np.random.Generator) -> Dice:
    steps = random.geometric(stop_probability, len(starts) * walks) - 1
    ends = np.concatenate([[0], np.cumsum(steps)])
    return Dice(starts, walks, ends, random.random(ends[-1]))


def is_tree(lexicon: Lexicon) -> bool:
    """Whether walks keep to the primary descriptors. A lexicon without them is walked along every relation."""
    return any(relation.type == PRIMARY for relation in lexicon.sense_relations)


class MemoryWalker:
    def __init__(self, lexicon: Lexicon, *, weighted: bool) -> None:
        senses = lexicon.sense_rows
        synsets = {synset.id: row for row, synset in enumerate(lexicon.synsets, len(senses))}
        tree = is_tree(lexicon)
        edges = [(senses[a], senses[b]) for a, kind, b in lexicon.sense_relations if kind == PRIMARY or not tree]
        if not tree:
            edges += [(synsets[a], synsets[b]) for a, _, b in lexicon.synset_relations]
            edges += [(senses[a], synsets[b]) for a, _, b in lexicon.sense_synset_relations]
            edges += [(senses[sense.id], synsets[sense.synset]) for sense in lexicon.senses if sense.synset]
        sources, targets = np.array(edges, np.int64).reshape(-1, 2).T
        self._senses = len(senses)
        self._parents = np.full(len(senses) + len(synsets), -1)
        if weighted and tree:
            self._parents[sources] = targets
            here, there = targets, sources
        else:
            here, there = np.concatenate([sources, targets]), np.concatenate([targets, sources])
        self._neighbours = there[np.lexsort((there, here))]
        self._offsets = np.concatenate([[0], np.cumsum(np.bincount(here, minlength=len(self._parents)))])

    def __call__(self, dice: Dice) -> Rows:
        visited = _walk(self._parents, self._offsets, self._neighbours, *dice)
        return np.where(visited < self._senses, visited, -1)


@numba.njit(cache=True, nogil=True)
def _walk(parents: Rows, offsets: Rows, neighbours: Rows, starts: Rows, walks: int, ends: Rows, throws: Any) -> Rows:
    """Half the throws go to the node's parent, if it has one; the rest evenly to its neighbours."""
    visited = np.empty(len(throws), np.int64)
    for walk in range(len(ends) - 1):
        here = starts[walk // walks]
        for step in range(ends[walk], ends[walk + 1]):
            throw, choices = throws[step], offsets[here + 1] - offsets[here]
            if parents[here] >= 0 and (throw < 0.5 or choices == 0):
                here = parents[here]
            elif choices:
                here = neighbours[offsets[here] + int(2 * throw % 1 * choices)]
            visited[step] = here
    return visited
