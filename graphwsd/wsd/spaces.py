"""Vector spaces in which a concept lies near the words that are used with it: one from each kind of evidence."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.utils.extmath import randomized_svd

from graphwsd.text.cooccurrence import Floats, count_pairs, factorise, unit
from graphwsd.wsd.concepts import Matrix, scaled_columns, scaled_rows, shares, strongest
from graphwsd.wsd.evidence import WINDOW, Evidence, commonest

Counts = NDArray[np.number]

_FEWEST_WORDS, _MOST_WORDS = 5000, 50_000
_LEAST_COUNT = 3
_ROUNDS = 4  # of the SVD
_LARGEST_ISLAND = 50  # concepts
_NEAR_WORDS = 16
_NEIGHBOUR_WORDS = 3  # a concept's neighbours say as much as this many words of its own
_LEXICON_PAIR_WEIGHT = 3  # against two neighbours in text
_MOST_STRETCH = 10
_COMMON = 1e-3  # the frequency at which a context word counts for half
_FLOOR = 0.2
_STOP_WORD_FREQUENCY = 1.5  # added to the stop words' own, in all: the longer the list, the less it is trusted


class Space(NamedTuple):
    concepts: Floats
    """What each concept's own words say of it."""
    contexts: Floats
    """A row for each word: the less the word tells, the shorter."""


def lexicon_space(evidence: Evidence, dimensions: int, seed: int) -> Space:
    """Learned where the lexicon has enough to learn from, and direct elsewhere.

    Learning makes words alike if they have the same neighbours. On an island, the only neighbour may be the
    ambiguous word itself, and the relatives of all its senses would then be alike.
    """
    concepts, words = _learned_space(evidence, dimensions, seed)
    unlearned = _on_island(evidence)
    if not evidence.concepts.is_vast:  # in a vast graph, the neighbourhood makes up for a concept with no vector
        unlearned |= ~concepts.any(1)
    if len(rows := np.flatnonzero(unlearned)):
        concepts[rows] = _own_directions(len(rows), dimensions, seed)
        share = shares(Matrix(evidence.bags.T)) @ unlearned.astype(np.float32)
        own = np.flatnonzero(share)
        words[own] = unit(
            (1 - share[own, None]) * words[own] + share[own, None] * _pointing(evidence, concepts, rows, own)
        )
    return Space(concepts, _weighted(evidence, words))


def text_space(evidence: Evidence, dimensions: int, seed: int) -> Space:
    """A concept is near the words that the text has around its own. The lexicon fills in for rare words."""
    counts = evidence.text_counts + evidence.bags.sum(0)
    kept = _well_known(counts * (_informativeness(evidence) > 0))
    places = np.full(evidence.size + 1, -1, np.int32)
    places[kept] = range(len(kept))
    text, pairs = places[evidence.text], _LEXICON_PAIR_WEIGHT * _lexicon_pairs(evidence, kept)
    for distance in range(1, WINDOW + 1):
        pairs += count_pairs(text, distance, len(kept)) * distance**-0.5
    words, neighbours = (
        _spread(part, kept, counts) for part in factorise(_both_ways(pairs), dimensions, seed, _ROUNDS)
    )
    return _usage_space(evidence, words, neighbours, counts)


def given_space(evidence: Evidence, dimensions: int, seed: int) -> Space:
    """The user's vectors, cut to their main directions."""
    counts = evidence.given_counts
    vectors = _centred(evidence.given_vectors(), counts)
    common = vectors[commonest(counts, _MOST_WORDS)]
    _, spread, axes = randomized_svd(common, min(dimensions, *common.shape), random_state=seed)
    # With every direction as wide as the next, a cosine means the same whatever program made the vectors.
    axes /= spread.clip(spread[0] / _MOST_STRETCH + 1e-9)[:, None]
    words = unit(np.pad(vectors @ axes.T, ((0, 0), (0, dimensions - len(axes)))))
    return _usage_space(evidence, words, words, counts)


def _on_island(evidence: Evidence) -> NDArray[np.bool_]:
    """Whether each concept is joined to only a few others, by relations and by the words of glosses."""
    in_glosses = evidence.bags[:, np.flatnonzero(evidence.glosses.sum(0))]
    joined = sparse.block_array([[evidence.concepts.graph, in_glosses], [in_glosses.T, None]])
    parts = connected_components(joined, directed=False)[1][: evidence.concepts.count]
    return np.bincount(parts)[parts] <= _LARGEST_ISLAND


def _own_directions(count: int, dimensions: int, seed: int) -> Floats:
    """Unit vectors at right angles to each other, or nearly so if they outnumber the dimensions."""
    vectors = np.random.default_rng(seed).standard_normal((count, dimensions), np.float32)
    return np.linalg.qr(vectors.T)[0].T if count <= dimensions else unit(vectors)


def _pointing(evidence: Evidence, concepts: Floats, rows: NDArray[np.intp], words: NDArray[np.intp]) -> Floats:
    """For each of `words`, the mean of the concepts in `rows` that it names or defines, and their neighbours."""
    around = unit(concepts[rows] + evidence.concepts.steps[rows] @ concepts)
    return unit(Matrix(evidence.bags[rows][:, words].T) @ around)


def _learned_space(evidence: Evidence, dimensions: int, seed: int) -> Space:
    """Words are alike if the lexicon defines the same things with them."""
    counts, kept = evidence.lexicon_counts, _well_known(evidence.bags.sum(0))
    pairs = _both_ways(_lexicon_pairs(evidence, kept))
    words = _spread(factorise(pairs, dimensions, seed, _ROUNDS)[0], kept, counts)
    concepts = unit(evidence.bags @ words)
    # A rare word is known mostly through its senses. They would only blur a common one.
    words += _through_senses(evidence, concepts, 1 / evidence.bags.sum(0).clip(1)[:, None])
    return Space(concepts, _centred(words, counts))


def _usage_space(evidence: Evidence, words: Floats, neighbours: Floats, counts: Counts) -> Space:
    """A word counts for more if it was seen often, and for less if its vector mixes many senses."""
    trust = np.log1p(counts) * _informativeness(evidence) / np.sqrt(evidence.sense_counts)
    concepts = scaled_columns(evidence.uses.sign() + shares(evidence.glosses), trust) @ words
    contexts = neighbours * (counts / (counts + 10)).astype(np.float32)[:, None]
    contexts += _through_senses(evidence, concepts, 0.5)
    return Space(concepts, _weighted(evidence, _centred(contexts, counts)))


def _lexicon_pairs(evidence: Evidence, kept: NDArray[np.intp]) -> Matrix:
    """A concept's words are paired with each other, with its neighbours' words, and with the lemmas linked to it."""
    bags, lemmas = evidence.bags[:, kept], shares(evidence.uses)[:, kept]
    own = shares(bags)
    borrowed = scaled_rows(evidence.concepts.steps @ own, _NEIGHBOUR_WORDS / bags.sum(1).clip(1))
    near = strongest(own + borrowed, _NEAR_WORDS)
    return Matrix(bags.T @ near + lemmas.T @ evidence.concepts.links @ lemmas)


def _through_senses(evidence: Evidence, concepts: Floats, length: float | Floats) -> Floats:
    """For each word, the mean of its senses and their neighbours. With no senses, of the concepts that it defines."""
    around = evidence.concepts.steps @ concepts
    around += concepts
    means = unit(Matrix((evidence.uses + 1e-6 * evidence.glosses).T) @ unit(around))
    means *= length
    return means


def _well_known(counts: Counts) -> NDArray[np.intp]:
    """The words to factorise. Rare ones only add noise, unless they are all there is."""
    return commonest(counts, int(np.clip(np.count_nonzero(counts >= _LEAST_COUNT), _FEWEST_WORDS, _MOST_WORDS)))


def _both_ways(pairs: Matrix) -> Matrix:
    return Matrix(pairs + pairs.T - sparse.diags_array(2 * pairs.diagonal()))


def _spread(vectors: Floats, kept: NDArray[np.intp], counts: Counts) -> Floats:
    """A row for every word, from those for the words `kept`."""
    spread = np.zeros((len(counts), vectors.shape[1]), np.float32)
    spread[kept] = _centred(vectors, counts[kept])
    return spread


def _centred(vectors: Floats, counts: Counts) -> Floats:
    """Unit vectors without what all have in common, in place. Zero rows stay zero."""
    known = np.asarray(unit(vectors).any(1))
    weights = (np.sqrt(counts) * known).astype(np.float32)
    np.subtract(vectors, weights @ vectors / (weights.sum() + 1), out=vectors, where=known[:, None])
    return unit(vectors)


def _weighted(evidence: Evidence, contexts: Floats) -> Floats:
    contexts *= _informativeness(evidence)[:, None]
    return contexts


def _informativeness(evidence: Evidence) -> Floats:
    """Near 1 for a rare word, and less the commoner it is (Arora, Liang and Ma 2017).

    A stop word that falls below the floor is left out, which also spares the tagger its work.
    """
    sources = (evidence.lexicon_counts, evidence.text_counts, evidence.given_counts * evidence.given_in_order)
    # In a few thousand words, no count is yet high.
    frequency = np.max([counts / (counts.sum() + 10_000) for counts in sources], 0)
    listed = np.isin(np.arange(evidence.size), evidence.vocabulary.doubtful_words)
    frequency[listed] += _STOP_WORD_FREQUENCY / max(listed.sum(), 200)
    weights = _COMMON / (_COMMON + frequency)
    return np.where(weights > _FLOOR, weights, _FLOOR * ~listed).astype(np.float32)
