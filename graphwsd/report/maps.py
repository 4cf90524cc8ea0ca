"""Two dimensions for a word's contexts. Their senses play no part, so a map is evidence of its own."""

import numpy as np
from scipy.linalg import eigh

from graphwsd.base.arrays import Floats, unit

_NEIGHBOURS = 10
_STEPS = 3
_OWN_SHARE = 0.25


def flatten(vectors: Floats) -> Floats:
    """Move each vector towards its nearest neighbours, which sharpens groups; then take two principal components.

    t-SNE gives much the same picture, but takes seconds for a word, and a page has thousands.
    """
    vectors = unit(vectors - vectors.mean(0))
    similarity, size = vectors @ vectors.T, len(vectors)
    nearest = np.argsort(-similarity, kind="stable")[:, : min(_NEIGHBOURS, size // 4 + 1)]
    step = np.zeros_like(similarity)
    np.put_along_axis(step, nearest, 1 / nearest.shape[1], axis=1)
    moved = _OWN_SHARE * np.eye(size, dtype=step.dtype) + (1 - _OWN_SHARE) * np.linalg.matrix_power(step, _STEPS)
    moved -= moved.mean(0)
    variances, axes = eigh(moved @ similarity @ moved.T, subset_by_index=(size - 2, size - 1))
    points = (axes * np.sqrt(variances.clip(0)))[:, ::-1]
    return points / max(np.abs(points).max(), 1e-9)
