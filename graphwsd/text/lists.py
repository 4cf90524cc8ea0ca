"""Looking up the lemgrams or senses that a tokenised input lists for each word."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records, eight_bytes, inlined, kernel, record
from graphwsd.text.dictionary import AHEAD, Dictionary, expect, find
from graphwsd.text.grid import ABSENT, Grid, value
from graphwsd.text.letters import BASE, item_hash

_CELL = record(key="u8", first="i4", last="i4")
_REMEMBERED = 1 << 13  # cells. Common words list the same ids again and again, and are looked up once


class Lists(NamedTuple):
    """Row `r` lists `found[spans[r, 0]:spans[r, 1]]`: each id's `first`, or -1 if the lexicon lacks it."""

    spans: NDArray[np.int32]
    found: NDArray[np.int64]


def look_up(dictionary: Dictionary, grid: Grid, column: int, kind: np.uint64) -> Lists:
    spans, size = np.zeros((len(grid.rows), 2), np.int32), len(grid.data) // 8 + 1
    if column == ABSENT:
        return Lists(spans, _NONE)
    while True:
        lists, cells = Lists(spans, np.empty(size, np.int64)), np.zeros(min(len(spans) + 1, _REMEMBERED), _CELL)
        if (size := _look_up(dictionary, grid, column, kind, cells, lists)) <= len(lists.found):
            return Lists(spans, lists.found[:size])


_NONE = np.empty(0, np.int64)


@kernel
def _look_up(dictionary: Dictionary, grid: Grid, column: int, kind: np.uint64, cells: Records, lists: Lists) -> int:
    """The number of ids. If they do not fit, they are only counted."""
    count, hashes = 0, lists.found.view(np.uint64)
    for row in range(len(grid.rows)):
        start, stop = value(grid, row, column)
        if start == stop:
            continue
        key = _cell_key(grid.data, start, stop)
        cell = cells[(key >> np.uint64(32)) * np.uint64(len(cells)) >> np.uint64(32)]
        if cell.key != key or key == 0:
            cell.key, cell.first = key, count
            while start < stop:
                hashes[min(count, len(hashes) - 1)], end = item_hash(grid.data, start, stop)
                count, start = count + 1, end + 1
            cell.last = count
        lists.spans[row, 0], lists.spans[row, 1] = cell.first, cell.last
    for at in range(count if count <= len(hashes) else 0):
        expect(dictionary.slots, hashes[min(at + AHEAD, count - 1)], kind)
        slot = find(dictionary.slots, hashes[at], kind)
        lists.found[at] = dictionary.slots[slot].first if slot else -1
    return count


@inlined
def _cell_key(data: Bytes, start: int, stop: int) -> np.uint64:
    """A hash that takes eight bytes a step, or 0 at the very end of the data."""
    if stop + 8 > len(data):
        return np.uint64(0)
    key = np.uint64(stop - start)
    for at in range(start, stop, 8):
        spare = np.uint64(8 * max(at + 8 - stop, 0))
        key = (key ^ eight_bytes(data, at) << spare) * BASE
        key = (key ^ key >> np.uint64(32)) * BASE
    return key
