"""The reader's words as places in Python strings, for those who want words and not senses."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records, interpreted, record
from graphwsd.text.chinese import is_chinese
from graphwsd.text.reader import BETWEEN_TEXTS, Reader

WORD_SPAN = record(start="i8", stop="i8", sentence="i4", lemma="i4")
"""A word's characters, and its likeliest lemma in the reader's lexicon, or -1."""

WordSpan = tuple[int, int, int, int]
"""The same as a tuple."""

_HYPHEN = re.compile(r"(?<=[^\W\u3040-\u9fff])-[^\W\u3040-\u9fff]")
_FIRST_LEAD = np.int8(-0x40)  # in UTF-8, a lower byte continues a character
_BATCH_CHARACTERS = 1 << 18
_TINY_BYTES = 1000  # plain Python reads this much in less time than numba takes to load


@cache
def plain_reader(language: str | None = None) -> Reader:
    """One with no lexicon that does not spend time on segmenting: each Chinese character is a word to it."""
    return Reader.without_lexicon(language if language and not is_chinese(language) else "und")


def is_tiny(size: int) -> bool:
    """Whether so much text is read sooner by plain Python than by kernels."""
    return size < _TINY_BYTES and "numba" not in sys.modules


def characters_before(data: Bytes) -> NDArray[np.int32]:
    """For each byte of UTF-8 and for its end, how many characters begin earlier."""
    before = np.zeros(len(data) + 1, np.int32)
    np.cumsum(data.view(np.int8) >= _FIRST_LEAD, out=before[1:])
    return before


def word_spans(reader: Reader, text: str) -> Records:
    """The words and punctuation marks. A word that the lexicon has only in parts is one word, with no lemma."""
    with interpreted(is_tiny(len(text))):
        analysis = reader.text(text.encode(errors="replace"))
    words, options = analysis.words, analysis.options
    firsts = np.flatnonzero(np.diff(words["position"], prepend=-1))
    lasts = np.append(firsts, len(words))[1:] - 1
    characters = characters_before(analysis.data)
    spans = np.empty(len(firsts), WORD_SPAN)
    spans["start"], spans["stop"] = characters[words["start"][firsts]], characters[words["stop"][lasts]]
    spans["sentence"] = words["sentence"][firsts]
    spans["lemma"] = np.where(firsts == lasts, _likeliest(options, len(words))[firsts], -1)
    return spans


def read_each(reader: Reader, texts: Iterable[str]) -> Iterator[tuple[str, list[WordSpan]]]:
    """Each text with its `word_spans`. Many are read in one call."""
    for batch in in_batches(texts):
        spans = word_spans(reader, BETWEEN_TEXTS.join(batch))
        offsets = np.array([0, *accumulate(len(text) + len(BETWEEN_TEXTS) for text in batch)])
        edges = np.searchsorted(spans["start"], offsets)
        for field in ("start", "stop"):
            spans[field] -= np.repeat(offsets[:-1], np.diff(edges))
        listed = spans.tolist()
        yield from zip(batch, (listed[first:last] for first, last in pairwise(edges.tolist())), strict=True)


def in_batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        if (size := size + len(text) + len(BETWEEN_TEXTS)) >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def is_hyphenated(text: str, start: int, stop: int) -> bool:
    """Whether a hyphen joins the word to another, as *note* in "bank-note". In Chinese, it is only a dash."""
    return bool(_HYPHEN.match(text, max(start - 1, 0), start + 1) or _HYPHEN.match(text, stop))


def _likeliest(options: Records, words: int) -> Records:
    """Each word's lemma. Of equally likely ones, the first."""
    highest = np.zeros(words)
    np.maximum.at(highest, options["word"], options["share"])
    best = np.flatnonzero(options["share"] == highest[options["word"]])
    return options["lemma"][best[np.diff(options["word"][best], prepend=-1) > 0]]
