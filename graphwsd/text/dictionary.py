"""A lexicon as the reader looks words up in it: arrays from hashes to lemmas and senses."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, inlined, prefetch, record, wide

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


class Dictionary(NamedTuple):
    """From bytes to readings."""

    letters: Records
    slots: Records
    """Sorted by key, each at its `home` or soon after. A gap is filled with the slot that follows it."""
    readings: Records
    lemmas: Records
    choices: Records
    affinity: NDArray[np.float64]
    """How much likelier one tag is after another than at large."""


@inlined
def slot_key(hashed: np.uint64, kind: np.uint64) -> np.uint64:
    return (hashed + kind) * _MIX


@inlined
def home(key: np.uint64, slots: int) -> np.uint64:
    return (key >> np.uint64(32)) * np.uint64(slots - SPARE_SLOTS) >> np.uint64(32)


@inlined
def find(dictionary: Dictionary, hashed: np.uint64, kind: np.uint64) -> int:
    """The number of a key's slot, or 0. No string is compared: two keys of 64 bits practically never meet."""
    key = slot_key(hashed, kind)
    at = home(key, len(dictionary.slots))
    while dictionary.slots[at].key < key:
        at += np.uint64(1)
    return wide(at) if dictionary.slots[at].key == key else 0


@inlined
def expect(dictionary: Dictionary, hashed: np.uint64, kind: np.uint64) -> None:
    """Prepare for a `find`."""
    prefetch(dictionary.slots, home(slot_key(hashed, kind), len(dictionary.slots)))
