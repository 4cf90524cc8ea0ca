"""Looking up the lemgrams or senses that a tokenised input lists for each word."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import kernel
from graphwsd.text.dictionary import AHEAD, Dictionary, expect, find
from graphwsd.text.grid import ABSENT, Grid, value
from graphwsd.text.letters import item_hash


class Lists(NamedTuple):
    """Row `r` lists `found[starts[r]:starts[r + 1]]`: each id's `first`, or -1 if the lexicon lacks it."""

    starts: NDArray[np.int32]
    found: NDArray[np.int64]


def look_up(dictionary: Dictionary, grid: Grid, column: int, kind: np.uint64) -> Lists:
    starts = np.zeros(len(grid.rows) + 1, np.int32)
    if column == ABSENT:
        return Lists(starts, _NONE)
    found = np.empty(len(grid.data) // 8 + 1, np.int64)
    while _look_up(dictionary, grid, column, kind, Lists(starts, found)) > len(found):
        found = np.empty(starts[-1], np.int64)
    return Lists(starts, found[: starts[-1]])


_NONE = np.empty(0, np.int64)


@kernel
def _look_up(dictionary: Dictionary, grid: Grid, column: int, kind: np.uint64, lists: Lists) -> int:
    """The number of ids. If they do not fit, they are only counted."""
    count, hashes = 0, lists.found.view(np.uint64)
    for row in range(len(grid.rows)):
        start, stop = value(grid, row, column)
        while start < stop:
            hashes[min(count, len(hashes) - 1)], end = item_hash(grid.data, start, stop)
            count, start = count + 1, end + 1
        lists.starts[row + 1] = count
    for at in range(count if count <= len(hashes) else 0):
        expect(dictionary.slots, hashes[min(at + AHEAD, count - 1)], kind)
        slot = find(dictionary.slots, hashes[at], kind)
        lists.found[at] = dictionary.slots[slot].first if slot else -1
    return count
