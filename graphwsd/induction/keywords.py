"""The lemmas of keywords that a concordance gives alone.

simplemma lists one lemma for a form, often a verb's: "saw" is under "see", and Swedish "rock" under "rocka". The
word's class in its context, and the other keywords, show when that is wrong.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from graphwsd.base.instances import Instance
from graphwsd.text import grammar
from graphwsd.text.analyser import Analyser
from graphwsd.text.inflection import has_forms, is_regular_form, lemmatiser_code

_AT_ONCE = 10_000
_NOUNS = (grammar.NOUN, grammar.NAME, grammar.ADV)  # an unknown noun with no article is often taken for an adverb


def keyword_of(instance: Instance) -> str:
    return instance.text[instance.start : instance.stop].strip()


def guess_lemmas(analyser: Analyser, instances: Sequence[Instance]) -> list[str]:
    keywords, language = list(map(keyword_of, instances)), analyser.language
    if not lemmatiser_code(language):
        return [keyword.lower() for keyword in keywords]
    guesses, forms_of = [], defaultdict(set)
    for keyword, word_class in zip(keywords, _classes(analyser, instances), strict=True):
        form, lemma, _ = analyser.analyse(keyword)
        lemma = form if " " in form or (word_class in _NOUNS and has_forms(form, language)) else lemma
        guesses.append((form, lemma, word_class))
        if word_class != grammar.VERB:
            forms_of[lemma].add(form)

    @cache
    def settled(form: str, lemma: str, word_class: int) -> str:
        """Beside "rocken", which is a form of "rock", the nouns "rock" and "rockar" are too."""
        if word_class != grammar.VERB and form in forms_of:
            return form
        if word_class not in _NOUNS or len(forms_of[lemma]) > 1:
            return lemma
        shorter = (other for other in forms_of if len(other) < len(lemma) and is_regular_form(form, other, language))
        return max(shorter, key=len, default=lemma)

    return [settled(*guess) for guess in guesses]


def _classes(analyser: Analyser, instances: Sequence[Instance]) -> Iterator[int]:
    for first in range(0, len(instances), _AT_ONCE):
        analysis = analyser.reader.marked(instances[first : first + _AT_ONCE])
        yield from analyser.reader.word_classes(analysis)[analysis.words["row"] >= 0].tolist()
