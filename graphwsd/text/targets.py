"""Finding the occurrences of given words in running text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex

from graphwsd.base.errors import GraphwsdError
from graphwsd.text.analyser import Analyser, Token
from graphwsd.text.chinese import Entry, is_chinese

MARGIN = 500
"""The most characters kept on each side of a target, for text that has no sentence ends."""

_CLOSERS = r"""["'”’»」』）)]*"""
# A full stop after one or two letters (Dr., t.ex.) or before a small letter seldom ends a sentence.
_SENTENCE_END = regex.compile(
    rf"[\r\n]+|[。！？]++{_CLOSERS}|(?:[!?]|(?<!\b\p{{Lu}}\p{{Ll}}?|\.\w\w?)\.){_CLOSERS}\s++(?!\p{{Ll}})"
)


class Occurrence(NamedTuple):
    """The word is `sentence[start:stop]`."""

    target: str
    sentence: str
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

    def find(self, text: str, lemmas: Iterable[tuple[int, int, str]] = ()) -> Iterator[Occurrence]:
        """`lemmas` are the start, stop and lemma of words that a file has analysed. They overrule our own."""
        given = {(start, stop): self._analyser.normalise(lemma) for start, stop, lemma in lemmas}
        for offset, sentence in sentences(text):
            if not self._may_hold_target(sentence):
                continue
            tokens = self._analyser.tokens(sentence)
            if given:
                tokens = [t._replace(lemma=given.get((offset + t.start, offset + t.stop), t.lemma)) for t in tokens]
            for target, start, stop in self._matches(tokens):
                cut = max(0, start - MARGIN)
                yield Occurrence(target, sentence[cut : stop + MARGIN], start - cut, stop - cut)

    def _may_hold_target(self, sentence: str) -> bool:
        """Nothing inflects in Chinese, so most sentences need no segmenting."""
        if not is_chinese(self._analyser.language):
            return True
        spelled = self._analyser.normalise(sentence)
        return any(word in spelled for word in self._by_first_word)

    def _matches(self, tokens: list[Token]) -> Iterator[tuple[str, int, int]]:
        for place, first in enumerate(tokens):
            for key in dict.fromkeys((first.form, first.lemma)):
                for target, words in self._by_first_word.get(key, ()):
                    run = tokens[place : place + len(words)]
                    if len(run) == len(words) and all(
                        word in (token.form, token.lemma) for word, token in zip(words, run, strict=True)
                    ):
                        yield target, first.start, run[-1].stop
