"""What a format is given to write: plain arrays, and the strings that their numbers stand for."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records, record
from graphwsd.text.grid import Grid

PART = record(start="i4", stop="i4", row="i4", head="i4", target="i4", first="i4", last="i4", best="i4")
"""A later part of a multiword entry, with its own bytes and row. `head` is the row of the entry's first part.
The rest is that part's `target`, whose number is negative if it comes before the bytes that were to be tagged."""

SYNSET_FIELDS = ("synset", "ili", "supersense")


class Annotations(NamedTuple):
    targets: Records
    """A word's bytes `start:stop`, its candidates `first:last`, and the `best` of those, or -1 if it gets no sense."""
    rows: NDArray[np.int32]
    """Each target's row in the grid, or -1."""
    candidates: Records
    """A `sense`, its `lemma` and its `probability`, in the input's order. A sense that the lexicon lacks is -1."""
    ranking: NDArray[np.int32]
    """From a target's `first` to its `last`, the numbers of its candidates, the likeliest first."""
    parts: Records
    """`PART`s, in the order of their targets."""


class Names(NamedTuple):
    """Strings in one run of UTF-8. The id of sense `n` is `text[senses[n]:senses[n + 1]]`, and so on."""

    text: Bytes
    alphabet: Bytes
    """The bytes that occur in ids, lemmas and tags. Usually none of them needs an escape."""
    senses: NDArray[np.int64]
    glosses: NDArray[np.int64]
    lemmas: NDArray[np.int64]
    tags: NDArray[np.int64]
    """Each lemma's part of speech."""
    synsets: NDArray[np.int64]
    ilis: NDArray[np.int64]
    supersenses: NDArray[np.int64]
    """These three have a string for each sense, which is empty where the lexicon does not say."""


class Places(NamedTuple):
    """Where some words are, as the user counts."""

    ids: Sequence[str] | None
    offsets: NDArray[np.int64] | None
    """Each word's start and stop, in characters."""


class Annotated(Protocol):
    """A tagged part of a file."""

    data: Bytes
    grid: Grid
    own: slice
    """The bytes of `data` that were to be tagged. The rest was context."""
    annotations: Annotations
    names: Names

    @property
    def places(self) -> Places: ...

    @property
    def senses(self) -> list[str | None]: ...

    @property
    def probabilities(self) -> list[float | None]: ...

    @property
    def synset_columns(self) -> list[list[str | None]]:
        """One for each of `SYNSET_FIELDS`."""


def own_rows(grid: Grid, own: slice) -> slice:
    """The rows whose forms begin in the bytes `own`."""
    starts = grid.separators[grid.rows["first"] + grid.layout.form] + 1
    return slice(*np.searchsorted(starts, [own.start, own.stop]).tolist())


def id_bytes(annotations: Annotations, names: Names) -> int:
    """The length of all the candidates' ids, of which a sense that the lexicon lacks has none."""
    senses = annotations.candidates["sense"]
    return int((names.senses[senses + 1] - names.senses[senses]).clip(0).sum())
