"""What added links say of particular words, which is lost in a few hundred dimensions."""

import numpy as np

from graphwsd.wsd.concepts import Concepts, Matrix, matrix, scaled_columns, shares, strongest

_MOST = 256
_LEAST_SHARE = 0.001
_WEIGHT = 0.55


class Collocations:
    def __init__(self, concepts: Concepts) -> None:
        shape = (concepts.count, len(concepts.lexicon.lemmas))
        lemmas = shares(matrix(concepts.choice_concepts, concepts.choice_lemmas, shape, concepts.choice_uses))
        self._linked = Matrix(concepts.links @ lemmas)
        at_large = (concepts.links.sum(1) + 0.1) @ lemmas
        self._at_large = (at_large / at_large.sum()).clip(1e-12)

    def of(self, neighbourhoods: Matrix) -> Matrix:
        """Scores by lemma: how much likelier it is at the end of a link from the neighbourhood than at large."""
        close = neighbourhoods.multiply(neighbourhoods >= _LEAST_SHARE)
        found = shares(Matrix(close @ self._linked))
        found = strongest(Matrix(found.multiply(found >= _LEAST_SHARE / 2)), _MOST)
        return _WEIGHT * scaled_columns(found, 1 / self._at_large).log1p().astype(np.float32)
