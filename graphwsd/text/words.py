"""From tokens to words: sentences, the lexicon's multiword entries, and the parts of compounds."""

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Bytes, Records, inlined, kernel, prefetch, record, wide
from graphwsd.text import grammar
from graphwsd.text.compounds import compound_parts, longest_piece
from graphwsd.text.dictionary import AHEAD, FORM, PREFIX, WHOLE, Dictionary, expect, find
from graphwsd.text.grid import ALWAYS, BLANK, CONTEXT, IF_KNOWN, PASSAGE, SENTENCE, Grid, span, value
from graphwsd.text.letters import DIGIT, IDEOGRAPH, LOWER, SPACE, STOP, UPPER, letter_at, word_hash
from graphwsd.text.tokens import NO_SPANS, extended, tokens_of

WORD = record(position="i8", start="i4", stop="i4", sentence="i4", slot="i4", row="i4", tag="u1", case="u1", role="u1")
"""`position` counts tokens. `row` is where the input says more about the word, or -1. `tag` is for the case
that the lexicon lacks it."""

# How a word is written. INITIAL is a capital that the start of a sentence explains.
SMALL, TITLE, CAPITALS, INITIAL = range(4)

PASSAGE_GAP = 1 << 20
"""Positions jump by this much between passages, so that no window reaches across."""


def words_of_text(
    dictionary: Dictionary, data: Bytes, spans: NDArray[np.int64] = NO_SPANS, *, role: int = IF_KNOWN
) -> Records:
    """The words of running text, with `role`. A span that has a row is a word that must be answered."""
    tokens = tokens_of(dictionary.letters, data, spans)
    words = np.empty(len(data), WORD)  # no word, part or piece is shorter than a byte
    return words[: _match(dictionary, data, tokens, role, words)]


def words_of_table(dictionary: Dictionary, grid: Grid) -> Records:
    """A word for each row."""
    words = np.empty(len(grid.rows), WORD)
    _look_up_rows(dictionary, grid, words)
    return words


@kernel
def _match(dictionary: Dictionary, data: Bytes, tokens: Records, role: int, words: Records) -> int:
    count = jumped = sentence = covered = 0
    stopped, opening = False, True
    _look_up_tokens(dictionary, tokens)
    for at in range(len(tokens)):
        token, coming = tokens[at], min(at + AHEAD, len(tokens) - 1)
        prefetch(dictionary.slots, tokens[min(coming + AHEAD, len(tokens) - 1)].slot)
        if dictionary.slots[tokens[coming - 1].slot].uses & PREFIX:
            expect(dictionary, extended(tokens[coming - 1].hash, tokens, coming), FORM)
        slot, end = _longest_entry(dictionary, tokens, at)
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
        parts = 0
        if slot == 0 and token.row < 0 and token.kind >= LOWER:
            parts = _replace_by_parts(dictionary, data, words, count)
        elif slot == 0 and token.row < 0 and token.kind == IDEOGRAPH:
            parts = _replace_by_pieces(dictionary, data, words, count)
        count += max(parts, 1)
    return count


@inlined
def _look_up_tokens(dictionary: Dictionary, tokens: Records) -> None:
    for at, token in enumerate(tokens):
        expect(dictionary, tokens[min(at + AHEAD, len(tokens) - 1)].hash, FORM)
        token.slot = find(dictionary, token.hash, FORM)


@inlined
def _longest_entry(dictionary: Dictionary, tokens: Records, at: int) -> tuple[int, int]:
    """The slot of the longest form that begins with token `at`, or 0, and the token after it."""
    key, slot = tokens[at].hash, wide(tokens[at].slot)
    if tokens[at].row >= 0:
        return slot, at + 1
    best, end = slot if dictionary.slots[slot].uses & WHOLE else 0, at + 1
    for later in range(at + 1, len(tokens)):
        if not dictionary.slots[slot].uses & PREFIX or tokens[later].gap >= SENTENCE or tokens[later].row >= 0:
            break
        key = extended(key, tokens, later)
        slot = find(dictionary, key, FORM)
        if dictionary.slots[slot].uses & WHOLE and _can_be_phrase(dictionary, tokens, at, slot):
            best, end = slot, later + 1
    return best, end


@inlined
def _can_be_phrase(dictionary: Dictionary, tokens: Records, at: int, slot: int) -> bool:
    """There is no verb in "the work out"."""
    reading = dictionary.readings[dictionary.slots[slot].first]
    if at == 0 or tokens[at].gap != BLANK or not grammar.VERB <= reading.tag <= grammar.VERBS:
        return True
    before = dictionary.readings[dictionary.slots[tokens[at - 1].slot].first]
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
def _replace_by_parts(dictionary: Dictionary, data: Bytes, words: Records, at: int) -> int:
    """A compound's parts are context, all in its place. Return how many there are."""
    count = 0
    for slot in compound_parts(dictionary, data, wide(words[at].start), wide(words[at].stop)):
        if slot:
            words[at + count] = words[at]
            part, count = words[at + count], count + 1
            part.slot, part.role, part.case = slot, CONTEXT, SMALL
    return count


@inlined
def _replace_by_pieces(dictionary: Dictionary, data: Bytes, words: Records, at: int) -> int:
    """Cut a Chinese word that the lexicon lacks into those that it has. A single character is only context."""
    start, stop, role, count = wide(words[at].start), wide(words[at].stop), words[at].role, 0
    while start < stop:
        slot, end = longest_piece(dictionary, data, start, stop)
        words[at + count] = words[at]
        piece = words[at + count]
        piece.slot, piece.start, piece.stop = slot, start, end
        piece.role = role if end > letter_at(dictionary.letters, data, start)[3] else CONTEXT
        start, count = end, count + 1
    return count


@kernel
def _look_up_rows(dictionary: Dictionary, grid: Grid, words: Records) -> None:
    jumped = sentence = 0
    for at in range(len(grid.rows)):
        row, word = grid.rows[at], words[at]
        start, stop = span(grid, at, grid.layout.form)
        sentence += int(row.gap >= SENTENCE)
        jumped += PASSAGE_GAP if row.gap == PASSAGE else 0
        word.position, word.sentence, word.start, word.stop = at + jumped, sentence, start, stop
        word.row, word.role, word.slot, word.case, word.tag = at, row.role, 0, SMALL, grammar.ANY
        lemgrams = value(grid, at, grid.layout.lemgrams)
        if lemgrams[0] < lemgrams[1]:
            continue
        word.slot = find(dictionary, word_hash(dictionary.letters, grid.data, start, stop), FORM)
        kind = letter_at(dictionary.letters, grid.data, start)[0] if start < stop else SPACE
        word.case = _case(kind, 0, at == 0 or row.gap >= SENTENCE)
        word.tag = _unknown_tag(kind, word.case)
