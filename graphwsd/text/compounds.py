"""Splitting a word that the lexicon lacks into words that it has."""

from graphwsd.base.kernels import Bytes, inlined
from graphwsd.text import grammar
from graphwsd.text.dictionary import FORM, PART, PREFIX, WHOLE, Dictionary, expect, find
from graphwsd.text.letters import ZERO, letter_at, word_hash

_SHORTEST_PART, _LONGEST_WORD = 3, 64  # in bytes


@inlined
def compound_parts(dictionary: Dictionary, data: Bytes, start: int, stop: int) -> tuple[int, int, int]:
    """The slots of the first, middle and last part, or 0. The fewest parts win, and then the longest last one."""
    if stop - start > _LONGEST_WORD:
        return 0, 0, 0
    key, cut, last_cut = ZERO, start, stop - _SHORTEST_PART
    while cut < last_cut:
        _, scale, value, cut = letter_at(dictionary.letters, data, cut)
        key = key * scale + value
        expect(dictionary.slots, key, PART)
    for cut in range(start + _SHORTEST_PART, last_cut + 1):
        first = _leading(dictionary, data, start, cut)
        last = _final(dictionary, data, cut, stop) if first else 0
        if last:
            return first, 0, last
    for cut in range(start + _SHORTEST_PART, last_cut + 1):
        first = _leading(dictionary, data, start, cut)
        for second_cut in range(cut + _SHORTEST_PART, last_cut + 1 if first else 0):
            middle = _leading(dictionary, data, cut, second_cut)
            last = _final(dictionary, data, second_cut, stop) if middle else 0
            if last:
                return first, middle, last
    return 0, 0, 0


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
def _leading(dictionary: Dictionary, data: Bytes, start: int, stop: int) -> int:
    inside_letter = data[stop] & 0xC0 == 0x80
    return 0 if inside_letter else find(dictionary.slots, word_hash(dictionary.letters, data, start, stop), PART)


@inlined
def _final(dictionary: Dictionary, data: Bytes, start: int, stop: int) -> int:
    """Only a noun, a verb or an adjective ends a compound."""
    slot = find(dictionary.slots, word_hash(dictionary.letters, data, start, stop), FORM)
    tag = dictionary.readings[dictionary.slots[slot].first].tag
    fits = (tag <= grammar.ADJ and tag != grammar.NAME) or tag == grammar.ANY
    return slot if fits and dictionary.slots[slot].uses & WHOLE else 0
