"""The arrays of a model, as the kernels read them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, inlined, prefetch, record, wide
from graphwsd.formats.results import Names

# What a key is the hash of.
FORM, PART, LEMGRAM, SENSE, POS = (np.uint64(kind << 56) for kind in range(5))

# What a form may be in running text: a word as it stands, and the beginning of a longer entry.
WHOLE, PREFIX = 1, 2

SLOT = record(key="u8", first="i4", count="u2", uses="u1")
"""A key's `count` readings from `first` on. For a sense, `first` is its choice. For a part of speech, `first`
is its number in the lexicon, or -1, and `count` is its word class. Slot 0 stands for every unknown key."""

READING = record(weight="f8", lemma="i4", tag="u1", case="u1", cited="?")
"""A form as one lemma's, and how common that is. A word with no senses has the lemma -1.
`cited` marks the lemma's own form."""

LEMMA = record(weight="f8", first="i4", last="i4", spelling="i4", pos="i4", content="?")
"""Its choices are `first:last`. Lemmas that are written alike have one `spelling`."""

CHOICE = record(prior="f8", overall="f8", sense="i4", lemma="i4")
"""A sense of a lemma, with the logarithms of its share of that lemma and of its commonness."""

AHEAD = 12
"""Memory is slower than the work on it, so loops ask for rows this many steps before they need them."""

SPARE_SLOTS = 1 << 8
_MIX = np.uint64(0xD6E8FEB86659FD93)


class Index(NamedTuple):
    """From bytes to readings."""

    letters: Records
    slots: Records
    """Sorted by key, each at its `home` or soon after. A gap is filled with the slot that follows it."""
    readings: Records
    lemmas: Records
    choices: Records
    affinity: NDArray[np.float64]
    """How much likelier one tag is after another than at large."""


class Vectors(NamedTuple):
    """In whole numbers: see `scoring.py`."""

    step: NDArray[np.float64]
    """One number: what 1 is worth in the product of a sense and a context."""
    buckets: NDArray[np.int32]
    collocations: NDArray[np.uint32]
    """See `collocations.py`."""
    senses: NDArray[np.int16]
    contexts: NDArray[np.int16]


class Tables(NamedTuple):
    index: Index  # type: ignore[assignment]
    vectors: Vectors
    names: Names


@inlined
def slot_key(hashed: np.uint64, kind: np.uint64) -> np.uint64:
    return (hashed + kind) * _MIX


@inlined
def home(key: np.uint64, slots: int) -> np.uint64:
    return (key >> np.uint64(32)) * np.uint64(slots - SPARE_SLOTS) >> np.uint64(32)


@inlined
def find(index: Index, hashed: np.uint64, kind: np.uint64) -> int:
    """The number of a key's slot, or 0. No string is compared: two keys of 64 bits practically never meet."""
    key = slot_key(hashed, kind)
    at = home(key, len(index.slots))
    while index.slots[at].key < key:
        at += np.uint64(1)
    return wide(at) if index.slots[at].key == key else 0


@inlined
def expect(index: Index, hashed: np.uint64, kind: np.uint64) -> None:
    """Prepare for a `find`."""
    prefetch(index.slots, home(slot_key(hashed, kind), len(index.slots)))
