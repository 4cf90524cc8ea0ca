"""The arrays of a model, as the kernels read them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, inlined, wide
from graphwsd.formats.annotations import Names
from graphwsd.tagging.prototypes import Prototypes
from graphwsd.text.dictionary import Dictionary


class Vectors(NamedTuple):
    """In whole numbers: see `scoring.py`."""

    step: NDArray[np.float64]
    """One number: what 1 is worth in the product of a sense and a context."""
    forms: Records
    """See `neighbours.py`. Empty if the model has no vectors for neighbours."""
    buckets: NDArray[np.int32]
    collocations: NDArray[np.uint32]
    """See `collocations.py`."""
    senses: NDArray[np.int16]
    contexts: NDArray[np.int16]
    """A row for each lemma, and then any neighbours' rows."""


class Tables(NamedTuple):
    dictionary: Dictionary
    vectors: Vectors
    names: Names
    prototypes: Prototypes | None = None


@inlined
def dot(first: NDArray[np.integer], second: NDArray[np.integer]) -> int:
    total = wide(0)
    for k in range(len(first)):
        total += wide(first[k]) * second[k]
    return total
