"""What the lexicon alone says about how common its senses and lemmas are."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from graphwsd.lexicons.lexicon import Lexicon


def lemma_priors(lexicon: Lexicon) -> NDArray[np.float32]:
    """The logarithm of each lemma's commonness: common words have many senses, counts and dependants."""
    dependants = Counter(relation.target for relation in lexicon.sense_relations)
    weights = {sense.id: 1 + sense.frequency + dependants[sense.id] for sense in lexicon.senses}
    totals = [sum(weights[sense] for sense in lemma.senses) for lemma in lexicon.lemmas]
    return np.log(np.maximum(totals, 1), dtype=np.float32)
