"""saldowsd's six columns in, and the same with a seventh: a probability for each sense given."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from graphwsd.base.files import Source
from graphwsd.base.kernels import Bytes, kernel
from graphwsd.formats import columns
from graphwsd.formats.annotations import Annotated, Annotations
from graphwsd.formats.buffers import DECIMALS, put, put_probability
from graphwsd.formats.parts import Part, Passage, Request, Shard, TextFile
from graphwsd.formats.rebuilding import sentences
from graphwsd.text.grid import ALWAYS, PASSAGE, Grid, Layout, span

_LAYOUT = Layout(6, form=1, lemgrams=3, senses=5, only_given=1)


def read(source: Source, request: Request) -> Iterator[Part]:
    shards = columns.shards(source, request, rb"\s*+[^\r\n]++[\r\n]++", _split)
    return (Part(shard, source.name, partial(_write, shard)) for shard in shards)


def passages(source: TextFile) -> Iterator[Passage]:
    return sentences(read, source)


def _split(shard: Shard) -> Grid:
    return columns.split(shard, "saldowsd", _LAYOUT, blank_line=PASSAGE, role=ALWAYS)


def _write(shard: Shard, tagged: Annotated) -> Bytes:
    annotations = tagged.annotations
    size = len(shard.data) + 2 * len(annotations.targets) + (DECIMALS + 3) * len(annotations.candidates)
    out = np.empty(size, np.uint8)
    return out[: _add_column(tagged.grid, shard.start, shard.stop, annotations, out)]


@kernel
def _add_column(grid: Grid, copied: int, stop: int, annotations: Annotations, out: Bytes) -> int:
    at = 0
    for number, target in enumerate(annotations.targets):
        line_end = span(grid, annotations.rows[number], grid.layout.senses)[1]
        at, copied = put(out, at, grid.data, copied, line_end), line_end
        if target.best < 0:
            out[at], out[at + 1] = ord("\t"), ord("_")
            at += 2
            continue
        for candidate in range(target.first, target.last):
            out[at] = ord("\t") if candidate == target.first else ord("|")
            at = put_probability(out, at + 1, annotations.candidates[candidate].probability)
    return put(out, at, grid.data, copied, stop)
