"""Finding a lemma's word in a text, for formats that name the word but do not mark it."""

import logging
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from graphwsd.base.files import Source
from graphwsd.base.wording import counted, line_word
from graphwsd.text.chinese import simplified
from graphwsd.text.inflection import is_listed_form, is_regular_form

log = logging.getLogger(__name__)

Span = tuple[int, int]
_Test = Callable[[str, str], bool]

# `\w` lacks combining marks. These are the accents, and the vowel signs of Hebrew, Arabic and India's scripts.
_LETTER = r"[\w\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff]"
_WORD = re.compile(rf"{_LETTER}+")
# Thai, Lao, Myanmar, Khmer, Japanese and Chinese have no spaces, and Korean none before its particles.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af\U00020000-\U0003ffff]")
_MOST_BETWEEN = 3
"""Words between the parts of a phrase, as in "picked the kids up"."""
_MOST_NAMED = 10


class Locator:
    """Prefers the lemma itself, then a form that simplemma lists, then the lexicon's, then a regular one."""

    def __init__(self, source: Source, language: str | None = None) -> None:
        self._source = source
        listed, regular = (
            partial(test, language=language or source.language) for test in (is_listed_form, is_regular_form)
        )
        self._tests: list[_Test] = [listed, source.is_form, regular] if source.is_form else [listed, regular]
        self._first_misses: list[str] = []

    def find(self, text: str, lemma: str, line: int | None, marked: Span | None = None) -> Span | None:
        """The start and stop of the first use. A miss is kept for `report`.

        `marked` is where the file says that it is. Published tables have such places that are a little off, so
        unless it shows the lemma, the nearest use is taken.
        """
        plain = _plain(lemma.replace("_", " ")).strip() or lemma
        given = _whole_word(text, *marked) if marked else None
        if given:
            word = _plain(text[slice(*given)])
            if word.startswith(plain[:2]) or any(test(word, plain) for test in self._tests):
                return given
        for spans in self._searches(text, plain):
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

    def _searches(self, text: str, lemma: str) -> Iterator[Iterator[Span]]:
        """The matches of each search in turn. The later ones cost more, and are seldom needed."""
        yield (match.span() for match in _exact(lemma).finditer(text))
        if _UNSPACED.search(lemma):
            yield (match.span() for match in _exact(simplified(lemma)).finditer(simplified(text)))
        elif parts := _WORD.findall(lemma):
            alike = _starting(lemma[:2]).finditer(text)
            yield (match.span() for match in alike if self._tests[0](_plain(match[0]), lemma))
            matches = list(_WORD.finditer(text))
            words = [_plain(match[0]) for match in matches]
            for count in range(1, len(self._tests) + 1):
                runs = _runs(words, parts, self._tests[:count])
                yield ((matches[first].start(), matches[last].end()) for first, last in runs)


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


def _whole_word(text: str, start: int, stop: int) -> Span | None:
    """The span if it is one of whole words. Its stop may be the last letter's place, or the one after that."""
    if not start <= stop <= len(text):
        return None
    if _UNSPACED.match(text, start):
        return start, max(stop, start + 1)
    stop += bool(_WORD.match(text, stop, stop + 1) and (start == stop or _WORD.match(text, stop - 1, stop)))
    words = list(_WORD.finditer(text, max(start - 1, 0), stop + 1))
    words = [word for word in words if word.end() > start and word.start() < stop]
    return (
        (words[0].start(), words[-1].end()) if words and start <= words[0].start() and words[-1].end() <= stop else None
    )


def _plain(word: str) -> str:
    return unicodedata.normalize("NFC", word).lower()


# These look behind after the first letter, which lets the search skip ahead to that letter.
@lru_cache(maxsize=1 << 14)
def _exact(lemma: str) -> re.Pattern[str]:
    first, rest = _either_case(lemma[0]), r"\s+".join(map(re.escape, re.split(r"\s+", lemma[1:])))
    if _UNSPACED.search(lemma):
        return re.compile(f"{first}(?i:{rest})")
    return re.compile(rf"{first}(?<!{_LETTER}.)(?<!-.)(?i:{rest})(?!{_LETTER}|-)")


@lru_cache(maxsize=1 << 14)
def _starting(letters: str) -> re.Pattern[str]:
    return re.compile(rf"{_either_case(letters[0])}(?<!{_LETTER}.)(?i:{re.escape(letters[1:])}){_LETTER}*")


def _either_case(letter: str) -> str:
    return f"[{re.escape(letter + letter.upper()[0])}]"
