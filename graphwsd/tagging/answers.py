"""A batch's results as Python values, made when they are asked for."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records
from graphwsd.formats.annotations import SYNSET_FIELDS, Annotations, Names, Places
from graphwsd.formats.buffers import DECIMALS
from graphwsd.formats.parts import Content
from graphwsd.text.grid import Grid

_LEAST_CLUE = 0.001
_NO_SYNSETS = [repeat(None)] * len(SYNSET_FIELDS)


class Clue(NamedTuple):
    """A context word, and the log odds that it adds to the chosen sense against the runner-up."""

    word: str
    weight: float


class LaterPart(NamedTuple):
    """A part of a multiword entry that lies outside its answer's own span, such as *up* in "picked the kids up"."""

    word: str
    start: int | None
    stop: int | None


class Answer(NamedTuple):
    """The sense of one word. `sense` and `probability` are None if the lexicon lacks the word, or if it is unsure."""

    id: str | None
    """None in running text."""
    word: str
    start: int | None
    stop: int | None
    """`start` and `stop` count characters of the text or the instance. They are None for the tokens of XML."""
    lemma: str | None
    pos: str | None
    sense: str | None
    gloss: str | None
    """The sense in words."""
    probability: float | None
    candidates: dict[str, float]
    """Every candidate's probability, highest first."""
    clues: tuple[Clue, ...] = ()
    """The context words that counted most, if an explanation was asked for."""
    parts: tuple[LaterPart, ...] = ()
    synset: str | None = None
    ili: str | None = None
    supersense: str | None = None
    """A wordnet can give these three: the sense's synset, its interlingual index, and a class such as `noun.animal`."""


class Strings(dict[int, Any]):
    """One column of `Names`, each string decoded on first use. Number -1 is None."""

    def __init__(self, text: Bytes, offsets: NDArray[np.int64], empty: str | None = "") -> None:
        super().__init__({-1: None})
        self._text, self._offsets, self._empty = text, offsets, empty

    def __missing__(self, number: int) -> Any:
        self[number] = self._text[self._offsets[number] : self._offsets[number + 1]].tobytes().decode() or self._empty
        return self[number]

    def of(self, numbers: NDArray[np.integer]) -> list[Any]:
        return list(map(self.__getitem__, numbers.tolist()))


class Decoded:
    """A model's `Names` as Python's strings."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.senses, self.glosses, self.lemmas, self.tags = (Strings(names.text, offsets) for offsets in names[2:6])
        self.synset_columns = [Strings(names.text, offsets, None) for offsets in names[6:]]
        self.has_synsets = bool(names.synsets[0] < names.synsets[-1])


class Tagged(NamedTuple):
    """What a worker returns. It needs the model's names to be read."""

    content: Content
    data: Bytes
    grid: Grid
    words: Records
    annotations: Annotations
    clues: Records | None


class Answers(Sequence[Answer]):
    """An `Answer` for each target, and all that a format needs to write them."""

    def __init__(self, tagged: Tagged, strings: Decoded) -> None:
        self.content, self.data, self.grid, self.words, self.annotations, self._clues = tagged
        self.own, self.names, self._strings = self.content.own, strings.names, strings

    def __len__(self) -> int:
        return len(self.annotations.targets)

    def __getitem__(self, at: Any) -> Any:
        return self._answers[at]

    def __iter__(self) -> Iterator[Answer]:
        return iter(self._answers)

    @property
    def places(self) -> Places:
        return self.content.places(self.data, self.annotations.targets, self.annotations.rows)

    @cached_property
    def senses(self) -> list[str | None]:
        return self._strings.senses.of(self._best["sense"])

    @cached_property
    def probabilities(self) -> list[float | None]:
        return [None if value < 0 else value for value in self._best["probability"].round(DECIMALS).tolist()]

    @property
    def synset_columns(self) -> list[list[str | None]]:
        return [column.of(self._best["sense"]) for column in self._strings.synset_columns]

    def parts(self) -> Iterator[tuple[int, str | None, LaterPart]]:
        """Each later part, after its target's number and its own id."""
        parts = self.annotations.parts[self.annotations.parts["target"] >= 0]
        ids, offsets = self.content.places(self.data, parts, parts["row"])
        later = map(LaterPart, self._texts(parts), *_columns(offsets))
        return zip(parts["target"].tolist(), ids or repeat(None), later, strict=False)

    @property
    def clues(self) -> list[tuple[Clue, ...]] | None:
        if self._clues is None:
            return None
        words = self._texts(self.words)
        return [
            tuple(Clue(words[word], round(weight, 3)) for weight, word in row if weight >= _LEAST_CLUE)
            for row in self._clues.tolist()
        ]

    @cached_property
    def _answers(self) -> list[Answer]:
        (ids, offsets), strings = self.places, self._strings
        parts: list[tuple[LaterPart, ...]] = [()] * len(self)
        for number, _, part in self.parts() if len(self.annotations.parts) else ():
            parts[number] += (part,)
        lemmas = self._likeliest_lemmas() if None in self.senses else self._best["lemma"]
        fields = zip(
            ids or repeat(None),
            self._texts(self.annotations.targets),
            *_columns(offsets),
            strings.lemmas.of(lemmas),
            strings.tags.of(lemmas),
            self.senses,
            strings.glosses.of(self._best["sense"]),
            self.probabilities,
            self._candidates(),
            self.clues or repeat(()),
            parts,
            *(self.synset_columns if strings.has_synsets else _NO_SYNSETS),
            strict=False,
        )
        return list(map(tuple.__new__, repeat(Answer), fields))  # three times as fast as `Answer._make`

    @cached_property
    def _best(self) -> Records:
        """Each target's best candidate, with every field -1 where it has none."""
        candidates = np.empty(len(self.annotations.candidates) + 1, self.annotations.candidates.dtype)
        candidates[:-1], candidates[-1] = self.annotations.candidates, -1
        return candidates[self.annotations.targets["best"]]

    def _likeliest_lemmas(self) -> NDArray[np.int32]:
        """An unsure word has no best candidate, but it still has its likeliest lemma."""
        targets, _, candidates, ranking, _ = self.annotations
        likeliest = np.append(candidates["lemma"][ranking], -1)
        return likeliest[np.where(targets["first"] < targets["last"], targets["first"], -1)]

    def _candidates(self) -> list[dict[str, float]]:
        targets, _, candidates, ranking, _ = self.annotations
        senses = self._strings.senses.of(candidates["sense"][ranking])
        pairs = list(zip(senses, candidates["probability"][ranking].round(DECIMALS).tolist(), strict=True))
        found = [dict(pairs[a:b]) for a, b in zip(targets["first"].tolist(), targets["last"].tolist(), strict=True)]
        for each in found if None in senses else ():
            each.pop(None, None)  # the given senses that the lexicon lacks
        return found

    def _texts(self, words: Records) -> list[str]:
        data, spans = self.data.tobytes(), zip(words["start"].tolist(), words["stop"].tolist(), strict=True)
        return [data[start:stop].decode() for start, stop in spans]


def _columns(offsets: NDArray[np.int64] | None) -> Sequence[Iterable[int | None]]:
    return (repeat(None), repeat(None)) if offsets is None else offsets.T.tolist()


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
