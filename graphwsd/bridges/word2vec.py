"""Sense vectors as a word2vec file."""

import logging
import re
from collections.abc import Sequence
from typing import IO

import numpy as np
from numpy.typing import NDArray

log = logging.getLogger(__name__)


def write_word2vec(ids: Sequence[str], vectors: NDArray[np.float32], output: IO[bytes], *, binary: bool) -> None:
    """The bytes that gensim writes, which cannot be installed everywhere."""
    output.write(b"%d %d\n" % vectors.shape)
    for key, vector in zip(without_spaces(ids), vectors, strict=True):
        numbers = vector.astype("<f4").tobytes() if binary else f"{' '.join(map(str, vector))}\n".encode()
        output.write(f"{key} ".encode() + numbers)


def without_spaces(ids: Sequence[str]) -> list[str]:
    """A space ends a key in the format, so it becomes `_`. A key that is then taken gets more at its end."""
    keys, taken = [], set(ids)
    for sense in ids:
        key = re.sub(r"\s", "_", sense)
        while key != sense and key in taken:
            key += "_"
        taken.add(key)
        keys.append(key)
    if changed := [(sense, key) for sense, key in zip(ids, keys, strict=True) if sense != key]:
        log.info("a word2vec key has no spaces, so %r is written as %r (%d in all)", *changed[0], len(changed))
    return keys
