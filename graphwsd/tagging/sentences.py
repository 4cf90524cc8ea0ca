"""Tagged text by the sentence, for people to read and for the graph."""

from collections.abc import Callable
from typing import NamedTuple

from graphwsd.formats.parts import Instances
from graphwsd.tagging.answers import Answer, Answers

_LONGEST = 100_000  # characters: text with no sentence ends is given out in pieces, so that it streams


class Sentence(NamedTuple):
    document: str
    text: str
    """A tokenised sentence has a space between its tokens. An instance's whole text counts as a sentence."""
    answers: list[Answer]
    """For the words that have a sense, with `start` and `stop` in `text`."""


class SentenceBuilder:
    """Takes the parts in order, since a sentence can go on in the next shard."""

    def __init__(self, listeners: list[Callable[[Sentence], object]]) -> None:
        self._listeners = listeners
        self._document, self._length = "", 0
        self._pieces: list[str] = []
        self._answers: list[Answer] = []

    def add(self, document: str, answers: Answers) -> None:
        content, own = answers.content, answers.own
        if isinstance(content, Instances):
            self.finish()
            for instance, answer in zip(content.instances, answers, strict=True):
                self._deliver(Sentence(document, instance.text, [answer] if answer.sense else []))
            return
        words, data = answers.analysis.words, answers.data.tobytes()
        answer_at = dict(zip(answers.annotations.targets["start"].tolist(), answers, strict=True))
        previous_stop, previous_sentence = 0, -1
        for start, stop, sentence, row in words[["start", "stop", "sentence", "row"]].tolist():
            if own.start <= start < own.stop and start >= previous_stop:  # a compound's parts have one span
                if sentence != previous_sentence or self._length >= _LONGEST:
                    self.finish()
                    self._document = document
                else:
                    self._append(data[previous_stop:start].decode() if row < 0 else " ")
                before = self._length
                self._append(data[start:stop].decode())
                if (found := answer_at.get(start)) and found.sense:
                    self._answers.append(found._replace(start=before, stop=self._length))
            previous_stop, previous_sentence = stop, sentence

    def finish(self) -> None:
        if self._pieces:
            self._deliver(Sentence(self._document, "".join(self._pieces), self._answers))
        self._pieces, self._answers, self._length = [], [], 0

    def _deliver(self, sentence: Sentence) -> None:
        for listener in self._listeners:
            listener(sentence)

    def _append(self, text: str) -> None:
        self._pieces.append(text)
        self._length += len(text)
