"""Learning from untagged text by tagging it: which of a word's senses are really in use."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.progress import Progress, tracked
from graphwsd.formats.parts import Texts
from graphwsd.tagging.pipeline import Pipeline, Task
from graphwsd.tagging.weights import Weights
from graphwsd.text.cooccurrence import Floats
from graphwsd.text.spans import in_batches
from graphwsd.wsd.concepts import Concepts, Matrix, matrix
from graphwsd.wsd.in_memory import model_in_memory

_MOST_USES = 1000  # more count as this many, so that the lexicon always has a say
_PRIOR_USES = 10  # the lexicon's own opinion is worth this many uses
_TRUST = 0.5  # the tagged uses are not all right, and come from one kind of text


def retrained_priors(concepts: Concepts, weights: Weights, texts: Sequence[str], progress: Progress) -> Floats:
    """Move each prior towards the share of its lemma's uses that the sense gets when the text is tagged.

    This is one round of expectation maximisation. More rounds mostly amplify the vectors' mistakes.
    """

    def of_lemma(values: NDArray[np.float64]) -> NDArray[np.number]:
        return np.bincount(concepts.choice_lemmas, values)[concepts.choice_lemmas]

    uses, odds = _tagged_uses(concepts, weights, texts, progress), np.exp(weights.priors.astype(float))
    uses *= _MOST_USES / of_lemma(uses).clip(_MOST_USES)
    expected = odds / of_lemma(odds)
    found = (uses + _PRIOR_USES * expected) / (of_lemma(uses) + _PRIOR_USES)
    return (weights.priors + _TRUST * np.log(found / expected)).astype(np.float32)


def _tagged_uses(concepts: Concepts, weights: Weights, texts: Sequence[str], progress: Progress) -> NDArray[np.float64]:
    """For each choice, the sum of the probabilities that the tagger gives it."""
    lexicon = concepts.lexicon
    tagger = Pipeline(model_in_memory(lexicon, weights))
    batches, uses = list(in_batches(texts)), Matrix((len(lexicon.lemmas), len(lexicon.senses)))
    for batch in tracked(batches, "Tagging the text", len(batches), progress):
        tagged = tagger.run(Task(Texts(batch))).tagged
        assert tagged is not None
        found = tagged.annotations.candidates
        uses += matrix(found["lemma"], found["sense"], uses.shape, found["probability"])
    return uses[concepts.choice_lemmas, concepts.choice_senses]
