"""Building the tagger's tables from a lexicon and its weights."""

import numpy as np

from graphwsd.base.errors import ModelError
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.tagging.names import names_of
from graphwsd.tagging.scoring import quantised
from graphwsd.tagging.tables import Tables
from graphwsd.tagging.weights import Weights, unpack_words
from graphwsd.text.indexing import build_dictionary


def build_tables(lexicon: Lexicon, weights: Weights) -> Tables:
    other_words = unpack_words(weights.other_words)
    _check_shapes(lexicon, len(lexicon.lemmas) + len(other_words), weights)
    priors = weights.priors.astype(float) / weights.scoring.temperature
    dictionary = build_dictionary(lexicon, weights.lemma_priors, priors, other_words)
    dictionary.lemmas["content"] &= weights.context_vectors.any(1)
    return Tables(dictionary, quantised(weights), names_of(lexicon), weights.prototypes)


def _check_shapes(lexicon: Lexicon, contexts: int, weights: Weights) -> None:
    size = weights.sense_vectors.shape[-1]
    for name, shape in {
        "sense_vectors": (len(lexicon.senses), size),
        "context_vectors": (contexts, size),
        "priors": (sum(len(lemma.senses) for lemma in lexicon.lemmas),),
        "lemma_priors": (len(lexicon.lemmas),),
    }.items():
        array = getattr(weights, name)
        if array.shape != shape or not np.isfinite(array).all():
            raise ModelError(f"{name} must be finite numbers in the shape {shape}; train the model again")
