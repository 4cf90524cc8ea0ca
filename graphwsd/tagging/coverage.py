"""Noticing that nearly nothing in an input is found in the lexicon, and saying what the likely cause is."""

import logging
from typing import NamedTuple

import numpy as np

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.kernels import Bytes, Records, interpreted, kernel
from graphwsd.base.wording import counted, printable
from graphwsd.tagging.batch import Batch
from graphwsd.text import grammar
from graphwsd.text.grid import ALWAYS, CONTEXT, Grid, value
from graphwsd.text.knowledge import BROAD_LEXICON

log = logging.getLogger(__name__)

_LONG_WORD = 4  # bytes: shorter words are found in the lexicon of any language, by chance
_FEW_WORDS, _MANY_WORDS = 10, 30  # less is a short sentence or a name; more is a text
_MANY_MARKED = 10
_MOST_WARNINGS = 10
_PROSE = ("text", "html")


class Tally(NamedTuple):
    """Counts of words, without numbers and punctuation. A known word has a sense or is a form in the model."""

    words: int = 0
    known: int = 0
    long_words: int = 0
    long_known: int = 0
    asked: int = 0
    """The words that are to get a sense."""
    found: int = 0
    absent: int = 0
    """Of those asked for, the lemmas that are not in their texts."""
    example: str = ""
    """A word that got none, with what the input says of it."""

    def plus(self, other: "Tally") -> "Tally":
        sums = [own + more for own, more in zip(self[:-1], other[:-1], strict=True)]
        return Tally._make([*sums, self.example or other.example])


def tally(data: Bytes, grid: Grid, batch: Batch, start: int, stop: int) -> Tally:
    """Of the scored batch's words that begin in the bytes from `start` to `stop`."""
    *counts, missed = _count(batch.words, batch.targets, grid.layout.only_given, start, stop)
    found = Tally._make([*map(int, counts), 0, ""])
    if missed < 0 or 2 * found.found > found.asked:
        return found
    word = batch.words[missed]
    example = _quoted(data[word.start : word.stop])
    if word.row >= 0:
        columns = {"lemma": grid.layout.lemma, "tag": grid.layout.pos, "senses": grid.layout.senses}
        with interpreted():
            cells = {name: grid.data[slice(*value(grid, word.row, column))] for name, column in columns.items()}
        given = [f"the {name} {_quoted(cell)}" for name, cell in cells.items() if len(cell)]
        example += f" with {' and '.join(given)}" if given else ""
    return found._replace(example=example)


def _quoted(text: Bytes) -> str:
    return repr(printable(text[:60].tobytes().decode(errors="ignore")))


@kernel
def _count(words: Records, targets: Records, only_given: int, start: int, stop: int) -> tuple[int, ...]:
    """The counts of a `Tally` up to `found`, and the number of a word for its example, or -1."""
    total = known = long_total = long_known = asked = found = number = 0
    missed = -1
    for at, word in enumerate(words):
        answered = listed = False
        if number < len(targets) and targets[np.uint64(number)].word == at:
            target, number = targets[np.uint64(number)], number + 1
            answered, listed = target.best >= 0, target.last > target.first
        is_word = word.tag != grammar.END and word.tag != grammar.NUM
        if not (start <= word.start < stop and is_word) or (at > 0 and words[at - 1].start == word.start):
            continue
        is_compound = at + 1 < len(words) and words[at + 1].start == word.start  # which was cut, as it is unknown
        is_known, is_long = answered or (word.slot != 0 and not is_compound), word.stop - word.start >= _LONG_WORD
        is_asked = listed if only_given else word.role != CONTEXT
        total, known, asked, found = total + 1, known + int(is_known), asked + int(is_asked), found + int(answered)
        long_total, long_known = long_total + int(is_long), long_known + int(is_long and is_known)
        if missed < 0 and is_asked and not answered and (is_long or word.role == ALWAYS):
            missed = at
    return total, known, long_total, long_known, asked, found, missed


class Coverage:
    """Judges each input of a run. One with nearly nothing gets a warning, and a run with nothing at all fails."""

    def __init__(self, language: str, lemmas: int) -> None:
        self._language, self._lemmas, self._is_broad = language, lemmas, lemmas >= BROAD_LEXICON
        self._file: tuple[Source, str, bool] | None = None
        self._tally = Tally()
        self._files = self._poor_files = self._found = 0
        self._size = 0.0
        """1 is enough for finding nothing to be an error."""
        self._complaints: list[tuple[str, str]] = []

    def add(self, source: Source, format: str, found: Tally, *, marked: bool) -> None:
        """Count the next part. `marked` says that it is made of instances, each with one word to answer."""
        if self._file != (source, format, marked):
            self._end_file()
            self._file = source, format, marked
        self._tally = self._tally.plus(found)

    def _end_file(self) -> None:
        if self._file is None:
            return
        source, format, marked = self._file
        found = self._tally.plus(Tally(asked=source.passed_over, absent=source.passed_over))
        self._file, self._tally, self._files, self._found = None, Tally(), self._files + 1, self._found + found.found
        self._size += (
            found.asked / _MANY_MARKED if marked else found.words / (_MANY_WORDS if format in _PROSE else _FEW_WORDS)
        )
        if complaint := self.complaint(format, found, marked=marked):
            self._poor_files += 1
            if self._poor_files <= _MOST_WARNINGS:
                self._complaints.append((source.name, complaint))

    def report(self) -> None:
        self._end_file()
        if self._complaints and not self._found and self._size >= 1:
            name, complaint = self._complaints[0]
            others = f". Nothing was found in the other {counted(self._files - 1, 'file')} either"
            raise InputError(name, None, complaint + others * (self._files > 1))
        for name, complaint in self._complaints:
            log.warning("%s: %s", name, complaint)
        if more := self._poor_files - len(self._complaints):
            log.warning("nearly nothing was found in %s", counted(more, "more file"))

    def complaint(self, format: str, found: Tally, *, marked: bool) -> str | None:
        """What is wrong with one input, if anything."""
        if (found.asked == 0) if marked else (found.words < _FEW_WORDS):
            return None
        prose = format in _PROSE and not marked
        asked = found.words if prose else found.asked
        if not asked:
            return f"none of its {counted(found.words, 'word')} is marked for tagging or lists senses to choose among"
        # Function words count as known, so even a lexicon of a few words knows much of a text in its language.
        foreign = found.known < 0.1 * found.words or (self._is_broad and 3 * found.long_known < found.long_words)
        if marked:
            least = 0.2
        elif self._is_broad:
            least = 0.6 if foreign else 0.1
        else:
            least = 0.02 if foreign else 0.0
        if found.found > least * asked or (prose and not foreign and asked < _MANY_WORDS):
            return None
        words = counted(asked, "marked word" if marked else "word")
        got = (
            f"only {found.found:,} of its {words} got a sense" if found.found else f"no sense was found for its {words}"
        )
        advice = ". If its columns were misread, name them with --columns" * (format == "vrt")
        return f"{got}. {self._cause(found, prose, foreign and found.words >= _FEW_WORDS)}{advice}"

    def _cause(self, found: Tally, prose: bool, foreign: bool) -> str:
        lexicon = f"the lexicon ({self._language}, {counted(self._lemmas, 'lemma')})"
        example = f", such as {found.example}" if found.example else ""
        if 2 * found.absent > found.asked:
            return f"Most lemmas are not in their texts: columns may be mixed up, or in another language than {lexicon}"
        if foreign:
            causes = [f"It may be in another language than {lexicon}", *["it may not be prose"] * prose]
            causes.append("the lexicon may lack inflected forms" if self._is_broad else "the lexicon may be too small")
            return f"{', or '.join(causes)}: most of the words are unknown{example}"
        if prose:
            return f"Its language seems right, but {lexicon} lacks its words{example}"
        return f"Probably {lexicon} lacks its lemmas, tags or senses{example}"
