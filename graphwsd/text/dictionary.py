"""A lexicon as the reader looks words up in it: arrays from hashes to lemmas and senses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records, inlined, interpreted, kernel, prefetch, record, wide
from graphwsd.text.grid import Grid, Layout, grid_of_cells, span
from graphwsd.text.letters import item_hash, word_hash

# What a key is the hash of.
FORM, PART, LEMGRAM, SENSE, POS, PHRASE = (np.uint64(kind << 56) for kind in range(6))

# What a form may be in running text: a word as it stands, and the beginning of a longer entry.
WHOLE, PREFIX = 1, 2

# How a word or a lemma is written. INITIAL is a capital that the start of a sentence explains.
SMALL, TITLE, CAPITALS, INITIAL = range(4)

SLOT = record(key="u8", first="i4", count="u2", uses="u1")
"""What a key stands for: `count` records of another array, from `first` on. Those of a FORM, PART or LEMGRAM are
readings, and a SENSE has one choice. A POS is only numbered. Slot 0 stands for every unknown key."""

READING = record(weight="f8", lemma="i4", tag="u1", case="u1", cited="?")
"""A form as one lemma's, and how common that is. A word with no senses has the lemma -1.
`cited` marks the lemma's own form."""

LEMMA = record(weight="f8", first="i4", last="i4", spelling="i4", pos="i4", content="?")
"""Its choices are `first:last`. Lemmas that are written alike have one `spelling`."""

CHOICE = record(prior="f8", overall="f8", sense="i4", lemma="i4")
"""A sense of a lemma, with the logarithms of its share of that lemma and of its commonness."""

AHEAD = 12
"""Memory is slower than the work on it, so loops ask for rows this many steps before they need them."""

Hashes = NDArray[np.uint64]

_SPARE_SLOTS = 1 << 8
_MIX = np.uint64(0xD6E8FEB86659FD93)


class Dictionary(NamedTuple):
    """From bytes to readings."""

    letters: Records
    slots: Records
    """Sorted by key, each at its `home` or soon after. A gap is filled with the slot that follows it."""
    readings: Records
    lemmas: Records
    choices: Records
    sieve: Bytes
    """A bit for each key of several tokens or of a PART, so that most that are not there need no look at `slots`."""


@inlined
def slot_key(hashed: np.uint64, kind: np.uint64) -> np.uint64:
    return (hashed + kind) * _MIX


@inlined
def home(key: np.uint64, slots: int) -> np.uint64:
    return (key >> np.uint64(32)) * np.uint64(slots - _SPARE_SLOTS) >> np.uint64(32)


@inlined
def find(slots: Records, hashed: np.uint64, kind: np.uint64) -> int:
    """The number of a key's slot, or 0. No string is compared: two keys of 64 bits practically never meet."""
    key = slot_key(hashed, kind)
    at = home(key, len(slots))
    at += np.uint64(slots[at].key < key)  # most keys are this near home, and these steps need no guess at a branch
    at += np.uint64(slots[at].key < key)
    at += np.uint64(slots[at].key < key)
    while slots[at].key < key:
        at += np.uint64(1)
    return wide(at) * wide(slots[at].key == key)


@inlined
def find_rare(dictionary: Dictionary, hashed: np.uint64, kind: np.uint64) -> int:
    """`find` for a key of several tokens or of a PART, which is seldom there."""
    bit = _bit(slot_key(hashed, kind), len(dictionary.sieve))
    return (
        find(dictionary.slots, hashed, kind) if dictionary.sieve[bit >> np.uint64(3)] >> (bit & np.uint64(7)) & 1 else 0
    )


@inlined
def _bit(key: np.uint64, size: int) -> np.uint64:
    return (key >> np.uint64(32)) * np.uint64(8 * size) >> np.uint64(32)


def sieve_of(keys: Hashes) -> Bytes:
    bits = np.zeros(8 * (2 * len(keys) + 8), bool)
    with interpreted():
        bits[_bit(keys, len(bits) // 8)] = True  # type: ignore[arg-type]
    return np.packbits(bits, bitorder="little")


@inlined
def expect(slots: Records, hashed: np.uint64, kind: np.uint64) -> None:
    """Prepare for a `find`."""
    prefetch(slots, home(slot_key(hashed, kind), len(slots)))


@inlined
def has_senses(dictionary: Dictionary, lemma: int) -> bool:
    """A lemma that has none is only context."""
    return lemma >= 0 and dictionary.lemmas[lemma].first < dictionary.lemmas[lemma].last


def slots_of(hashes: Hashes, kind: np.uint64, **fields: object) -> Records:
    slots = np.zeros(len(hashes), SLOT)
    for name, values in {"key": keys_of(hashes, kind), **fields}.items():
        slots[name] = values
    return slots


def keys_of(hashes: Hashes, kind: np.uint64) -> Hashes:
    with interpreted():  # as plain Python, it takes a whole array
        return slot_key(hashes, kind)  # type: ignore[arg-type, return-value]


def spread(groups: list[Records]) -> Records:
    """A table for `find`, two thirds full. Of equal keys, the first is kept. The lowest and highest are sentinels."""
    ends = np.zeros(2, SLOT)
    ends["key"] = [0, 2**64 - 1]
    slots = np.concatenate([ends, *groups]).view(SLOT)
    keys, firsts = np.unique(slots["key"], return_index=True)
    size, steps = 3 * len(keys) // 2 + _SPARE_SLOTS, np.arange(len(keys))
    with interpreted():
        homes = home(keys, size).astype(np.int64)  # type: ignore[arg-type]
    places = np.maximum.accumulate(homes - steps) + steps
    return slots[firsts[np.searchsorted(places[:-1], np.arange(size))]]


def hashes_of(letters: Records, strings: Sequence[str], *, exact: bool = False) -> Hashes:
    """Each string's `word_hash`, or if `exact` the hash of its very bytes."""
    hashes = np.empty(len(strings), np.uint64)
    _hash_rows(letters, grid_of_cells(list(strings), Layout(1, form=0)), exact, hashes)
    return hashes


@kernel
def _hash_rows(letters: Records, grid: Grid, exact: bool, hashes: Hashes) -> None:
    for row in range(len(hashes)):
        start, stop = span(grid, row, 0)
        hashes[row] = item_hash(grid.data, start, stop)[0] if exact else word_hash(letters, grid.data, start, stop)
