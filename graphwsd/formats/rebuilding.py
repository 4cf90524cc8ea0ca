"""The sentences of tokenised input as text, for a corpus."""

from collections.abc import Callable, Iterator
from typing import cast

from graphwsd.base.kernels import interpreted
from graphwsd.formats.annotations import own_rows
from graphwsd.formats.parts import Part, Passage, Request, Shard, TextFile, Tokens
from graphwsd.text.grid import ABSENT, NOTHING, SENTENCE, Grid

_MOST_TOKENS = 10_000  # where a file marks no sentences
_SMALL_BYTES = 1 << 14  # plain Python reads this much before numba has loaded


def sentences(read: Callable[[TextFile, Request], Iterator[Part]], source: TextFile) -> Iterator[Passage]:
    """`read` is the format's own."""
    small, length = len(source.peek()) < _SMALL_BYTES, 0
    pieces: list[str] = []
    lemmas: list[tuple[int, int, str]] = []
    for content in (cast(Shard | Tokens, part.content) for part in read(source, Request())):
        with interpreted(small):
            grid = content.tokens()
        grid = grid._replace(rows=grid.rows[own_rows(grid, content.own)])
        forms, given = _column(grid, grid.layout.form), _column(grid, grid.layout.lemma)
        for form, lemma, gap in zip(forms, given, grid.rows["gap"].tolist(), strict=True):
            if pieces and (gap >= SENTENCE or len(pieces) == _MOST_TOKENS):
                yield Passage(source.name, "".join(pieces), tuple(lemmas))
                pieces, lemmas, length = [], [], 0
            pieces.append(f" {form}" if pieces and gap != NOTHING else form)
            length += len(pieces[-1])
            if lemma and lemma != "_":
                lemmas.append((length - len(form), length, lemma.replace("_", " ")))
    if pieces:
        yield Passage(source.name, "".join(pieces), tuple(lemmas))


def _column(grid: Grid, number: int) -> list[str]:
    if number == ABSENT:
        return [""] * len(grid.rows)
    data, before = grid.data.tobytes(), grid.rows["first"] + number
    starts, stops = (grid.separators[before] + 1).tolist(), grid.separators[before + 1].tolist()
    return [data[start:stop].decode() for start, stop in zip(starts, stops, strict=True)]
