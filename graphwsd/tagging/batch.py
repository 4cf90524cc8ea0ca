"""What the scorer is given: the context words, the targets and their candidates, as flat arrays."""

import math
from typing import NamedTuple

import numpy as np

from graphwsd.base.kernels import Records, inlined, kernel, record
from graphwsd.formats.columns import ALWAYS, CONTEXT, Table, item_end, value
from graphwsd.formats.results import CANDIDATE, TARGET, Results
from graphwsd.tagging.letters import name_hash
from graphwsd.tagging.readings import options_end, options_of
from graphwsd.tagging.tables import SENSE, Index, find

ITEM = record(position="i8", weight="f8", lemma="i4", spelling="i4", sentence="i4", word="i4")
"""A content word as context. A word that may be either of two lemmas gives two items, which share its weight."""

_CONTEXT_SHARE = 0.25  # a less likely reading is not context
_CANDIDATE_SHARE = 0.003  # and in running text, a less likely lemma gives no candidates


class Batch(NamedTuple):
    """Until they are scored, the candidates' `probability` holds the logarithm of their prior."""

    words: Records
    items: Records
    results: Results


def gather(index: Index, words: Records, table: Table, start: int, stop: int) -> Batch:
    """All the words as context, and as targets those that begin in the bytes from `start` to `stop`."""
    options = options_of(index, words, table)
    items, targets = np.empty(len(options), ITEM), np.empty(len(words), TARGET)
    size = 3 * len(words) + 64
    while True:
        batch = Batch(words, items, Results(targets, candidates := np.empty(size, CANDIDATE)))
        item_count, target_count, size = _gather(index, options, table, start, stop, batch)
        if size <= len(candidates):
            return Batch(words, items[:item_count], Results(targets[:target_count], candidates[:size]))


@kernel
def _gather(index: Index, options: Records, table: Table, start: int, stop: int, batch: Batch) -> tuple[int, int, int]:
    """The numbers of items, targets and candidates. Candidates that do not fit are only counted."""
    items = targets = candidates = first = 0
    while first < len(options):
        last, best = options_end(options, first), first
        for at in range(first + 1, last):
            best = at if options[at].share > options[best].share else best
        number = options[first].word
        word = batch.words[number]
        for at in range(first, last):
            lemma = options[at].lemma
            if (at == best or options[at].share >= _CONTEXT_SHARE) and lemma >= 0 and index.lemmas[lemma].content:
                item = batch.items[items]
                item.position, item.sentence, item.word = word.position, word.sentence, number
                item.lemma, item.spelling, item.weight = lemma, index.lemmas[lemma].spelling, options[at].share
                items += 1
        if word.role != CONTEXT and start <= word.start < stop:
            begin = candidates
            given, given_stop = value(table, word.row, table.layout.senses) if word.row >= 0 else (0, 0)
            if given < given_stop:
                candidates = _add_given(index, table, given, given_stop, batch.results.candidates, begin)
            elif options[best].lemma >= 0 and not (word.row >= 0 and table.layout.only_given):
                least = 0.0 if word.role == ALWAYS else _CANDIDATE_SHARE
                candidates = _add_senses(
                    index, options[first:last], best - first, least, batch.results.candidates, begin
                )
            if candidates > begin or word.role == ALWAYS:
                target = batch.results.targets[targets]
                target.start, target.stop, target.word = word.start, word.stop, number
                target.first, target.last = begin, candidates
                targets += 1
        first = last
    return items, targets, candidates


@inlined
def _put(candidates: Records, at: int, sense: int, lemma: int, prior: float) -> int:
    if at < len(candidates):
        candidate = candidates[at]
        candidate.sense, candidate.lemma, candidate.probability = sense, lemma, prior
    return at + 1


@inlined
def _add_given(index: Index, table: Table, start: int, stop: int, candidates: Records, count: int) -> int:
    while start < stop:
        end = item_end(table.data, start, stop)
        found = find(index, name_hash(index.letters, table.data, start, end), SENSE)
        if found:
            choice = index.choices[index.slots[found].first]
            prior = choice.prior + index.lemmas[choice.lemma].log_weight
            count = _put(candidates, count, choice.sense, choice.lemma, prior)
        else:
            count = _put(candidates, count, -1, -1, 0.0)
        start = end + 1
    return count


@inlined
def _add_senses(index: Index, options: Records, best: int, least: float, candidates: Records, first: int) -> int:
    """Add each sense of the options once. The likeliest lemma's namesakes are never too rare to count."""
    count, leader = first, index.lemmas[options[best].lemma]
    for option in options:
        if option.lemma < 0:
            continue
        lemma = index.lemmas[option.lemma]
        if option.share < least and (lemma.spelling != leader.spelling or lemma.pos != leader.pos):
            continue
        earlier, share = min(count, len(candidates)), math.log(option.share) if len(options) > 1 else 0.0
        for choice in index.choices[lemma.first : lemma.last]:
            same = first
            while same < earlier and candidates[same].sense != choice.sense:
                same += 1
            if same < earlier:
                candidates[same].probability = np.logaddexp(candidates[same].probability, choice.prior + share)
            else:
                count = _put(candidates, count, choice.sense, choice.lemma, choice.prior + share)
    return count
