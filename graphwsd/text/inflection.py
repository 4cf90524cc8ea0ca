"""Whether a word is a form of a lemma, and whether a text is in a language, by simplemma's word lists."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice
from os.path import commonprefix

from graphwsd.base.languages import base_language

_CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}
_SAMPLE = 30_000
_FEW_WORDS = 30
_TELLING = re.compile(r"[\u3400-\u9fff]|(?<!\S)[^\W\d_]{4,}(?!\S)")  # any language has the shorter words
# How many of the sampled forms must have an ending. It takes more for a word of its own: "meeting", but not "banker".
_REGULAR, _REGULAR_FOR_HEADWORD = 3, 100


@cache
def lemmatiser_code(language: str) -> str | None:
    """simplemma's name for the language, if it knows it."""
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _CODES.get(base_language(language), base_language(language))
    return code if code in SUPPORTED_LANGUAGES else None


def is_listed_form(word: str, lemma: str, language: str | None) -> bool:
    """Both are in lower case."""
    return word == lemma or bool(language and (code := lemmatiser_code(language)) and lemma in _lemmas(word, code))


def is_regular_form(word: str, lemma: str, language: str | None) -> bool:
    """Whether the word has a usual ending. The lists give a form just one lemma: "leaves" is not under "leave"."""
    if not word.startswith(lemma[:2]):
        return False
    if language and (code := lemmatiser_code(language)):
        return _usual_endings(code)[_endings(word, lemma)] >= (
            _REGULAR_FOR_HEADWORD if _is_headword(word, code) else _REGULAR
        )
    # With no lists, any short ending will do, and it may replace a last vowel.
    stem = re.sub(r"(?<=..)[aeiouy]$", "", lemma)
    return word.startswith(stem) and len(stem) < len(word) <= len(lemma) + 4


def has_forms(word: str, language: str) -> bool:
    """Whether other forms are listed under the word."""
    return bool(code := lemmatiser_code(language)) and word in _inflected_lemmas(code)


def is_foreign(texts: Sequence[str], language: str) -> bool:
    """Whether under half of the words are the language's. For Chinese, each character counts as a word."""
    from simplemma import is_known

    words = [word for text in texts for word in _TELLING.findall(text[:2000])]
    if base_language(language) == "zh":
        known = ["\u3400" <= word <= "\u9fff" for word in words]
    else:
        known = [is_known(word, code) for word in words] if (code := lemmatiser_code(language)) else []
    return len(known) >= _FEW_WORDS and 2 * sum(known) < len(known)


@lru_cache(maxsize=1 << 16)
def _lemmas(word: str, code: str) -> set[str]:
    from simplemma import lemmatize

    return {lemmatize(spelling, code).lower() for spelling in (word, word.capitalize())}


def _is_headword(word: str, code: str) -> bool:
    from simplemma import is_known

    return _lemmas(word, code) == {word} and is_known(word, code)


def _lemma_of_form(code: str) -> Mapping[str, str]:
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY

    return DEFAULT_DICTIONARY_FACTORY.get_dictionary(code)


@cache
def _inflected_lemmas(code: str) -> set[str]:
    return {lemma for form, lemma in _lemma_of_form(code).items() if form.lower() != lemma.lower()}


@cache
def _usual_endings(code: str) -> Counter[tuple[str, str]]:
    lemmas = _lemma_of_form(code)
    forms = islice(lemmas, 0, None, len(lemmas) // _SAMPLE + 1)
    return Counter(_endings(form.lower(), lemmas[form].lower()) for form in forms)


def _endings(word: str, lemma: str) -> tuple[str, str]:
    """Each from the last letter that they share, so that "plane" can take a -d, but not "ban"."""
    shared = max(len(commonprefix([word, lemma])) - 1, 0)  # noqa: RUF071 (these are not paths)
    return word[shared:], lemma[shared:]
