"""Which column of a VRT file holds what: as the user says, or as its comment says, or else by what the cells show."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.formats.columns import Declaration, place_of
from graphwsd.formats.parts import TextFile
from graphwsd.text.grid import ABSENT, Layout

log = logging.getLogger(__name__)

DECLARATION = Declaration(b"ositional", re.compile(rb"<!-- *(?:#vrt +)?[Pp]ositional[- ]attributes:([^\r\n]*?) *-->"))

_UNNAMED = "_"
_STRUCTURE = re.compile(r"<[\w/!?][^\t]*>|# [^\t]*")
_SET = re.compile(r"\|(.+\|)?|_|__UNDEF__|")
_SPARV_SENSES = re.compile(r"\|([^|]+\.\.\d+(:\d+)?(:-?\d\.\d+)?\|)+")
_OUR_SENSES = re.compile(r"\|([^|]+:-?[01]\.\d{4}\|)*")  # Sparv's scores have three decimals
_TAG = re.compile(r"[A-Z][A-Z$\d]+([.:+].*)?")
_NOUN_OR_VERB = re.compile(r"(NN[PS\d]*|NOUN|V[BV][A-Z\d]?|VERB)(\..*)?")
_LEMPOS = re.compile(r".+-[a-z]")

Column = Sequence[str]


class Columns(NamedTuple):
    layout: Layout
    lempos: bool
    """Whether each lemma ends in its word class, as Sketch Engine's `dog-n` does."""
    answers: int
    """The column that the senses are written to, or `ABSENT` if one is to be added."""
    declared: tuple[str, ...]
    """The names in the file's own comment."""

    @property
    def added_name(self) -> str:
        names = ["sense", *(f"sense_{number}" for number in range(2, len(self.declared) + 2))]
        return next(name for name in names if name not in self.declared) + "/"  # the slash marks a set


def columns_of(source: TextFile) -> Columns:
    declared, cells = DECLARATION.names(source.peek()), sample(source.peek())
    names = _given(source, len(cells)) or declared
    if not names:
        names = guessed(cells)
        if len(names) > 1:
            shown = ",".join(names)
            log.info("%s does not name its columns, so they are read as --columns %s", source.name, shown)
    form = place_of(names, "word", "form", "token")
    if form == ABSENT:
        if source.columns:
            raise GraphwsdError(f"--columns must call one column word, as in word,pos,lemma, not {','.join(names)}")
        form = 0  # CWB's first attribute is the word, whatever it is called
    ours, given = _sense_columns(names, cells)
    lemma = place_of(names, "lemma", "baseform", "lempos")
    pos, lemgrams = place_of(names, "upos", "pos", "tag", "xpos", "msd"), place_of(names, "lemgram", "lex")
    layout = Layout(len(names), form, lemma, pos, lemgrams, given, markup=1, relation=place_of(names, "deprel"))
    return Columns(layout, lemma != ABSENT and names[lemma] == "lempos", max(ours, given), declared)


def sample(start: bytes) -> list[Column]:
    """The columns of the first tokens. The commonest width is the file's, so that the odd line gets the blame."""
    lines = [line.decode(errors="ignore") for line in start[: 1 << 18].splitlines()]
    whole = lines[:-1] if len(start) > 1 << 18 else lines
    rows = [line.split("\t") for line in whole if line.strip() and not _STRUCTURE.fullmatch(line.strip())][:1000]
    width = max((widths := Counter(map(len, rows))), key=widths.__getitem__, default=0)
    return list(zip(*([cell.strip() for cell in row] for row in rows if len(row) == width), strict=True))


def guessed(cells: list[Column]) -> tuple[str, ...]:
    """Only a column whose cells show beyond doubt what it is gets a name. The others are carried along unread."""
    if not cells:
        return ("word",)
    names = [_UNNAMED] * len(cells)
    form = int(len(cells) > 1 and all(map(str.isdecimal, cells[0])))  # CWB also takes numbered tokens
    names[form] = "word"
    words = [at for at, word in enumerate(cells[form]) if word.isalpha()]

    def share(column: Column, test: Callable[[str], object]) -> float:
        return sum(bool(test(column[at])) for at in words) / max(len(words), 1)

    def repeats(column: Column, ending: int = 0) -> float:
        firsts = [column[at].strip("|").partition("|")[0].lower() for at in words]
        same = (
            first[: len(first) - ending] == cells[form][at].lower() for at, first in zip(words, firsts, strict=True)
        )
        return sum(same) / max(len(words), 1)

    tests: list[tuple[str, Callable[[Column], object]]] = [
        ("sense", lambda column: _all(_SET, column) and _any(_SPARV_SENSES, column)),
        ("pos", lambda column: share(column, _TAG.fullmatch) > 0.8 and _any(_NOUN_OR_VERB, column)),
        ("lemma", lambda column: 0.25 <= repeats(column) < 1),
        ("lempos", lambda column: share(column, _LEMPOS.fullmatch) > 0.8 and repeats(column, 2) >= 0.25),
        ("lemma", lambda column: repeats(column) == 1 and "lempos" not in names),  # or just the word in lower case
    ]
    for name, test in tests:
        free = (at for at, column in enumerate(cells) if names[at] == _UNNAMED and test(column))
        if name not in names and (found := next(free, None)) is not None:
            names[found] = name
    return tuple(names)


def _given(source: TextFile, width: int) -> tuple[str, ...]:
    """The user's names. Columns after the last one named are not read."""
    names = source.columns
    if 0 < width < len(names):
        raise InputError(source.name, None, f"--columns names {len(names)} columns, but the tokens have {width}")
    return names and (*names, *[_UNNAMED] * (width - len(names)))


def _sense_columns(names: Sequence[str], cells: list[Column]) -> tuple[int, int]:
    """The column of our own earlier answers, which are replaced, or else that of the senses to choose among."""
    columns = list(enumerate(zip(names, cells, strict=False)))
    for at, (name, column) in reversed(columns):
        last_unnamed = name == _UNNAMED and at == len(names) - 1 and max(map(len, column)) > 1
        if (last_unnamed or re.fullmatch(r"sense(_\d+)?", name)) and _all(_OUR_SENSES, column):
            return at, ABSENT
    return ABSENT, next((at for at, (name, column) in columns if name == "sense" and _all(_SET, column)), ABSENT)


def _all(pattern: re.Pattern[str], column: Column) -> bool:
    return all(map(pattern.fullmatch, column))


def _any(pattern: re.Pattern[str], column: Column) -> bool:
    return any(map(pattern.fullmatch, column))
