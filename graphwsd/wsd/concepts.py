"""A lexicon as sparse matrices over its concepts: the synsets, and the senses that are in none."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.lexicons.wordnet.links import LINK

Matrix: TypeAlias = sparse.csr_array

LINK_WEIGHT = 4
"""Any other relation weighs 1, but a wordnet lists each of its own twice: once from either end."""

_VAST = 50_000


class Concepts:
    """Synsets come first, in the lexicon's order. A choice is a sense of a lemma, in the order of `Weights.priors`."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.synset_rows = {synset.id: row for row, synset in enumerate(lexicon.synsets)}
        self.of_sense = np.array([self.synset_rows.get(sense.synset or "", -1) for sense in lexicon.senses])
        self.lone_senses = np.flatnonzero(self.of_sense < 0)
        self.count = len(lexicon.synsets) + len(self.lone_senses)
        self.of_sense[self.lone_senses] = range(len(lexicon.synsets), self.count)

        rows, lemmas = lexicon.sense_rows, lexicon.lemmas
        self.choice_senses = np.array([rows[sense] for lemma in lemmas for sense in lemma.senses], np.int64)
        self.choice_concepts = self.of_sense[self.choice_senses]
        self.choice_lemmas = np.repeat(np.arange(len(lemmas)), [len(lemma.senses) for lemma in lemmas])
        self.choice_ranks = np.array([rank for lemma in lemmas for rank in lemma.ranks], np.float32)
        self.choice_counts = np.array([sense.frequency for sense in lexicon.senses], np.float32)[self.choice_senses]
        self.choice_uses = self.choice_counts + 1 / self.choice_ranks
        """Roughly how often each choice is used, beside the others of its lemma or of its concept."""

    @cached_property
    def relations(self) -> Matrix:
        """How many of the lexicon's own relations join two concepts, whichever way they point."""
        return self._joined(links=False)

    @cached_property
    def links(self) -> Matrix:
        """The same for added links, which join concepts that are used together."""
        return self._joined(links=True)

    @cached_property
    def graph(self) -> Matrix:
        """The weights that walks follow."""
        return self.relations + LINK_WEIGHT * self.links

    @cached_property
    def is_vast(self) -> bool:
        """Whether tens of thousands of concepts hang together, as in SALDO or WordNet."""
        return bool(np.bincount(connected_components(self.graph, directed=False)[1]).max() >= _VAST)

    @cached_property
    def link_discount(self) -> float:
        """Links repeat what other evidence says. This factor for that falls from 1 to ½ as they cover all uses."""
        linked = np.diff(self.links.indptr)[self.choice_concepts] > 0
        return 1 - float(np.average(linked, weights=self.choice_uses)) / 2

    @cached_property
    def steps(self) -> Matrix:
        """Each neighbour's share of a concept's own relations."""
        return shares(self.relations)

    def glosses(self) -> Iterable[tuple[int, str]]:
        """Each definition and example, with its concept."""
        for row, synset in enumerate(self.lexicon.synsets):
            yield from ((row, text) for text in (synset.gloss, *synset.examples) if text)
        for row, sense in zip(self.of_sense.tolist(), self.lexicon.senses, strict=True):
            if sense.gloss:
                yield row, sense.gloss

    @cached_property
    def edges(self) -> tuple[list[str], NDArray[np.int64]]:
        """Each relation's type, and the concepts at its ends. One from a thing to itself is left out."""
        lexicon, synsets = self.lexicon, self.synset_rows
        senses = dict(zip(lexicon.sense_rows, self.of_sense.tolist(), strict=True))
        kinds, ends = [], []
        for sources, relations, targets in (
            (senses, lexicon.sense_relations, senses),
            (synsets, lexicon.synset_relations, synsets),
            (senses, lexicon.sense_synset_relations, synsets),
        ):
            kinds += [kind for a, kind, b in relations if a != b]
            ends += [(sources[a], targets[b]) for a, _, b in relations if a != b]
        return kinds, np.array(ends, np.int64).reshape(-1, 2)

    def _joined(self, *, links: bool) -> Matrix:
        kinds, ends = self.edges
        sources, targets = ends[np.array([kind == LINK for kind in kinds], bool) == links].T
        one_way = matrix(sources, targets, (self.count, self.count))
        return one_way + one_way.T


def matrix(rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int], values: ArrayLike = 1.0) -> Matrix:
    """The values of a cell that is named several times add up."""
    rows, columns = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    return Matrix((np.broadcast_to(values, len(rows)).astype(np.float32), (rows, columns)), shape)


def shares(weights: Matrix) -> Matrix:
    """Each row scaled to sum to 1, unless it is empty."""
    return scaled_rows(weights, 1 / weights.sum(1).clip(1e-12))


def scaled_rows(weights: Matrix, factors: NDArray[np.floating]) -> Matrix:
    return Matrix(sparse.diags_array(factors.astype(np.float32)) @ weights)


def scaled_columns(weights: Matrix, factors: NDArray[np.floating]) -> Matrix:
    return Matrix(weights @ sparse.diags_array(factors.astype(np.float32)))


def strongest(weights: Matrix, most: int) -> Matrix:
    """The `most` highest values of each row. Of equals, the lower column stays."""
    cells = weights.tocoo()
    order = np.lexsort((cells.col, -cells.data, cells.row))
    kept = order[np.arange(len(order)) - weights.indptr[cells.row[order]] < most]
    return matrix(cells.row[kept], cells.col[kept], weights.shape, cells.data[kept])
