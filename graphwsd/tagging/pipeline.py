"""What a worker does with one part of the input: words, batch, scores, and the result in the form wanted."""

from typing import Any, NamedTuple

import numpy as np

from graphwsd.base.kernels import Bytes, interpreted
from graphwsd.formats import format_module, jsonl
from graphwsd.formats.parts import Clue, Instances, Shard, Tokens
from graphwsd.formats.results import Results, character_offsets
from graphwsd.formats.tagged import Tagged
from graphwsd.tagging.batch import Batch, gather
from graphwsd.tagging.clues import explain
from graphwsd.tagging.coverage import Tally, tally
from graphwsd.tagging.model_folder import Model
from graphwsd.tagging.results import normalise, rank
from graphwsd.tagging.scoring import score
from graphwsd.text.reader import Analysis


class Job(NamedTuple):
    content: Shard | Instances | Tokens
    to: str | None = None
    """A format that kernels write: `jsonl`, or the shard's own."""
    answers: bool = True
    """Whether to return what `Answers` needs."""
    explain: bool = False
    file: str | None = None
    """For each JSON line to name."""
    interpret: bool = False


class Done(NamedTuple):
    tally: Tally
    output: Bytes | None
    tagged: Tagged | None


def run(model: Model, job: Job) -> Done:
    with interpreted(job.interpret):
        content, dictionary, names = job.content, model.tables.dictionary, model.tables.names
        analysis = _analyse(model, content)
        data, grid = analysis.data, analysis.grid
        start, stop = (0, len(data)) if isinstance(content, Instances) else (content.start, content.stop)
        batch = gather(dictionary, analysis, start, stop)
        score(model.tables.vectors, dictionary.lemmas, model.window, batch)
        normalise(batch)
        results, output, offsets = Results(batch.targets, batch.candidates), None, None
        found = tally(data, grid, batch, start, stop)
        clues = _clues(model, data, batch) if job.explain else None
        if isinstance(content, Shard) and job.to == content.format:
            output = format_module(content.format).write(content, grid, results, names)
            if not job.answers:
                return Done(found, output, None)
        rank(results)
        if isinstance(content, Shard):
            offsets = character_offsets(data, results.targets, content.offset)
        elif isinstance(content, Instances) and job.answers:
            offsets = np.array([[x.start for x in content.instances], [x.stop for x in content.instances]]).T
        if job.to == "jsonl":
            places: Any = offsets if isinstance(content, Shard) else content.ids
            output = jsonl.write_results(data, results, places, names, job.file)
        tagged = Tagged(results, batch.words, data.tobytes(), offsets, clues) if job.answers else None
        return Done(found, output, tagged)


def _analyse(model: Model, content: Shard | Instances | Tokens) -> Analysis:
    if isinstance(content, Instances):
        return model.reader.marked(content.instances)
    if isinstance(content, Shard) and content.format == "text":
        return model.reader.text(content.data)
    return model.reader.tokens(
        content.grid if isinstance(content, Tokens) else format_module(content.format).split(content)
    )


def _clues(model: Model, data: Bytes, batch: Batch) -> list[tuple[Clue, ...]]:
    clues = explain(model.tables.vectors, model.tables.dictionary.lemmas, model.window, batch)
    text, starts, stops = data.tobytes(), batch.words["start"].tolist(), batch.words["stop"].tolist()
    return [
        tuple(
            Clue(text[starts[word] : stops[word]].decode(), round(weight, 3)) for weight, word in row if weight >= 0.001
        )
        for row in clues.tolist()
    ]
