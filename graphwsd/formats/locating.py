"""Finding a lemma's word in a text, for formats that name the word but do not mark it."""

import logging
import re
import unicodedata
from functools import lru_cache

from graphwsd.base.files import Source

log = logging.getLogger(__name__)

_LETTER = r"[\w\u0300-\u036f]"
_WORD = re.compile(rf"{_LETTER}+")


class Locator:
    """Prefers the lemma itself, then a form that simplemma knows, then one that begins like the lemma."""

    def __init__(self, source: Source, language: str | None = None) -> None:
        self._name, self._language = source.name, language
        self._misses, self._first_miss = 0, ""

    def place(self, text: str, lemma: str, line: int | None) -> tuple[str, int, int]:
        """The text, and the word's start and stop in it. A word that is not found is put at the end."""
        exact, *loose = _patterns(lemma)
        match = exact.search(text) or self._inflected(text, lemma)
        for pattern in loose:
            match = match or pattern.search(text)
        if match:
            return text, *match.span()
        self._misses, self._first_miss = self._misses + 1, self._first_miss or f"line {line}: {lemma}"
        return f"{text} {lemma}", len(text) + 1, len(text) + 1 + len(lemma)

    def report(self) -> None:
        if self._misses:
            message = "%s: %d texts show no form of their lemma (%s), so it was put at their end"
            log.warning(message, self._name, self._misses, self._first_miss)

    def _inflected(self, text: str, lemma: str) -> re.Match[str] | None:
        if self._language is None:
            return None
        return next((word for word in _WORD.finditer(text) if _lemma(word[0], self._language) == lemma), None)


@lru_cache(maxsize=1 << 16)
def _lemma(word: str, language: str) -> str:
    from simplemma import lemmatize

    return lemmatize(word.lower(), language)


@lru_cache(maxsize=1 << 14)
def _patterns(lemma: str) -> list[re.Pattern[str]]:
    def either_spelling(word: str) -> str:
        spellings = dict.fromkeys(unicodedata.normalize(form, word) for form in ("NFC", "NFD"))
        return "(?:{})".format("|".join(r"\s+".join(map(re.escape, text.split())) for text in spellings))

    lemma = unicodedata.normalize("NFC", lemma.replace("_", " ")).strip() or lemma
    whole, first = either_spelling(lemma), lemma.split()[0]
    stem = either_spelling(first[:-1] if len(first) > 3 else first)
    patterns = [
        rf"(?<!{_LETTER})(?<!-){whole}(?!{_LETTER}|-)",
        rf"(?<!{_LETTER}){whole}{_LETTER}{{0,5}}(?!{_LETTER})",
        rf"(?<!{_LETTER}){stem}{_LETTER}{{0,6}}(?!{_LETTER})",
        whole,  # in a compound, or in a script without spaces
    ]
    # There, what follows the lemma is the next word and not an ending.
    unspaced = unicodedata.east_asian_width(lemma[-1]) == "W"
    return [re.compile(pattern, re.IGNORECASE) for pattern in ([whole] if unspaced else patterns)]
