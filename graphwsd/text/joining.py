"""Looking tokens up, and joining those that are one word with no space in it, such as "e-post" and "t.ex."."""

from typing import Any

import numpy as np

from graphwsd.base.kernels import Bytes, Records, inlined, wide
from graphwsd.text import grammar
from graphwsd.text.dictionary import (
    AHEAD,
    CAPITALS,
    FORM,
    PREFIX,
    SMALL,
    WHOLE,
    Dictionary,
    expect,
    find,
    find_rare,
    has_senses,
)
from graphwsd.text.grid import BLANK, NOTHING, SENTENCE
from graphwsd.text.letters import BASE, JOINER, LOWER, ZERO, with_space, word_hash
from graphwsd.text.tokens import extended, is_hyphen

_LEADS_ON = np.isin(grammar.WORD_CLASS, (grammar.DET, grammar.ADP, grammar.CONJ))


@inlined
def look_up_tokens(dictionary: Dictionary, unaccented: Records, data: Bytes, tokens: Records) -> None:
    """Set each token's `slot`. A word that is unknown with its accents is tried without, if there is such a table."""
    slots = dictionary.slots
    for at, token in enumerate(tokens):
        expect(slots, tokens[min(at + AHEAD, len(tokens) - 1)].hash, FORM)
        token.slot, token.is_taken = find(slots, token.hash, FORM) if token.hash != ZERO else 0, False
        if token.slot == 0 and len(unaccented) and token.kind >= LOWER and token.hash != ZERO:
            key = word_hash(unaccented, data, wide(token.start), wide(token.stop))
            token.slot = find(slots, key, FORM)
            token.hash = key if token.slot else token.hash


@inlined
def join_tokens(dictionary: Dictionary, data: Bytes, tokens: Records) -> int:
    """Replace each run of tokens that makes one word by a single token. Gives the number that remain."""
    count = at = 0
    while at < len(tokens):
        token, end = tokens[at], at + 1
        if end < len(tokens) and not token.is_fixed:
            end = _mend(dictionary, data, tokens, at)
            if end < len(tokens) and tokens[end].gap == NOTHING:
                end = _extend(dictionary, tokens, at, end)
            if end + 1 < len(tokens) and tokens[end + 1].gap == NOTHING and is_hyphen(data, tokens, end):
                end = _unhyphenate(dictionary, tokens, at, end)
        if end < len(tokens) and tokens[end].gap == SENTENCE and _cannot_end_sentence(dictionary, data, token):
            tokens[end].gap = BLANK
        if count < at:
            tokens[count] = tokens[at]
        count, at = count + 1, end
    return count


@inlined
def _cannot_end_sentence(dictionary: Dictionary, data: Bytes, token: Any) -> bool:
    """After a comma, an article, a preposition or a conjunction, the next line goes on even if it has a capital."""
    if token.kind < LOWER or token.case != SMALL or dictionary.slots[token.slot].count == 0:
        return data[token.start] == ord(",")
    return _LEADS_ON[dictionary.readings[dictionary.slots[token.slot].first].tag]


@inlined
def _mend(dictionary: Dictionary, data: Bytes, tokens: Records, at: int) -> int:
    """Join a word that a line end has broken, as in "rege-" and "ringen". Gives the token after the word."""
    rest = at + 1 if tokens[at + 1].follows_break or at + 2 == len(tokens) else at + 2
    token, slots = tokens[at], dictionary.slots
    if not tokens[rest].follows_break or tokens[rest].is_fixed or token.kind < LOWER:
        return at + 1
    has_hyphen = is_hyphen(data, tokens, rest - 1)
    if rest == at + 2 and not has_hyphen:
        return at + 1
    key = token.hash * tokens[rest].scale + tokens[rest].hash
    slot = find(slots, key, FORM)
    if has_hyphen and not slots[slot].uses & WHOLE:
        if tokens[rest].slot and dictionary.readings[slots[tokens[rest].slot].first].tag == grammar.CONJ:
            return at + 1  # "hälso- och sjukvård"
        hyphenated = extended(token.hash, tokens, rest - 1) * tokens[rest].scale + tokens[rest].hash
        are_words = slots[token.slot].uses & slots[tokens[rest].slot].uses & WHOLE
        if are_words or find_rare(dictionary, hyphenated, FORM):  # the hyphen is the word's own
            tokens[rest].gap = NOTHING
            return at + 1
    token.hash, token.scale, token.stop, token.slot = key, token.scale * tokens[rest].scale, tokens[rest].stop, slot
    return rest + 1


@inlined
def _extend(dictionary: Dictionary, tokens: Records, at: int, end: int) -> int:
    """Make token `at` the longest form that goes on from `end` with no space. Gives the token after it."""
    token, slots = tokens[at], dictionary.slots
    key, scale, slot, first = token.hash, token.scale, wide(token.slot), end
    for later in range(first, len(tokens)):
        if (later > first and not slots[slot].uses & PREFIX) or tokens[later].gap != NOTHING or tokens[later].is_fixed:
            break
        key, scale = extended(key, tokens, later), scale * tokens[later].scale
        slot = find_rare(dictionary, key, FORM)
        # An ending does not make it another word: "EU:s" is no form of "Eu".
        is_other = tokens[later].kind == JOINER and _has_capitals(dictionary, token.slot, token.case)
        if slots[slot].uses & WHOLE and not (is_other and not _has_capitals(dictionary, slot, token.case)):
            token.hash, token.scale, token.stop, token.slot, end = key, scale, tokens[later].stop, slot, later + 1
    return end


@inlined
def _unhyphenate(dictionary: Dictionary, tokens: Records, at: int, hyphen: int) -> int:
    """Read "co-operate" as "cooperate", and "birth-control" as "birth control". Gives the token after the word."""
    token, rest, slots = tokens[at], tokens[hyphen + 1], dictionary.slots
    if token.kind < LOWER or rest.kind < LOWER or rest.is_fixed:
        return hyphen
    for start, scale in ((token.hash, token.scale), (with_space(token.hash), token.scale * BASE)):
        key = start * rest.scale + rest.hash
        slot = find(slots, key, FORM)
        reading = dictionary.readings[slots[slot].first]
        is_parted_verb = start != token.hash and grammar.WORD_CLASS[reading.tag] == grammar.VERB
        if slots[slot].uses & WHOLE and has_senses(dictionary, wide(reading.lemma)) and not is_parted_verb:
            token.hash, token.scale, token.stop, token.slot = key, scale * rest.scale, rest.stop, slot
            return hyphen + 2
    return hyphen


@inlined
def _has_capitals(dictionary: Dictionary, slot: int, case: int) -> bool:
    """Whether a word is in capitals, and so is one of the slot's lemmas."""
    found = False
    for number in range(dictionary.slots[slot].count if case == CAPITALS else 0):
        found |= dictionary.readings[dictionary.slots[slot].first + number].case == CAPITALS
    return found
