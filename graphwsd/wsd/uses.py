"""The uses of words that an encoder learns from: labelled ones, the lexicon's examples, and a choice of untagged text.

A word with one candidate is a labelled use wherever it stands.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.encoder.pieces import Marked
from graphwsd.formats.parts import Content, Texts
from graphwsd.tagging.batch import Batch, gather, owners_of
from graphwsd.tagging.marking import marked_sentences
from graphwsd.tagging.model_folder import Model
from graphwsd.tagging.results import normalise
from graphwsd.tagging.scoring import score
from graphwsd.text.reader import Analysis
from graphwsd.wsd.concepts import Concepts, matrix
from graphwsd.wsd.labels import Labels

_CHOSEN_BYTES = 900_000  # twice as much text was no better
_SURVEYED_CHARACTERS = 40_000_000
_SHORTEST, _LONGEST, _OVERHEAD = 20, 400, 12  # a sentence's bytes, and what its special pieces cost
_ROUNDS = 40


class Uses(NamedTuple):
    texts: list[Marked]
    sizes: NDArray[np.integer]
    """For each span of the texts, its number of candidates."""
    senses: NDArray[np.int32]
    scores: NDArray[np.float64]
    gold: NDArray[np.float64]
    """For each candidate, its sense, its look-up score, and its share of the label. A use with no label has zeros."""

    @classmethod
    def joined(cls, parts: Iterable["Uses"]) -> "Uses":
        nothing = cls([], np.zeros(0, int), np.zeros(0, np.int32), np.zeros(0), np.zeros(0))
        texts, *arrays = zip(nothing, *parts, strict=True)
        return cls(list(chain.from_iterable(texts)), *map(np.concatenate, arrays))

    def first(self, count: int) -> "Uses":
        """So many of the uses, without their texts."""
        candidates = slice(self.sizes[:count].sum())
        return Uses([], self.sizes[:count], self.senses[candidates], self.scores[candidates], self.gold[candidates])


def labelled_uses(model: Model, labels: Labels) -> Iterator[Uses]:
    for part in labels.parts:
        analysis, batch = _looked_up(model, part.content)
        found, gold = part.gold(batch), np.zeros(len(batch.candidates))
        gold[found.candidates] = found.shares
        yield _uses(analysis, batch, gold, only_labelled=True)


def example_uses(model: Model, concepts: Concepts, wanted: NDArray[np.integer]) -> Iterator[Uses]:
    """In an example of a wanted synset, the words that can mean that synset do. Borrowed examples have none."""
    synsets = concepts.lexicon.synsets
    examples = [(row, text) for row in wanted.tolist() if row < len(synsets) for text in synsets[row].examples]
    rows = iter(row for row, _ in examples)
    for content in Texts.in_parts(text for _, text in examples):
        analysis, batch = _looked_up(model, content)
        meant = np.fromiter(rows, int, len(content.texts))[content.locate(analysis.data, batch.targets)[0]]
        owners = owners_of(batch)
        fits = concepts.of_sense[batch.candidates["sense"]] == meant[owners]
        yield _uses(analysis, batch, fits / np.bincount(owners, fits).clip(1)[owners], only_labelled=True)


def text_uses(model: Model, texts: Sequence[str]) -> Iterator[Uses]:
    for content in Texts.in_parts(_varied_sentences(model, texts)):
        analysis, batch = _looked_up(model, content)
        is_alone = (batch.targets["last"] - batch.targets["first"] == 1)[owners_of(batch)]
        yield _uses(analysis, batch, is_alone.astype(float), only_labelled=False)


def _looked_up(model: Model, content: Content) -> tuple[Analysis, Batch]:
    analysis, tables = content.analyse(model.reader), model.tables
    batch = gather(tables.dictionary, analysis, content.own.start, content.own.stop)
    score(tables.vectors, tables.dictionary.lemmas, model.window, batch)
    return analysis, batch


def _uses(analysis: Analysis, batch: Batch, gold: NDArray[np.float64], *, only_labelled: bool) -> Uses:
    owners, candidates = owners_of(batch), batch.candidates
    is_kept = candidates["sense"] >= 0
    if only_labelled:
        is_kept &= np.bincount(owners, gold)[owners] > 0
    targets, sizes = np.unique(owners[is_kept], return_counts=True)
    texts = marked_sentences(analysis, batch.targets["word"][targets])
    return Uses(texts, sizes, candidates["sense"][is_kept], candidates["score"][is_kept], gold[is_kept])


def _varied_sentences(model: Model, texts: Sequence[str]) -> list[str]:
    """As many as the encoder reads in under a minute, chosen to hold many different senses."""
    shuffled = sorted(set(texts), key=lambda text: (zlib.crc32(text.encode(errors="replace")), text))
    count = np.searchsorted(np.fromiter(accumulate(map(len, shuffled)), int), _SURVEYED_CHARACTERS) + 1
    numbers: dict[bytes, int] = {}
    rows, senses = [np.zeros(0, int)], [np.zeros(0, np.int32)]
    for content in Texts.in_parts(shuffled[:count]):
        analysis, batch = _looked_up(model, content)
        normalise(batch)
        data, words = analysis.data.tobytes(), analysis.words
        sentences, firsts, sizes = np.unique(words["sentence"], return_index=True, return_counts=True)
        spans = zip(words["start"][firsts].tolist(), words["stop"][firsts + sizes - 1].tolist(), strict=True)
        found = np.array([numbers.setdefault(data[start:stop], len(numbers)) for start, stop in spans], int)
        rows.append(found[np.searchsorted(sentences, words["sentence"][batch.targets["word"]])])
        senses.append(batch.candidates["sense"][batch.targets["best"]])
    lengths, columns = np.fromiter(map(len, numbers), int), np.concatenate(senses)
    holds = matrix(np.concatenate(rows), columns, (len(numbers), columns.max(initial=0) + 1)).sign()
    is_free, is_chosen = (lengths >= _SHORTEST) & (lengths <= _LONGEST), np.zeros(len(lengths), bool)
    if lengths.sum() <= _CHOSEN_BYTES:
        return [sentence.decode() for sentence in numbers]
    for _ in range(_ROUNDS):
        gains = holds @ (1 / (1 + is_chosen @ holds)) / (lengths + _OVERHEAD) * is_free
        best = np.argsort(-gains, kind="stable")[: np.count_nonzero(gains)]
        best = best[np.cumsum(lengths[best]) <= _CHOSEN_BYTES / _ROUNDS]
        is_chosen[best], is_free[best] = True, False
    return [sentence.decode() for sentence, chosen in zip(numbers, is_chosen, strict=True) if chosen]
