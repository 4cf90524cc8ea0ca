"""Asking a model whether a word is one of a lemma's forms, for files that name the lemma alone."""

from collections.abc import Callable
from functools import lru_cache

from graphwsd.base.instances import Instance
from graphwsd.formats.parts import Instances
from graphwsd.tagging.answers import Answer
from graphwsd.tagging.pipeline import Pipeline, Task


def form_test(pipeline: Pipeline) -> Callable[[str, str], bool]:
    """A function of a word and a lemma."""

    @lru_cache(maxsize=1 << 16)
    def alone(word: str, lemma: str, pos: str | None = None) -> Answer:
        return pipeline.answers(pipeline.run(Task(Instances([Instance("", word, 0, len(word), lemma, pos)]))).tagged)[0]

    def is_form(word: str, lemma: str) -> bool:
        wanted = alone(lemma, lemma)
        # With the lemma's part of speech, a form that is also a function word is looked up too.
        for found in (alone(word, ""), alone(word, "", wanted.pos)):
            is_synonym = found.sense in wanted.candidates and found.lemma != wanted.lemma
            if not is_synonym and not found.candidates.keys().isdisjoint(wanted.candidates):
                return True
        return False

    return is_form
