"""Zhang and Sun (2011): spread each context over a graph of word relevance, by personalised PageRank."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from graphwsd.base.arrays import Floats
from graphwsd.base.kernels import kernel
from graphwsd.induction.words import SAMPLE, Labels, Word, count_words
from graphwsd.text.analyser import Analyser

DAMPING = 0.85
ENERGY = 0.85
EDGES = 20
"""How many of each word's strongest edges are kept."""

_TOLERANCE = 1e-4
_BLOCK = 256
_CONTEXTS_AT_ONCE = 64  # their weights then stay in the processor's cache
_MOST_SWEEPS = 100


def with_graph(analyser: Analyser, word: Word, edges: int = EDGES) -> Word:
    bags = count_words(analyser, word)
    return replace(word, bags=bags, graph=relevance_graph(tf_idf(bags.counts[:SAMPLE]), edges))


def idf(counts: sparse.csr_array) -> Floats:
    """`log(N / n(i))` for each word, and 0 for one that is in no context."""
    holding = (counts > 0).sum(0)
    return np.where(holding > 0, np.log(counts.shape[0] / np.maximum(holding, 1)), 0)


def tf_idf(counts: sparse.csr_array) -> sparse.csr_array:
    """The paper's P, transposed: a row for each context."""
    return sparse.csr_array(counts.multiply(1 / np.maximum(counts.sum(1), 1)[:, None]).multiply(idf(counts)))


def relevance_graph(weights: sparse.csr_array, edges: int = EDGES) -> sparse.csr_array:
    """`M = P Pᵀ`, cut to the eigenvectors that hold `ENERGY`, and to each word's strongest positive edges.

    `Pᵀ P` has the same eigenvalues and a row for each context, so M is never whole in memory.
    """
    size = weights.shape[1]
    values, vectors = np.linalg.eigh((weights @ weights.T).toarray())
    rank = np.searchsorted(np.cumsum(values[::-1]), ENERGY * values.sum() * (1 - 1e-9)) + 1
    used = np.flatnonzero(weights.sum(0))
    factors = weights[:, used].T @ vectors[:, -rank:]
    sources, targets, strengths = [used[:0]], [used[:0]], [np.empty(0)]
    for first in range(0, len(used), _BLOCK):
        # Rounded, so that equal weights tie and zeros are zero, whatever the order of the sums.
        block = np.round(factors[first : first + _BLOCK] @ factors.T, 10)
        strongest = np.argpartition(-block, min(edges, len(used)) - 1)[:, :edges]
        strength = np.take_along_axis(block, strongest, 1)
        sources.append(used[first + np.nonzero(strength > 0)[0]])
        targets.append(used[strongest[strength > 0]])
        strengths.append(strength[strength > 0])
    where = np.concatenate(sources), np.concatenate(targets)
    return sparse.csr_array((np.concatenate(strengths), where), shape=(size, size))


def transitions(graph: sparse.csr_array) -> sparse.csr_array:
    """Each row divided by its sum. A word with no edges passes nothing on."""
    return sparse.csr_array(graph.multiply(1 / np.maximum(graph.sum(1), 1e-30)[:, None]), dtype=np.float32)


def spread(start: Floats, steps: sparse.sparray) -> Floats:
    """Solve `W = (1 - d) start + d W steps` for every row of `start` at once."""
    incoming = sparse.csr_array(DAMPING * steps.T, dtype=np.float32)
    divisors = 1 - incoming.diagonal()  # a word's edge to itself is solved for at once
    incoming = sparse.csr_array((incoming - sparse.diags_array(incoming.diagonal())).multiply(1 / divisors[:, None]))
    graph = incoming.indptr, incoming.indices, incoming.data.astype(np.float32)
    solved = []
    for first in range(0, len(start), _CONTEXTS_AT_ONCE):
        own = start[first : first + _CONTEXTS_AT_ONCE].T * ((1 - DAMPING) / divisors)[:, None]
        own = np.ascontiguousarray(own, np.float32)
        weights, sums = own.copy(), np.empty(own.shape[1], np.float32)
        enough = _TOLERANCE * abs(own).sum(0)
        for _ in range(_MOST_SWEEPS):
            _sweep(*graph, own, weights, sums, changes := np.zeros_like(sums))
            if np.all(changes <= enough):
                break
        solved.append(weights)
    return np.hstack(solved).T


@kernel
def _sweep(
    offsets: Labels, sources: Labels, shares: Floats, own: Floats, weights: Floats, sums: Floats, changes: Floats
) -> None:
    """A step of Gauss and Seidel: each word gathers from the newest weights, which halves the steps needed."""
    for word in range(len(own)):
        for k in range(len(sums)):
            sums[k] = own[word, k]
        for edge in range(offsets[word], offsets[word + 1]):
            source, share = weights[sources[edge]], shares[edge]
            for k in range(len(sums)):
                sums[k] += share * source[k]
        for k in range(len(sums)):
            changes[k] += abs(sums[k] - weights[word, k])
            weights[word, k] = sums[k]
