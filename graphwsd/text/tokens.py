"""Cutting running text into tokens, each with its hash and with what parts it from the one before."""

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records, inlined, kernel, record
from graphwsd.text.grid import BLANK, NOTHING, PASSAGE, SENTENCE
from graphwsd.text.letters import (
    DIGIT,
    JOINER,
    LOWER,
    SPACE,
    STOP,
    UPPER,
    letter_at,
    with_space,
    word_hash,
)

TOKEN = record(hash="u8", scale="u8", start="i4", stop="i4", row="i4", slot="i4", kind="u1", capitals="u1", gap="u1")
"""A run of letters and digits, or one other character. `kind` is that of its first character."""

_WRAPPED_LINE = 40  # bytes: a shorter line was not broken to fit a page
NO_SPANS = np.empty((0, 3), np.int64)


def tokens_of(letters: Records, data: Bytes, spans: NDArray[np.int64] = NO_SPANS) -> Records:
    """The text's tokens. Each of `spans`, a sorted (start, stop, row), is one whatever it holds."""
    tokens = np.empty(len(data), TOKEN)
    return tokens[: _split(letters, data, spans, tokens)]


@kernel
def _split(letters: Records, data: Bytes, spans: NDArray[np.int64], tokens: Records) -> int:
    count = at = fixed = line_start = breaks = 0
    gap, wrapped, before = PASSAGE, False, SPACE
    limit = spans[0, 0] if len(spans) else len(data)
    while at < len(data):
        start = at
        kind, scale, key, at = letter_at(letters, data, at)
        if kind == SPACE and start != limit:
            gap = max(gap, BLANK)
            if data[start] == ord("\n") or (data[start] == ord("\r") and (at == len(data) or data[at] != ord("\n"))):
                breaks, wrapped, line_start = breaks + 1, start - line_start >= _WRAPPED_LINE, at
            continue
        whole = start == limit
        if whole:
            limit = spans[fixed, 1]
        # An apostrophe or a colon inside a word begins an ending: dog's, EU:s.
        runs_on = kind >= DIGIT or (kind == JOINER and gap == NOTHING and before >= DIGIT)
        capitals = 0
        while (runs_on or whole) and at < limit:
            next_kind, next_scale, code, after = letter_at(letters, data, at)
            if next_kind < DIGIT and not whole:
                break
            key, scale, at = key * next_scale + code, scale * next_scale, after
            capitals |= next_kind == UPPER
        if breaks:
            continued = breaks == 1 and wrapped and kind == LOWER and before != STOP
            gap = max(gap, PASSAGE if breaks > 1 else BLANK if continued else SENTENCE)
        token = tokens[count]
        token.hash, token.scale, token.start, token.stop = key, scale, start, at
        token.kind, token.capitals, token.gap, token.row = kind, capitals, gap, -1
        if whole:
            token.hash, token.row = word_hash(letters, data, start, at), spans[fixed, 2]
            fixed += 1
            limit = spans[fixed, 0] if fixed < len(spans) else len(data)
        count, gap, breaks, before = count + 1, NOTHING, 0, kind
    return count


@inlined
def extended(key: np.uint64, tokens: Records, at: int) -> np.uint64:
    """The hash of a phrase that goes on with token `at`."""
    token = tokens[at]
    return (key if token.gap == NOTHING else with_space(key)) * token.scale + token.hash
