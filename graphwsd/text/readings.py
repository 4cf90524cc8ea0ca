"""The lemmas that each word may be, by its form and capitals and by what the input says of it."""

from typing import Any, NamedTuple

import numpy as np

from graphwsd.base.kernels import Records, inlined, kernel, prefetch, record, wide
from graphwsd.text.dictionary import (
    AHEAD,
    CAPITALS,
    INITIAL,
    LEMGRAM,
    SMALL,
    TITLE,
    WHOLE,
    Dictionary,
    has_senses,
)
from graphwsd.text.grammar import ANY, DET, END, FIT, FULLY, NAME, NOUN, VERB, WORD_CLASS
from graphwsd.text.grid import ALWAYS
from graphwsd.text.letters import ZERO
from graphwsd.text.lists import Lists, look_up
from graphwsd.text.network import token_after, token_before
from graphwsd.text.sources import Sources
from graphwsd.text.words import OWN, PHRASE, TAKEN, Words

OPTION = record(share="f8", weight="f8", word="i4", lemma="i4", tag="u1", cited="?")
"""A way to read a word. Every word has at least one. `weight` is how common the lexicon makes it, and `share` its
probability in its context, which `classes.py` sets. With the lemma -1, the word has no sense."""

# How well a word's case (row) suits a lemma's (column): small, title, capitals, and initial.
_CASE_FIT = np.array([[1, 0.003, 0.0003], [0.2, 4, 0.01], [0.2, 0.2, 10], [1, 0.5, 0.003]])
_LEMMAS_CASE_FIT = np.sqrt(_CASE_FIT)  # a given lemma is less open to doubt
# A lemma that does not inflect as the word does, where a namesake does: "planet" is no form of "en plan".
_OTHER_INFLECTION = 0.01
# How well a reading fits a given tag. Those between come from `grammar.FIT`.
_UNFIT, _SAME_TAG = 0, FULLY + 1


class _Tag(NamedTuple):
    """The part of speech that the input gives."""

    number: int
    """Among the lexicon's own, or -1."""
    word_class: int
    is_name: bool
    """Whether it rules out every common word."""


def options_of(sources: Sources, found: Words) -> Records:
    """Every word's options, in the order of the words."""
    size = 2 * len(found.words) + 64
    lemgrams = look_up(sources.dictionary, sources.grid, sources.grid.layout.lemgrams, LEMGRAM)
    while (size := _list_options(sources, found, lemgrams, options := np.empty(size, OPTION))) >= len(options):
        size = 2 * size + 1
    return options[:size]


@inlined
def options_end(options: Records, first: int) -> int:
    """Where the options of the word that begins at `first` end."""
    last = first + 1
    while last < len(options) and options[last].word == options[first].word:
        last += 1
    return last


@kernel
def _list_options(sources: Sources, found: Words, lemgrams: Lists, options: Records) -> int:
    """The number of options. Those that do not fit are only counted."""
    dictionary, words, count = sources.dictionary, found.words, 0
    for at, word in enumerate(words):
        _prefetch_readings(sources, words[min(at + AHEAD, len(words) - 1)], words[min(at + 2 * AHEAD, len(words) - 1)])
        first, tag = count, _Tag(-1, ANY, False)
        if word.row >= 0 and word.basis == OWN:
            count = _add_lemgrams(dictionary, lemgrams, wide(word.row), at, options, count)
        if count == first and word.basis != TAKEN:
            if word.row >= 0:
                tag = _given_tag(sources, word)
                count = _add_as_given(sources, word, at, tag, options, count)
            else:
                count = _add_by_form(dictionary, word, at, options, count)
            if tag.word_class == ANY and tag.number < 0 and first < count < len(options) and word.case != SMALL:
                count = _add_name(sources, found, at, options, first, count)
        if count == first:
            unknown = ANY if word.basis == TAKEN else word.tag if tag.word_class == ANY else tag.word_class
            count = _add(options, count, at, -1, unknown, 1.0, True)
    return count


@inlined
def _prefetch_readings(sources: Sources, nearer: Any, later: Any) -> None:
    dictionary = sources.dictionary
    prefetch(dictionary.slots, later.slot)
    prefetch(dictionary.readings, dictionary.slots[nearer.slot].first)
    if later.row >= 0:
        prefetch(dictionary.slots, sources.given[later.row].slot)
        prefetch(dictionary.readings, dictionary.slots[sources.given[nearer.row].slot].first)


@inlined
def _add(options: Records, count: int, word: int, lemma: int, tag: int, weight: float, cited: bool) -> int:
    if count < len(options):
        option = options[count]
        option.word, option.lemma, option.tag, option.weight, option.cited = word, lemma, tag, weight, cited
    return count + 1


@inlined
def _add_by_form(dictionary: Dictionary, word: Any, at: int, options: Records, count: int) -> int:
    slot = dictionary.slots[word.slot]
    for reading in dictionary.readings[slot.first : slot.first + slot.count]:
        weight = reading.weight * _CASE_FIT[word.case, reading.case]
        tag = _tag_of(reading, word)
        if tag == ANY and word.case != SMALL and not has_senses(dictionary, reading.lemma):
            tag = NAME
        count = _add(options, count, at, reading.lemma, tag, weight, reading.cited)
    return count


@inlined
def _tag_of(reading: Any, word: Any) -> int:
    """A noun or name counts as a name just if it has the word's own capitals. A wordnet has no class for them."""
    has_capitals = reading.case != SMALL and word.case != SMALL and (reading.case == TITLE or word.case == CAPITALS)
    if reading.tag == NAME and reading.case != SMALL and word.case == SMALL:
        return NOUN
    return NAME if has_capitals and WORD_CLASS[reading.tag] == NOUN else wide(reading.tag)


@inlined
def _add_name(sources: Sources, found: Words, at: int, options: Records, first: int, count: int) -> int:
    """Any content word with a capital may be a name. That starts out as likely as all its other readings together."""
    names, others, likeliest = 0.0, 0.0, options[first]
    for option in options[first:count]:
        names, others = names + option.weight * (option.tag == NAME), others + option.weight * (option.tag != NAME)
    if likeliest.lemma < 0 or likeliest.tag >= DET or others == 0 or not len(sources.knowledge.classes.rows):
        return count
    if names == 0:
        return _add(options, count, at, -1, NAME, others, True) if _may_be_unlisted(sources, found, at) else count
    for option in options[first:count]:
        option.weight *= others / names if option.tag == NAME else 1.0
    return count


@inlined
def _may_be_unlisted(sources: Sources, found: Words, at: int) -> bool:
    """Whether it can be a name that the lexicon lacks. A marked word cannot, nor can an entry such as "Civil War"."""
    word = found.words[at]
    if word.role == ALWAYS or word.basis == PHRASE or _is_shouted(found.tokens, word) or _stands_alone(found.words, at):
        return False
    return sources.knowledge.has_names or _has_capital_neighbour(found.words, at)


@inlined
def _is_shouted(tokens: Records, word: Any) -> bool:
    """Whether it is in a run of capitals, or in capitals with a line to itself. Then they say nothing."""
    before, after = token_before(tokens, wide(word.first)), token_after(tokens, wide(word.first))
    is_in_run = (before >= 0 and tokens[before].case == CAPITALS) or (after >= 0 and tokens[after].case == CAPITALS)
    return word.case == CAPITALS and (is_in_run or before == after)


@inlined
def _stands_alone(words: Records, at: int) -> bool:
    """Whether it is its sentence's only word, as a heading or a word that is looked up is."""
    word, after = words[at], at + 1 + int(at + 1 < len(words) and words[at + 1].tag == END)
    is_first = at == 0 or words[at - 1].sentence != word.sentence or word.case == INITIAL
    return is_first and (after == len(words) or words[after].sentence != word.sentence)


@inlined
def _has_capital_neighbour(words: Records, at: int) -> bool:
    sentence = words[at].sentence
    follows = at > 0 and words[at - 1].sentence == sentence and words[at - 1].case != SMALL
    return follows or (at + 1 < len(words) and words[at + 1].sentence == sentence and words[at + 1].case == TITLE)


@inlined
def _add_lemgrams(dictionary: Dictionary, lemgrams: Lists, row: int, word: int, options: Records, count: int) -> int:
    for at in range(lemgrams.spans[row, 0], lemgrams.spans[row, 1]):
        prefetch(dictionary.readings, lemgrams.found[min(at + AHEAD, len(lemgrams.found) - 1)])
        if lemgrams.found[at] >= 0:
            reading = dictionary.readings[lemgrams.found[at]]
            count = _add(options, count, word, reading.lemma, ANY, reading.weight, True)
    return count


@inlined
def _given_tag(sources: Sources, word: Any) -> _Tag:
    """A phrase need not be of its first token's class."""
    given = sources.given[word.row]
    if word.basis != OWN and given.word_class != VERB:
        return _Tag(-1, ANY, False)
    has_cases = word.case != SMALL or len(sources.knowledge.classes.rows) > 0
    return _Tag(wide(given.pos), wide(given.word_class), given.word_class == NAME and has_cases)


@inlined
def _add_as_given(sources: Sources, word: Any, at: int, tag: _Tag, options: Records, count: int) -> int:
    """Use the word's lemma, or else its form, with its part of speech."""
    dictionary, first = sources.dictionary, count
    given = sources.given[word.row]
    if given.lemma != ZERO and word.basis == OWN:
        count = _add_fitting(dictionary, word, at, wide(given.slot), tag, True, options, count)
        if count > first or word.role == ALWAYS:
            return count
    if dictionary.slots[word.slot].uses & WHOLE:
        count = _add_fitting(dictionary, word, at, wide(word.slot), tag, False, options, count)
    if count == first and word.basis != OWN:
        count = _add_by_form(dictionary, word, at, options, count)
    return count


@inlined
def _add_fitting(
    dictionary: Dictionary, word: Any, at: int, slot: int, tag: _Tag, is_lemma: bool, options: Records, count: int
) -> int:
    """Add those of the slot's readings that best fit the tag. The slot is that of the word's lemma, or of its form."""
    first = wide(dictionary.slots[slot].first)
    readings, best, inflects = dictionary.readings[first : first + dictionary.slots[slot].count], 1, False
    for reading in readings if len(readings) > 1 else readings[:0]:
        grade = _grade(dictionary, reading, tag, is_lemma)
        if grade >= best:
            best, inflects = grade, (inflects and grade == best) or _form_of(dictionary, word, reading) >= 0
    for reading in readings:
        if _grade(dictionary, reading, tag, is_lemma) >= best:
            # A lemma that is asked for keeps all its senses, however rare they are in running text.
            weight = dictionary.lemmas[reading.lemma].weight if is_lemma and reading.lemma >= 0 else reading.weight
            weight *= (_LEMMAS_CASE_FIT if is_lemma else _CASE_FIT)[word.case, reading.case]
            form = _form_of(dictionary, word, reading)
            weight *= _OTHER_INFLECTION if inflects and form < 0 else 1.0
            own = _tag_of(dictionary.readings[form] if form >= 0 else reading, word)
            is_given = tag.number >= 0 or tag.word_class != ANY
            count = _add(options, count, at, reading.lemma, tag.word_class if is_given else own, weight, True)
    return count


@inlined
def _grade(dictionary: Dictionary, reading: Any, tag: _Tag, is_lemma: bool) -> int:
    """0 for a reading that will not do. Others rank by their fit, and then by being the given lemma's own form."""
    is_given = tag.number >= 0 or tag.word_class != ANY
    if reading.lemma < 0:
        # Taggers disagree on which kind of function word it is, but it has no sense either way.
        is_function_word = DET <= tag.word_class < ANY or WORD_CLASS[reading.tag] == tag.word_class
        fit = FULLY if (is_function_word if is_given else not is_lemma) else _UNFIT
    elif dictionary.lemmas[reading.lemma].pos == tag.number:
        fit = _SAME_TAG
    elif tag.is_name and reading.case == SMALL and reading.tag != NAME and reading.tag != ANY:
        fit = _UNFIT
    else:
        fit = FIT[tag.word_class, reading.tag]
    return 2 * fit + int(is_lemma and reading.cited) if fit else 0


@inlined
def _form_of(dictionary: Dictionary, word: Any, reading: Any) -> int:
    """The number of the reading in which the word is a form of this one's lemma, or -1."""
    slot, found = dictionary.slots[word.slot], -1
    for number in range(slot.first + slot.count - 1, slot.first - 1, -1):
        found = number if dictionary.readings[number].lemma == reading.lemma else found
    return found
