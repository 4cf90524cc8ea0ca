"""The words that training sees: the lexicon's lemmas by their spelling, and others in its glosses or in text."""

from array import array
from collections.abc import Iterable
from itertools import starmap

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.languages import base_language
from graphwsd.lexicons.function_words import listed_words
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.text.analyser import Analyser
from graphwsd.text.indexing import build_dictionary
from graphwsd.text.reader import Reader
from graphwsd.text.spans import WordSpan, read_each

NO_WORD = -1

_STOP_WORDS_OF_A_DICTIONARY = 200


class TrainingWords:
    """Numbers words as they are met. They are the words and lemmas that the tagger finds."""

    def __init__(self, lexicon: Lexicon, lemma_priors: NDArray[np.float32]) -> None:
        no_priors = np.zeros(sum(len(lemma.senses) for lemma in lexicon.lemmas))
        self._reader = Reader(build_dictionary(lexicon, lemma_priors, no_priors), lexicon.language)
        self._analyser = analyser = Analyser(lexicon.language)
        self.words: dict[str, int] = {}
        self._of_lemma = [self._number(analyser.normalise(lemma.form)) for lemma in lexicon.lemmas]
        self.of_lemma = np.array(self._of_lemma, np.int64)
        self.in_lexicon = len(self.words)
        self.stop_words = np.flatnonzero([not analyser.is_content(word) for word in self.words])
        self.doubtful_words = self.stop_words
        """The lexicon's words that may be function words."""
        # Stop lists also hold words such as "home". A general dictionary has those as lemmas, and so many of the
        # list that each is doubted only a little. For any other lexicon, the list is too blunt.
        if len(self.stop_words) < _STOP_WORDS_OF_A_DICTIONARY:
            function_words = listed_words(base_language(lexicon.language))
            self.doubtful_words = np.flatnonzero([word in function_words for word in self.words])
            if function_words:
                self._analyser = Analyser(lexicon.language, tuple(function_words))
        self._unknown: dict[str, int] = {}

    def read(self, texts: Iterable[str], gap: int = 1) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """The word of each token, with `gap` times `NO_WORD` after each text, and how many numbers each text got."""
        return _stream(starmap(self._words, read_each(self._reader, texts)), gap)

    def read_glosses(self, glosses: Iterable[str]) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """The same, but a gloss that only lists lemmas means those: SALDO's "fara, resa" is no running text."""
        read = read_each(self._reader, glosses)
        return _stream((self._listed(text) or self._words(text, spans) for text, spans in read), 1)

    def look_up(self, keys: Iterable[str]) -> NDArray[np.int32]:
        """The word of each key of a set of vectors, where a phrase has underscores."""
        read = starmap(self._words, read_each(self._reader, map(str, keys)))
        return np.array([words[0] if len(words) == 1 else NO_WORD for words in read], np.int32)

    def _words(self, text: str, spans: list[WordSpan]) -> list[int]:
        of_lemma = self._of_lemma
        return [of_lemma[lemma] if lemma >= 0 else self._other(text[start:stop]) for start, stop, _, lemma in spans]

    def _listed(self, gloss: str) -> list[int]:
        """A phrase is too rare to say much by itself, so its words count too."""
        items = self._analyser.normalise(gloss).split(", ")
        if any(self.words.get(item, self.in_lexicon) >= self.in_lexicon for item in items):
            return []
        parts = [self._other(part) for item in items if " " in item for part in item.split()]
        return [*(number for item in items for number in (self.words[item], NO_WORD)), *parts]

    def _other(self, written: str) -> int:
        """The number of a word that the reader gives no lemma. Of what the lexicon lacks, only content words get one.

        A function word that is spelled as a lemma is counted as that, which shows how common and empty the spelling is.
        """
        if (word := self._unknown.get(written)) is None:
            form, lemma, is_content = self._analyser.analyse(written.lower())
            if (word := self.words.get(form, self.in_lexicon)) >= self.in_lexicon:
                word = self._number(lemma) if is_content and form.isalpha() else NO_WORD
            self._unknown[written] = word
        return word

    def _number(self, spelling: str) -> int:
        return self.words.setdefault(spelling, len(self.words))


def _stream(texts: Iterable[list[int]], gap: int) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    stream, sizes = array("i"), array("q")
    for words in texts:
        stream.extend(words + [NO_WORD] * gap)
        sizes.append(len(words) + gap)
    return np.asarray(stream), np.asarray(sizes)
