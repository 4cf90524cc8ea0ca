"""What the scorer is given: the context words, the targets and their candidates, as flat arrays."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, inlined, kernel, prefetch, record
from graphwsd.text.dictionary import AHEAD, SENSE, Dictionary
from graphwsd.text.grid import ALWAYS, CONTEXT
from graphwsd.text.lists import Lists, look_up
from graphwsd.text.reader import Analysis
from graphwsd.text.readings import options_end

ITEM = record(position="i8", weight="f8", lemma="i4", spelling="i4", sentence="i4", word="i4")
"""A content word as context. A word that may be either of two lemmas gives two items, which share its weight."""

TARGET = record(start="i4", stop="i4", first="i4", last="i4", best="i4", word="i4")
"""A word to answer: its bytes, its candidates `first:last`, and once they are scored the likeliest of those, or -1."""

CANDIDATE = record(score="f8", probability="f8", sense="i4", lemma="i4")
"""`score` starts as the logarithm of the prior, and scorers add to it. A given sense that the lexicon lacks is -1."""

_CONTEXT_SHARE = 0.25  # a less likely reading is not context
_CANDIDATE_SHARE = 0.003  # and in running text, a less likely lemma gives no candidates


class Batch(NamedTuple):
    words: Records
    items: Records
    targets: Records
    candidates: Records
    tokens: Records


def gather(dictionary: Dictionary, analysis: Analysis, start: int, stop: int) -> Batch:
    """All the words as context, and as targets those that begin in the bytes from `start` to `stop`."""
    words, options, grid = analysis.words, analysis.options, analysis.grid
    given = look_up(dictionary, grid, grid.layout.senses, SENSE)
    items, targets = np.empty(len(options), ITEM), np.empty(len(words), TARGET)
    size = 4 * len(words) + 64
    while True:
        batch = Batch(words, items, targets, candidates := np.empty(size, CANDIDATE), analysis.tokens)
        item_count, target_count, size = _gather(dictionary, options, given, grid.layout.only_given, start, stop, batch)
        if size <= len(candidates):
            return Batch(words, items[:item_count], targets[:target_count], candidates[:size], analysis.tokens)


def owners_of(batch: Batch) -> NDArray[np.intp]:
    """Each candidate's place in `Batch.targets`."""
    return np.repeat(np.arange(len(batch.targets)), batch.targets["last"] - batch.targets["first"])


@kernel
def _gather(
    dictionary: Dictionary, options: Records, given: Lists, only_given: int, start: int, stop: int, batch: Batch
) -> tuple[int, int, int]:
    """The numbers of items, targets and candidates. Candidates that do not fit are only counted."""
    items = targets = count = first = 0
    candidates = batch.candidates
    while first < len(options):
        last, best = options_end(options, first), first
        for at in range(first, last):
            prefetch(dictionary.lemmas, options[min(at + 2 * AHEAD, len(options) - 1)].lemma)
            prefetch(dictionary.choices, dictionary.lemmas[options[min(at + AHEAD, len(options) - 1)].lemma].first)
            best = at if options[at].share > options[best].share else best
        for at in range(first, last):
            if at == best or options[at].share >= _CONTEXT_SHARE:
                items = _add_item(dictionary, options, at, batch, items)
        word, begin = batch.words[options[first].word], count
        if word.role != CONTEXT and start <= word.start < stop:
            if word.row >= 0:
                count = _add_given(dictionary, given, word.row, candidates, count)
            if count == begin and options[best].lemma >= 0 and not only_given:
                least = 0.0 if word.role == ALWAYS else _CANDIDATE_SHARE
                count = _add_senses(dictionary, options[first:last], best - first, least, candidates, count)
            if count > begin or word.role == ALWAYS:
                target = batch.targets[targets]
                target.start, target.stop, target.word = word.start, word.stop, options[first].word
                target.first, target.last = begin, count
                targets += 1
        first = last
    return items, targets, count


@inlined
def _add_item(dictionary: Dictionary, options: Records, at: int, batch: Batch, count: int) -> int:
    option, item = options[at], batch.items[count]
    word, lemma = batch.words[option.word], dictionary.lemmas[option.lemma]
    item.position, item.sentence, item.word = word.position, word.sentence, option.word
    item.lemma, item.spelling, item.weight = option.lemma, lemma.spelling, option.share
    return count + int((option.lemma >= 0) & lemma.content)


@inlined
def _put(candidates: Records, at: int, sense: int, lemma: int, prior: float) -> int:
    if at < len(candidates):
        candidate = candidates[at]
        candidate.sense, candidate.lemma, candidate.score = sense, lemma, prior
    return at + 1


@inlined
def _add_given(dictionary: Dictionary, given: Lists, row: int, candidates: Records, count: int) -> int:
    for at in range(given.spans[row, 0], given.spans[row, 1]):
        prefetch(dictionary.choices, given.found[min(at + AHEAD, len(given.found) - 1)])
        if given.found[at] >= 0:
            choice = dictionary.choices[given.found[at]]
            count = _put(candidates, count, choice.sense, choice.lemma, choice.overall)
        else:
            count = _put(candidates, count, -1, -1, -math.inf)
    return count


@inlined
def _add_senses(
    dictionary: Dictionary, options: Records, best: int, least: float, candidates: Records, first: int
) -> int:
    """Add each sense of the options once. The likeliest lemma's namesakes are never too rare to count."""
    count, leader = first, dictionary.lemmas[options[best].lemma]
    for option in options:
        if option.lemma < 0:
            continue
        lemma = dictionary.lemmas[option.lemma]
        if option.share < least and (lemma.spelling != leader.spelling or lemma.pos != leader.pos):
            continue
        earlier, share = min(count, len(candidates)), math.log(option.share) if len(options) > 1 else 0.0
        for choice in dictionary.choices[lemma.first : lemma.last]:
            same = first
            while same < earlier and candidates[same].sense != choice.sense:
                same += 1
            if same < earlier:
                candidates[same].score = np.logaddexp(candidates[same].score, choice.prior + share)
            else:
                count = _put(candidates, count, choice.sense, choice.lemma, choice.prior + share)
    return count
