"""saldowsd's six columns in, and the same with a seventh: a probability for each sense given."""

from collections.abc import Iterator

import numpy as np

from graphwsd.base.files import Source
from graphwsd.base.kernels import Bytes, kernel
from graphwsd.formats import columns
from graphwsd.formats.parts import Passage, Shard
from graphwsd.formats.results import DECIMALS, Names, Results, put, put_probability
from graphwsd.formats.shards import cut
from graphwsd.text.grid import ALWAYS, PASSAGE, Grid, Layout, span

_LAYOUT = Layout(6, form=1, lemgrams=3, senses=5, only_given=1)


def shards(source: Source, margin: int, size: int) -> Iterator[Shard]:
    return cut(source, "saldowsd", rb"\s*+[^\r\n]++[\r\n]++", margin, 32 * size)


def split(shard: Shard) -> Grid:
    return columns.split(shard, _LAYOUT, blank_line=PASSAGE, role=ALWAYS)


def passages(source: Source) -> Iterator[Passage]:
    return columns.passages(source, shards, split)


def write(shard: Shard, grid: Grid, results: Results, names: Names) -> Bytes:
    size = len(grid.data) + 2 * len(results.targets) + (DECIMALS + 3) * len(results.candidates)
    out = np.empty(size, np.uint8)
    return out[: _write(grid, shard.start, shard.stop, results, out)]


@kernel
def _write(grid: Grid, copied: int, stop: int, results: Results, out: Bytes) -> int:
    at = 0
    for target in results.targets:
        line_end = span(grid, target.word, grid.layout.senses)[1]
        at, copied = put(out, at, grid.data, copied, line_end), line_end
        if target.best < 0:
            out[at], out[at + 1] = ord("\t"), ord("_")
            at += 2
            continue
        for candidate in range(target.first, target.last):
            out[at] = ord("\t") if candidate == target.first else ord("|")
            at = put_probability(out, at + 1, results.candidates[candidate].probability)
    return put(out, at, grid.data, copied, stop)
