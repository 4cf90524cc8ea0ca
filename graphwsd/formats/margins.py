"""Giving each part of tokenised text the tokens around it, so that no answer depends on where the cuts fall."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, cast

import numpy as np

from graphwsd.formats.parts import Part, Tokens
from graphwsd.text.grid import Grid, grid_of_zeros


def with_margins(parts: Iterable[Part], margin: int) -> Iterator[Part]:
    """The parts, with `margin` more tokens of context on either side. They all hold `Tokens`."""
    before: list[Grid] = []
    waiting: deque[Part] = deque()

    def first_waiting() -> Part:
        part = waiting.popleft()
        own, after = _grid(part), [_rows(_grid(later), slice(margin)) for later in waiting]
        ids: list[str | int] = [""] * sum(len(grid.rows) for grid in before)
        for some, size in [(part, None), *((later, margin) for later in waiting)]:
            ids += cast(Tokens, some.content).ids[:size]
        start, whole = 1 + sum(len(grid.data) - 1 for grid in before), _joined([*before, own, *after])
        before[:] = [_rows(_joined([*before, _rows(own, slice(-margin, None))]), slice(-margin, None))]
        return part._replace(
            content=Tokens(whole, ids, cast(Tokens, part.content).prepare, slice(start, start + len(own.data) - 1))
        )

    for part in parts:
        waiting.append(part)
        while waiting and sum(len(_grid(later).rows) for later in waiting) - len(_grid(waiting[0]).rows) >= margin:
            yield first_waiting()
    while waiting:
        yield first_waiting()


def _grid(part: Part) -> Grid:
    return cast(Tokens, part.content).grid


def _rows(grid: Grid, which: slice) -> Grid:
    first, last, _ = which.indices(len(grid.rows))
    start, stop = grid.separators[[first * grid.layout.width, last * grid.layout.width]]
    return grid_of_zeros(grid.data[start : stop + 1].tobytes(), grid.layout, grid.rows[which])


def _joined(grids: list[Grid]) -> Grid:
    cells: list[Any] = [grid.data[:-1] for grid in grids]
    rows = np.concatenate([grid.rows for grid in grids])
    return grid_of_zeros(b"".join([*cells, b"\0"]), grids[0].layout, rows)
