"""Finding a lemma's word in a text, for formats that name the word but do not mark it."""

import logging
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import tee
from typing import NamedTuple, TypeVar

from graphwsd.base.files import Source
from graphwsd.base.wording import counted, line_word
from graphwsd.text.chinese import simplified
from graphwsd.text.inflection import is_listed_form, is_regular_form
from graphwsd.text.spans import WordSpan, is_hyphenated, plain_reader, read_each

log = logging.getLogger(__name__)

T = TypeVar("T")
Span = tuple[int, int]
_Test = Callable[[str, str], bool]

# Thai, Lao, Myanmar, Khmer, Japanese and Chinese have no spaces, and Korean none before its particles.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af\U00020000-\U0003ffff]")
_LETTER = re.compile(r"\w")
_MOST_BETWEEN = 3
"""Words between the parts of a phrase, as in "picked the kids up"."""
_MOST_NAMED = 10


class ReadText(NamedTuple):
    text: str
    words: list[WordSpan]


class Locator:
    """Prefers the lemma itself, then a form that simplemma lists, then the lexicon's, then a regular one."""

    def __init__(self, source: Source, language: str | None = None) -> None:
        self._source, self._language = source, language or source.language
        listed, regular = (partial(test, language=self._language) for test in (is_listed_form, is_regular_form))
        self._tests: list[_Test] = [listed, source.is_form, regular] if source.is_form else [listed, regular]
        self._first_misses: list[str] = []

    def with_words(self, rows: Iterable[T], text_of: Callable[[T], str]) -> Iterator[tuple[T, ReadText]]:
        """Each row with its text, as `find` takes it."""
        rows, ahead = tee(rows)
        return zip(rows, map(ReadText._make, read_each(plain_reader(self._language), map(text_of, ahead))), strict=True)

    def find(self, read: ReadText, lemma: str, line: int | None, marked: Span | None = None) -> Span | None:
        """The start and stop of the first use. A miss is kept for `report`.

        `marked` is where the file says that it is. Published tables have such places that are a little off, so
        unless it shows the lemma, the nearest use is taken.
        """
        plain = _plain(lemma.replace("_", " ")).strip() or lemma
        given = _whole_words(read, *marked) if marked else None
        if given:
            word = _plain(read.text[slice(*given)])
            if word.startswith(plain[:2]) or any(test(word, plain) for test in self._tests):
                return given
        for spans in self._searches(read, plain):
            if marked:
                spans = iter(sorted(spans, key=lambda span: abs(span[0] - marked[0])))
            if found := next(spans, None):
                return found
        if given:
            return given
        self._source.passed_over += 1
        if self._source.passed_over <= _MOST_NAMED:
            self._first_misses.append(f"{line_word(self._source.name)} {line} ({lemma})")
        return None

    def report(self) -> None:
        if misses := self._source.passed_over:
            places = ", ".join(self._first_misses) + ", …" * (misses > _MOST_NAMED)
            message = "%s: passed over %s with no form of the lemma in it: %s"
            log.warning(message, self._source.name, counted(misses, "text"), places)

    def _searches(self, read: ReadText, lemma: str) -> Iterator[Iterator[Span]]:
        """The matches of each search in turn. The later ones cost more, and are seldom needed."""
        if _UNSPACED.search(lemma):
            for spell in (str, simplified):
                yield (match.span() for match in re.finditer(re.escape(spell(lemma)), spell(read.text), re.IGNORECASE))
            return
        words, parts = _spellings(read), _parts(lemma, self._language)

        def spans(runs: Iterable[Span]) -> Iterator[Span]:
            return ((read.words[first][0], read.words[last][1]) for first, last in runs)

        starts = [at for at, word in enumerate(words) if word == parts[0]]
        exact = spans((at, at + len(parts) - 1) for at in starts if words[at : at + len(parts)] == parts)
        yield (span for span in exact if not is_hyphenated(read.text, *span))
        yield spans((at, at) for at, word in enumerate(words) if word[:2] == lemma[:2] and self._tests[0](word, lemma))
        for count in range(1, len(self._tests) + 1):
            yield spans(_runs(words, parts, self._tests[:count]))


def _runs(words: list[str], parts: list[str], tests: list[_Test]) -> Iterator[Span]:
    """The first and last word of each use. Of a phrase that is split, the first word stands for it."""

    def fits(word: str, part: str) -> bool:
        return any(test(word, part) for test in tests)

    for first, word in enumerate(words):
        if fits(word, parts[0]):
            last = first + len(parts) - 1
            following = iter(words[first + 1 : last + 1 + _MOST_BETWEEN])
            if last < len(words) and all(map(fits, words[first + 1 : last + 1], parts[1:])):
                yield first, last
            elif all(any(fits(later, part) for later in following) for part in parts[1:]):
                yield first, first


def _whole_words(read: ReadText, start: int, stop: int) -> Span | None:
    """The span if it is one of whole words. Its stop may be the last letter's place, or the one after that."""
    if not start <= stop <= len(read.text):
        return None
    stop = max(stop, start + 1)
    if _UNSPACED.match(read.text, start):
        return start, stop
    met = [(a, b) for a, b, *_ in read.words if b > start and a < stop and _LETTER.search(read.text, a, b)]
    return (met[0][0], met[-1][1]) if met and start <= met[0][0] and met[-1][1] <= stop + 1 else None


def _spellings(read: ReadText) -> list[str]:
    text, plain = read.text, _plain(read.text)
    if len(plain) == len(text):
        return [plain[start:stop] for start, stop, _, _ in read.words]
    return [_plain(text[start:stop]) for start, stop, _, _ in read.words]


@lru_cache(maxsize=1 << 14)
def _parts(lemma: str, language: str | None) -> list[str]:
    return _spellings(ReadText(*next(read_each(plain_reader(language), [lemma])))) or [lemma]


def _plain(word: str) -> str:
    return unicodedata.normalize("NFC", word).lower()
