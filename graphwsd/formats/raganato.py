"""The all-words format of Raganato, Camacho-Collados and Navigli (2017). Only an `<instance>` is answered."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.files import Source
from graphwsd.formats import markup
from graphwsd.formats.parts import Part, Passage, Tokens
from graphwsd.formats.tagged import Answers
from graphwsd.text.grid import ALWAYS, Grid, Layout

_ADDED = ["sense", "probability"]
_ATTRIBUTES = [[name] for name in (*_ADDED, "id", "lemma", "pos")]
_ID = 2
_LAYOUT = Layout(6, lemma=3, pos=4, form=5)


def read(source: Source) -> Iterator[Part]:
    for stretch, grid in _grids(source):
        ids = markup.column(grid, _ID)
        rows = np.flatnonzero(list(map(bool, ids)))
        grid.rows["role"][rows] = ALWAYS
        yield Part(Tokens(grid, list(filter(None, ids))), source.name, partial(_write, source, stretch, rows))


def passages(source: Source) -> Iterator[Passage]:
    for _, grid in _grids(source):
        yield from markup.sentences(source, grid)


def _grids(source: Source) -> Iterator[tuple[markup.Stretch, Grid]]:
    for stretch in markup.stretches(source, ["wf", "instance"], _ATTRIBUTES):
        yield stretch, stretch.table(_LAYOUT, stretch.cells)


def _write(source: Source, stretch: markup.Stretch, rows: NDArray[np.intp], answers: Answers) -> bytes:
    values = "".join(["\0" if value is None else f"{value}\0" for value in (*answers.senses, *answers.probabilities)])
    return markup.with_attributes(source, stretch, rows, _ADDED, values.encode())
