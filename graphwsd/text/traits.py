"""What the networks see of a token: four numbers, each from its own range of a network's rows.

`style` is its kind and case, `profile` the two likeliest tags that the lexicon has for it, `ending` a hash of its
last letters, and `form` the word itself if it is a common one. Changing any of them means learning the networks again.
Models that were taught by labels store vectors by profile too.
"""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records, inlined, prefetch, wide
from graphwsd.text import grammar
from graphwsd.text.dictionary import AHEAD, CAPITALS, FORM, SMALL, Dictionary, expect, find
from graphwsd.text.grid import NOTHING
from graphwsd.text.knowledge import Knowledge
from graphwsd.text.letters import LOWER, MARK

_TAGS = len(grammar.TAGS)
_ENDING_BITS = 10
_NOTABLE = 0.01  # of the likeliest reading's weight, for a second tag to be in a profile

KINDS, STYLES_OF_A_CASE = 8, 16
STYLES, PHRASE_STYLES, PROFILES = 1, 65, 129
ENDINGS = PROFILES + _TAGS * _TAGS
FORMS = ENDINGS + (1 << _ENDING_BITS)
"""Where each range begins. Phrases are numbered among the forms."""

UNLISTED, UNHEARD_OF = PROFILES + _TAGS * grammar.ANY + grammar.ANY, PROFILES + _TAGS * grammar.ANY + grammar.END
"""The profiles of a word that a narrow lexicon lacks, which says nothing, and of one that a broad lexicon lacks."""

_ACCENT, _ACCENTS = 0xCC, 64  # the first byte of the usual combining accents, and their number


def _composed() -> NDArray[np.uint16]:
    """For a letter and an accent, the two bytes of the character that has both, or 0."""
    table = np.zeros((0x80, _ACCENTS), np.uint16)
    for character in map(chr, range(0xC0, 0x250)):
        letter, *accents = map(ord, unicodedata.normalize("NFD", character))
        if len(accents) == 1 and letter < len(table):
            table[letter, accents[0] % _ACCENTS] = int.from_bytes(character.encode())
    return table


_COMPOSED = _composed()


@inlined
def describe(dictionary: Dictionary, knowledge: Knowledge, data: Bytes, tokens: Records) -> None:
    """Set each token's traits, and copy its slot's `uses` while that is at hand."""
    for at, token in enumerate(tokens):
        coming = tokens[min(at + AHEAD, len(tokens) - 1)]
        prefetch(dictionary.slots, tokens[min(at + 2 * AHEAD, len(tokens) - 1)].slot)
        prefetch(dictionary.readings, dictionary.slots[coming.slot].first)
        expect(knowledge.slots, coming.hash, FORM)
        token.uses = dictionary.slots[token.slot].uses
        if not len(knowledge.classes.rows):
            token.form, token.profile, token.ending, token.style = 0, UNLISTED, 0, 0
            continue
        token.profile, has_name = profile(dictionary, knowledge, wide(token.slot))
        is_acronym = has_name and token.case == CAPITALS  # what is known of "us" says nothing of "US"
        token.form = 0 if is_acronym else knowledge.slots[find(knowledge.slots, token.hash, FORM)].first
        token.ending = _ending(data, wide(token.start), wide(token.stop)) if token.kind >= LOWER else 0
        is_joined = token.kind == MARK and token.gap == NOTHING and data[token.start] == ord("-")
        token.style = STYLES + STYLES_OF_A_CASE * token.case + KINDS * int(has_name or is_joined) + token.kind


@inlined
def profile(dictionary: Dictionary, knowledge: Knowledge, slot: int) -> tuple[int, bool]:
    """The slot's profile, and whether it has a lemma that is written with a capital."""
    first = second = grammar.ANY
    least, has_name = 0.0, False
    for number in range(dictionary.slots[slot].count):
        reading = dictionary.readings[dictionary.slots[slot].first + number]
        if reading.case != SMALL:
            has_name = True
        elif first == grammar.ANY:
            first, least = wide(reading.tag), _NOTABLE * reading.weight
        elif second == grammar.ANY and reading.tag != first and reading.weight >= least:
            second = wide(reading.tag)
    if first == grammar.ANY:
        return UNHEARD_OF if knowledge.is_broad else UNLISTED, has_name
    return PROFILES + _TAGS * first + second, has_name


@inlined
def likeliest_tags(profile: int) -> tuple[int, int]:
    return (profile - PROFILES) // _TAGS, (profile - PROFILES) % _TAGS


@inlined
def _ending(data: Bytes, start: int, stop: int) -> int:
    """Of the last three bytes in lower case, or 0 if there are no others."""
    if stop - start <= 3:
        return 0
    code = wide(data[stop - 3]) << 16 | wide(data[stop - 2]) << 8 | wide(data[stop - 1])
    if (data[stop - 2] == _ACCENT) | (data[stop - 3] == _ACCENT) | (data[stop - 4] == _ACCENT):
        code = _composed_ending(data, start, stop)
    mixed = np.uint64((code | 0x202020) * 0x9E3779B1 & 0xFFFFFFFF)
    return ENDINGS + wide(mixed >> np.uint64(32 - _ENDING_BITS)) if code else 0


@inlined
def _composed_ending(data: Bytes, start: int, stop: int) -> int:
    """The same bytes as if each letter and its accent were one character."""
    code = size = 0
    while stop > start and size <= 3:
        has_accent = stop - start >= 3 and data[stop - 2] == _ACCENT and data[stop - 3] < len(_COMPOSED)
        pair = wide(_COMPOSED[data[stop - 3], data[stop - 1] % _ACCENTS]) if has_accent else 0
        code |= (pair if pair else wide(data[stop - 1])) << 8 * size
        size, stop = (size + 2, stop - 3) if pair else (size + 1, stop - 1)
    return code & 0xFFFFFF if size > 3 else 0
