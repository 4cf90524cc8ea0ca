"""What an input says about its tokens: a row for each, whose cells are found in the bytes where they lie."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records, as_array, inlined, record, wide

ROW = record(first="i4", gap="u1", role="u1")
"""A token, whose line begins after the separator numbered `first`."""

# What comes before a token.
NOTHING, BLANK, SENTENCE, PASSAGE = range(4)
# Whether a token gets an answer.
CONTEXT, IF_KNOWN, ALWAYS = range(3)

ABSENT = -1


class Layout(NamedTuple):
    """How many columns there are, and which holds each field. Lists of lemgrams and senses are joined by `|`."""

    width: int
    form: int
    lemma: int = ABSENT
    pos: int = ABSENT
    lemgrams: int = ABSENT
    senses: int = ABSENT
    only_given: int = 0
    """1 if a token that lists no senses is to get none."""
    id: int = ABSENT
    """A line whose id is a range or a decimal is no token."""
    markup: int = 0
    """1 if a line may be an XML tag."""
    has_phrases: int = 0
    """1 if the input makes one token of each multiword entry itself."""
    relation: int = ABSENT
    """The token's dependency relation to its head."""


class Grid(NamedTuple):
    data: Bytes
    separators: NDArray[np.int32]
    rows: Records
    layout: Layout


def grid_of_cells(cells: list[str], layout: Layout) -> Grid:
    text = "\0".join(["", *cells, ""])
    if text.count("\0") != len(cells) + 1:
        text = "\0".join(["", *(cell.replace("\0", " ") for cell in cells), ""])
    rows = np.zeros(len(cells) // layout.width, ROW)
    rows["role"] = ALWAYS
    return grid_of_zeros(text.encode(errors="replace"), layout, rows)


def grid_of_zeros(cells: bytes, layout: Layout, like: Records) -> Grid:
    """From cells with a zero byte before and after each. The rows' gaps and roles are those of `like`."""
    data, rows = as_array(cells), np.empty(len(like), ROW)
    rows["first"], rows["gap"], rows["role"] = np.arange(len(rows)) * layout.width, like["gap"], like["role"]
    return Grid(data, np.flatnonzero(data == 0).astype(np.int32), rows, layout)


@inlined
def span(grid: Grid, row: int, column: int) -> tuple[int, int]:
    """Where a cell starts and stops."""
    before = grid.rows[row].first + column
    return wide(grid.separators[before]) + 1, wide(grid.separators[before + 1])


@inlined
def value(grid: Grid, row: int, column: int) -> tuple[int, int]:
    """Like `span`, but empty for a column that is absent or holds `_`."""
    if column == ABSENT:
        return 0, 0
    start, stop = span(grid, row, column)
    while column == grid.layout.senses and start < stop and grid.data[stop - 1] == ord(" "):  # it ends the line
        stop -= 1
    return (start, start) if stop == start + 1 and grid.data[start] == ord("_") else (start, stop)


@inlined
def starts_with(data: Bytes, start: int, stop: int, prefix: Bytes) -> bool:
    matched = 0
    while matched < min(len(prefix), stop - start) and data[start + matched] == prefix[matched]:
        matched += 1
    return matched == len(prefix)
