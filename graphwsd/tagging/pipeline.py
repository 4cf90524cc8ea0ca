"""What a worker does with one part of the input: words, batch, scores, and the result in the form wanted."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.instances import Instance
from graphwsd.base.kernels import Bytes, Records, as_array, interpreted
from graphwsd.formats import format_module, jsonl
from graphwsd.formats.columns import ABSENT, CONTEXT, Layout, Table, table_of_cells
from graphwsd.formats.parts import Clue, Instances, Shard, Tokens
from graphwsd.formats.results import character_offsets, rank
from graphwsd.formats.tagged import Tagged
from graphwsd.tagging.batch import Batch, gather
from graphwsd.tagging.clues import explain
from graphwsd.tagging.coverage import Tally, tally
from graphwsd.tagging.model_folder import Model
from graphwsd.tagging.scoring import score
from graphwsd.tagging.tokens import NO_SPANS
from graphwsd.tagging.words import words_of_table, words_of_text

_LEMMA_AND_POS = Layout(2, form=ABSENT, lemma=0, pos=1)
_NO_TABLE = table_of_cells([], _LEMMA_AND_POS)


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
        content, index, names = job.content, model.tables.index, model.tables.names
        data, table, words = _read(model, content)
        start, stop = (0, len(data)) if isinstance(content, Instances) else (content.start, content.stop)
        batch = gather(index, words, table, start, stop)
        score(model.tables.vectors, index.lemmas, model.window, batch)
        results, output, offsets = batch.results, None, None
        found = tally(data, table, batch, start, stop)
        clues = _clues(model, data, batch) if job.explain else None
        if isinstance(content, Shard) and job.to == content.format:
            output = format_module(content.format).write(content, table, results, names)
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


def _read(model: Model, content: Shard | Instances | Tokens) -> tuple[Bytes, Table, Records]:
    index = model.tables.index
    if isinstance(content, Instances):
        data, spans, table = _joined(model, content.instances)
        words = words_of_text(index, data, spans, role=CONTEXT)
    elif isinstance(content, Shard) and content.format == "text":
        data, table = as_array(content.data), _NO_TABLE
        spans = _in_bytes(data, _chinese_words(content.data.decode())) if model.is_chinese else NO_SPANS
        words = words_of_text(index, data, spans)
    else:
        table = content.table if isinstance(content, Tokens) else format_module(content.format).split(content)
        data, words = table.data, words_of_table(index, table)
    return data, table, words


def _joined(model: Model, instances: Sequence[Instance]) -> tuple[Bytes, NDArray[np.int64], Table]:
    """The instances as one text with a passage each, the targets' spans in it, and their lemmas and tags."""
    fields: list[Any] = list(chain.from_iterable(instances))  # faster than `zip`, which makes an iterator of each
    texts, starts, stops, lemmas, tags = (fields[at :: len(Instance._fields)] for at in range(1, 6))
    text = "\n\n".join(texts)
    data = as_array(text.encode(errors="replace"))
    lengths = np.fromiter(map(len, texts), np.int64, len(texts)) + 2
    spans = np.array([starts, stops, np.arange(len(texts))], np.int64).T.copy()
    if (outside := (spans[:, 0] < 0) | (spans[:, 0] >= spans[:, 1]) | (spans[:, 1] > lengths - 2)).any():
        name, text, start, stop, *_ = instances[int(outside.argmax())]
        raise GraphwsdError(f"instance {name!r}: {start} to {stop} marks no word in its {len(text)} characters")
    spans[:, :2] += (np.cumsum(lengths) - lengths)[:, None]
    if model.is_chinese:
        edges = [0, *spans[:, :2].ravel().tolist(), len(text)]
        between = [_chinese_words(text[a:b], a) for a, b in zip(edges[::2], edges[1::2], strict=True)]
        spans = np.concatenate([spans, *between])
        spans = spans[np.argsort(spans[:, 0])]
    cells = [""] * (2 * len(texts))
    cells[::2], cells[1::2] = lemmas, [tag or "" for tag in tags]
    return data, _in_bytes(data, spans), table_of_cells(cells, _LEMMA_AND_POS)


def _in_bytes(data: Bytes, spans: NDArray[np.int64]) -> NDArray[np.int64]:
    """Change spans of characters to spans of bytes."""
    continuations = np.flatnonzero(data.view(np.int8) < -0x40)
    characters_before = continuations - np.arange(len(continuations))
    spans[:, :2] += np.searchsorted(characters_before, spans[:, :2], side="right")
    return spans


def _chinese_words(text: str, offset: int = 0) -> NDArray[np.int64]:
    import rjieba  # jieba's words at ten times its speed, but with no user's dictionary

    from graphwsd.text.chinese import simplified

    words = rjieba.tokenize(simplified(text))
    spans = [(offset + a, offset + b, -1) for word, a, b in words if b - a > 1 and not word.isascii()]
    return np.array(spans, np.int64).reshape(-1, 3)


def _clues(model: Model, data: Bytes, batch: Batch) -> list[tuple[Clue, ...]]:
    clues = explain(model.tables.vectors, model.tables.index.lemmas, model.window, batch)
    text, starts, stops = data.tobytes(), batch.words["start"].tolist(), batch.words["stop"].tolist()
    return [
        tuple(
            Clue(text[starts[word] : stops[word]].decode(), round(weight, 3)) for weight, word in row if weight >= 0.001
        )
        for row in clues.tolist()
    ]
