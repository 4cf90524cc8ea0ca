"""What a format's reader gives the tagger, and what the tagger gives back."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from graphwsd.base.files import Source, StrPath
from graphwsd.base.instances import Instance

if TYPE_CHECKING:
    from graphwsd.formats.tagged import Answers
    from graphwsd.text.grid import Grid

PART_CHARACTERS = 1 << 18


class TextFile(Source):
    """A source, with the names that the user gave its columns."""

    def __init__(self, path: StrPath, encoding: str | None = None, columns: str | Sequence[str] = ()) -> None:
        super().__init__(path, encoding)
        self.columns = column_names(columns if isinstance(columns, str) else " ".join(columns))


def column_names(text: str) -> tuple[str, ...]:
    """In lower case, and without the slash by which CWB marks a set."""
    return tuple(name.lower().rstrip("/") for name in re.findall(r"[^\s,]+", text))


class Token(NamedTuple):
    form: str
    lemma: str = ""


class Tokens(NamedTuple):
    """Tokenised sentences that are context for each other."""

    grid: "Grid"
    ids: Sequence[str]
    """One for each row that is to get an `Answer`."""
    start: int = 0
    stop: int = sys.maxsize
    """The tokens outside these bytes of the table belong to other parts, and are only context."""


class Instances(NamedTuple):
    instances: Sequence[Instance]

    @property
    def ids(self) -> list[str]:
        return list(map(attrgetter("id"), self.instances))

    @classmethod
    def in_parts(cls, instances: Iterable[Instance]) -> Iterator["Instances"]:
        part: list[Instance] = []
        size, rest = 0, iter(instances)
        while some := list(islice(rest, 16)):
            part += some
            size += sum(map(len, map(attrgetter("text"), some))) + 1000
            if size >= PART_CHARACTERS:
                yield cls(part)
                part, size = [], 0
        if part:
            yield cls(part)


class Shard(NamedTuple):
    """A stretch of a file as UTF-8. `data[start:stop]` is to be tagged, and the margins are context."""

    format: str
    data: bytes
    start: int
    stop: int
    offset: int = 0
    """The number of characters in the file before `data`."""
    line: int = 1
    """The number of the line on which `data` begins."""
    file: str = "the text"
    columns: Any = None
    """What the format has learnt of its columns from the start of the file."""


class Clue(NamedTuple):
    """A context word, and the log odds that it adds to the chosen sense against the runner-up."""

    word: str
    weight: float


class Answer(NamedTuple):
    """The sense of one word. For a word that the lexicon lacks, `sense` and `probability` are None."""

    id: str | None
    """None in running text."""
    word: str
    start: int | None
    stop: int | None
    """`start` and `stop` count characters of the text or the instance. They are None for `Tokens`."""
    lemma: str | None
    pos: str | None
    sense: str | None
    gloss: str | None
    """The sense in words."""
    probability: float | None
    candidates: dict[str, float]
    """Every candidate's probability, highest first."""
    clues: tuple[Clue, ...] = ()
    """The context words that counted most, if an explanation was asked for."""


class Part(NamedTuple):
    """A piece of a file that can be tagged alone, so that a file of any size streams."""

    content: Instances | Tokens | Shard
    document: str
    """The file's name, unless the file itself names its documents."""
    write: "Callable[[Answers], bytes] | None" = None
    """Gives this piece back in its own format, from an answer for each instance or each token with an id.

    It is called in the reader's process and in the order of the parts, but after later parts have been read.
    """


class Passage(NamedTuple):
    """Unmarked text for a corpus: a line or a sentence."""

    document: str
    text: str
    lemmas: tuple[tuple[int, int, str], ...] = ()
    """Each word's start, stop and lemma, where the file gives them."""


def joined(document: str, tokens: Sequence[Token]) -> Passage:
    """The tokens as text, with a space between them."""
    lemmas, at = [], 0
    for token in tokens:
        if token.lemma:
            lemmas.append((at, at + len(token.form), token.lemma))
        at += len(token.form) + 1
    return Passage(document, " ".join(token.form for token in tokens), tuple(lemmas))


def instance_parts(document: str, instances: Iterable[Instance]) -> Iterator[Part]:
    return (Part(some, document) for some in Instances.in_parts(instances))
