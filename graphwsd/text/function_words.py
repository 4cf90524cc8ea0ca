"""Weighing the readings of the commonest words by the parts of speech that are listed for them.

Where the lexicon has no such reading, as a wordnet has no prepositions, the word gets no sense. A reading that is not
listed is all but ruled out.
"""

import numpy as np

from graphwsd.base.kernels import Records
from graphwsd.lexicons.function_words import listed_words
from graphwsd.text.dictionary import SMALL
from graphwsd.text.grammar import ADV, ANY, CLOSED, DET, NAME, PRON, TAGS, WORD_CLASS

_UNLISTED = 1e-4


def function_words(language: str) -> dict[str, dict[int, float]]:
    """Each listed word's tags, by number, and their shares."""
    listed = listed_words(language)
    return {word: {TAGS.index(tag): share for tag, share in shares.items()} for word, shares in listed.items()}


def weighed(readings: Records, shares: dict[int, float]) -> Records:
    """Weigh the readings of a function word as its list says. A reading with no lemma that is not needed gets 0."""
    classes, real = WORD_CLASS[readings["tag"]], readings["lemma"] >= 0
    weights = readings["weight"] * real
    total = np.where(real, _UNLISTED * weights / max(weights.max(), 1e-300), 0)
    tags = readings["tag"].copy()
    for tag, share in sorted(shares.items(), key=lambda entry: entry[1]):
        fitting = real & (classes == WORD_CLASS[tag]) & (readings["case"] == SMALL)
        if tag == NAME:
            fitting = real & (readings["case"] != SMALL)
        elif not fitting.any() and tag in (DET, PRON):
            fitting = real & np.isin(classes, (DET, PRON))
        if not fitting.any() and tag in (ADV, *CLOSED):  # the lexicon has it as another kind of function word
            fitting = real & np.isin(classes, CLOSED)
        if fitting.any():
            total[fitting] += share * weights[fitting] / weights[fitting].sum()
            tags[fitting] = tags[fitting] if tag == NAME else tag
        elif tag != NAME or len(shares) == 1:
            total[~real & (readings["tag"] == tag)] = share
    # A user's own word with no part of speech is meant to be found.
    total[real & (classes == ANY)] = 1.0
    readings["weight"], readings["tag"] = total, tags
    readings["case"][~real] = SMALL
    return readings
