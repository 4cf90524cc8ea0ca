"""The small kernels that every reader and writer of bytes is made of."""

import numpy as np

from graphwsd.base.kernels import Bytes, copy, inlined, wide

DECIMALS = 4

_BLOCK = 32


@inlined
def position_of(data: Bytes, at: int, byte: int) -> int:
    while at < len(data) and data[np.uint64(at)] != byte:
        at += 1
    return min(at, len(data))


@inlined
def item_end(data: Bytes, start: int, stop: int) -> int:
    """Where the item that begins at `start` ends, in a list joined by `|`."""
    while start < stop and data[np.uint64(start)] != ord("|"):
        start += 1
    return start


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
