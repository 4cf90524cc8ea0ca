"""Splitting a word that the lexicon lacks into words that it has."""

import numpy as np

from graphwsd.base.kernels import Bytes, inlined
from graphwsd.text import grammar
from graphwsd.text.dictionary import FORM, PART, PREFIX, WHOLE, Dictionary, find, find_rare
from graphwsd.text.letters import ZERO, letter_at, word_hash

_SHORTEST_PART, _LONGEST_WORD = 3, 64  # in bytes


@inlined
def compound_parts(dictionary: Dictionary, data: Bytes, start: int, stop: int) -> tuple[int, int, int]:
    """The slots of the first, middle and last part, or 0. The fewest parts win, and then the longest last one."""
    if stop - start > _LONGEST_WORD:
        return 0, 0, 0
    last_cut, fallback = stop - _SHORTEST_PART, (0, 0, 0)
    first, key, cut = _next_part(dictionary, data, start, ZERO, start, last_cut)
    while first:
        last = _final(dictionary, data, cut, stop)
        if last:
            return first, 0, last
        middle, inner, second_cut = _next_part(dictionary, data, cut, ZERO, cut, last_cut if fallback[0] == 0 else cut)
        while middle and fallback[0] == 0:
            last = _final(dictionary, data, second_cut, stop)
            fallback = (first, middle, last) if last else fallback
            middle, inner, second_cut = _next_part(dictionary, data, cut, inner, second_cut, last_cut)
        first, key, cut = _next_part(dictionary, data, start, key, cut, last_cut)
    return fallback


@inlined
def longest_piece(dictionary: Dictionary, data: Bytes, start: int, stop: int) -> tuple[int, int]:
    """The slot and end of the longest entry that begins at `start`; or 0, and the end of that character."""
    _, _, key, at = letter_at(dictionary.letters, data, start)
    slot = find(dictionary.slots, key, FORM)
    best, end = slot if dictionary.slots[slot].uses & WHOLE else 0, at
    while at < stop and dictionary.slots[slot].uses & PREFIX:
        _, scale, value, at = letter_at(dictionary.letters, data, at)
        key = key * scale + value
        slot = find(dictionary.slots, key, FORM)
        if dictionary.slots[slot].uses & WHOLE:
            best, end = slot, at
    return best, end


@inlined
def _next_part(
    dictionary: Dictionary, data: Bytes, start: int, key: np.uint64, at: int, last_cut: int
) -> tuple[int, np.uint64, int]:
    """The slot, hash and end of the next longer part from `start`, whose letters up to `at` have the hash `key`."""
    slot = 0
    while slot == 0 and at < last_cut:
        _, scale, value, at = letter_at(dictionary.letters, data, at)
        key = key * scale + value
        slot = find_rare(dictionary, key, PART) if start + _SHORTEST_PART <= at <= last_cut else 0
    return slot, key, at


@inlined
def _final(dictionary: Dictionary, data: Bytes, start: int, stop: int) -> int:
    """Only a noun, a verb or an adjective ends a compound."""
    slot = find(dictionary.slots, word_hash(dictionary.letters, data, start, stop), FORM)
    tag = dictionary.readings[dictionary.slots[slot].first].tag
    fits = (tag <= grammar.ADJ and tag != grammar.NAME) or tag == grammar.ANY
    return slot if fits and dictionary.slots[slot].uses & WHOLE else 0
