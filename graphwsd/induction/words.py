"""A target word with its contexts, and what a method answers for it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from graphwsd.base.arrays import Floats
from graphwsd.base.instances import Instance
from graphwsd.text.analyser import Analyser, TextWord

SAMPLE = 1000
"""Methods cluster this many of a word's contexts, and give each of the others to one of those clusters."""

REACH = 1000
"""The most characters read on each side of a target."""

Labels = NDArray[np.integer[Any]]


class Bags(NamedTuple):
    """The content words around a target. `counts` has a row for each context and a column for each form."""

    forms: list[str]
    counts: sparse.csr_array


@dataclass(frozen=True)
class Word:
    """The distinct contexts of one lemma, in an order that follows from their text alone."""

    lemma: str
    pos: str | None
    copies: list[list[Instance]]
    """The instances that share each context. Repeats would pass for a sense, so they count once."""
    bags: Bags | None = None
    graph: sparse.csr_array | None = None
    """The relevance of each of `bags.forms` to the others."""

    @property
    def name(self) -> str:
        return f"{self.lemma}.{self.pos}" if self.pos else self.lemma

    @property
    def contexts(self) -> list[Instance]:
        return [instances[0] for instances in self.copies]


class Partition(NamedTuple):
    labels: Labels
    """A number for each context."""
    similarity: Floats
    """Between the contexts of the sample, which come first."""


class Method(Protocol):
    def __call__(self, word: Word, senses: int | None, seed: int, /) -> Partition: ...


def digest(*parts: object) -> str:
    text = "\0".join(map(str, parts))
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def group(instances: Iterable[Instance]) -> list[Word]:
    """By lemma and part of speech. Ids and file order can give senses away, so neither has any effect."""
    found: dict[tuple[str, str], dict[str, list[Instance]]] = defaultdict(lambda: defaultdict(list))
    for instance in instances:
        context = digest(instance.text, instance.start, instance.stop)
        found[instance.lemma, instance.pos or ""][context].append(instance)
    return [
        Word(lemma, pos or None, [contexts[key] for key in sorted(contexts)])
        for (lemma, pos), contexts in sorted(found.items())
    ]


def sides(analyser: Analyser, instances: Iterable[Instance]) -> Iterator[tuple[list[TextWord], list[TextWord]]]:
    """The words before and after each target. Reading them apart keeps the target whole."""
    words = analyser.words(
        side
        for _, text, start, stop, *_ in instances
        for side in (text[max(0, start - REACH) : start], text[stop : stop + REACH])
    )
    return zip(words, words, strict=True)


def count_words(analyser: Analyser, word: Word) -> Bags:
    """Each context's lemmas, without stop words and the target."""
    target = analyser.normalise(word.lemma)
    lemmas = [
        [other.lemma for other in before + after if other.is_content and other.lemma != target]
        for before, after in sides(analyser, word.contexts)
    ]
    forms = sorted({lemma for row in lemmas for lemma in row})
    return Bags(forms, count_matrix(lemmas, {form: column for column, form in enumerate(forms)}))


def count_matrix(rows: Sequence[Iterable[str]], columns: dict[str, int]) -> sparse.csr_array:
    """How often each row holds each item of `columns`. Other items are left out."""
    cells = [(row, columns[item]) for row, items in enumerate(rows) for item in items if item in columns]
    where = np.array(cells, np.int32).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(cells), np.float32), tuple(where)), shape=(len(rows), len(columns)))


def renumbered(labels: Labels) -> Labels:
    """The same clusters, numbered from 0 with no gaps."""
    return np.unique(labels, return_inverse=True)[1]


def membership(labels: Labels) -> Floats:
    """A row for each context and a column for each cluster, with ones where they meet."""
    return (labels[:, None] == np.arange(labels.max() + 1)).astype(np.float32)
