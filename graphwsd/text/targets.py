"""Finding the occurrences of given words in running text."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, tee
from operator import attrgetter
from typing import NamedTuple

from graphwsd.base.errors import GraphwsdError
from graphwsd.text.analyser import Analyser, TextWord
from graphwsd.text.chinese import Entry, is_chinese
from graphwsd.text.spans import is_hyphenated

MARGIN = 500
"""The most characters kept on each side of a target, for text that has no sentence ends."""

GivenLemmas = Iterable[tuple[int, int, str]]
"""The start, stop and lemma of words that a file has analysed. They overrule our own."""


class Occurrence(NamedTuple):
    """The word is `sentence[start:stop]`."""

    target: str
    sentence: str
    start: int
    stop: int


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
        distinct = list(dict.fromkeys(targets))
        for target, words in zip(distinct, self._analyser.words(distinct), strict=True):
            if not words:
                raise GraphwsdError("a target is empty")
            self._by_first_word[words[0].form].append((target, [word.form for word in words]))

    def find(self, texts: Iterable[tuple[str, GivenLemmas]]) -> Iterator[list[Occurrence]]:
        """Those of each text, in their sentences."""
        texts, ahead = tee(texts)
        read = self._analyser.words(text if self._may_hold_target(text) else "" for text, _ in ahead)
        for (text, lemmas), words in zip(texts, read, strict=True):
            if given := {(start, stop): self._analyser.normalise(lemma) for start, stop, lemma in lemmas}:
                if words and is_chinese(self._analyser.language):
                    words = self._cut_as_given(text, words, list(given))
                words = [word._replace(lemma=given.get((word.start, word.stop), word.lemma)) for word in words]
            sentences = groupby(words, attrgetter("sentence"))
            yield [found for _, sentence in sentences for found in self._occurrences(text, list(sentence))]

    def _cut_as_given(self, text: str, words: list[TextWord], spans: list[tuple[int, int]]) -> list[TextWord]:
        """Where no spaces show a file's own words, they replace the segmenter's."""
        starts, covered = [word.start for word in words], {at for span in spans for at in range(*span)}
        kept = [word for word in words if covered.isdisjoint(range(word.start, word.stop))]
        for start, stop in spans:
            sentence = words[max(bisect_right(starts, start) - 1, 0)].sentence
            kept.append(TextWord(*self._analyser.analyse(text[start:stop]), start, stop, sentence))
        return sorted(kept, key=attrgetter("start"))

    def _may_hold_target(self, text: str) -> bool:
        """Nothing inflects in Chinese, so most texts need no segmenting."""
        if not is_chinese(self._analyser.language):
            return True
        spelled = self._analyser.normalise(text)
        return any(word in spelled for word in self._by_first_word)

    def _occurrences(self, text: str, sentence: list[TextWord]) -> Iterator[Occurrence]:
        for target, start, stop in self._matches(sentence):
            if not is_hyphenated(text, start, stop):
                first, last = max(sentence[0].start, start - MARGIN), min(sentence[-1].stop, stop + MARGIN)
                yield Occurrence(target, text[first:last], start - first, stop - first)

    def _matches(self, sentence: list[TextWord]) -> Iterator[tuple[str, int, int]]:
        known = self._by_first_word
        for place in [at for at, word in enumerate(sentence) if word.form in known or word.lemma in known]:
            first = sentence[place]
            for key in dict.fromkeys((first.form, first.lemma)):
                for target, parts in known.get(key, ()):
                    run = sentence[place : place + len(parts)]
                    if len(run) == len(parts) and all(
                        part in (word.form, word.lemma) for part, word in zip(parts, run, strict=True)
                    ):
                        yield target, first.start, run[-1].stop
