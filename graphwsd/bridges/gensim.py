"""Sense vectors as gensim's `KeyedVectors`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import GraphwsdError

try:
    from gensim.models import KeyedVectors
except ModuleNotFoundError as error:
    raise GraphwsdError(
        "`vectors` needs gensim, which graphwsd installs only on Python 3.13 and earlier; "
        "install it yourself, or get a file with `export(lexicon, file, to='word2vec')`"
    ) from error


def keyed_vectors(ids: Sequence[str], vectors: NDArray[np.float32]) -> KeyedVectors:
    keyed = KeyedVectors(vectors.shape[1])
    keyed.add_vectors(list(ids), vectors)
    # gensim saves by falling count, and warns if there is none.
    keyed.allocate_vecattrs(["count"], [np.int64])
    return keyed
