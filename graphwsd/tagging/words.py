"""From bytes to words: tokens, sentences, the lexicon's multiword entries, and the parts of compounds."""

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records, inlined, kernel, prefetch, record, wide
from graphwsd.formats.columns import ALWAYS, BLANK, CONTEXT, IF_KNOWN, NOTHING, PASSAGE, SENTENCE, Table, span, value
from graphwsd.tagging import grammar
from graphwsd.tagging.letters import (
    DIGIT,
    IDEOGRAPH,
    JOINER,
    LOWER,
    SPACE,
    STOP,
    UPPER,
    ZERO,
    letter_at,
    with_space,
    word_hash,
)
from graphwsd.tagging.tables import AHEAD, FORM, PART, PREFIX, WHOLE, Index, expect, find

TOKEN = record(hash="u8", scale="u8", start="i4", stop="i4", row="i4", slot="i4", kind="u1", capitals="u1", gap="u1")
"""A run of letters and digits, or one other character. `kind` is that of its first character."""

WORD = record(position="i8", start="i4", stop="i4", sentence="i4", slot="i4", row="i4", tag="u1", case="u1", role="u1")
"""`position` counts tokens. `row` is where the input says more about the word, or -1. `tag` is for the case
that the lexicon lacks it."""

# How a word is written. INITIAL is a capital that the start of a sentence explains.
SMALL, TITLE, CAPITALS, INITIAL = range(4)

PASSAGE_GAP = 1 << 20
"""Positions jump by this much between passages, so that no window reaches across."""

_WRAPPED_LINE = 40  # bytes: a shorter line was not broken to fit a page
_PART_BYTES, _COMPOUND_BYTES = 3, 64
NO_SPANS = np.empty((0, 3), np.int64)


def tokens_of(letters: Records, data: Bytes, spans: NDArray[np.int64] = NO_SPANS) -> Records:
    """The text's tokens. Each of `spans`, a sorted (start, stop, row), is one whatever it holds."""
    tokens = np.empty(len(data), TOKEN)
    return tokens[: _split(letters, data, spans, tokens)]


def words_of_text(index: Index, data: Bytes, spans: NDArray[np.int64] = NO_SPANS, *, role: int = IF_KNOWN) -> Records:
    """The words of running text, with `role`. A span that has a row is a word that must be answered."""
    tokens = tokens_of(index.letters, data, spans)
    words = np.empty(3 * len(tokens), WORD)
    return words[: _match(index, data, tokens, role, words)]


def words_of_table(index: Index, table: Table) -> Records:
    """A word for each row."""
    words = np.empty(len(table.rows), WORD)
    _look_up_rows(index, table, words)
    return words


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


@kernel
def _match(index: Index, data: Bytes, tokens: Records, role: int, words: Records) -> int:
    count = jumped = sentence = covered = 0
    stopped, opening = False, True
    _look_up_tokens(index, tokens)
    for at in range(len(tokens)):
        token, coming = tokens[at], min(at + AHEAD, len(tokens) - 1)
        prefetch(index.slots, tokens[min(coming + AHEAD, len(tokens) - 1)].slot)
        if index.slots[tokens[coming - 1].slot].uses & PREFIX:
            expect(index, extended(tokens[coming - 1].hash, tokens, coming), FORM)
        slot, end = _longest_entry(index, tokens, at)
        # An entry that begins inside another hides its words too. Then nothing depends on the text far back.
        inside, covered = at < covered, max(covered, end)
        if inside:
            continue
        spaced = token.gap == BLANK or token.kind == IDEOGRAPH
        if token.gap >= SENTENCE or (stopped and spaced and token.kind != LOWER):
            sentence, opening, stopped = sentence + 1, True, False
            jumped += PASSAGE_GAP if token.gap == PASSAGE else 0
        word = words[count]
        word.position, word.sentence, word.start, word.stop = at + jumped, sentence, token.start, tokens[end - 1].stop
        word.slot, word.row, word.role = slot, token.row, ALWAYS if token.row >= 0 else role
        word.case = _case(token.kind, token.capitals, opening)
        word.tag = _unknown_tag(token.kind, word.case)
        if token.kind >= IDEOGRAPH:
            stopped = opening = False
        elif token.kind == STOP:
            stopped = not _is_initial(tokens, at - 1)
        if slot == 0 and token.row < 0 and token.kind >= IDEOGRAPH and token.kind != DIGIT:
            count = _split_compound(index, data, words, count)
        count += 1
    return count


@inlined
def _look_up_tokens(index: Index, tokens: Records) -> None:
    for at, token in enumerate(tokens):
        expect(index, tokens[min(at + AHEAD, len(tokens) - 1)].hash, FORM)
        token.slot = find(index, token.hash, FORM)


@inlined
def _longest_entry(index: Index, tokens: Records, at: int) -> tuple[int, int]:
    """The slot of the longest form that begins with token `at`, or 0, and the token after it."""
    key, slot = tokens[at].hash, wide(tokens[at].slot)
    if tokens[at].row >= 0:
        return slot, at + 1
    best, end = slot if index.slots[slot].uses & WHOLE else 0, at + 1
    for later in range(at + 1, len(tokens)):
        if not index.slots[slot].uses & PREFIX or tokens[later].gap >= SENTENCE or tokens[later].row >= 0:
            break
        key = extended(key, tokens, later)
        slot = find(index, key, FORM)
        if index.slots[slot].uses & WHOLE and _can_be_phrase(index, tokens, at, slot):
            best, end = slot, later + 1
    return best, end


@inlined
def _can_be_phrase(index: Index, tokens: Records, at: int, slot: int) -> bool:
    """There is no verb in "the work out"."""
    reading = index.readings[index.slots[slot].first]
    if at == 0 or tokens[at].gap != BLANK or not grammar.VERB <= reading.tag <= grammar.VERBS:
        return True
    before = index.readings[index.slots[tokens[at - 1].slot].first]
    return tokens[at - 1].slot == 0 or before.tag != grammar.DET or before.weight < 1


@inlined
def _is_initial(tokens: Records, at: int) -> bool:
    return at >= 0 and tokens[at].kind == UPPER and tokens[at].stop - tokens[at].start == 1


@inlined
def _case(kind: int, capitals: int, opening: bool) -> int:
    return CAPITALS if capitals else SMALL if kind != UPPER else INITIAL if opening else TITLE


@inlined
def _unknown_tag(kind: int, case: int) -> int:
    if kind < IDEOGRAPH:
        return grammar.END
    return grammar.NUM if kind == DIGIT else grammar.ANY if case == SMALL else grammar.NAME


@inlined
def _split_compound(index: Index, data: Bytes, words: Records, at: int) -> int:
    """Replace an unknown word by its two or three parts, as context. Return the place of the last one."""
    start, stop = wide(words[at].start), wide(words[at].stop)
    if stop - start > _COMPOUND_BYTES:
        return at
    key, cut, last_cut = ZERO, start, stop - _PART_BYTES
    while cut < last_cut:
        _, scale, code, cut = letter_at(index.letters, data, cut)
        key = key * scale + code
        expect(index, key, PART)
    for cut in range(start + _PART_BYTES, last_cut + 1):  # the longest last part first
        first = _part(index, data, start, cut)
        head = _head(index, data, cut, stop) if first else 0
        if head:
            return _add_part(words, _set_part(words, at, first), head)
    for cut in range(start + _PART_BYTES, last_cut + 1):
        first = _part(index, data, start, cut)
        for second_cut in range(cut + _PART_BYTES, last_cut + 1 if first else 0):
            middle = _part(index, data, cut, second_cut)
            head = _head(index, data, second_cut, stop) if middle else 0
            if head:
                return _add_part(words, _add_part(words, _set_part(words, at, first), middle), head)
    return at


@inlined
def _part(index: Index, data: Bytes, start: int, stop: int) -> int:
    """The slot of a word that can begin a compound, or 0."""
    inside_letter = data[stop] & 0xC0 == 0x80
    return 0 if inside_letter else find(index, word_hash(index.letters, data, start, stop), PART)


@inlined
def _head(index: Index, data: Bytes, start: int, stop: int) -> int:
    """The slot of a word that can end a compound, or 0."""
    slot = find(index, word_hash(index.letters, data, start, stop), FORM)
    reading = index.readings[index.slots[slot].first]
    return slot if index.slots[slot].uses & WHOLE and reading.tag <= grammar.ADJ and reading.tag != grammar.NAME else 0


@inlined
def _set_part(words: Records, at: int, slot: int) -> int:
    words[at].slot, words[at].role, words[at].case = slot, CONTEXT, SMALL
    return at


@inlined
def _add_part(words: Records, at: int, slot: int) -> int:
    words[at + 1] = words[at]
    return _set_part(words, at + 1, slot)


@kernel
def _look_up_rows(index: Index, table: Table, words: Records) -> None:
    jumped = sentence = 0
    for at in range(len(table.rows)):
        row, word = table.rows[at], words[at]
        start, stop = span(table, at, table.layout.form)
        sentence += int(row.gap >= SENTENCE)
        jumped += PASSAGE_GAP if row.gap == PASSAGE else 0
        word.position, word.sentence, word.start, word.stop = at + jumped, sentence, start, stop
        word.row, word.role, word.slot, word.case, word.tag = at, row.role, 0, SMALL, grammar.ANY
        lemgrams = value(table, at, table.layout.lemgrams)
        if lemgrams[0] < lemgrams[1]:
            continue
        word.slot = find(index, word_hash(index.letters, table.data, start, stop), FORM)
        kind = letter_at(index.letters, table.data, start)[0] if start < stop else SPACE
        word.case = _case(kind, 0, at == 0 or row.gap >= SENTENCE)
        word.tag = _unknown_tag(kind, word.case)
