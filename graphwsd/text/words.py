"""From tokens to words: sentences, the phrases that are meant, and the parts of compounds."""

from typing import Any, NamedTuple

import numpy as np

from graphwsd.base.kernels import Bytes, Records, inlined, kernel, record, wide
from graphwsd.text import grammar
from graphwsd.text.compounds import compound_parts, longest_piece
from graphwsd.text.dictionary import INITIAL, PART, SMALL, TITLE, WHOLE, Dictionary, find_rare
from graphwsd.text.grid import BLANK, CONTEXT, NOTHING, PASSAGE, SENTENCE
from graphwsd.text.joining import join_tokens, look_up_tokens
from graphwsd.text.letters import DIGIT, IDEOGRAPH, JOINER, LOWER, STOP, UPPER, letter_at
from graphwsd.text.network import Hidden, new_hidden
from graphwsd.text.phrases import MATCH, find_matches, judge
from graphwsd.text.sources import Sources
from graphwsd.text.tokens import is_hyphen
from graphwsd.text.traits import describe

WORD = record(
    **{"position": "i8", "start": "i4", "stop": "i4", "sentence": "i4", "slot": "i4", "row": "i4"},
    **{"first": "i4", "last": "i4", "tag": "u1", "case": "u1", "role": "u1", "basis": "u1"},
)
"""A word is the tokens from `first` to `last`. `position` counts tokens. `row` is where the input says more about the
word, or -1. `tag` is for the case that the lexicon lacks it."""

LATER_PART = record(word="i4", start="i4", stop="i4", row="i4")
"""A part of a multiword entry that lies outside its word's own span, such as *up* in "picked the kids up".
It is a word too, on the basis TAKEN."""

# The basis on which a word is read: its own token, the phrase that it begins, a piece of its token, or none.
OWN, PHRASE, PIECE, TAKEN = range(4)

PASSAGE_GAP = 1 << 20
"""Positions jump by this much between passages, so that no window reaches across."""

_OPENING_MARKS = tuple(map(ord, "“‘「『《("))  # a character's hash is its code


class Words(NamedTuple):
    tokens: Records
    matches: Records
    words: Records
    parts: Records


def words_of(sources: Sources, data: Bytes, tokens: Records, *, given: bool) -> Words:
    """`given` tokens are the input's own, so none is joined or cut, and they are in the input's sentences."""
    tokens = tokens[: _prepare(sources, data, tokens, given)]
    size, hidden = len(tokens) // 4 + 16, new_hidden(sources.knowledge.phrases)
    while True:
        words = np.empty(len(tokens) if given else len(data), WORD)  # no part or piece is shorter than a byte
        found = Words(tokens, np.empty(size, MATCH), words, np.empty(len(tokens), LATER_PART))
        size, count, parts = _read(sources, data, given, hidden, found)
        if size <= len(found.matches):
            return Words(tokens, found.matches[:size], words[:count], found.parts[:parts])


@kernel
def _prepare(sources: Sources, data: Bytes, tokens: Records, given: bool) -> int:
    dictionary, knowledge = sources.dictionary, sources.knowledge
    look_up_tokens(dictionary, knowledge.unaccented, data, tokens)
    count = len(tokens) if given else join_tokens(dictionary, data, tokens)
    describe(dictionary, knowledge, data, tokens[:count])
    return count


@kernel
def _read(sources: Sources, data: Bytes, given: bool, hidden: Hidden, found: Words) -> tuple[int, int, int]:
    """The numbers of matches, words and parts. If the matches do not fit, they are only counted."""
    size = find_matches(sources, found.tokens, found.matches)
    if size > len(found.matches):
        return size, 0, 0
    for match in found.matches[:size]:
        judge(sources, found.tokens, match, hidden)
    count, parts = _list_words(sources.dictionary, data, given, found.matches[:size], found)
    _number_sentences(found.tokens, given, found.words[:count])
    return size, count, parts


@inlined
def _list_words(dictionary: Dictionary, data: Bytes, given: bool, matches: Records, found: Words) -> tuple[int, int]:
    tokens, words = found.tokens, found.words
    count = parts = number = covered = contested = 0
    for at, token in enumerate(tokens):
        best, number = _likeliest(tokens, matches, number, at)
        # A phrase gives way to any that begins before it and overlaps it. So nothing depends on the text far back.
        is_free = at >= contested
        if best >= 0 and matches[best].second == at + 1:
            contested = max(contested, matches[best].last + 1)
        if at < covered:
            continue
        word = words[count]
        word.start, word.stop, word.first, word.last = token.start, token.stop, at, at
        word.slot, word.row, word.role, word.case, word.basis = token.slot, token.row, token.role, token.case, OWN
        if token.is_taken:
            word.role, word.basis = CONTEXT, TAKEN
        elif best >= 0 and is_free:
            match = matches[best]
            word.slot, word.basis, word.last = match.slot, PHRASE, match.last if match.second == at + 1 else at
            if given or match.second > at + 1:
                parts = _take(tokens, match, count, found.parts, parts)
            else:
                word.stop, covered = tokens[match.last].stop, match.last + 1
        elif token.row < 0:
            count += _look_closer(dictionary, data, tokens, words, count) - 1
        count += 1
    return count, parts


@inlined
def _likeliest(tokens: Records, matches: Records, number: int, at: int) -> tuple[int, int]:
    """Of the matches that begin at token `at` and are meant, the longest of the closest, or -1; and the next match."""
    best = -1
    while number < len(matches) and matches[number].first == at:
        match, is_free = matches[number], True
        for later in range(match.second, match.last + 1):
            is_free &= not tokens[later].is_taken
        if match.odds > 0 and is_free and (best < 0 or matches[best].second == match.second):
            best = number
        number += 1
    return best, number


@inlined
def _take(tokens: Records, match: Any, word: int, parts: Records, count: int) -> int:
    for token in tokens[match.second : match.last + 1]:
        part, token.is_taken, count = parts[count], True, count + 1
        part.word, part.start, part.stop, part.row = word, token.start, token.stop, token.row
    return count


@inlined
def _look_closer(dictionary: Dictionary, data: Bytes, tokens: Records, words: Records, number: int) -> int:
    """Settle what a token of running text is, if not just its own form. Gives the number of words that it makes."""
    word = words[number]
    at, token = wide(word.first), tokens[word.first]
    if not token.uses & WHOLE:
        word.slot = 0
    if at + 1 < len(tokens) and tokens[at + 1].gap == NOTHING and token.kind >= LOWER:
        part = find_rare(dictionary, token.hash, PART) if _hangs(data, tokens, at + 1) else 0
        if part:
            word.slot = part
        elif token.stop - token.start == 1 and _runs_on(tokens, at + 1):
            word.slot = 0
    if word.slot == 0 and token.kind >= LOWER:
        return max(_replace_by_parts(dictionary, data, words, number), 1)
    if word.slot == 0 and token.kind == IDEOGRAPH:
        return _replace_by_pieces(dictionary, data, words, number)
    return 1


@inlined
def _hangs(data: Bytes, tokens: Records, at: int) -> bool:
    """Whether a hyphen stands for the end of a later compound, as in "hälso- och sjukvård"."""
    if at + 1 == len(tokens) or not is_hyphen(data, tokens, at):
        return False
    return tokens[at + 1].gap == BLANK or (tokens[at + 1].gap == NOTHING and tokens[at + 1].kind < JOINER)


@inlined
def _runs_on(tokens: Records, at: int) -> bool:
    """Whether a sign leads straight on to more letters. Then a letter before it is no word: y'all, l'eau, e-zine."""
    if tokens[at].kind == JOINER and tokens[at].stop - tokens[at].start > 1:
        return tokens[at].slot == 0  # unlike a known ending
    return at + 1 < len(tokens) and tokens[at + 1].gap == NOTHING and tokens[at + 1].kind >= LOWER


@inlined
def _replace_by_parts(dictionary: Dictionary, data: Bytes, words: Records, at: int) -> int:
    """A compound's parts are context, all in its place. Return how many there are."""
    count = 0
    for slot in compound_parts(dictionary, data, wide(words[at].start), wide(words[at].stop)):
        if slot:
            words[at + count] = words[at]
            part, count = words[at + count], count + 1
            part.slot, part.role, part.case, part.basis = slot, CONTEXT, SMALL, PIECE
    return count


@inlined
def _replace_by_pieces(dictionary: Dictionary, data: Bytes, words: Records, at: int) -> int:
    """Cut a Chinese word that the lexicon lacks into those that it has. A single character is only context."""
    start, stop, role, count = wide(words[at].start), wide(words[at].stop), words[at].role, 0
    while start < stop:
        slot, end = longest_piece(dictionary, data, start, stop)
        words[at + count] = words[at]
        piece = words[at + count]
        piece.slot, piece.start, piece.stop, piece.basis = slot, start, end, PIECE
        piece.role = role if end > letter_at(dictionary.letters, data, start)[3] else CONTEXT
        start, count = end, count + 1
    return count


@inlined
def _number_sentences(tokens: Records, given: bool, words: Records) -> None:
    """Set each word's `sentence` and `position`, and what follows from being a sentence's first."""
    sentence = jumped = 0
    stopped, opening = False, True
    for number, word in enumerate(words):
        at, token = wide(word.first), tokens[word.first]
        if number == 0 or words[number - 1].first != at:
            spaced = token.gap == BLANK or token.kind == IDEOGRAPH or (stopped and _opens_quote(tokens, at))
            if token.gap >= SENTENCE or (stopped and spaced and token.kind != LOWER):
                sentence, opening, stopped = sentence + 1, True, False
                jumped += PASSAGE_GAP if token.gap == PASSAGE else 0
        word.sentence, word.position = sentence, at + jumped
        word.case = INITIAL if opening and word.case == TITLE else word.case
        if token.kind >= IDEOGRAPH:
            stopped = opening = False
            word.tag = grammar.NUM if token.kind == DIGIT else grammar.ANY if word.case == SMALL else grammar.NAME
        else:
            stopped = not (given or is_abbreviated(tokens, at - 1)) if token.kind == STOP else stopped
            word.tag = grammar.END


@inlined
def _opens_quote(tokens: Records, at: int) -> bool:
    """Chinese has no space to show which sentence a quotation mark belongs to, but its marks do."""
    return tokens[at - 1].stop - tokens[at - 1].start > 1 and (wide(tokens[at].hash) in _OPENING_MARKS)


@inlined
def is_abbreviated(tokens: Records, at: int) -> bool:
    """Whether a full stop after this token belongs to it: it is an initial, or a short end such as that of "t.ex."."""
    if at < 0 or tokens[at].kind < LOWER:
        return False
    token = tokens[at]
    follows_stop = at > 1 and token.gap == NOTHING == tokens[at - 1].gap and tokens[at - 1].kind == STOP
    size = token.stop - token.start
    return (token.kind == UPPER and size == 1) or (follows_stop and size <= 2 and tokens[at - 2].kind >= LOWER)
