"""Asking a model whether a word is one of a lemma's forms, for files that name the lemma alone."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from graphwsd.base.instances import Instance
from graphwsd.formats.parts import Answer


def form_test(tag: Callable[..., Sequence[Answer]]) -> Callable[[str, str], bool]:
    """From a tagger's `tag_instances`, a function of a word and a lemma."""

    @lru_cache(maxsize=1 << 16)
    def alone(word: str, lemma: str) -> Answer:
        return tag([Instance("", word, 0, len(word), lemma)], workers=1)[0]

    def is_form(word: str, lemma: str) -> bool:
        wanted, found = alone(lemma, lemma), alone(word, "")
        is_synonym = found.sense in wanted.candidates and found.lemma != wanted.lemma
        return not is_synonym and not found.candidates.keys().isdisjoint(wanted.candidates)

    return is_form
