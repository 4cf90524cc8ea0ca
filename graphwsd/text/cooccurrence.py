"""Word vectors in seconds: counts of neighbours, their positive pointwise mutual information, and an SVD."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

Floats = NDArray[np.float32]

_SMOOTHING = 0.75
_CHUNK = 1 << 22


def count_pairs(stream: NDArray[np.int32], distance: int, size: int) -> sparse.csr_array:
    """How often the column's number comes `distance` places after the row's. Negative numbers are gaps."""
    total = sparse.csr_array((size, size), dtype=np.float32)
    for start in range(0, len(stream), _CHUNK):
        second = stream[start + distance : start + distance + _CHUNK]
        first = stream[start : start + len(second)]
        known = (first >= 0) & (second >= 0)
        total += sparse.csr_array((np.ones(known.sum(), np.float32), (first[known], second[known])), total.shape)
    return total


def factorise(counts: sparse.sparray, dimensions: int, seed: int, rounds: int = 2) -> tuple[Floats, Floats]:
    """Vectors of the rows and of the columns, whose products approximate the positive mutual information.

    Those with no counts are zero, and so are the dimensions that a small matrix cannot fill. More `rounds` take longer,
    and leave less to chance.
    """
    matrix = _positive_information(counts)
    rows, columns = (np.zeros((size, dimensions), np.float32) for size in counts.shape)
    used_rows, used_columns = np.flatnonzero(matrix.sum(1)), np.flatnonzero(matrix.sum(0))
    if rank := min(dimensions, len(used_rows), len(used_columns)):
        used = matrix[used_rows][:, used_columns]
        left, values, right = randomized_svd(used, rank, n_iter=rounds, random_state=seed)
        rows[used_rows, :rank], columns[used_columns, :rank] = left * np.sqrt(values), right.T * np.sqrt(values)
    return rows, columns


def unit(vectors: Floats) -> Floats:
    """Scale the rows to length 1, in place. Zero rows stay zero."""
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors)).clip(1e-12)[:, None]
    return vectors


def _positive_information(counts: sparse.sparray) -> sparse.csr_array:
    cells, columns = counts.tocoo(), counts.sum(0) ** _SMOOTHING
    information = np.log(cells.data * columns.sum() / counts.sum(1)[cells.row] / columns[cells.col])
    positive = information > 0
    return sparse.csr_array((information[positive], (cells.row[positive], cells.col[positive])), counts.shape)
