"""What added links say of particular words, which is lost in a few hundred dimensions."""

import numpy as np

from graphwsd.wsd.concepts import Concepts, Matrix, matrix, scaled_columns, shares

_LEAST_SHARE = 0.001  # of a neighbourhood, for a concept's links to be followed
_LEAST_PROBABILITY = 0.0004
_SHARPNESS = 3
_WEIGHT = 0.55


class Collocations:
    def __init__(self, concepts: Concepts) -> None:
        shape = (concepts.count, len(concepts.lexicon.lemmas))
        lemmas = shares(matrix(concepts.choice_concepts, concepts.choice_lemmas, shape, concepts.choice_uses))
        self._linked = shares(Matrix(concepts.links @ lemmas))
        at_large = (concepts.links.sum(1) + 0.1) @ lemmas
        self._at_large = (at_large / at_large.sum()).clip(1e-12)

    def of(self, neighbourhoods: Matrix) -> Matrix:
        """Scores by lemma: how much likelier it is at the end of a link from the neighbourhood than at large."""
        found = _at_least(_at_least(neighbourhoods, _LEAST_SHARE) @ self._linked, _LEAST_PROBABILITY)
        return _WEIGHT * scaled_columns(found, _SHARPNESS / self._at_large).log1p().astype(np.float32)


def _at_least(values: Matrix, least: float) -> Matrix:
    return Matrix(values.multiply(values >= least))
