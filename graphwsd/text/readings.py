"""Which lemma each word is: by its form and capitals, what the input says of it, and its neighbours' tags."""

import numpy as np

from graphwsd.base.kernels import Records, inlined, kernel, prefetch, record, wide
from graphwsd.text.dictionary import AHEAD, FORM, LEMGRAM, POS, WHOLE, Dictionary, find
from graphwsd.text.grammar import ANY, DET, END, FIT, WORD_CLASS
from graphwsd.text.grid import ALWAYS, Grid, value
from graphwsd.text.letters import word_hash
from graphwsd.text.lists import Lists, look_up

OPTION = record(share="f8", belief="f8", word="i4", lemma="i4", tag="i4")
"""A way to read a word. Every word has at least one, and their shares add up to 1."""

# How well a word's case (row) suits a lemma's (column): small, title, capitals, and initial.
_CASE_FIT = np.array([[1, 0.003, 0.0003], [0.2, 4, 0.01], [0.2, 0.2, 10], [1, 0.5, 0.003]])
# A lemma that does not inflect as the word does, where a namesake does: "planet" is no form of "en plan".
_OTHER_INFLECTION = 0.01


def options_of(dictionary: Dictionary, words: Records, grid: Grid) -> Records:
    """Every word's options, in the order of the words."""
    options = np.empty(2 * len(words) + 64, OPTION)
    lemgrams = look_up(dictionary, grid, grid.layout.lemgrams, LEMGRAM)
    while (count := _list_options(dictionary, words, grid, lemgrams, options)) < 0:
        options = np.empty(4 * len(options), OPTION)
    _weigh_by_neighbours(dictionary, words, options[:count])
    return options[:count]


@kernel
def _list_options(dictionary: Dictionary, words: Records, grid: Grid, lemgrams: Lists, options: Records) -> int:
    """The number of options, or -1 if they do not fit."""
    count = 0
    for at in range(len(words)):
        word, first = words[at], count
        prefetch(dictionary.slots, words[min(at + 2 * AHEAD, len(words) - 1)].slot)
        prefetch(dictionary.readings, dictionary.slots[words[min(at + AHEAD, len(words) - 1)].slot].first)
        if word.row < 0:
            count = _add_by_form(dictionary, words, at, options, count)
        else:
            count = _add_lemgrams(dictionary, lemgrams, word.row, at, options, count)
            if count == first:
                count = _add_as_given(dictionary, words, at, grid, options, count)
        if count == first:
            count = _add(options, count, at, -1, word.tag, 1.0)
    return count if count <= len(options) else -1


@inlined
def _add(options: Records, count: int, word: int, lemma: int, tag: int, weight: float) -> int:
    if count < len(options):
        option = options[count]
        option.word, option.lemma, option.tag, option.share = word, lemma, tag, weight
    return count + 1


@inlined
def _add_by_form(dictionary: Dictionary, words: Records, at: int, options: Records, count: int) -> int:
    slot = dictionary.slots[words[at].slot]
    for reading in dictionary.readings[slot.first : slot.first + slot.count]:
        weight = reading.weight * _CASE_FIT[words[at].case, reading.case]
        count = _add(options, count, at, reading.lemma, reading.tag, weight)
    return count


@inlined
def _add_lemgrams(dictionary: Dictionary, lemgrams: Lists, row: int, word: int, options: Records, count: int) -> int:
    for at in range(lemgrams.starts[row], lemgrams.starts[row + 1]):
        prefetch(dictionary.readings, lemgrams.found[min(at + AHEAD, len(lemgrams.found) - 1)])
        if lemgrams.found[at] >= 0:
            reading = dictionary.readings[lemgrams.found[at]]
            count = _add(options, count, word, reading.lemma, reading.tag, reading.weight)
    return count


@inlined
def _add_as_given(dictionary: Dictionary, words: Records, at: int, grid: Grid, options: Records, count: int) -> int:
    """Use the word's lemma, or else its form, with its part of speech."""
    word, first = words[at], count
    start, stop = value(grid, word.row, grid.layout.pos)
    pos = find(dictionary, word_hash(dictionary.letters, grid.data, start, stop), POS)
    start, stop = value(grid, word.row, grid.layout.lemma)
    if start < stop:
        lemma = find(dictionary, word_hash(dictionary.letters, grid.data, start, stop), FORM)
        count = _add_fitting(dictionary, words, at, lemma, pos, True, options, count)
        if count > first or word.role == ALWAYS:
            return count
    if dictionary.slots[word.slot].uses & WHOLE:
        count = _add_fitting(dictionary, words, at, word.slot, pos, False, options, count)
    return count


@inlined
def _add_fitting(
    dictionary: Dictionary, words: Records, at: int, slot: int, pos: int, cited: bool, options: Records, count: int
) -> int:
    """Add those of the slot's readings that best fit the part of speech. `cited` says that it is a lemma's."""
    first = wide(dictionary.slots[slot].first)
    last, best, inflects = first + wide(dictionary.slots[slot].count), 1, False
    for number in range(first, last):
        best = max(best, _fit(dictionary, number, pos, cited))
    for number in range(first, last):
        lemma = dictionary.readings[number].lemma
        inflects |= _fit(dictionary, number, pos, cited) == best and _has_lemma(dictionary, words[at].slot, lemma)
    for number in range(first, last):
        reading = dictionary.readings[number]
        if _fit(dictionary, number, pos, cited) == best:
            # A lemma that is asked for keeps all its senses, however rare they are in running text.
            weight = dictionary.lemmas[reading.lemma].weight if cited and reading.lemma >= 0 else reading.weight
            weight *= _CASE_FIT[words[at].case, reading.case] ** (0.5 if cited else 1.0)
            if inflects and not _has_lemma(dictionary, words[at].slot, reading.lemma):
                weight *= _OTHER_INFLECTION
            count = _add(options, count, at, reading.lemma, reading.tag if pos == 0 else ANY, weight)
    return count


@inlined
def _fit(dictionary: Dictionary, number: int, pos: int, cited: bool) -> int:
    """A reading's grade, 0 if it will not do: first by its part of speech, then by being the lemma's own form."""
    reading, given = dictionary.readings[number], dictionary.slots[pos]
    if reading.lemma < 0 and cited and pos == 0:
        return 0
    if reading.lemma < 0 and pos and WORD_CLASS[reading.tag] != given.count:
        # Taggers disagree on which kind of function word it is, but it has no sense either way.
        return 4 if DET <= given.count < ANY else 0
    exact = pos != 0 and reading.lemma >= 0 and dictionary.lemmas[reading.lemma].pos == given.first
    fit = 3 if exact else FIT[given.count if pos else ANY, reading.tag]
    return 2 * fit + int(cited and reading.cited) if fit else 0


@inlined
def _has_lemma(dictionary: Dictionary, slot: int, lemma: int) -> bool:
    found = False
    for number in range(dictionary.slots[slot].count):
        found |= dictionary.readings[dictionary.slots[slot].first + number].lemma == lemma
    return found


@kernel
def _weigh_by_neighbours(dictionary: Dictionary, words: Records, options: Records) -> None:
    """The forward-backward algorithm over tags, sentence by sentence. It turns weights into shares."""
    before = first = 0
    while first < len(options):
        last = options_end(options, first)
        opens = words[options[first].word].sentence != words[options[before].word].sentence
        _forward(dictionary, options, first if opens else before, first, last)
        before, first = first, last
    after = last = len(options)
    while last > 0:
        first = last - 1
        while first > 0 and options[first - 1].word == options[first].word:
            first -= 1
        closes = words[options[first].word].sentence != words[options[after - 1].word].sentence
        _backward(dictionary, options, first, last, last if closes else after)
        after, last = last, first


@inlined
def _forward(dictionary: Dictionary, options: Records, before: int, first: int, last: int) -> None:
    """Set the `belief` of a word's options to what it and the words before it say."""
    if last - first == 1:
        options[first].belief = options[first].share = 1.0
        return
    total = 0.0
    for at in range(first, last):
        option = options[at]
        reach = dictionary.affinity[END, option.tag] if before == first else 0.0
        for other in range(before, first):
            reach += options[other].belief * dictionary.affinity[options[other].tag, option.tag]
        option.belief = option.share * reach
        total += option.belief
    for at in range(first, last):
        options[at].belief /= total


@inlined
def _backward(dictionary: Dictionary, options: Records, first: int, last: int, after: int) -> None:
    """Set their final `share`, and their `belief` to what the word and those after it say."""
    if last - first == 1:
        return
    shares = beliefs = 0.0
    for at in range(first, last):
        option = options[at]
        reach = dictionary.affinity[option.tag, END] if after == last else 0.0
        for other in range(last, after):
            reach += options[other].belief * dictionary.affinity[option.tag, options[other].tag]
        option.share, option.belief = option.belief * reach, option.share * reach
        shares, beliefs = shares + option.share, beliefs + option.belief
    for at in range(first, last):
        options[at].share, options[at].belief = options[at].share / shares, options[at].belief / beliefs


@inlined
def options_end(options: Records, first: int) -> int:
    """Where the options of the word that begins at `first` end."""
    last = first + 1
    while last < len(options) and options[last].word == options[first].word:
        last += 1
    return last
