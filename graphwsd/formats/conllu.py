"""CoNLL-U: its lemmas and Universal tags in, and `Sense` and `SenseProb` added to MISC."""

from collections.abc import Iterator

import numpy as np

from graphwsd.base.files import Source
from graphwsd.base.kernels import Bytes, as_array, kernel
from graphwsd.formats import columns
from graphwsd.formats.columns import Layout, Table, item_end, span, starts_with, value
from graphwsd.formats.parts import Passage, Shard
from graphwsd.formats.results import Names, Results, escapes, put, put_all, put_escaped, put_probability
from graphwsd.formats.shards import cut

_LAYOUT = Layout(10, form=1, lemma=2, pos=3)
_MISC = 9
_SENSE, _PROBABILITY = as_array(b"Sense="), as_array(b"SenseProb=")
_ESCAPES = escapes({"|": r"\p", "\\": "\\\\", "\t": r"\t", "\n": r"\n", "\r": r"\r"})  # as UD's own


def shards(source: Source, margin: int, size: int) -> Iterator[Shard]:
    return cut(source, "conllu", rb"(?:(?!\d+\t)[^\r\n]*+[\r\n])*+[^\r\n]++[\r\n]++", margin, 32 * size)


def split(shard: Shard) -> Table:
    return columns.split(shard, _LAYOUT, blank_line=columns.SENTENCE, role=columns.IF_KNOWN)


def passages(source: Source) -> Iterator[Passage]:
    return columns.passages(source, "conllu", _LAYOUT)


def write(shard: Shard, table: Table, results: Results, names: Names) -> Bytes:
    senses = results.candidates["sense"]
    size = len(table.data) + 32 * len(results.targets) + 2 * (names.senses[senses + 1] - names.senses[senses]).sum()
    out = np.empty(size, np.uint8)
    return out[: _write(table, shard.start, shard.stop, results, names, out)]


@kernel
def _write(table: Table, copied: int, stop: int, results: Results, names: Names, out: Bytes) -> int:
    at, data = 0, table.data
    for target in results.targets:
        item, misc_end = value(table, target.word, _MISC)
        at, copied = put(out, at, data, copied, item), span(table, target.word, _MISC)[1]
        while item < misc_end:  # all but the answer of an earlier run is kept
            end = item_end(data, item, misc_end)
            if not starts_with(data, item, end, _SENSE) and not starts_with(data, item, end, _PROBABILITY):
                at = put(out, at, data, item, end) + 1
                out[at - 1] = ord("|")
            item = end + 1
        best = results.candidates[target.best]
        at = put_all(out, at, _SENSE)
        at = put_escaped(out, at, names.text, names.senses[best.sense], names.senses[best.sense + 1], _ESCAPES)
        out[at] = ord("|")
        at = put_probability(out, put_all(out, at + 1, _PROBABILITY), best.probability)
    return put(out, at, data, copied, stop)
