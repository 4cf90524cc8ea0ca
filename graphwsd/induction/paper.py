"""Zhang and Sun's method and its four baselines. They see a word's bags of words, and nothing else."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from graphwsd.base.arrays import Floats, unit
from graphwsd.induction import kmeans
from graphwsd.induction.relevance import idf, spread, transitions
from graphwsd.induction.words import SAMPLE, Method, Partition, Word, membership, renumbered

_WHISPER_ROUNDS = 100
_LinearMap = Callable[[Floats], Floats]


def relevance(word: Word, senses: int | None, seed: int) -> Partition:
    assert word.graph is not None
    counts, known = _counts(word)
    steps = transitions(word.graph[known][:, known])
    return _by_kmeans(counts, lambda x: spread(x, steps), lambda x: spread(x, steps.T), senses, seed)


def second_order(word: Word, senses: int | None, seed: int) -> Partition:
    """A context is the mean of its words' co-occurrence vectors."""
    counts, _ = _counts(word)
    together = _cooccurrence(counts)
    return _by_kmeans(counts, lambda x: x @ together, lambda x: x @ together, senses, seed)


def bag_of_words(word: Word, senses: int | None, seed: int) -> Partition:
    counts, _ = _counts(word)
    weights = idf(counts[:SAMPLE])
    return _by_kmeans(counts, lambda x: x * weights, lambda x: x * weights, senses, seed)


def chinese_whispers(word: Word, senses: int | None, seed: int) -> Partition:
    """Biemann (2006) on the co-occurrence graph. A context joins the class that has most of its words."""
    counts, _ = _counts(word)
    counts = counts[:, np.flatnonzero((counts > 0).sum(0) > 1)]  # or each context would be a class of its own
    if not counts.nnz:
        return one_cluster(word, senses, seed)
    graph, random = _cooccurrence(counts), np.random.default_rng(seed)
    classes = np.arange(graph.shape[0])
    for _ in range(_WHISPER_ROUNDS):
        before = classes.copy()
        for node in random.permutation(np.flatnonzero(np.diff(graph.indptr))):
            edges = slice(*graph.indptr[node : node + 2])
            classes[node] = np.bincount(classes[graph.indices[edges]], graph.data[edges]).argmax()
        if np.array_equal(classes, before):
            break
    votes = counts @ sparse.csr_array((np.ones(len(classes)), (np.arange(len(classes)), classes)))
    labels = np.where(votes.sum(1) > 0, votes.argmax(1), votes.sum(0).argmax())
    return Partition(renumbered(labels), _cosines(counts[:SAMPLE].toarray()))


def one_cluster(word: Word, senses: int | None, seed: int) -> Partition:
    counts, _ = _counts(word)
    return Partition(np.zeros(counts.shape[0], np.intp), _cosines(counts[:SAMPLE].toarray()))


METHODS: dict[str, Method] = {
    "relevance": relevance,
    "second-order": second_order,
    "bow": bag_of_words,
    "chinese-whispers": chinese_whispers,
    "one-cluster": one_cluster,
}


def _counts(word: Word) -> tuple[sparse.csr_array, np.ndarray]:
    """The counts of the words that the sample holds, and which columns those are."""
    assert word.bags is not None
    known = np.flatnonzero(word.bags.counts[:SAMPLE].sum(0))
    return word.bags.counts[:, known], known


def _cooccurrence(counts: sparse.csr_array) -> sparse.csr_array:
    present = (counts[:SAMPLE] > 0).astype(np.float32)
    pairs = present.T @ present
    return sparse.csr_array(sparse.triu(pairs, 1) + sparse.tril(pairs, -1))


def _cosines(vectors: Floats) -> Floats:
    vectors = unit(vectors)
    return vectors @ vectors.T


def _by_kmeans(
    counts: sparse.csr_array, expand: _LinearMap, transposed: _LinearMap, senses: int | None, seed: int
) -> Partition:
    """Cluster the sample as `expand` maps it, and give each other context to the nearest centroid."""
    vectors = unit(expand(counts[:SAMPLE].toarray()))
    cosines = vectors @ vectors.T
    labels = kmeans.cluster(cosines, senses, seed)
    if counts.shape[0] > SAMPLE:
        # The map is linear, so a few centroids can go back through it in place of many contexts forward.
        directions = transposed(unit(membership(labels).T @ vectors))
        labels = np.append(labels, (counts[SAMPLE:] @ directions.T).argmax(1))
    return Partition(labels, cosines)
