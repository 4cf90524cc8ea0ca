"""How common senses and lemmas are, before any context is seen."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from graphwsd.lexicons.lexicon import Lexicon

if TYPE_CHECKING:
    from graphwsd.wsd.concepts import Concepts
    from graphwsd.wsd.evidence import Evidence

COUNT_WEIGHT = 0.6
"""Of the logarithm of a sense's count in its prior."""


def lemma_priors(lexicon: Lexicon) -> NDArray[np.float32]:
    """The logarithm of each lemma's commonness: common words have many senses, counts and dependants."""
    dependants = Counter(relation.target for relation in lexicon.sense_relations)
    weights = {sense.id: 1 + sense.frequency + dependants[sense.id] for sense in lexicon.senses}
    totals = [sum(weights[sense] for sense in lemma.senses) for lemma in lexicon.lemmas]
    return np.log(np.maximum(totals, 1), dtype=np.float32)


def commonness(evidence: Evidence) -> NDArray[np.floating]:
    """How much each concept is used: by the lexicon's counts or else its relations, and by any text."""
    concepts, counts = evidence.concepts, evidence.text_counts + evidence.given_counts * evidence.given_in_order
    counted = np.bincount(concepts.choice_concepts, concepts.choice_counts, concepts.count)
    lemmas = evidence.uses.sign()
    in_text = lemmas @ (counts / evidence.sense_counts) / lemmas.sum(1).clip(1)
    return in_text + (counted if counted.any() else concepts.relations.sum(1))


def sense_priors(concepts: Concepts, commonness_around: NDArray[np.floating]) -> NDArray[np.float32]:
    """A score for each choice. A common sense is listed early, well connected, and among other common concepts."""
    listed = COUNT_WEIGHT * np.log1p(concepts.choice_counts) - 0.3 * np.log(concepts.choice_ranks)
    connected = 0.5 * np.log1p(concepts.relations.sum(1)) + 0.4 * np.log1p(commonness_around)
    if concepts.choice_counts.any():  # then the graph has less to add
        connected /= 3
    linked = 0.3 * np.log1p(concepts.links.sum(1))
    rows = concepts.choice_concepts
    return (concepts.link_discount * (listed + connected[rows]) + linked[rows]).astype(np.float32)


def with_labelled(listed: NDArray[np.float64], labelled: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each sense's count in the lexicon and its labelled uses together, less the uses that are in both.

    Labels that reproduce most of the lexicon's counts, as SemCor does WordNet's, are where those counts came from.
    A few labels reproduce next to none of them, and count in full.
    """
    both = np.minimum(listed, labelled)
    return listed + labelled - both * both.sum() / max(listed.sum(), 1)


def shares_of_spelling(
    concepts: Concepts, priors: NDArray[np.float32], lemma_priors: NDArray[np.float32]
) -> NDArray[np.float64]:
    """Weights that also compare the senses of different lemmas, as a text does not say which is meant."""
    weights, lemmas = np.exp(priors.astype(float)), concepts.choice_lemmas
    return weights / np.bincount(lemmas, weights)[lemmas] * np.exp(lemma_priors[lemmas])
