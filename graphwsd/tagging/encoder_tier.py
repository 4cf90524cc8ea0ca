"""The second scorer: an encoder reads the sentences in which look-up is unsure of a word.

    score(sense) = trust · log p(sense by look-up) + term(sense, word)

`prototypes.py` defines the term.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.arrays import Floats
from graphwsd.base.errors import EncoderError
from graphwsd.encoder.checkpoints import Checkpoint
from graphwsd.encoder.extras import require_runtime
from graphwsd.encoder.pieces import Marked
from graphwsd.encoder.vectors import Encoder, load
from graphwsd.tagging.batch import Batch, owners_of
from graphwsd.tagging.clues import Rescored
from graphwsd.tagging.marking import REACH, marked_sentences
from graphwsd.tagging.model_folder import Model
from graphwsd.tagging.prototypes import encoder_terms, whitened
from graphwsd.text.reader import Analysis

_SURE = 0.98  # the encoder practically never overturns a likelier answer
_CLUE_REACH = 16  # words
_HIDDEN = "..."

Mask = NDArray[np.bool_]


class EncoderTier:
    def __init__(self, model: Model, device: str | None = None) -> None:
        assert model.tables.prototypes
        self._prototypes, self._trust = model.tables.prototypes, model.header["scoring"]["trust"]
        recipe, self._device = model.header["recipe"], device
        self._checkpoint = Checkpoint(recipe["encoder"], recipe["encoder_revision"])
        with _suggesting_look_up():
            require_runtime()

    @cached_property
    def _encoder(self) -> Encoder:
        with _suggesting_look_up():
            return load(self._checkpoint, self._device)

    def rescore(self, analysis: Analysis, batch: Batch, wanted: Mask | None, workers: int | None) -> Rescored | None:
        """Go on from a normalised batch. With `wanted`, only the sentences that have such a candidate are read.

        A long sentence is cut by where its unsure words lie, so each gets the same answer only if all are read.
        """
        candidates, owners, count = batch.candidates, owners_of(batch), len(batch.targets)
        chosen = np.bincount(owners, self._rows(candidates["sense"]) >= 0, count) > 1
        chosen &= np.bincount(owners, candidates["probability"] > _SURE, count) == 0
        if wanted is not None:
            sentences = analysis.words["sentence"][batch.targets["word"]]
            chosen &= np.isin(sentences, sentences[chosen & (np.bincount(owners, wanted, count) > 0)])
        if not chosen.any():
            return None
        self._score(analysis, batch, chosen, workers)
        return Rescored(np.where(chosen, self._trust, 1), partial(self._clues, analysis, batch, chosen, workers))

    def _score(self, analysis: Analysis, batch: Batch, chosen: Mask, workers: int | None) -> None:
        """The senses that have prototypes share the probability that they had, so any other keeps its own."""
        words = self._vectors(marked_sentences(analysis, batch.targets["word"][chosen]), workers)
        candidates, owners = batch.candidates, owners_of(batch)
        rows = self._rows(candidates["sense"])
        at = np.flatnonzero(chosen[owners] & (rows >= 0))
        own, before = (np.cumsum(chosen) - 1)[owners[at]], candidates["score"][at]
        after = self._trust * before + encoder_terms(self._prototypes, words, own, rows[at])
        firsts = np.searchsorted(own, np.arange(len(words)))
        had, has = (np.logaddexp.reduceat(scores, firsts) for scores in (before, after))
        candidates["score"][at] = after + (had - has)[own]

    def _clues(
        self,
        analysis: Analysis,
        batch: Batch,
        chosen: Mask,
        workers: int | None,
        numbers: NDArray[np.intp],
        rivals: NDArray[np.intp],
    ) -> NDArray[np.float64]:
        """How far each target's log odds against its rival fall when a content word is hidden from the encoder.

        A row has a column for each word from `_CLUE_REACH` before the target to as many after it.
        """
        targets, odds = batch.targets[numbers], np.zeros((len(numbers), 2 * _CLUE_REACH + 1))
        rows = self._rows(batch.candidates["sense"][np.stack([targets["best"], rivals])])
        known = np.flatnonzero(chosen[numbers] & (rows >= 0).all(0))
        if len(known):
            texts, pairs = _with_words_hidden(analysis, batch, targets["word"][known])
            words, (own, hidden) = self._vectors(texts, workers), np.array(pairs).T
            best, rival = (encoder_terms(self._prototypes, words, np.arange(len(own)), r[known[own]]) for r in rows)
            odds[known[own], hidden + _CLUE_REACH] = best - rival
        return np.where(odds != 0, odds[:, _CLUE_REACH, None] - odds, 0)

    def _rows(self, senses: NDArray[np.int32]) -> NDArray[np.int32]:
        return np.where(senses >= 0, self._prototypes.rows[senses], -1)

    def _vectors(self, texts: list[Marked], workers: int | None) -> Floats:
        return whitened(self._prototypes.space, self._encoder.vectors(texts, REACH, workers))


def _with_words_hidden(
    analysis: Analysis, batch: Batch, targets: NDArray[np.int32]
) -> tuple[list[Marked], list[tuple[int, int]]]:
    """The targets' sentences, whole and then without each content word in turn. One such text serves all its targets.

    With them comes, for each span, its place in `targets` and the hidden word's distance from it, or 0.
    """
    sentences, content = analysis.words["sentence"], batch.items["word"]
    numbers = np.union1d(targets, content[np.isin(sentences[content], sentences[targets])])
    marked, places = marked_sentences(analysis, numbers), {word: at for at, word in enumerate(targets.tolist())}
    texts, pairs = [], []
    edges = np.cumsum([0, *(len(spans) for _, spans in marked)])
    for (text, spans), (first, last) in zip(marked, pairwise(edges), strict=True):
        span_of = dict(zip(numbers[first:last].tolist(), spans, strict=True))
        own = {word: span for word, span in span_of.items() if word in places}
        texts.append(Marked(text, list(own.values())))
        pairs += [(places[word], 0) for word in own]
        for (start, stop), hidden in {span: word for word, span in reversed(span_of.items())}.items():
            near = [word for word in range(hidden - _CLUE_REACH, hidden + _CLUE_REACH + 1) if word in own]
            near = [word for word in near if own[word][1] <= start or stop <= own[word][0]]
            if not near:
                continue
            shift = len(_HIDDEN) - (stop - start)
            moved = [(a + shift, b + shift) if a >= stop else (a, b) for a, b in map(own.__getitem__, near)]
            texts.append(Marked(text[:start] + _HIDDEN + text[stop:], moved))
            pairs += [(places[word], hidden - word) for word in near]
    return texts, pairs


@contextmanager
def _suggesting_look_up() -> Iterator[None]:
    try:
        yield
    except EncoderError as error:
        raise EncoderError(f"{error}. With --fast, this model tags by look-up alone") from error
