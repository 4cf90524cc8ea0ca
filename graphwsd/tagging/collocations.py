"""The sparse scores of a sense with a context lemma, packed so that a look-up reads 16 bytes and never branches.

Each sense has a run of buckets, and a lemma's hash picks one. A bucket has four entries, each a lemma and a
score in 8 bits. Where more than four lemmas meet, which is rare, the weakest is lost.
"""

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import inlined, interpreted, wide
from graphwsd.tagging.tables import Vectors
from graphwsd.tagging.weights import Weights

_WAYS = 4
_STEP = 8 / 256  # scores lie below 8


def pack(weights: Weights) -> tuple[NDArray[np.int32], NDArray[np.uint32]]:
    """Where each sense's buckets begin, and the buckets."""
    senses = len(weights.sense_vectors)
    counts = np.diff(weights.collocation_offsets) if len(weights.collocation_lemmas) else np.zeros(senses, int)
    sizes = (2 * counts.astype(np.int64) + 2) // 3
    starts = np.cumsum([0, *sizes])
    lemmas = weights.collocation_lemmas.astype(np.int64)
    scores = np.rint(weights.collocation_scores / _STEP).clip(0, 255).astype(np.int64)
    with interpreted():  # as plain Python, it takes whole arrays
        buckets = np.repeat(starts[:-1], counts) + _bucket(lemmas, np.repeat(sizes, counts))  # type: ignore[arg-type]
    order = np.lexsort((-scores, buckets))
    buckets, entries = buckets[order], (lemmas << 8 | scores)[order]
    ways = np.arange(len(buckets)) - np.searchsorted(buckets, buckets)
    table, kept = np.zeros((starts[-1], _WAYS), np.uint32), ways < _WAYS
    table[buckets[kept], ways[kept]] = entries[kept]
    return starts.astype(np.int32), table


@inlined
def _bucket(lemma: int, buckets: int) -> int:
    return (lemma * 0x9E3779B1 & 0xFFFFFFFF) * buckets >> 32


@inlined
def collocation(vectors: Vectors, sense: int, lemma: int) -> float:
    """The sense must have buckets."""
    first, last = wide(vectors.buckets[sense]), wide(vectors.buckets[sense + 1])
    bucket, steps = np.uint64(first + _bucket(wide(lemma), last - first)), 0
    for way in range(_WAYS):
        entry = wide(vectors.collocations[bucket, way])
        steps += (entry & 0xFF) * (entry >> 8 == lemma)
    return steps * _STEP
