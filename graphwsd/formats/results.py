"""A batch's answers as arrays, and the kernels that every writer of bytes is made of."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records, copy, inlined, kernel, wide

_BLOCK = 32
DECIMALS = 4


class Results(NamedTuple):
    targets: Records
    candidates: Records


class Names(NamedTuple):
    """Strings in one run of UTF-8. The id of sense `n` is `text[senses[n]:senses[n + 1]]`, and so on."""

    text: Bytes
    alphabet: Bytes
    """The bytes that occur, other than in glosses. Usually none of them needs an escape."""
    senses: NDArray[np.int64]
    glosses: NDArray[np.int64]
    lemmas: NDArray[np.int64]
    tags: NDArray[np.int64]
    """Each lemma's part of speech."""


def character_offsets(data: Bytes, targets: Records, offset: int) -> NDArray[np.int64]:
    """Each target's start and stop in characters, where `offset` of them come before `data`."""
    offsets = np.empty((len(targets), 2), np.int64)
    _count_characters(data, targets, offset, offsets)
    return offsets


@kernel
def _count_characters(data: Bytes, targets: Records, count: int, offsets: NDArray[np.int64]) -> None:
    at = 0
    for number, target in enumerate(targets):
        for side, place in enumerate((target.start, target.stop)):
            while at < place:
                count, at = count + int(data[np.uint64(at)] & 0xC0 != 0x80), at + 1
            offsets[number, side] = count


def id_bytes(results: Results, names: Names) -> int:
    """The length of all the candidates' ids, of which a sense that the lexicon lacks has none."""
    senses = results.candidates["sense"]
    return int((names.senses[senses + 1] - names.senses[senses]).clip(0).sum())


def escapes(replacements: dict[str, str]) -> Bytes:
    """A table for `put_escaped`. Each byte's row holds the length of what replaces it, or 0, and then that."""
    table = np.zeros((256, 8), np.uint8)
    for character, text in replacements.items():
        table[ord(character), : len(text) + 1] = [len(text), *text.encode()]
    return table


@inlined
def put(out: Bytes, at: int, text: Bytes, start: int, stop: int) -> int:
    """Write `text[start:stop]` at `at`. Like the other writers, return the position after it."""
    if stop - start <= _BLOCK and start + _BLOCK <= len(text) and at + _BLOCK <= len(out):
        copy(out, at, text, start, _BLOCK)  # too much, but in one instruction; what follows overwrites the rest
    else:
        copy(out, at, text, start, stop - start)
    return at + stop - start


@inlined
def put_all(out: Bytes, at: int, text: Bytes) -> int:
    return put(out, at, text, 0, len(text))


@inlined
def put_escaped(out: Bytes, at: int, text: Bytes, start: int, stop: int, table: Bytes) -> int:
    for place in range(start, stop):
        byte = text[np.uint64(place)]  # unsigned, to spare the test for -1
        if table[byte, 0]:
            at = put(out, at, table[byte], 1, 1 + wide(table[byte, 0]))
        else:
            out[np.uint64(at)] = byte
            at += 1
    return at


@inlined
def put_digits(out: Bytes, at: int, number: int, digits: int) -> int:
    rest = np.uint64(number)
    for place in range(digits):
        out[np.uint64(at + digits - 1 - place)] = np.uint64(ord("0")) + rest % np.uint64(10)
        rest //= np.uint64(10)
    return at + digits


@inlined
def put_number(out: Bytes, at: int, number: int) -> int:
    digits, limit = 1, 10
    while number >= limit:
        digits, limit = digits + 1, limit * 10
    return put_digits(out, at, number, digits)


@inlined
def put_probability(out: Bytes, at: int, probability: float) -> int:
    scaled = int(np.rint(probability * 10**DECIMALS))
    out[at], out[at + 1] = ord("0") + scaled // 10**DECIMALS, ord(".")
    return put_digits(out, at + 2, scaled, DECIMALS)
