"""Hashing UTF-8, so that spellings which a reader takes for the same word get the same key.

A string's hash is a polynomial in its folded characters, modulo 2⁶⁴. Folding (lower case, accents decomposed,
ligatures opened) is done per character by a table, so text is looked up where it lies and offsets stay true.
"""

import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import filterfalse

import numpy as np

from graphwsd.base.kernels import Bytes, Records, inlined, record, wide

LETTER = record(scale="u8", value="u8", kind="u1")

# Kinds of character. From DIGIT on, they run together into words. A JOINER begins an ending: dog's, EU:s.
SPACE, MARK, STOP, JOINER, IDEOGRAPH, DIGIT, LOWER, UPPER = range(8)

ZERO, ONE = np.uint64(0), np.uint64(1)
BASE = np.uint64(0x9E3779B97F4A7C15)
_BLANK = np.uint64(ord(" "))
_TABLE = 0x10000

APOSTROPHES = "'’ʼ´"
_SAME = {"’": "'", "ʼ": "'", "´": "'", "‐": "-", "‑": "-", "\u00ad": "", "\u200c": "", "\u200d": ""}
_KINDS = {
    **dict.fromkeys("_\u200b\ufeff", SPACE),
    **dict.fromkeys(".!?…。！？", STOP),
    **dict.fromkeys(APOSTROPHES + ":", JOINER),
    **dict.fromkeys("\u00ad\u200c\u200d", LOWER),
}
# Thai to Lao, Myanmar, Khmer, kana and Han: with no spaces to go by, the lexicon's longest match is the word.
_UNSPACED = [(0x0E00, 0x0EFF), (0x1000, 0x109F), (0x1780, 0x17FF), (0x3040, 0x9FFF), (0xF900, 0xFAFF)]


_ELIDING = {"fr", "it", "ca", "oc", "co", "wa", "ga"}  # here an apostrophe comes before a whole word: l'eau
_LAST_LATIN = 0x370  # with the combining accents


@cache
def letter_table(language: str) -> Records:
    """A `LETTER` for each character of the basic plane. For Chinese, Traditional folds to Simplified."""
    same = dict(_SAME)
    if language == "zh":
        from graphwsd.text.chinese import simplified

        han = "\n".join(map(chr, range(0x3400, 0xA000)))
        same.update(zip(han, simplified(han), strict=True))
    table = _table(same.get(character, character).casefold() for character in map(chr, range(_TABLE)))
    table["kind"] = list(map(_kind, map(chr, range(_TABLE))))
    if language in _ELIDING:
        table["kind"][list(map(ord, APOSTROPHES))] = MARK
    for first, last in _UNSPACED:
        kinds = table["kind"][first : last + 1]
        kinds[kinds == LOWER] = IDEOGRAPH
    return table


def unaccented_letters() -> Records:
    """Like `letter_table`, but for the Latin letters alone, and with their accents left out."""
    decomposed = (unicodedata.normalize("NFKD", chr(code).casefold()) for code in range(_LAST_LATIN))
    return _table("".join(filterfalse(unicodedata.combining, letter)) for letter in decomposed)


def _table(spellings: Iterable[str]) -> Records:
    rows, base = [], int(BASE)
    for spelling in spellings:
        scale, value = 1, 0
        for part in unicodedata.normalize("NFKD", spelling):
            scale, value = scale * base % 2**64, (value * base + ord(part)) % 2**64
        rows.append((scale, value, LOWER))
    table = np.zeros(len(rows), LETTER)
    table[:] = rows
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
        if code >= len(letters):
            return IDEOGRAPH if 0x20000 <= code < 0x40000 else MARK, BASE, np.uint64(code), after
    letter = letters[np.uint64(code)]
    return wide(letter.kind), letter.scale, letter.value, after


@inlined
def with_space(key: np.uint64) -> np.uint64:
    return key * BASE + _BLANK


@inlined
def polynomial(letters: Records, data: Bytes, start: int, stop: int) -> tuple[np.uint64, np.uint64]:
    """A `word_hash`, and its scale: what to multiply another hash by before this one is added to it."""
    key, total, spaced = ZERO, ONE, False
    while start < stop:
        kind, scale, value, start = letter_at(letters, data, start)
        if kind != SPACE:
            if spaced and key != ZERO:
                key, total = with_space(key), total * BASE
            key, total = key * scale + value, total * scale
        spaced = kind == SPACE
    return key, total


@inlined
def word_hash(letters: Records, data: Bytes, start: int, stop: int) -> np.uint64:
    """The hash of a word or phrase in any case, with any run of spaces or underscores as one space."""
    return polynomial(letters, data, start, stop)[0]


@inlined
def item_hash(data: Bytes, start: int, stop: int) -> tuple[np.uint64, int]:
    """The hash of the very bytes of an id in a list joined by `|`, and where it ends."""
    key = ZERO
    while start < stop and data[np.uint64(start)] != ord("|"):
        key, start = key * BASE + np.uint64(data[np.uint64(start)]), start + 1
    return key, start
