"""Sense vectors as gensim's `KeyedVectors`, and as a word2vec file."""

import logging
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO

import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray

log = logging.getLogger(__name__)


def keyed_vectors(ids: Sequence[str], vectors: NDArray[np.float32]) -> KeyedVectors:
    keyed = KeyedVectors(vectors.shape[1])
    keyed.add_vectors(list(ids), vectors)
    # gensim saves by falling count, and warns if there is none.
    keyed.allocate_vecattrs(["count"], [np.int64])
    return keyed


def write_word2vec(ids: Sequence[str], vectors: NDArray[np.float32], output: IO[bytes], *, binary: bool) -> None:
    # gensim writes only to a path, and takes one that looks like a URL for a URL.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "vectors"
        keyed_vectors(without_spaces(ids), vectors).save_word2vec_format(str(path), binary=binary)
        with path.open("rb") as file:
            shutil.copyfileobj(file, output)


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
