"""Hashing UTF-8, so that spellings which a reader takes for the same word get the same key.

A string's hash is a polynomial in its folded characters, modulo 2⁶⁴. Folding (lower case, accents decomposed,
ligatures opened) is done per character by a table, so text is looked up where it lies and offsets stay true.
"""

import unicodedata
from functools import cache

import numpy as np

from graphwsd.base.kernels import Bytes, Records, inlined, record, wide

LETTER = record(scale="u8", value="u8", kind="u1")

# Kinds of character. From DIGIT on, they run together into words.
SPACE, MARK, STOP, JOINER, IDEOGRAPH, DIGIT, LOWER, UPPER = range(8)

ZERO = np.uint64(0)
BASE = np.uint64(0x9E3779B97F4A7C15)
_BLANK = np.uint64(ord(" "))
_TABLE = 0x10000

_SAME = {"’": "'", "ʼ": "'", "´": "'", "‐": "-", "‑": "-", "\u00ad": "", "\u200c": "", "\u200d": ""}
_KINDS = {
    **dict.fromkeys("_\u200b\ufeff", SPACE),
    **dict.fromkeys(".!?…。！？", STOP),
    **dict.fromkeys("'’ʼ´:", JOINER),
    **dict.fromkeys("\u00ad\u200c\u200d", LOWER),
}
# Thai to Lao, Myanmar, Khmer, kana and Han: with no spaces to go by, the lexicon's longest match is the word.
_UNSPACED = [(0x0E00, 0x0EFF), (0x1000, 0x109F), (0x1780, 0x17FF), (0x3040, 0x9FFF), (0xF900, 0xFAFF)]


@cache
def letter_table(*, chinese: bool) -> Records:
    """A `LETTER` for each character of the basic plane. For Chinese, Traditional folds to Simplified."""
    same = dict(_SAME)
    if chinese:
        from graphwsd.text.chinese import simplified

        han = "\n".join(map(chr, range(0x3400, 0xA000)))
        same.update(zip(han, simplified(han), strict=True))
    rows, base = [], int(BASE)
    for character in map(chr, range(_TABLE)):
        scale, value = 1, 0
        for part in unicodedata.normalize("NFKD", same.get(character, character).casefold()):
            scale, value = scale * base % 2**64, (value * base + ord(part)) % 2**64
        rows.append((scale, value, _kind(character)))
    table = np.zeros(_TABLE, LETTER)
    table[:] = rows
    for first, last in _UNSPACED:
        kinds = table["kind"][first : last + 1]
        kinds[kinds == LOWER] = IDEOGRAPH
    return table


def _kind(character: str) -> int:
    category = unicodedata.category(character)
    if character in _KINDS:
        return _KINDS[character]
    if category[0] == "Z" or category == "Cc":
        return SPACE
    if category[0] in "LM":
        return UPPER if category in ("Lu", "Lt") else LOWER
    return DIGIT if category == "Nd" else MARK


@inlined
def letter_at(letters: Records, data: Bytes, at: int) -> tuple[int, np.uint64, np.uint64, int]:
    """The kind, scale and value of the character that starts at `at`, and where the next one starts."""
    code, after = wide(data[np.uint64(at)]), at + 1
    if code >= 0x80:
        width = 2 if code < 0xE0 else 3 if code < 0xF0 else 4
        code &= 0xFF >> (width + 1)
        for _ in range(width - 1):
            code, after = code << 6 | wide(data[after]) & 0x3F, after + 1
        if code >= _TABLE:
            return IDEOGRAPH if 0x20000 <= code < 0x40000 else MARK, BASE, np.uint64(code), after
    letter = letters[np.uint64(code)]
    return wide(letter.kind), letter.scale, letter.value, after


@inlined
def with_space(key: np.uint64) -> np.uint64:
    return key * BASE + _BLANK


@inlined
def word_hash(letters: Records, data: Bytes, start: int, stop: int) -> np.uint64:
    """The hash of a word or phrase in any case, with any run of spaces or underscores as one space."""
    key, spaced = ZERO, False
    while start < stop:
        kind, scale, value, start = letter_at(letters, data, start)
        if kind != SPACE:
            key = (with_space(key) if spaced and key != ZERO else key) * scale + value
        spaced = kind == SPACE
    return key


@inlined
def item_hash(data: Bytes, start: int, stop: int) -> tuple[np.uint64, int]:
    """The hash of the very bytes of an id in a list joined by `|`, and where it ends."""
    key = ZERO
    while start < stop and data[np.uint64(start)] != ord("|"):
        key, start = key * BASE + np.uint64(data[np.uint64(start)]), start + 1
    return key, start
