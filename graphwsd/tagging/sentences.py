"""Tagged text by the sentence, for people to read and for the graph."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from graphwsd.formats.parts import Instances
from graphwsd.tagging.answers import Answer, Answers, LaterPart
from graphwsd.text.grid import NOTHING

_LONGEST = 100_000  # characters: text with no sentence ends is given out in pieces, so that it streams


class Sentence(NamedTuple):
    document: str
    text: str
    """Given tokens have spaces between them, unless the input says not. An instance's whole text is a sentence."""
    answers: list[Answer]
    """For the words that have a sense, with `start` and `stop` in `text`."""


class SentenceBuilder:
    """Takes the parts in order, since a sentence can go on in the next shard."""

    def __init__(self, listeners: list[Callable[[Sentence], object]]) -> None:
        self._listeners = listeners
        self._document, self._length = "", 0
        self._pieces: list[str] = []
        self._answers: list[Answer] = []
        self._awaited: dict[int, int] = {}
        """For each later part that is still to come, by the byte at which it starts: the number of its answer.
        Between two shards, bytes count from where they meet."""

    def add(self, document: str, answers: Answers) -> None:
        content, own = answers.content, answers.own
        if isinstance(content, Instances):
            self.finish()
            for instance, answer in zip(content.instances, answers, strict=True):
                self._deliver(Sentence(document, instance.text, [answer] if answer.sense else []))
            return
        data, gaps, targets = answers.data.tobytes(), answers.grid.rows["gap"].tolist(), answers.annotations.targets
        answer_at, later = dict(zip(targets["start"].tolist(), answers, strict=True)), defaultdict(list)
        for target, start in answers.annotations.parts[["target", "start"]].tolist():
            later[targets[target].start if target >= 0 else -1].append(start)
        self._awaited = {start + own.start: number for start, number in self._awaited.items()}
        previous_stop, previous_sentence = 0, -1
        for start, stop, sentence, row in answers.words[["start", "stop", "sentence", "row"]].tolist():
            if own.start <= start < own.stop and start >= previous_stop:  # a compound's parts have one span
                if sentence != previous_sentence or self._length >= _LONGEST:
                    self.finish()
                    self._document = document
                else:
                    self._append(data[previous_stop:start].decode() if row < 0 else " " * (gaps[row] != NOTHING))
                before = self._length
                self._append(data[start:stop].decode())
                if (found := answer_at.get(start)) and found.sense:
                    if found.parts:
                        self._awaited |= dict.fromkeys(later[start], len(self._answers))
                    self._answers.append(found._replace(start=before, stop=self._length, parts=()))
                elif (number := self._awaited.pop(start, None)) is not None:
                    head, part = self._answers[number], LaterPart(self._pieces[-1], before, self._length)
                    self._answers[number] = head._replace(parts=(*head.parts, part))
            previous_stop, previous_sentence = stop, sentence
        self._awaited = {start - own.stop: number for start, number in self._awaited.items()}

    def finish(self) -> None:
        if self._pieces:
            self._deliver(Sentence(self._document, "".join(self._pieces), self._answers))
        self._pieces, self._answers, self._awaited, self._length = [], [], {}, 0

    def _deliver(self, sentence: Sentence) -> None:
        for listener in self._listeners:
            listener(sentence)

    def _append(self, text: str) -> None:
        self._pieces.append(text)
        self._length += len(text)
