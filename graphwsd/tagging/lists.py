"""Looking up the lemgrams or senses that a tokenised input lists for each word."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import kernel
from graphwsd.formats.columns import ABSENT, Table, value
from graphwsd.tagging.letters import item_hash
from graphwsd.tagging.tables import AHEAD, Index, expect, find


class Lists(NamedTuple):
    """Row `r` lists `found[starts[r]:starts[r + 1]]`: each id's `first`, or -1 if the lexicon lacks it."""

    starts: NDArray[np.int32]
    found: NDArray[np.int64]


def look_up(index: Index, table: Table, column: int, kind: np.uint64) -> Lists:
    starts = np.zeros(len(table.rows) + 1, np.int32)
    if column == ABSENT:
        return Lists(starts, _NONE)
    found = np.empty(len(table.data) // 8 + 1, np.int64)
    while _look_up(index, table, column, kind, Lists(starts, found)) > len(found):
        found = np.empty(starts[-1], np.int64)
    return Lists(starts, found[: starts[-1]])


_NONE = np.empty(0, np.int64)


@kernel
def _look_up(index: Index, table: Table, column: int, kind: np.uint64, lists: Lists) -> int:
    """The number of ids. If they do not fit, they are only counted."""
    count, hashes = 0, lists.found.view(np.uint64)
    for row in range(len(table.rows)):
        start, stop = value(table, row, column)
        while start < stop:
            hashes[min(count, len(hashes) - 1)], end = item_hash(table.data, start, stop)
            count, start = count + 1, end + 1
        lists.starts[row + 1] = count
    for at in range(count if count <= len(hashes) else 0):
        expect(index, hashes[min(at + AHEAD, count - 1)], kind)
        slot = find(index, hashes[at], kind)
        lists.found[at] = index.slots[slot].first if slot else -1
    return count
