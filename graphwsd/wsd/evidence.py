"""What a lexicon, untagged text and given vectors say about words, as arrays over one vocabulary."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import GraphwsdError
from graphwsd.text.cooccurrence import Floats, unit
from graphwsd.wsd.concepts import Concepts, Matrix, matrix, shares, strongest
from graphwsd.wsd.vocabulary import NO_WORD, TrainingWords
from graphwsd.wsd.word_vectors import WordVectors

WINDOW = 10

_OTHER_WORDS = 50_000
_GLOSS_WORDS = 64  # the work on a gloss grows with the square of its length
_FUNCTION_WORD_SHARE = 1e-3
_LEAST_COUNT = 5  # in the text, for a word that the lexicon lacks
_TOKENS_IMPLIED = 300_000  # the count of the commonest word, where only the order of frequency is known


class Evidence:
    """Words are the lexicon's spellings, then `other_words`. A matrix has a row a concept and a column a word."""

    def __init__(
        self, concepts: Concepts, vocabulary: TrainingWords, texts: Iterable[str], given: WordVectors | None
    ) -> None:
        glosses = list(concepts.glosses())
        in_glosses, sizes = vocabulary.read_glosses(text for _, text in glosses)
        in_text, _ = vocabulary.read(texts, gap=WINDOW)
        in_given = vocabulary.look_up(given.index_to_key if given else [])

        spellings, met = list(vocabulary.words), len(vocabulary.words)
        worth = _counts(in_glosses, met) + _counts(in_text, met) // _LEAST_COUNT + _counts(in_given, met).clip(max=1)
        others = vocabulary.in_lexicon + commonest(worth[vocabulary.in_lexicon :], _OTHER_WORDS)
        self.other_words = [spellings[word] for word in others]
        self.size = vocabulary.in_lexicon + len(others)
        renumbered = np.full(met + 1, NO_WORD, np.int32)  # its last place keeps NO_WORD as it is
        renumbered[: vocabulary.in_lexicon], renumbered[others] = np.split(range(self.size), [vocabulary.in_lexicon])

        self.concepts, self.vocabulary = concepts, vocabulary
        self.choice_words = vocabulary.of_lemma[concepts.choice_lemmas]
        shape = (concepts.count, self.size)
        self.uses = matrix(concepts.choice_concepts, self.choice_words, shape, concepts.choice_uses)
        """How much each concept is used under each of its lemmas."""
        self.sense_counts = _counts(self.choice_words, self.size).clip(1)
        owners, in_glosses = np.repeat([row for row, _ in glosses], sizes), renumbered[in_glosses]
        # Stop lists also hold words such as "home", so only the listed words that are truly common are dropped.
        common = np.flatnonzero(_counts(in_glosses, self.size) > _FUNCTION_WORD_SHARE * len(in_glosses))
        known = ~np.isin(in_glosses, [NO_WORD, *np.intersect1d(common, vocabulary.doubtful_words)])
        self.glosses = strongest(matrix(owners[known], in_glosses[known], shape), _GLOSS_WORDS).sign()
        self.lexicon_counts = self.uses.sum(0) + self.glosses.sum(0)
        self.text = renumbered[in_text]
        """Each token's word."""
        self.text_counts = _counts(self.text, self.size)
        if len(self.text) and not self.text_counts.any():
            raise GraphwsdError(f"the text has no words to learn from; is it in {concepts.lexicon.language!r}?")
        self._given, self._given_words = given, renumbered[in_given]
        if given and not np.any(self.lexicon_counts[self._given_words[self._given_words != NO_WORD]]):
            raise GraphwsdError(
                f"the vectors have none of the lexicon's words; are they {concepts.lexicon.language!r}?"
            )

    @cached_property
    def bags(self) -> Matrix:
        """The words of each concept's lemmas and glosses."""
        return (self.uses + self.glosses).sign()

    @cached_property
    def _given_forms(self) -> Matrix:
        """Each word's rows among the given vectors, with the counts that Zipf's law gives those places."""
        rows = np.flatnonzero(self._given_words != NO_WORD)
        counts = _TOKENS_IMPLIED / (rows + 1) + _LEAST_COUNT
        return matrix(self._given_words[rows], rows, (self.size, len(self._given_words)), counts)

    @cached_property
    def given_counts(self) -> NDArray[np.floating]:
        return self._given_forms.sum(1)

    @cached_property
    def given_in_order(self) -> bool:
        """Whether the given vectors are listed by frequency, as their having the stop words early shows."""
        places = np.flatnonzero(np.isin(self._given_words, self.vocabulary.stop_words))
        return len(places) >= 20 and bool(np.median(places) < len(self._given_words) / 4)

    def given_vectors(self) -> Floats:
        """For each word, the mean of its forms' vectors."""
        assert self._given
        return shares(self._given_forms) @ unit(np.array(self._given.vectors, np.float32))


def commonest(counts: NDArray[np.number], most: int) -> NDArray[np.intp]:
    """The places of the `most` highest counts that are not zero, in rising order."""
    return np.sort(np.argsort(-counts, kind="stable")[: min(most, np.count_nonzero(counts))])


def grouped(words: NDArray[np.integer], size: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The places sorted by word, and where each word's begin."""
    order = np.argsort(words, kind="stable")
    return order, np.searchsorted(words[order], np.arange(size + 1))


def _counts(words: NDArray[np.integer], size: int) -> NDArray[np.intp]:
    return np.bincount(words + 1, minlength=size + 1)[1:]
