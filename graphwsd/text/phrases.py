"""The lexicon's multiword entries in a text, and which of them are meant as such."""

import math
from typing import Any

import numpy as np

from graphwsd.base.kernels import Records, inlined, record, wide
from graphwsd.text import grammar
from graphwsd.text.dictionary import FORM, PHRASE, PREFIX, SMALL, WHOLE, Dictionary, find, find_rare
from graphwsd.text.grid import BLANK, NOTHING, SENTENCE
from graphwsd.text.letters import DIGIT, JOINER, ZERO
from graphwsd.text.network import PHRASE_PLACES, Hidden, add_traits, look_at, output
from graphwsd.text.sources import Sources, is_particle
from graphwsd.text.tokens import TRAITS, extended
from graphwsd.text.traits import PHRASE_STYLES, likeliest_tags, profile

MATCH = record(hash="u8", odds="f4", first="i4", second="i4", last="i4", slot="i4", **TRAITS)
"""Tokens that spell an entry: `first`, and then `second` to `last`. Only a verb can have words between it and the rest.
`odds` are the log odds that the entry is meant."""

_MOST_BETWEEN = 4
_LONGEST = 3  # later tokens, as the network sees it
# A verb's subject, object or adverb can part it from the rest, and none of those holds such a word.
_PARTS_CLAUSES = np.isin(grammar.WORD_CLASS, (grammar.ADP, grammar.CONJ, grammar.MODAL, grammar.END))


@inlined
def find_matches(sources: Sources, tokens: Records, matches: Records) -> int:
    """The number of matches, in the order of their first tokens. Those that do not fit are only counted."""
    count = 0
    for first in range(len(tokens) - 1):
        key = _opening(sources, tokens, first)
        if key == ZERO:
            continue
        count = _add_matches(sources, tokens, key, first, first + 1, matches, count)
        if len(sources.knowledge.phrases.rows) and _may_be_verb(sources, tokens[first]):
            for second in range(first + 2, min(first + 2 + _MOST_BETWEEN, len(tokens))):
                if not _can_come_between(tokens[second - 1]):
                    break
                count = _add_matches(sources, tokens, key, first, second, matches, count)
    return count


@inlined
def _opening(sources: Sources, tokens: Records, at: int) -> np.uint64:
    """The hash with which entries begin here, or 0. A verb's given lemma will do, if the lexicon lacks its form."""
    token, given = tokens[at], sources.given[tokens[at].row]
    if token.is_fixed:
        return ZERO
    if token.uses & PREFIX:
        return token.hash
    return given.lemma if token.slot == 0 and given.word_class == grammar.VERB else ZERO


@inlined
def _may_be_verb(sources: Sources, token: Any) -> bool:
    given, (first, second) = sources.given[token.row].word_class, likeliest_tags(wide(token.profile))
    by_form = grammar.WORD_CLASS[first] == grammar.VERB or grammar.WORD_CLASS[second] == grammar.VERB
    return by_form if given == grammar.ANY else given == grammar.VERB


@inlined
def _can_come_between(token: Any) -> bool:
    first, second = likeliest_tags(wide(token.profile))
    is_verb = grammar.VERB <= first <= grammar.VERBS and second == grammar.ANY
    return (
        token.gap < SENTENCE
        and (token.kind >= DIGIT or token.kind == JOINER)
        and not (_PARTS_CLAUSES[first] or is_verb)
    )


@inlined
def _add_matches(
    sources: Sources, tokens: Records, key: np.uint64, first: int, second: int, matches: Records, count: int
) -> int:
    dictionary, is_parted = sources.dictionary, second > first + 1
    is_new = tokens[first].row >= 0  # in running text, what has no space in it has been joined already
    for last in range(second, len(tokens)):
        if tokens[last].gap >= SENTENCE or tokens[last].is_fixed or (is_parted and tokens[second].gap != BLANK):
            break
        key = extended(key, tokens, last)
        slot = find_rare(dictionary, key, FORM)
        if slot == 0:
            break
        goes_on = last + 2 < len(tokens) and tokens[last + 1].gap == NOTHING == tokens[last + 2].gap  # "upp-och-ner"
        is_new |= tokens[last].gap != NOTHING
        is_possible = is_new and (not is_parted or (_has_verb(dictionary, slot) and not goes_on))
        if dictionary.slots[slot].uses & WHOLE and is_possible:
            if count < len(matches):
                match = matches[count]
                match.hash, match.first, match.second, match.last, match.slot = key, first, second, last, slot
            count += 1
        if not dictionary.slots[slot].uses & PREFIX:
            break
    return count


@inlined
def judge(sources: Sources, tokens: Records, match: Any, hidden: Hidden) -> None:
    """Set a match's traits and `odds`. What the input says of its tokens comes first, and then the network.

    A name that is written with its capitals, such as "World Bank", is always meant.
    """
    dictionary, knowledge = sources.dictionary, sources.knowledge
    first, last, slot = wide(match.first), wide(match.last), wide(match.slot)
    between, is_spaced = match.second - first - 1, False
    for at in range(match.second, last + 1):
        is_spaced |= tokens[at].gap != NOTHING
    match.profile, has_name = profile(dictionary, knowledge, slot)
    match.form, match.ending = knowledge.slots[find(knowledge.slots, match.hash, PHRASE)].first, 0
    match.style = PHRASE_STYLES + 8 * between + 2 * min(last - match.second, _LONGEST) + int(has_name)

    given, row = sources.given[tokens[first].row].word_class, wide(tokens[last].row)
    is_verb = given in (grammar.VERB, grammar.MODAL)
    is_name = has_name and between == 0 and tokens[first].case != SMALL and tokens[last].case != SMALL
    if given != grammar.ANY and not is_verb and _has_only_verbs(dictionary, slot):
        match.odds = -math.inf
    elif is_verb and is_particle(sources, row):
        match.odds = math.inf
    elif is_spaced and not is_name and len(knowledge.phrases.rows):
        look_at(knowledge.phrases, tokens, first, last, hidden)
        add_traits(knowledge.phrases.rows, PHRASE_PLACES - 1, match, hidden)
        match.odds = output(knowledge.phrases, 0, hidden)
    else:
        match.odds = math.inf


@inlined
def _has_verb(dictionary: Dictionary, slot: int) -> bool:
    return _verbs(dictionary, slot) > 0


@inlined
def _has_only_verbs(dictionary: Dictionary, slot: int) -> bool:
    return _verbs(dictionary, slot) == dictionary.slots[slot].count


@inlined
def _verbs(dictionary: Dictionary, slot: int) -> int:
    count = 0
    for number in range(dictionary.slots[slot].count):
        count += int(grammar.WORD_CLASS[dictionary.readings[dictionary.slots[slot].first + number].tag] == grammar.VERB)
    return count
