"""What a worker does with one part of the input, which a format has read: analyse it, score it and write it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from graphwsd.base.kernels import Bytes, Records, interpreted
from graphwsd.formats.parts import Content
from graphwsd.tagging.answers import Answers, Decoded, Tagged
from graphwsd.tagging.batch import Batch, gather
from graphwsd.tagging.clues import explain
from graphwsd.tagging.coverage import Tally, tally
from graphwsd.tagging.model_folder import Model
from graphwsd.tagging.results import annotate, first_needed, normalise
from graphwsd.tagging.scoring import score
from graphwsd.text.reader import Analysis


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


class Done(NamedTuple):
    tally: Tally
    output: bytes | Bytes
    tagged: Tagged | None


class Pipeline:
    """A model's look-up scorer, and any further `scorers` after it."""

    def __init__(self, model: Model, scorers: Sequence[Scorer] = ()) -> None:
        self.model, self._scorers = model, scorers

    def __reduce__(self) -> tuple[Any, ...]:
        return Pipeline, (self.model, self._scorers)

    def run(self, task: Task) -> Done:
        tables, own = self.model.tables, task.content.own
        with interpreted(task.interpret):
            analysis = task.content.analyse(self.model.reader)
            batch = gather(tables.dictionary, analysis, first_needed(analysis, own.start), own.stop)
            for scorer in (self._look_up, *self._scorers):
                scorer(analysis, batch)
            normalise(batch)
            found = tally(analysis.data, analysis.grid, batch, own.start, own.stop)
            clues = self._explain(batch)[batch.targets["start"] >= own.start] if task.explain else None
            annotations = annotate(analysis, batch, own.start, task.min_probability)
            tagged = Tagged(task.content, analysis.data, analysis.grid, analysis.words, annotations, clues)
            return Done(found, task.write(self.answers(tagged)) if task.write else b"", tagged if task.keep else None)

    def answers(self, tagged: Tagged | None) -> Answers:
        assert tagged is not None
        return Answers(tagged, self.strings)

    def _look_up(self, analysis: Analysis, batch: Batch) -> None:
        score(self.model.tables.vectors, self.model.tables.dictionary.lemmas, self.model.window, batch)

    def _explain(self, batch: Batch) -> Records:
        return explain(self.model.tables.vectors, self.model.tables.dictionary.lemmas, self.model.window, batch)

    @cached_property
    def strings(self) -> Decoded:
        return Decoded(self.model.tables.names)
