"""Users' word vectors, in word2vec's text or binary format, or in GloVe's, which has no header."""

import re
from functools import partial
from itertools import islice, takewhile
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source, StrPath, format_suffix, open_bytes

MOST_WORDS = 300_000
"""Such files list the commonest words first, so the rest would add little but memory."""

_LONGEST_WORD, _MOST_DIMENSIONS = 10_000, 100_000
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
    """A line with the number of words and of dimensions; then each word, a space, and its numbers as bytes."""
    words, numbers = [], bytearray()
    with open_bytes(path) as file:
        try:
            count, size = map(int, file.readline(_LONGEST_WORD).split())
            if not 0 < size <= _MOST_DIMENSIONS:
                raise ValueError
            for _ in range(min(count, MOST_WORDS)):
                word = b"".join(islice(takewhile(b" ".__ne__, iter(partial(file.read, 1), b"")), _LONGEST_WORD))
                words.append(word.lstrip(b"\n").decode())  # some programs end each vector with a line break
                numbers += file.read(4 * size)
                if len(word) == _LONGEST_WORD or len(numbers) < 4 * size * len(words):
                    raise ValueError
        except ValueError as error:
            raise InputError(path, None, "it is cut off, or not in word2vec's binary format") from error
    return _Read(words, np.frombuffer(numbers, "<f4").reshape(-1, size))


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
