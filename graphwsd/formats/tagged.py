"""A batch's results as Python values, made when they are asked for."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records
from graphwsd.formats.parts import Answer, Clue
from graphwsd.formats.results import DECIMALS, Names, Results


class Strings(dict[int, Any]):
    """One column of `Names`, each string decoded on first use. Number -1 is None."""

    def __init__(self, text: Bytes, offsets: NDArray[np.int64]) -> None:
        super().__init__({-1: None})
        self._text, self._offsets = text, offsets

    def __missing__(self, number: int) -> str:
        self[number] = self._text[self._offsets[number] : self._offsets[number + 1]].tobytes().decode()
        return self[number]

    def of(self, numbers: NDArray[np.integer]) -> list[Any]:
        return list(map(self.__getitem__, numbers.tolist()))


class Vocabulary(NamedTuple):
    senses: Strings
    glosses: Strings
    lemmas: Strings
    tags: Strings
    names: Names

    @classmethod
    def of(cls, names: Names) -> "Vocabulary":
        return cls._make([*(Strings(names.text, offsets) for offsets in names[2:]), names])


class Tagged(NamedTuple):
    """What a worker returns. It needs the model's `Vocabulary` to be read."""

    results: Results
    """Ranked."""
    words: Records
    """Every word's `start`, `stop` and `sentence`."""
    data: bytes
    """The text to which the words and targets refer."""
    offsets: NDArray[np.int64] | None
    """Each target's start and stop in characters."""
    clues: list[tuple[Clue, ...]] | None


class Answers(Sequence[Answer]):
    """An `Answer` for each target. The lists `senses` and `probabilities` are quicker to get."""

    def __init__(self, tagged: Tagged, vocabulary: Vocabulary, ids: Sequence[str] | None = None) -> None:
        self.tagged, self._vocabulary, self._ids = tagged, vocabulary, ids
        self._targets, self._candidates = tagged.results
        self.names = vocabulary.names

    def __len__(self) -> int:
        return len(self._targets)

    def __getitem__(self, at: Any) -> Any:
        return self._answers[at]

    def __iter__(self) -> Iterator[Answer]:
        return iter(self._answers)

    @cached_property
    def senses(self) -> list[str | None]:
        return self._vocabulary.senses.of(self._best["sense"])

    @cached_property
    def probabilities(self) -> list[float | None]:
        return [None if value < 0 else value for value in self._best["probability"].round(DECIMALS).tolist()]

    @cached_property
    def _answers(self) -> list[Answer]:
        *_, data, offsets, clues = self.tagged
        pairs, words = list(self._pairs()), self._vocabulary
        starts, stops = (repeat(None), repeat(None)) if offsets is None else offsets.T.tolist()
        fields = zip(
            self._ids or repeat(None),
            [data[start:stop].decode() for start, stop in self._spans("start", "stop")],
            starts,
            stops,
            words.lemmas.of(self._best["lemma"]),
            words.tags.of(self._best["lemma"]),
            self.senses,
            words.glosses.of(self._best["sense"]),
            self.probabilities,
            [dict(pairs[first:last]) for first, last in self._spans("first", "last")],
            clues or repeat(()),
            strict=False,
        )
        return list(map(tuple.__new__, repeat(Answer), fields))  # three times as fast as `Answer._make`

    @cached_property
    def _best(self) -> Records:
        """Each target's best candidate, with every field -1 where it has none."""
        candidates = np.empty(len(self._candidates) + 1, self._candidates.dtype)
        candidates[:-1], candidates[-1] = self._candidates, -1
        return candidates[self._targets["best"]]

    def _pairs(self) -> Iterator[tuple[str, float]]:
        senses = self._vocabulary.senses.of(self._candidates["sense"])
        return zip(senses, self._candidates["probability"].round(DECIMALS).tolist(), strict=True)

    def _spans(self, start: str, stop: str) -> Iterator[tuple[int, int]]:
        return zip(self._targets[start].tolist(), self._targets[stop].tolist(), strict=True)


class ChainedAnswers(Sequence[Answer]):
    """Several parts' answers as one read-only list. `senses` and `probabilities` spare making an `Answer` of each."""

    def __init__(self, parts: list[Answers]) -> None:
        self._parts = parts

    def __len__(self) -> int:
        return sum(map(len, self._parts))

    def __getitem__(self, at: Any) -> Any:
        return self._answers[at]

    def __iter__(self) -> Iterator[Answer]:
        return chain.from_iterable(self._parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._answers == list(other)

    def __repr__(self) -> str:
        return repr(self._answers)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self._answers,)

    @property
    def senses(self) -> list[str | None]:
        return list(chain.from_iterable(part.senses for part in self._parts))

    @property
    def probabilities(self) -> list[float | None]:
        return list(chain.from_iterable(part.probabilities for part in self._parts))

    @cached_property
    def _answers(self) -> list[Answer]:
        return list(self)
