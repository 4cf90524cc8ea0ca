"""What a worker does with one part of the input, which a format has read: analyse it, score it and write it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np

from graphwsd.base.kernels import Bytes, Records, interpreted
from graphwsd.formats.parts import Content
from graphwsd.tagging.answers import Answers, Decoded, Tagged
from graphwsd.tagging.batch import Batch, gather
from graphwsd.tagging.clues import Rescored, explain
from graphwsd.tagging.coverage import Tally, tally
from graphwsd.tagging.model_folder import Model
from graphwsd.tagging.results import annotate, first_needed, normalise
from graphwsd.tagging.scoring import score
from graphwsd.text.reader import Analysis

if TYPE_CHECKING:
    from graphwsd.tagging.encoder_tier import EncoderTier


class Scorer(Protocol):
    """A source of evidence. Threads share it, and it must be picklable to run on a cluster."""

    def __call__(self, analysis: Analysis, batch: Batch) -> None:
        """Add to the `score` of `batch.candidates`.

        The scores so far are log probabilities, up to a constant for each target. A target's `word` is its number in
        `analysis.words`, which gives its `sentence` and its bytes `start:stop` in `analysis.data`.
        """


class Task(NamedTuple):
    content: Content
    write: Callable[[Answers], bytes | Bytes] | None = None
    keep: bool = True
    """Whether the caller wants the answers themselves too."""
    explain: bool = False
    min_probability: float = 0.0
    interpret: bool = False
    threads: int | None = None
    """Those of the encoder; by default, one for each core."""
    lemmas: frozenset[str] = frozenset()
    """If there are any, the encoder is spent on their sentences alone."""


class Done(NamedTuple):
    tally: Tally
    output: bytes | Bytes
    tagged: Tagged | None


class Pipeline:
    """A model's look-up scorer, then its encoder unless it is to be `fast`, and then any further `scorers`."""

    def __init__(
        self, model: Model, scorers: Sequence[Scorer] = (), fast: bool = False, device: str | None = None
    ) -> None:
        self.model, self._scorers, self._device = model, scorers, device
        self.encoder: EncoderTier | None = None
        if model.tables.prototypes and not fast:
            from graphwsd.tagging import encoder_tier

            self.encoder = encoder_tier.EncoderTier(model, device)

    def __reduce__(self) -> tuple[Any, ...]:
        return Pipeline, (self.model, self._scorers, self.encoder is None, self._device)

    def run(self, task: Task) -> Done:
        tables, own = self.model.tables, task.content.own
        with interpreted(task.interpret):
            analysis = task.content.analyse(self.model.reader)
            needed = first_needed(analysis, own.start), own.stop
            batch = gather(
                tables.dictionary, analysis, *(_whole_sentences(analysis, *needed) if self.encoder else needed)
            )
            score(tables.vectors, tables.dictionary.lemmas, self.model.window, batch)
            rescored = None
            if self.encoder:
                rescored, batch = self._rescore(self.encoder, analysis, batch, task), _before(batch, own.stop)
            for scorer in self._scorers:
                scorer(analysis, batch)
            normalise(batch)
            found = tally(analysis.data, analysis.grid, batch, own.start, own.stop)
            clues = self._explain(batch, rescored)[batch.targets["start"] >= own.start] if task.explain else None
            annotations = annotate(analysis, batch, own.start, task.min_probability)
            tagged = Tagged(task.content, analysis.data, analysis.grid, analysis.words, annotations, clues)
            return Done(found, task.write(self.answers(tagged)) if task.write else b"", tagged if task.keep else None)

    def answers(self, tagged: Tagged | None) -> Answers:
        assert tagged is not None
        return Answers(tagged, self.strings)

    def _rescore(self, encoder: "EncoderTier", analysis: Analysis, batch: Batch, task: Task) -> Rescored | None:
        normalise(batch)
        wanted = None
        if task.lemmas:
            wanted = np.array([name in task.lemmas for name in self.strings.lemmas.of(batch.candidates["lemma"])], bool)
        return encoder.rescore(analysis, batch, wanted, task.threads)

    def _explain(self, batch: Batch, rescored: Rescored | None) -> Records:
        tables = self.model.tables
        return explain(tables.vectors, tables.dictionary.lemmas, self.model.window, batch, rescored)

    @cached_property
    def strings(self) -> Decoded:
        return Decoded(self.model.tables.names)


def _whole_sentences(analysis: Analysis, start: int, stop: int) -> tuple[int, int]:
    """The bytes in which the same sentences' words begin, so that an encoder reads them alike wherever a shard ends."""
    starts, sentences = analysis.words["start"], analysis.words["sentence"]
    starts = starts[np.isin(sentences, sentences[(starts >= start) & (starts < stop)])]
    return (int(starts[0]), int(starts[-1]) + 1) if len(starts) else (start, stop)


def _before(batch: Batch, stop: int) -> Batch:
    targets = batch.targets[: np.count_nonzero(batch.targets["start"] < stop)]
    return batch._replace(targets=targets, candidates=batch.candidates[: targets["last"].max(initial=0)])
