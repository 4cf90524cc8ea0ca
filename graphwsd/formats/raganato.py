"""The all-words format of Raganato, Camacho-Collados and Navigli (2017). Only an `<instance>` is answered."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from graphwsd.base.files import Source
from graphwsd.formats import markup
from graphwsd.formats.annotations import Annotated, own_rows
from graphwsd.formats.margins import with_margins
from graphwsd.formats.parts import Part, Passage, Request, TextFile, Tokens
from graphwsd.formats.rebuilding import sentences
from graphwsd.text.grid import ALWAYS, Layout

_ADDED = ["sense", "probability"]
_ATTRIBUTES = [[name] for name in (*_ADDED, "id", "lemma", "pos")]
_ID = 2
_LAYOUT = Layout(6, lemma=3, pos=4, form=5, has_phrases=1)


def read(source: Source, request: Request) -> Iterator[Part]:
    return with_margins(_parts(source, request), request.margin)


def passages(source: TextFile) -> Iterator[Passage]:
    return sentences(read, source)


def _parts(source: Source, request: Request) -> Iterator[Part]:
    for stretch, grid in markup.stretches(source, ["wf", "instance"], _ATTRIBUTES, _LAYOUT, request):
        ids = grid.data.tobytes().decode().split("\0")[1 + _ID : -1 : _LAYOUT.width]
        grid.rows["role"][np.flatnonzero(list(map(bool, ids)))] = ALWAYS
        yield Part(Tokens(grid, ids), source.name, partial(_write, stretch))


def _write(stretch: markup.Stretch, tagged: Annotated) -> bytes:
    rows = tagged.annotations.rows - own_rows(tagged.grid, tagged.own).start
    values = "\0".join(["" if value is None else str(value) for value in (*tagged.senses, *tagged.probabilities)])
    texts = markup.escaped(values).encode().split(b"\0")
    spans = stretch.spans[rows, : len(_ADDED)].transpose(1, 0, 2).reshape(-1, 2)
    order, missing = np.argsort(spans[:, 1], kind="stable"), [f' {name}="%b"'.encode() for name in _ADDED]
    pieces: list[bytes] = []
    copied, data = 0, stretch.data
    for at, start, stop in zip(order.tolist(), *spans[order].T.tolist(), strict=True):
        pieces += (
            (data[copied:stop], missing[at // len(rows)] % texts[at]) if start < 0 else (data[copied:start], texts[at])
        )
        copied = stop
    return stretch.encoded(b"".join([*pieces, data[copied:]]))
