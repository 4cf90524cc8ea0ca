"""Words with no lexicon: the reader's, with simplemma's lemmas and a stop list."""

import logging
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import regex

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath, read_lines
from graphwsd.base.languages import base_language
from graphwsd.text.chinese import Entry, Segmenter, is_chinese, simplified
from graphwsd.text.inflection import lemmatiser_code
from graphwsd.text.reader import Reader
from graphwsd.text.spans import read_each

logger = logging.getLogger(__name__)

_LINE_BREAK = regex.compile(r"[-‐]\s+|\u00ad\s*")
_LETTER = regex.compile(r"\p{L}")
_STOP_LIST_CODES = {"nb": "no", "nn": "no"}


class TextWord(NamedTuple):
    """A word or a punctuation mark."""

    form: str
    """As written, but in lower case and Simplified characters."""
    lemma: str
    is_content: bool
    start: int
    stop: int
    sentence: int


@dataclass(frozen=True)
class Analyser:
    """How a corpus is cut into words. Without `stop_words`, the usual list for the language applies."""

    language: str
    stop_words: tuple[str, ...] | None = None
    dictionary: tuple[Entry, ...] = ()

    def __post_init__(self) -> None:
        if not is_chinese(self.language) and self.dictionary:  # in this order, the code is always checked
            raise GraphwsdError(f"a jieba dictionary is for Chinese, but the language is {self.language!r}")

    def __reduce__(self) -> tuple[Callable[..., "Analyser"], tuple[object, ...]]:
        # A worker process gets the settings alone, and builds the large tables once.
        return _shared_analyser, (self.language, self.stop_words, self.dictionary)

    def words(self, texts: Iterable[str]) -> Iterator[list[TextWord]]:
        """Those of each text."""
        analyse, make = self.analyse, TextWord._make
        for text, spans in read_each(self.reader, texts):
            yield [make((*analyse(text[start:stop]), start, stop, sentence)) for start, stop, sentence, _ in spans]

    def normalise(self, word: str) -> str:
        """`word` spelled as in a `TextWord`."""
        word = unicodedata.normalize("NFC", word).lower()
        return simplified(word) if self._is_chinese else word

    def is_content(self, spelling: str) -> bool:
        """False for stop words, numbers and punctuation."""
        return spelling not in self._stop_set and _LETTER.search(spelling) is not None

    def log_gaps(self) -> None:
        """Tell the user what the libraries lack for this language."""
        if not self._is_chinese and lemmatiser_code(self.language) is None:
            logger.warning("no lemmatiser knows the language %r: using lower-cased forms", self.language)
        if self.stop_words is None and not self._stop_set:
            logger.warning("there are no stop words for %r: give some with --stop-words", self.language)

    @cached_property
    def reader(self) -> Reader:
        return Reader.without_lexicon(self.language, Segmenter(self.dictionary) if self.dictionary else None)

    @cached_property
    def analyse(self) -> Callable[[str], tuple[str, str, bool]]:
        """Gives one word's form and lemma, and whether it is a content word."""
        from simplemma import lemmatize

        code = lemmatiser_code(self.language)

        @lru_cache(maxsize=1 << 18)
        def analyse(word: str) -> tuple[str, str, bool]:
            form = self.normalise(word := _LINE_BREAK.sub("", word))
            lemma = lemmatize(word, code).lower() if code and word else form
            return form, lemma, form not in self._stop_set and self.is_content(lemma)

        return analyse

    @cached_property
    def _is_chinese(self) -> bool:
        return is_chinese(self.language)

    @cached_property
    def _stop_set(self) -> frozenset[str]:
        from stopwordsiso import stopwords

        code = base_language(self.language)
        usual = stopwords(_STOP_LIST_CODES.get(code, code))
        return frozenset(map(self.normalise, usual if self.stop_words is None else self.stop_words))


@cache
def _shared_analyser(language: str, stop_words: tuple[str, ...] | None, dictionary: tuple[Entry, ...]) -> Analyser:
    return Analyser(language, stop_words, dictionary)


def read_stop_words(path: StrPath, encoding: str | None = None) -> list[str]:
    """Words separated by line ends, spaces, commas or semicolons."""
    return [word for _, line in read_lines(path, encoding) for word in regex.findall(r'[^\s,;"]+', line)]
