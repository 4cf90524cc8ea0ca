"""Finding the occurrences of given words in running text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex

from graphwsd.base.errors import GraphwsdError
from graphwsd.text.analyser import Analyser
from graphwsd.text.chinese import Entry, is_chinese

MARGIN = 500
"""The most characters kept on each side of a target, for text that has no sentence ends."""

_CLOSERS = r"""["'”’»」』）)]*"""
# A full stop after one or two letters (Dr., t.ex.) or before a small letter seldom ends a sentence.
_SENTENCE_END = regex.compile(
    rf"[\r\n]+|[。！？]++{_CLOSERS}|(?:[!?]|(?<!\b\p{{Lu}}\p{{Ll}}?|\.\w\w?)\.){_CLOSERS}\s++(?!\p{{Ll}})"
)


class Occurrence(NamedTuple):
    """The word is `sentence[start:stop]`, and `sentence` begins at `offset` in the text."""

    target: str
    sentence: str
    offset: int
    start: int
    stop: int


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence's offset and text. A line end always ends one."""
    start = 0
    for stop in [*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]:
        if sentence := text[start:stop].strip():
            yield text.index(sentence, start), sentence
        start = stop


def keeping_whole(analyser: Analyser, targets: Sequence[str]) -> Analyser:
    """An analyser whose segmenter does not cut any of `targets` in parts."""
    if not is_chinese(analyser.language):
        return analyser
    return replace(analyser, dictionary=(*analyser.dictionary, *map(Entry, targets)))


class TargetFinder:
    """Finds words and phrases in any inflected form, and never inside another word."""

    def __init__(self, analyser: Analyser, targets: Sequence[str]) -> None:
        self._analyser = keeping_whole(analyser, targets)
        self._by_first_word: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
        for target in dict.fromkeys(targets):
            if not (words := [token.form for token in self._analyser.tokens(target)]):
                raise GraphwsdError("a target is empty")
            self._by_first_word[words[0]].append((target, words))

    def find(self, text: str) -> Iterator[Occurrence]:
        for offset, sentence in sentences(text):
            for target, start, stop in self._spans(sentence):
                cut = max(0, start - MARGIN)
                yield Occurrence(target, sentence[cut : stop + MARGIN], offset + cut, start - cut, stop - cut)

    def _spans(self, sentence: str) -> Iterator[tuple[str, int, int]]:
        if is_chinese(self._analyser.language):  # Nothing inflects, so most sentences need no segmenting.
            spelled = self._analyser.normalise(sentence)
            if not any(word in spelled for word in self._by_first_word):
                return
        tokens = self._analyser.tokens(sentence)
        for place, first in enumerate(tokens):
            for key in dict.fromkeys((first.form, first.lemma)):
                for target, words in self._by_first_word.get(key, ()):
                    run = tokens[place : place + len(words)]
                    if len(run) == len(words) and all(
                        word in (token.form, token.lemma) for word, token in zip(words, run, strict=True)
                    ):
                        yield target, first.start, run[-1].stop
