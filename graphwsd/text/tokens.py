"""Tokens, cut from running text or given by the input, each with its hash and with what parts it from the last."""

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records, inlined, kernel, record
from graphwsd.text.addresses import JOINS, address_end
from graphwsd.text.dictionary import CAPITALS, SMALL, TITLE
from graphwsd.text.grid import ALWAYS, BLANK, IF_KNOWN, NOTHING, PASSAGE, SENTENCE, Grid, span, value
from graphwsd.text.letters import DIGIT, JOINER, LOWER, MARK, SPACE, STOP, UPPER, letter_at, polynomial, with_space

TRAITS = {"form": "i2", "profile": "i2", "ending": "i2", "style": "i2"}
"""What the networks see of a token: see `traits.py`."""

TOKEN = record(
    **{"hash": "u8", "scale": "u8", "start": "i4", "stop": "i4", "row": "i4", "slot": "i4"},
    **TRAITS,
    **{"uses": "u1", "kind": "u1", "case": "u1", "gap": "u1", "role": "u1"},
    **{"is_fixed": "?", "follows_break": "?", "is_taken": "?"},
)
"""A run of letters and digits, a number, an address, or one other character. `kind` is that of its first character,
but an address counts as a number. A fixed token is asked about as it stands, and joins no phrase. One that follows
a break may be the rest of a word from the line before. A taken one is a later part of a phrase."""

NO_SPANS = np.empty((0, 3), np.int64)

_WRAPPED_LINE = 40  # bytes: a shorter line was not broken to fit a page
_HYPHEN, _LF, _CR = b"-\n\r"
_INSIDE_NUMBER = np.isin(np.arange(256), list(b".,:/-"))


def tokens_of(letters: Records, data: Bytes, spans: NDArray[np.int64] = NO_SPANS, role: int = IF_KNOWN) -> Records:
    """The text's tokens, with `role`. Each of `spans`, a sorted (start, stop, row), is one whatever it holds.

    A span that has a row is a word that must be answered.
    """
    tokens = np.empty(len(data), TOKEN)
    return tokens[: _split(letters, data, spans, role, tokens)]


def given_tokens(letters: Records, grid: Grid) -> Records:
    tokens = np.empty(len(grid.rows), TOKEN)
    _copy_rows(letters, grid, tokens)
    return tokens


@kernel
def _split(letters: Records, data: Bytes, spans: NDArray[np.int64], role: int, tokens: Records) -> int:
    count = at = spanned = line_start = breaks = plain_until = 0
    gap, wrapped, before = PASSAGE, False, SPACE
    limit = spans[0, 0] if len(spans) else len(data)
    while at < len(data):
        start = at
        kind, scale, key, at = letter_at(letters, data, at)
        if kind == SPACE and start != limit:
            gap = max(gap, BLANK)
            if data[start] == _LF or (data[start] == _CR and (at == len(data) or data[at] != _LF)):
                breaks, wrapped, line_start = breaks + 1, start - line_start >= _WRAPPED_LINE, at
            continue
        token, capitals = tokens[count], False
        token.row, token.role, token.is_fixed, token.follows_break = -1, role, False, False
        if start == limit:
            at, token.row, spanned = spans[spanned, 1], spans[spanned, 2], spanned + 1
            capitals = _run_on(letters, data, letter_at(letters, data, start)[3], at, key, scale)[3]
            key, scale = polynomial(letters, data, start, at)
            token.role, token.is_fixed = ALWAYS if token.row >= 0 else role, token.row >= 0
            limit = spans[spanned, 0] if spanned < len(spans) else len(data)
        elif kind >= DIGIT or (kind == JOINER and gap == NOTHING and before >= DIGIT):
            key, scale, at, capitals = _run_on(letters, data, at, limit, key, scale)
            if at + 1 < limit and JOINS[data[at]] and data[at + 1] > ord(" ") and start >= plain_until:
                plain_until, is_address = address_end(letters, data, start, limit)
                if is_address and kind != JOINER:
                    at, kind, capitals = plain_until, DIGIT, False
                    key, scale = polynomial(letters, data, start, at)
        if breaks:
            may_go_on = breaks == 1 and kind == LOWER and before != STOP
            token.follows_break = may_go_on and ends_in_hyphen(data, tokens, count - 1)
            goes_on = may_go_on and (wrapped or token.follows_break)
            gap = max(gap, PASSAGE if breaks > 1 else BLANK if goes_on else SENTENCE)
        token.hash, token.scale, token.start, token.stop = key, scale, start, at
        token.kind, token.case, token.gap = kind, _case(kind, capitals), gap
        count, gap, breaks, before = count + 1, NOTHING, 0, kind
    return count


@inlined
def _run_on(
    letters: Records, data: Bytes, at: int, limit: int, key: np.uint64, scale: np.uint64
) -> tuple[np.uint64, np.uint64, int, bool]:
    """Add letters and digits to a hash, and signs between digits. Gives their end, and whether any was a capital."""
    capitals = False
    while at < limit:
        kind, next_scale, code, after = letter_at(letters, data, at)
        if kind < DIGIT and not (
            _is_digit(data[at - 1]) and _INSIDE_NUMBER[data[at]] and _digit_at(data, after, limit)
        ):
            break
        key, scale, at = key * next_scale + code, scale * next_scale, after
        capitals |= kind == UPPER
    return key, scale, at, capitals


@inlined
def _is_digit(byte: int) -> bool:
    return ord("0") <= byte <= ord("9")


@inlined
def _digit_at(data: Bytes, at: int, limit: int) -> bool:
    return at < limit and _is_digit(data[at])


@inlined
def _case(kind: int, capitals: bool) -> int:
    return CAPITALS if capitals else TITLE if kind == UPPER else SMALL


@inlined
def is_hyphen(data: Bytes, tokens: Records, at: int) -> bool:
    """Whether the token is a hyphen, or U+2010, with no space between it and a word before it."""
    token = tokens[at]
    if not (at > 0 and token.kind == MARK and token.gap == NOTHING and tokens[at - 1].kind >= DIGIT):
        return False
    return data[token.start] == _HYPHEN or (token.stop - token.start == 3 and _ends_with(data, token.stop, 0x80, 0x90))


@inlined
def ends_in_hyphen(data: Bytes, tokens: Records, at: int) -> bool:
    """Whether the token is a hyphen, or a word that ends in a soft one."""
    return at >= 0 and (is_hyphen(data, tokens, at) or _ends_with(data, tokens[at].stop, 0xC2, 0xAD))


@inlined
def _ends_with(data: Bytes, stop: int, first: int, second: int) -> bool:
    return stop >= 2 and data[stop - 2] == first and data[stop - 1] == second


@kernel
def _copy_rows(letters: Records, grid: Grid, tokens: Records) -> None:
    data, layout, follows_hyphen = grid.data, grid.layout, False
    for at, token in enumerate(tokens):
        row = grid.rows[at]
        start, stop = span(grid, at, layout.form)
        senses, lemgrams = value(grid, at, layout.senses), value(grid, at, layout.lemgrams)
        token.start, token.stop, token.row, token.role, token.follows_break = start, stop, at, row.role, False
        token.is_fixed = row.role == ALWAYS or senses[0] < senses[1] or layout.has_phrases == 1
        if token.is_fixed and lemgrams[0] < lemgrams[1]:  # its form has nothing to add
            token.hash, token.kind, token.case, token.gap = 0, LOWER, SMALL, row.gap
            continue
        kind, scale, key, after = letter_at(letters, data, start) if start < stop else letter_at(letters, data, 0)
        key, scale, after, capitals = _run_on(letters, data, after, stop, key, scale)
        if after != stop or kind == SPACE:
            key, scale = polynomial(letters, data, start, stop)
        token.hash, token.scale, token.kind = key, scale, kind if start < stop else SPACE
        token.case = _case(token.kind, capitals)
        # A tokeniser may have parted "e-mail" at its hyphen.
        is_lone_hyphen = stop == start + 1 and data[start] == _HYPHEN
        token.gap = NOTHING if row.gap == BLANK and (is_lone_hyphen or follows_hyphen) else row.gap
        follows_hyphen = is_lone_hyphen


@inlined
def extended(key: np.uint64, tokens: Records, at: int) -> np.uint64:
    """The hash of a phrase that goes on with token `at`."""
    token = tokens[at]
    return (key if token.gap == NOTHING else with_space(key)) * token.scale + token.hash
