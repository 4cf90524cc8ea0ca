"""Text to lemmas, in any language."""

import logging
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import regex

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath, read_lines
from graphwsd.base.languages import base_language
from graphwsd.text.chinese import Entry, Segmenter, is_chinese, simplified
from graphwsd.text.inflection import lemmatiser_code

logger = logging.getLogger(__name__)

# In scripts without spaces, and with no segmenter, each character stands for a word.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_LETTERS = rf"[\w--{_UNSPACED}]+"
_TOKEN = regex.compile(rf"{_UNSPACED}\p{{M}}*|{_LETTERS}(?:-{_LETTERS})*|\S", regex.VERSION1)
_LETTER = regex.compile(r"\p{L}")
_STOP_LIST_CODES = {"nb": "no", "nn": "no"}


class Token(NamedTuple):
    form: str
    """As written, but in lower case and Simplified characters."""
    lemma: str
    start: int
    stop: int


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

    def tokens(self, text: str) -> list[Token]:
        """The words and punctuation marks of `text`."""
        if self._segmenter:
            return [Token(form := word.lower(), form, *span) for word, *span in self._segmenter.words(text)]
        analyse = self._analyse
        return [Token(*analyse(match[0]), *match.span()) for match in _TOKEN.finditer(text)]

    def normalise(self, word: str) -> str:
        """`word` spelled as in a `Token`."""
        word = unicodedata.normalize("NFC", word).lower()
        return simplified(word) if is_chinese(self.language) else word

    def is_content(self, token: Token) -> bool:
        """False for stop words, numbers and punctuation."""
        stopped = token.form in self._stop_set or token.lemma in self._stop_set
        return not stopped and _LETTER.search(token.lemma) is not None

    def log_gaps(self) -> None:
        """Tell the user what the libraries lack for this language."""
        if not is_chinese(self.language) and self._lemmatiser_code is None:
            logger.warning("no lemmatiser knows the language %r: using lower-cased forms", self.language)
        if self.stop_words is None and not self._stop_set:
            logger.warning("there are no stop words for %r: give some with --stop-words", self.language)

    @cached_property
    def _code(self) -> str:
        return base_language(self.language)

    @cached_property
    def _segmenter(self) -> Segmenter | None:
        return Segmenter(self.dictionary) if is_chinese(self.language) else None

    @cached_property
    def _stop_set(self) -> frozenset[str]:
        from stopwordsiso import stopwords

        usual = stopwords(_STOP_LIST_CODES.get(self._code, self._code))
        return frozenset(map(self.normalise, usual if self.stop_words is None else self.stop_words))

    @cached_property
    def _lemmatiser_code(self) -> str | None:
        return lemmatiser_code(self.language)

    @cached_property
    def _analyse(self) -> Callable[[str], tuple[str, str]]:
        from simplemma import lemmatize

        @lru_cache(maxsize=1 << 18)
        def analyse(word: str) -> tuple[str, str]:
            form = self.normalise(word)
            return form, lemmatize(word, self._lemmatiser_code).lower() if self._lemmatiser_code else form

        return analyse


@cache
def _shared_analyser(language: str, stop_words: tuple[str, ...] | None, dictionary: tuple[Entry, ...]) -> Analyser:
    return Analyser(language, stop_words, dictionary)


def read_stop_words(path: StrPath, encoding: str | None = None) -> list[str]:
    """Words separated by line ends, spaces, commas or semicolons."""
    return [word for _, line in read_lines(path, encoding) for word in regex.findall(r'[^\s,;"]+', line)]
