"""Learning from untagged text by tagging it: which of a word's senses are really in use."""

import numpy as np
from scipy.special import softmax

from graphwsd.base.progress import Progress, tracked
from graphwsd.text.cooccurrence import Floats
from graphwsd.wsd.concepts import matrix
from graphwsd.wsd.evidence import WINDOW, Evidence, grouped
from graphwsd.wsd.priors import shares_of_spelling
from graphwsd.wsd.vocabulary import NO_WORD

_MOST_USES = 1000
_PRIOR_USES = 10  # the lexicon's own opinion is worth this many uses
_TRUST = 0.5  # the tagged uses are not all right, and come from one kind of text
_OFFSETS = np.r_[-WINDOW:0, 1 : WINDOW + 1]


def retrained_priors(
    evidence: Evidence,
    concepts: Floats,
    contexts: Floats,
    priors: Floats,
    lemma_priors: Floats,
    decay: float,
    progress: Progress,
) -> Floats:
    """Move each prior towards the share of its word's uses that the sense gets when the text is tagged.

    This is one round of expectation maximisation. More rounds mostly amplify the vectors' mistakes.
    """
    priors, shares = priors.copy(), shares_of_spelling(evidence.concepts, priors, lemma_priors)
    uses, use_starts = grouped(evidence.text, evidence.size)
    choices, choice_starts = grouped(evidence.choice_words, evidence.size)
    words = np.flatnonzero((evidence.sense_counts > 1) & (evidence.text_counts > 1))
    for word in tracked(words, "Tagging the text", len(words), progress):
        own = choices[choice_starts[word] : choice_starts[word + 1]]
        places = uses[use_starts[word] : use_starts[word + 1] : 1 + evidence.text_counts[word] // _MOST_USES]
        # A gap of a whole window ends the text, so the places before its start wrap around to no word.
        around = evidence.text[places[:, None] + _OFFSETS]
        rows, columns = np.nonzero((around != NO_WORD) & (around != word))
        weights = matrix(rows, around[rows, columns], (len(places), evidence.size), abs(_OFFSETS[columns]) ** -decay)
        scores = weights @ contexts @ concepts[evidence.concepts.choice_concepts[own]].T
        expected = shares[own] / shares[own].sum()
        found = (softmax(scores + np.log(expected), 1).sum(0) + _PRIOR_USES * expected) / (len(places) + _PRIOR_USES)
        priors[own] += _TRUST * np.log(found / expected)
    return priors
