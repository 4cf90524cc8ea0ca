"""Walks and PageRank neighbourhoods for people to look at: by id, not by row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from graphwsd.base.errors import GraphwsdError
from graphwsd.lexicons.lexicon import Lexicon, Relation, Sense, Synset
from graphwsd.wsd.concepts import Concepts
from graphwsd.wsd.options import RESTART
from graphwsd.wsd.pagerank import pushed
from graphwsd.wsd.walker import Rows, Walker, throw_dice
from graphwsd.wsd.walks import WalkOptions

_TOLERANCE = 1e-5
_WALKS_A_BATCH = 20_000
_STARTS_A_BATCH = 200


class Concept(NamedTuple):
    """A synset, or a sense that is in none."""

    id: str
    is_synset: bool
    words: list[str]
    gloss: str


class Surroundings(NamedTuple):
    """A sense's own concept and then the nearest others, each with its PageRank, and the relations among them."""

    concepts: list[tuple[Concept, float]]
    relations: list[Relation]


class Explorer:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    def walks(self, senses: Iterable[str] | None, walker: Walker, options: WalkOptions) -> Iterator[list[str]]:
        """The senses that each walk visits, its start first."""
        starts, walks = self._rows(senses), options.walks_per_sense
        ids, random = [sense.id for sense in self.lexicon.senses], np.random.default_rng(options.seed)

        def take(batch: Rows) -> Iterator[list[str]]:
            dice = throw_dice(batch, walks, options.stop_probability, random)
            visited = walker(dice).tolist()
            for start, (first, end) in zip(np.repeat(batch, walks), pairwise(dice.ends), strict=True):
                yield [ids[row] for row in (start, *visited[first:end]) if row >= 0]

        return (walk for batch in _batches(starts, max(1, _WALKS_A_BATCH // walks)) for walk in take(batch))

    def neighbourhoods(
        self, senses: Iterable[str] | None, *, limit: int, restart: float = RESTART
    ) -> Iterator[tuple[str, dict[str, float]]]:
        """Each sense, with the PageRank of its `limit` nearest concepts."""
        starts = self._rows(senses)
        return (
            (self.lexicon.senses[start].id, {self._nodes[row].id: rank for row, rank in ranked[1:]})
            for start, ranked in zip(starts, self._ranked(starts, limit, restart), strict=True)
        )

    def surroundings(self, sense: str, *, limit: int) -> Surroundings:
        ranks = dict(next(self._ranked(self._rows([sense]), limit, RESTART)))
        kinds, ends = self._concepts.edges
        inside = np.flatnonzero(np.isin(ends, list(ranks)).all(1) & (ends[:, 0] != ends[:, 1]))
        relations = {Relation(self._nodes[ends[at, 0]].id, kinds[at], self._nodes[ends[at, 1]].id) for at in inside}
        return Surroundings([(self._concept(row), rank) for row, rank in ranks.items()], sorted(relations))

    def concept(self, id: str) -> Concept:
        """By the id of a synset or a sense."""
        synset = self._concepts.synset_rows.get(id)
        return self._concept(self._concepts.of_sense[self._rows([id])[0]] if synset is None else synset)

    def _rows(self, senses: Iterable[str] | None) -> Rows:
        if senses is None:
            return np.arange(len(self.lexicon.senses))
        try:
            return np.array([self.lexicon.sense_rows[sense] for sense in senses], np.int64)
        except KeyError as error:
            raise GraphwsdError(f"the lexicon has no sense {error}; the query `senses` lists a word's") from None

    def _ranked(self, senses: Rows, limit: int, restart: float) -> Iterator[list[tuple[int, float]]]:
        """For each sense, the rows and PageRanks of its own concept and the nearest others. Ties go by row."""
        if limit < 1 or not 0.01 <= restart <= 0.99:
            raise GraphwsdError("limit must be at least 1, and restart from 0.01 to 0.99")
        find = pushed(self._concepts.graph, restart=restart, tolerance=_TOLERANCE)

        def rank(starts: Rows) -> Iterator[list[tuple[int, float]]]:
            found = find(starts)
            for start, (first, end) in zip(starts, pairwise(found.indptr), strict=True):
                rows, ranks = found.indices[first:end], found.data[first:end]
                best = np.lexsort((rows, -ranks, rows != start))[: limit + 1]
                yield list(zip(rows[best].tolist(), ranks[best].tolist(), strict=True))

        return (row for batch in _batches(self._concepts.of_sense[senses], _STARTS_A_BATCH) for row in rank(batch))

    def _concept(self, row: int) -> Concept:
        node = self._nodes[row]
        return Concept(node.id, isinstance(node, Synset), list(dict.fromkeys(self._words[row])), node.gloss)

    @cached_property
    def _concepts(self) -> Concepts:
        return Concepts(self.lexicon)

    @cached_property
    def _nodes(self) -> list[Synset | Sense]:
        return [*self.lexicon.synsets, *(self.lexicon.senses[row] for row in self._concepts.lone_senses)]

    @cached_property
    def _words(self) -> dict[int, list[str]]:
        """Each concept's words, the commonest first."""
        concepts, words = self._concepts, defaultdict(list)
        for choice in np.argsort(-concepts.choice_counts, kind="stable"):
            words[concepts.choice_concepts[choice]].append(self.lexicon.lemmas[concepts.choice_lemmas[choice]].form)
        return words


def _batches(rows: Rows, size: int) -> Iterator[Rows]:
    return (rows[first : first + size] for first in range(0, len(rows), size))
