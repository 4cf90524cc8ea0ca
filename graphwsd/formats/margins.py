"""Giving each part of tokenised text the tokens around it, so that no answer depends on where the cuts fall."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, cast

import numpy as np

from graphwsd.formats.columns import CONTEXT, Table, table_of_zeros
from graphwsd.formats.parts import Part, Tokens


def with_margins(parts: Iterable[Part], margin: int) -> Iterator[Part]:
    """The parts, with `margin` more tokens of context on either side if they hold `Tokens`."""
    before: list[Table] = []
    waiting: deque[Part] = deque()

    def first_waiting() -> Part:
        part = waiting.popleft()
        own, after = _table(part), [_rows(_table(later), slice(margin)) for later in waiting]
        start = sum(len(table.data) - 1 for table in before)
        whole = _joined([*before, own, *after])
        whole.rows["role"][: (first := sum(len(table.rows) for table in before))] = CONTEXT
        whole.rows["role"][first + len(own.rows) :] = CONTEXT
        before[:] = [_rows(_joined([*before, _rows(own, slice(-margin, None))]), slice(-margin, None))]
        return part._replace(content=Tokens(whole, cast(Tokens, part.content).ids, start, start + len(own.data)))

    for part in parts:
        if not isinstance(part.content, Tokens):
            yield part
            continue
        waiting.append(part)
        while waiting and sum(len(_table(later).rows) for later in waiting) - len(_table(waiting[0]).rows) >= margin:
            yield first_waiting()
    while waiting:
        yield first_waiting()


def _table(part: Part) -> Table:
    return cast(Tokens, part.content).table


def _rows(table: Table, which: slice) -> Table:
    first, last, _ = which.indices(len(table.rows))
    start, stop = table.separators[[first * table.layout.width, last * table.layout.width]]
    return table_of_zeros(table.data[start : stop + 1].tobytes(), table.layout, table.rows[which])


def _joined(tables: list[Table]) -> Table:
    cells: list[Any] = [table.data[:-1] for table in tables]
    rows = np.concatenate([table.rows for table in tables])
    return table_of_zeros(b"".join([*cells, b"\0"]), tables[0].layout, rows)
