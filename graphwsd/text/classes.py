"""Weighing each word's options by the word class that its context suggests, and finding names of several words."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, inlined, kernel, prefetch, wide
from graphwsd.text.dictionary import AHEAD, INITIAL, TITLE, has_senses
from graphwsd.text.grammar import ADV, ANY, NAME, WORD_CLASS
from graphwsd.text.grid import ALWAYS, BLANK
from graphwsd.text.knowledge import Knowledge
from graphwsd.text.letters import LOWER, STOP
from graphwsd.text.network import Hidden, Network, look_at, new_hidden, output
from graphwsd.text.readings import options_end
from graphwsd.text.sources import Sources
from graphwsd.text.words import PIECE, Words, is_abbreviated

_NEGLIGIBLE = 5e-4  # of the commonest option's weight
_WELL_KNOWN = 8.0  # a lemma's weight: its senses, with their counts and dependants


def weigh(sources: Sources, found: Words, options: Records) -> None:
    """Set the options' shares."""
    _weigh(sources, found, options, new_hidden(sources.knowledge.classes))


def word_classes(knowledge: Knowledge, found: Words, options: Records) -> NDArray[np.uint8]:
    """Each word's likeliest class. That of a word which the lexicon lacks is guessed, where there is a network."""
    classes = np.empty(len(found.words), np.uint8)
    _classify(knowledge.classes, found, options, new_hidden(knowledge.classes), classes)
    return classes


@kernel
def _weigh(sources: Sources, found: Words, options: Records, hidden: Hidden) -> None:
    network, first, name = sources.knowledge.classes, 0, -1
    while first < len(options):
        last, word = options_end(options, first), found.words[options[first].word]
        prefetch(network.rows, found.tokens[min(word.first + AHEAD, len(found.tokens) - 1)].form)
        if last - first == 1:
            options[first].share = 1.0
        else:
            is_in_doubt = _start_shares(options[first:last])
            if is_in_doubt and len(network.rows) and word.basis != PIECE:
                look_at(network, found.tokens, wide(word.first), wide(word.last), hidden)
                _weigh_by_context(network, hidden, options[first:last])
            _normalise(options[first:last])
        if len(network.rows) and found.tokens[word.first].case == TITLE:
            name = _follow_name(sources, found, options, name, first, last)
        first = last


@inlined
def _start_shares(options: Records) -> bool:
    """Set each share to its weight, and say whether the options that are not negligible have several tags.

    A lemma with no part of speech is meant to be found wherever it stands, so it leaves no doubt.
    """
    most, tags = 0.0, 0
    for option in options:
        option.share, most = option.weight, max(most, option.weight)
    for option in options:
        tags |= wide(option.weight > _NEGLIGIBLE * most) << wide(option.tag)
    return tags & (tags - 1) != 0 and not tags >> ANY & 1


@inlined
def _weigh_by_context(network: Network, hidden: Hidden, options: Records) -> None:
    """A tag gets exp(output) × √(its options' weight), which they divide by weight: a lexicon's counts are rough."""
    done = 0
    for option in options:
        if not done >> option.tag & 1:
            done, total = done | 1 << wide(option.tag), 0.0
            for other in options:
                total += other.weight * (other.tag == option.tag)
            factor = math.exp(output(network, wide(option.tag), hidden)) / math.sqrt(total)
            for other in options:
                other.share *= factor if other.tag == option.tag else 1.0


@inlined
def _normalise(options: Records) -> None:
    total = 0.0
    for option in options:
        total += option.share
    for option in options:
        option.share /= total


@inlined
def _likeliest(options: Records) -> Any:
    best = 0
    for at in range(1, len(options)):
        best = at if options[at].share > options[best].share else best
    return options[best]


@inlined
def _follow_name(sources: Sources, found: Words, options: Records, name: int, first: int, last: int) -> int:
    """Names side by side are one, which the lexicon lacks: the Cook in "Tim Cook" is not the navigator.

    `name` is the first option of the last name so far, or -1. Gives the same for the next word.
    """
    word, best = found.words[options[first].word], _likeliest(options[first:last])
    is_unknown = word.basis == PIECE or (last - first == 1 and not has_senses(sources.dictionary, best.lemma))
    if is_unknown and word.case == INITIAL and not sources.knowledge.is_broad and word.row < 0:
        return -1  # any first word may be missing from this lexicon
    if best.tag != NAME and word.basis != PIECE:
        return -1
    if name >= 0 and _are_neighbours(found.tokens, found.words[options[name].word], word):
        for option in options[first if _is_well_known(sources, options, name) else name : last]:
            holder = found.words[option.word]
            option.lemma = option.lemma if holder.role == ALWAYS or holder.basis == PIECE else -1
    return first if best.cited or is_unknown else -1  # an inflected name has ended


@inlined
def _is_well_known(sources: Sources, options: Records, first: int) -> bool:
    """Such a name keeps its sense before another, as in "the Chicago Tribune" and "on Friday Cook spoke"."""
    lemma = _likeliest(options[first : options_end(options, first)]).lemma
    return lemma >= 0 and sources.dictionary.lemmas[lemma].weight >= _WELL_KNOWN


@inlined
def _are_neighbours(tokens: Records, before: Any, word: Any) -> bool:
    at = wide(before.last)
    at += int(tokens[at + 1].kind == STOP and is_abbreviated(tokens, at)) if at + 1 < word.first else 0
    return at + 1 == word.first and tokens[word.first].gap == BLANK and before.sentence == word.sentence


@kernel
def _classify(network: Network, found: Words, options: Records, hidden: Hidden, classes: NDArray[np.uint8]) -> None:
    first = 0
    while first < len(options):
        last, word = options_end(options, first), found.words[options[first].word]
        best = _likeliest(options[first:last])
        tag = wide(best.tag)
        is_unknown = tag == ANY or (word.slot == 0 and word.row < 0 and found.tokens[word.first].kind >= LOWER)
        if is_unknown and len(network.rows):
            look_at(network, found.tokens, wide(word.first), wide(word.last), hidden)
            tag = 0
            for other in range(1, ADV + 1):
                tag = other if output(network, other, hidden) > output(network, tag, hidden) else tag
        classes[best.word], first = WORD_CLASS[tag], last
