"""Making sure that a word counts for the sense that it is related to, where the vectors and priors do not see to it."""

import numpy as np
from numpy.typing import NDArray

from graphwsd.text.cooccurrence import Floats
from graphwsd.wsd.concepts import Matrix, matrix
from graphwsd.wsd.evidence import Evidence, grouped

_MARGIN = 1.0  # in log odds
_NEARNESSES = (1.0, 0.5)  # a context word's weight beside the target, and four words away


def shortfalls(evidence: Evidence, concepts: Floats, contexts: Floats, priors: NDArray[np.floating]) -> Matrix:
    """A score for each sense and lemma: what that lemma must add for its relative to lead the unrelated rivals.

    `priors` has a score for each choice, and compares all those of one spelling.
    """
    graph, of_lemma = evidence.concepts, evidence.vocabulary.of_lemma
    relatives = Matrix(graph.relations @ evidence.uses)
    choices, starts = grouped(evidence.choice_words, evidence.size)
    found: dict[tuple[int, int], float] = {}
    for word in np.flatnonzero(evidence.sense_counts > 1):
        rivals = choices[starts[word] : starts[word + 1]]
        rows = graph.choice_concepts[rivals]
        own = [relatives.indices[relatives.indptr[row] : relatives.indptr[row + 1]] for row in rows]
        clues, places = np.unique(np.concatenate(own), return_inverse=True)
        related = np.zeros((len(rivals), len(clues)), bool)
        related[np.repeat(range(len(rivals)), list(map(len, own))), places] = True
        votes, lacking = concepts[rows] @ contexts[clues].T, np.zeros(related.shape)
        for nearness in _NEARNESSES:
            scores = priors[rivals, None] + nearness * votes
            best_unrelated = np.where(related, -np.inf, scores).max(0)
            lacking = np.maximum(lacking, (best_unrelated + _MARGIN - scores) / nearness)
        for rival, clue in np.argwhere(related & (lacking > 0) & (clues != word)):
            pair = graph.choice_senses[rivals[rival]], clues[clue]  # synonyms share a sense
            found[pair] = max(found.get(pair, 0), lacking[rival, clue])
    senses, words = np.array(list(found)).reshape(-1, 2).T
    by_word = matrix(senses, words, (len(graph.of_sense), evidence.size), list(found.values()))
    return Matrix(by_word @ matrix(of_lemma, range(len(of_lemma)), (evidence.size, len(of_lemma))))
