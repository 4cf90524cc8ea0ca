"""The one way from bytes to sentences, words and their lemmas."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.instances import Instance
from graphwsd.base.kernels import Bytes, Records, as_array
from graphwsd.base.languages import base_language
from graphwsd.lexicons.lexicon import Lemma, Lexicon, Sense
from graphwsd.text.chinese import Segmenter
from graphwsd.text.classes import weigh, word_classes
from graphwsd.text.dictionary import Dictionary
from graphwsd.text.grid import ABSENT, CONTEXT, Grid, Layout, grid_of_cells
from graphwsd.text.indexing import build_dictionary
from graphwsd.text.knowledge import Knowledge, knowledge_of
from graphwsd.text.readings import options_of
from graphwsd.text.sources import Sources
from graphwsd.text.tokens import NO_SPANS, given_tokens, tokens_of
from graphwsd.text.words import Words, words_of

BETWEEN_TEXTS = "\n\n"  # nothing reaches across an empty line

_LEMMA_AND_POS = Layout(2, form=ABSENT, lemma=0, pos=1)
_NO_GRID = grid_of_cells([], _LEMMA_AND_POS)


class Analysis(NamedTuple):
    data: Bytes
    grid: Grid
    """What the input said of the words that have a `row`."""
    words: Records
    options: Records
    parts: Records
    """`LATER_PART`s, in the order of their words."""
    tokens: Records
    matches: Records


class Reader:
    def __init__(self, dictionary: Dictionary, language: str, segmenter: Segmenter | None = None) -> None:
        """`segmenter` cuts Chinese in place of the usual one."""
        self.dictionary, self._language = dictionary, base_language(language)
        self._segmenter = segmenter or (Segmenter() if self._language == "zh" else None)

    @classmethod
    def without_lexicon(cls, language: str, segmenter: Segmenter | None = None) -> "Reader":
        """One that knows only the language's function words."""
        return cls(_empty_dictionary(base_language(language)), language, segmenter)

    @cached_property
    def knowledge(self) -> Knowledge:
        return knowledge_of(self._language, self.dictionary)

    @cached_property
    def _unlearned(self) -> Knowledge:
        """For input that lists all its senses, where the networks have nothing to decide."""
        return knowledge_of(self._language, self.dictionary, {})

    def text(self, text: bytes) -> Analysis:
        """Running text in UTF-8."""
        data = as_array(text)
        spans = _in_bytes(data, _segments(self._segmenter, text.decode())) if self._segmenter else NO_SPANS
        return self._analysis(data, _NO_GRID, tokens_of(self.dictionary.letters, data, spans))

    def marked(self, instances: Sequence[Instance]) -> Analysis:
        """Texts with one word each to answer."""
        data, spans, grid = _joined(self._segmenter, instances)
        return self._analysis(data, grid, tokens_of(self.dictionary.letters, data, spans, CONTEXT))

    def tokens(self, grid: Grid) -> Analysis:
        """Tokens that the input gives."""
        return self._analysis(grid.data, grid, given_tokens(self.dictionary.letters, grid), given=True)

    def word_classes(self, analysis: Analysis) -> NDArray[np.uint8]:
        """Each word's likeliest class, such as `grammar.NOUN`, or `grammar.ANY` if nothing says what it is."""
        found = Words(analysis.tokens, analysis.matches, analysis.words, analysis.parts)
        return word_classes(self.knowledge, found, analysis.options)

    def _analysis(self, data: Bytes, grid: Grid, tokens: Records, *, given: bool = False) -> Analysis:
        sources = Sources.of(self.dictionary, self._unlearned if grid.layout.only_given else self.knowledge, grid)
        found = words_of(sources, data, tokens, given=given)
        options = options_of(sources, found)
        weigh(sources, found, options)
        return Analysis(data, grid, found.words, options, found.parts, found.tokens, found.matches)


@cache
def _empty_dictionary(language: str) -> Dictionary:
    nothing = Lemma("", "", "", ("",), (1,))  # kernels read ahead in each array, so none may be empty
    return build_dictionary(Lexicon(language, [Sense("")], [nothing]), np.zeros(1), np.zeros(1))


def _joined(segmenter: Segmenter | None, instances: Sequence[Instance]) -> tuple[Bytes, NDArray[np.int64], Grid]:
    """The instances as one text with a passage each, the targets' spans in it, and their lemmas and tags."""
    fields: list[Any] = list(chain.from_iterable(instances))  # faster than `zip`, which makes an iterator of each
    texts, starts, stops, lemmas, tags = (fields[at :: len(Instance._fields)] for at in range(1, 6))
    text = BETWEEN_TEXTS.join(texts)
    data = as_array(text.encode(errors="replace"))
    lengths = np.fromiter(map(len, texts), np.int64, len(texts)) + len(BETWEEN_TEXTS)
    spans = np.array([starts, stops, np.arange(len(texts))], np.int64).T.copy()
    if (
        outside := (spans[:, 0] < 0) | (spans[:, 0] >= spans[:, 1]) | (spans[:, 1] > lengths - len(BETWEEN_TEXTS))
    ).any():
        name, text, start, stop, *_ = instances[int(outside.argmax())]
        raise GraphwsdError(f"instance {name!r}: {start} to {stop} marks no word in its {len(text)} characters")
    spans[:, :2] += (np.cumsum(lengths) - lengths)[:, None]
    if segmenter:
        edges = [0, *spans[:, :2].ravel().tolist(), len(text)]
        between = [
            _segments(segmenter, text[a:b].encode(errors="replace").decode(), a)
            for a, b in zip(edges[::2], edges[1::2], strict=True)
        ]
        spans = np.concatenate([spans, *between])
        spans = spans[np.argsort(spans[:, 0])]
    cells = [""] * (2 * len(texts))
    cells[::2], cells[1::2] = lemmas, [tag or "" for tag in tags]
    return data, _in_bytes(data, spans), grid_of_cells(cells, _LEMMA_AND_POS)


def _in_bytes(data: Bytes, spans: NDArray[np.int64]) -> NDArray[np.int64]:
    """Change spans of characters to spans of bytes."""
    continuations = np.flatnonzero(data.view(np.int8) < -0x40)
    characters_before = continuations - np.arange(len(continuations))
    spans[:, :2] += np.searchsorted(characters_before, spans[:, :2], side="right")
    return spans


def _segments(segmenter: Segmenter, text: str, offset: int = 0) -> NDArray[np.int64]:
    """The words of several characters. Latin letters and digits are cut as in any language."""
    spans = [(offset + a, offset + b, -1) for a, b in segmenter.spans(text) if b - a > 1 and not text[a:b].isascii()]
    return np.array(spans, np.int64).reshape(-1, 3)
