"""The words that training sees: the lexicon's lemmas by their spelling, and others in its glosses or in text."""

import re
from array import array
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.languages import base_language
from graphwsd.lexicons.function_words import listed_words
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.text.analyser import Analyser, Token
from graphwsd.text.chinese import is_chinese

NO_WORD = -1

_STOP_WORDS_OF_A_DICTIONARY = 200
_TOKEN = re.compile(r"\w+(?:-\w+)*|\S")
_HAN = re.compile("[\u3400-\u9fff]")


class Vocabulary:
    """Numbers words as they are met. A form is read as the commonest lemma that has it."""

    def __init__(self, lexicon: Lexicon, commonness: NDArray[np.float32]) -> None:
        self._analyser, self._chinese = Analyser(lexicon.language), is_chinese(lexicon.language)
        spell = self._analyser.normalise if self._chinese else str.lower
        self.words: dict[str, int] = {}
        self.of_lemma = np.array([self._number(spell(lemma.form)) for lemma in lexicon.lemmas], np.int64)
        self.in_lexicon = len(self.words)
        self._forms: dict[str, int] = {}
        for row in np.argsort(commonness, kind="stable").tolist():
            self._forms.update(dict.fromkeys(map(spell, lexicon.lemmas[row].inflections), int(self.of_lemma[row])))
        # A form that is itself a lemma stays that lemma, unless the other is several times commoner.
        best = np.full(self.in_lexicon, -np.inf)
        np.maximum.at(best, self.of_lemma, commonness)
        for spelling, word in self.words.items():
            if spelling not in self._forms or best[self._forms[spelling]] < best[word] + 1:
                self._forms[spelling] = word
        self._openers = {form.partition(" ")[0] for form in self._forms if form.count(" ") == 1}
        self.stop_words = np.flatnonzero([not self._analyser.is_content(Token(w, w, 0, 0)) for w in self.words])
        self.doubtful_words = self.stop_words
        """The lexicon's words that may be function words."""
        # Stop lists also hold words such as "home". A general dictionary has those as lemmas, and so many of the
        # list that each is doubted only a little. For any other lexicon, the list is too blunt.
        if len(self.stop_words) < _STOP_WORDS_OF_A_DICTIONARY:
            function_words = listed_words(base_language(lexicon.language))
            self.doubtful_words = np.flatnonzero([word in function_words for word in self.words])
            if function_words:
                self._analyser = Analyser(lexicon.language, tuple(function_words))

    def read(self, texts: Iterable[str], gap: int = 1) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
        """The word of each token, with `gap` times `NO_WORD` after each text, and how many numbers each text got."""
        stream, sizes = array("i"), array("q")
        for text in texts:
            stream.extend(words := self._words(text) + [NO_WORD] * gap)
            sizes.append(len(words))
        return np.asarray(stream), np.asarray(sizes)

    def look_up(self, keys: Iterable[str]) -> NDArray[np.int32]:
        """The word of each key of a set of vectors, where a phrase has underscores."""
        return np.array([self._word(self._analyser.normalise(str(key).replace("_", " "))) for key in keys], np.int32)

    def _word(self, form: str) -> int:
        """The number of a lower-cased form's word. Of what the lexicon lacks, only content words get one."""
        if (word := self._forms.get(form)) is None:
            tokens = self._analyser.tokens(form) if form.isalpha() else []
            content = len(tokens) == 1 and self._analyser.is_content(tokens[0])
            word = self._forms[form] = self._number(tokens[0].lemma) if content else NO_WORD
        return word

    def _words(self, text: str) -> list[int]:
        if self._chinese and _HAN.search(text):
            return [self._word(token.form) for token in self._analyser.tokens(text)]
        words: list[int] = []
        before = ""
        for form in _TOKEN.findall(text.lower()):
            if before in self._openers and (phrase := f"{before} {form}") in self._forms:
                words[-1], before = self._forms[phrase], ""
            else:
                words.append(self._word(before := form))
        return words

    def _number(self, spelling: str) -> int:
        return self.words.setdefault(spelling, len(self.words))
