"""Users' word vectors, in word2vec's text or binary format, or in GloVe's, which has no header."""

import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source, StrPath, format_suffix

MOST_WORDS = 300_000
"""Such files list the commonest words first, so the rest would add little but memory."""

_NUMBER = re.compile(r"-?\d[\d.e+-]*")


class WordVectors(Protocol):
    """What is needed of gensim's `KeyedVectors`."""

    @property
    def index_to_key(self) -> list[str]: ...

    @property
    def vectors(self) -> NDArray[np.float32]: ...


class _Read(NamedTuple):
    index_to_key: list[str]
    vectors: NDArray[np.float32]


def read_vectors(path: StrPath, encoding: str | None = None) -> WordVectors:
    """The file's first `MOST_WORDS` vectors. A name that ends in `.bin` means the binary format."""
    if format_suffix(path) in (".kv", ".model", ".pkl"):
        raise InputError(path, None, "a pickle is not safe to open; write it with gensim's save_word2vec_format")
    read = _read_binary(path) if format_suffix(path) == ".bin" else _read_text(Source(path, encoding))
    if not len(read.vectors):
        raise InputError(path, None, "it holds no word vectors")
    if not (finite := np.isfinite(read.vectors).all(1)).all():
        raise InputError(path, None, f"the vector of {read.index_to_key[finite.argmin()]!r} is not all finite numbers")
    return read


def _read_binary(path: StrPath) -> WordVectors:
    from gensim.models import KeyedVectors

    try:
        # An absolute path, since gensim would download what looks like an address.
        return KeyedVectors.load_word2vec_format(Path(path).absolute(), binary=True, limit=MOST_WORDS)
    except OSError as error:
        raise InputError(path, None, str(error.strerror or error).lower()) from error
    except (ValueError, EOFError, MemoryError) as error:
        raise InputError(path, None, "it is cut off, or not in word2vec's binary format") from error


def _read_text(source: Source) -> WordVectors:
    words: list[str] = []
    rows: list[NDArray[np.float32]] = []
    size = promised = 0
    for number, line in islice(((at, line) for at, line in source.lines() if line.strip()), MOST_WORDS + 1):
        cells = line.strip(" \t").replace("\t", " ").split(" ")  # other kinds of space can be words
        if not size and len(cells) == 2 and all(map(str.isdecimal, cells)):
            promised, size = map(int, cells)
            continue
        size = size or max(len(cells) - 1, 1)
        try:
            # A phrase can have spaces, but its later words are no numbers: then the vector is too long.
            if len(cells) <= size or any(map(_NUMBER.fullmatch, cells[1:-size])):
                raise ValueError
            rows.append(np.array(cells[-size:], np.float32))
        except ValueError as error:
            raise InputError(source.name, number, f"expected a word and {size} numbers, with spaces between") from error
        words.append(" ".join(cells[:-size]))
    if len(rows) < min(promised, MOST_WORDS):
        raise InputError(source.name, None, f"it is cut off: it has {len(rows)} of its {promised} vectors")
    return _Read(words[:MOST_WORDS], np.array(rows[:MOST_WORDS]))
