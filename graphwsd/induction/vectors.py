"""Vectors of words or characters, learnt from the sequences that they occur in."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from graphwsd.base.arrays import Floats, unit
from graphwsd.text.cooccurrence import count_pairs, factorise

DIMENSIONS = 100
_VOCABULARY = 100_000
_GAP = 5  # between sequences, and no less than the widest window


class ItemVectors(NamedTuple):
    rows: dict[str, int]
    values: Floats
    """With one last row of zeros, for what is unknown."""

    def of(self, items: Iterable[str]) -> Floats:
        return self.values[[self.rows.get(item, -1) for item in items]]


class Sequences:
    """Many sequences of words or characters, as numbers."""

    def __init__(self, sequences: Iterable[Iterable[str]] = ()) -> None:
        self.numbers: dict[str, int] = {}
        self._stream = array("i")
        for sequence in sequences:
            self.add(sequence)

    def __len__(self) -> int:
        return len(self._stream)

    def add(self, sequence: Iterable[str]) -> None:
        numbers = self.numbers
        self._stream.extend([numbers.setdefault(item, len(numbers)) for item in sequence] + [-1] * _GAP)

    def counts(self) -> NDArray[np.intp]:
        """How often each of `numbers` occurs."""
        return np.bincount(np.asarray(self._stream) + 1, minlength=1)[1:]

    def vectors(self, window: int, seed: int, *, by_position: bool = False) -> ItemVectors:
        """Items are alike if they have the same neighbours within `window`, perhaps at the same distances."""
        counts, items = self.counts(), list(self.numbers)
        kept = np.argsort(-counts, kind="stable")[: min(_VOCABULARY, (counts > 1).sum())]
        rows = np.full(len(items) + 1, -1, np.int32)
        rows[kept] = range(len(kept))
        stream = rows[np.asarray(self._stream)]
        after = [count_pairs(stream, distance, len(kept)) for distance in range(1, window + 1)]
        around = [*after, *(pairs.T for pairs in after)]
        values = _reduced(sparse.hstack(around) if by_position else sum(around[1:], around[0]), seed)
        return ItemVectors({items[item]: row for row, item in enumerate(kept)}, np.pad(values, ((0, 1), (0, 0))))


def _reduced(counts: sparse.sparray, seed: int) -> Floats:
    """Centred, so that unrelated items have a cosine near 0."""
    vectors = unit(factorise(counts, DIMENSIONS, seed)[0])
    seen = vectors.any(1, keepdims=True)
    return unit(vectors - vectors.sum(0) / max(1, int(seen.sum()))) * seen
