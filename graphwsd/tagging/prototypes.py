"""The encoder tier's part of a model: a prototype for each sense that has a rival.

    term(sense, word) = h(word) · prototype(sense) + bias(sense)

`h` is the encoder's vector for the word, centred, whitened and made one unit long.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.arrays import Floats, unit

_PAIRS_AT_ONCE = 2048


class Prototypes(NamedTuple):
    rows: NDArray[np.int32]
    """Each sense's row in `scales` and `vectors`, or -1."""
    scales: Floats
    """What 1 is worth in the row's vector, and its bias."""
    space: Floats
    """The mean of the encoder's vectors, and below it the matrix that whitens them."""
    vectors: NDArray[np.int8]


def whitened(space: Floats, vectors: Floats) -> Floats:
    return unit((vectors - space[0]) @ space[1:])


def encoder_terms(
    prototypes: Prototypes, words: Floats, owners: NDArray[np.integer], rows: NDArray[np.integer]
) -> NDArray[np.float64]:
    """For each pair of a row of the whitened `words` and a row of the prototypes."""
    products = np.empty(len(rows))
    for first in range(0, len(rows), _PAIRS_AT_ONCE):
        some = slice(first, first + _PAIRS_AT_ONCE)
        products[some] = np.vecdot(words[owners[some]], prototypes.vectors[rows[some]].astype(np.float32))
    steps, biases = prototypes.scales[rows].T
    return steps * products + biases
