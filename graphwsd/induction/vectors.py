"""Vectors learnt from untagged text in seconds: positive pointwise mutual information, then an SVD."""

from array import array
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from graphwsd.induction.words import Floats, unit

DIMENSIONS = 100
_VOCABULARY = 100_000
_SMOOTHING = 0.75
_CHUNK = 1 << 22
_GAP = 5  # between sequences, and no less than the widest window


class Vectors(NamedTuple):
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

    def vectors(self, window: int, seed: int, *, by_position: bool = False) -> Vectors:
        """Items are alike if they have the same neighbours within `window`, perhaps at the same distances."""
        counts, items = self.counts(), list(self.numbers)
        kept = np.argsort(-counts, kind="stable")[: min(_VOCABULARY, (counts > 1).sum())]
        rows = np.full(len(items) + 1, -1, np.int32)
        rows[kept] = range(len(kept))
        stream = rows[np.asarray(self._stream)]
        after = [_pairs(stream, distance, len(kept)) for distance in range(1, window + 1)]
        around = [*after, *(pairs.T for pairs in after)]
        values = _reduced(_ppmi(sparse.hstack(around) if by_position else sum(around[1:], around[0])), seed)
        return Vectors({items[item]: row for row, item in enumerate(kept)}, np.pad(values, ((0, 1), (0, 0))))


def _pairs(stream: NDArray[np.int32], distance: int, size: int) -> sparse.csr_array:
    total = sparse.csr_array((size, size), dtype=np.float32)
    for start in range(0, len(stream), _CHUNK):
        second = stream[start + distance : start + distance + _CHUNK]
        first = stream[start : start + len(second)]
        known = (first >= 0) & (second >= 0)
        total += sparse.csr_array((np.ones(known.sum(), np.float32), (first[known], second[known])), total.shape)
    return total


def _ppmi(counts: sparse.sparray) -> sparse.csr_array:
    cells, columns = counts.tocoo(), counts.sum(0) ** _SMOOTHING
    information = np.log(cells.data * columns.sum() / counts.sum(1)[cells.row] / columns[cells.col])
    positive = information > 0
    return sparse.csr_array((information[positive], (cells.row[positive], cells.col[positive])), counts.shape)


def _reduced(matrix: sparse.csr_array, seed: int) -> Floats:
    if not matrix.nnz:
        return np.zeros((matrix.shape[0], 1), np.float32)
    left, values, _ = randomized_svd(matrix, min(DIMENSIONS, *matrix.shape), n_iter=3, random_state=seed)
    seen = np.diff(matrix.indptr) > 0
    vectors = unit(left * np.sqrt(values))
    return unit(vectors - vectors[seen].mean(0)) * seen[:, None]
