"""The pieces in which a format gives a file to the tagger, or to a corpus."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.files import Source, StrPath
from graphwsd.base.instances import Instance
from graphwsd.base.kernels import Bytes, Records
from graphwsd.formats.annotations import Annotated, Places, own_rows
from graphwsd.text.grid import Grid
from graphwsd.text.reader import Analysis, Reader

PART_CHARACTERS = 1 << 18
SHARD_TOKENS = 1 << 16

Writer = Callable[[Annotated], bytes | Bytes]
"""It runs in a worker, perhaps on another machine, so it holds no open file."""


class TextFile(Source):
    """A source, with the names that the user gave its columns."""

    def __init__(self, path: StrPath, encoding: str | None = None, columns: str | Sequence[str] = ()) -> None:
        super().__init__(path, encoding)
        self.columns = column_names(columns if isinstance(columns, str) else " ".join(columns))


def column_names(text: str) -> tuple[str, ...]:
    """In lower case, and without the slash by which CWB marks a set."""
    return tuple(name.lower().rstrip("/") for name in re.findall(r"[^\s,]+", text))


class Request(NamedTuple):
    """How a file's parts are wanted."""

    margin: int = 1
    """The tokens of context on either side of a part."""
    tokens: int = SHARD_TOKENS
    """Roughly how many a shard has."""
    suffix: str = ""
    """That of the file which the result is for."""


class Content(Protocol):
    """Words to tag, in one of the shapes that input has."""

    @property
    def own(self) -> slice:
        """The bytes of the analysis whose words are to be answered. The others belong to other parts."""

    def analyse(self, reader: Reader) -> Analysis: ...

    def places(self, analysis: Analysis, words: Records, rows: NDArray[np.int32]) -> Places:
        """Of the words that have these spans of bytes, and these rows."""


class Part(NamedTuple):
    """A piece of a file that can be tagged alone, so that a file of any size streams."""

    content: Content
    document: str
    """The file's name, unless the file itself names its documents."""
    write: Writer | None = None
    """Gives this piece back in its own format."""


class Shard(NamedTuple):
    """A stretch of a file as UTF-8. `data[start:stop]` is to be tagged, and the margins are context."""

    data: bytes
    start: int
    stop: int
    offset: int = 0
    """The number of characters in the file before `data`."""
    line: int = 1
    """The number of the line on which `data` begins."""
    file: str = "the text"
    split: "Callable[[Shard], Grid] | None" = None
    """Finds the tokens, unless it is running text."""
    columns: Any = None
    """What the format has learnt of its columns from the start of the file."""

    @property
    def own(self) -> slice:
        return slice(self.start, self.stop)

    def analyse(self, reader: Reader) -> Analysis:
        return reader.tokens(self.split(self)) if self.split else reader.text(self.data)

    def places(self, analysis: Analysis, words: Records, rows: NDArray[np.int32]) -> Places:
        continuations = (analysis.data.view(np.int8) < -0x40).nonzero()[0]
        offsets = np.empty((len(words), 2), np.int64)
        offsets[:, 0], offsets[:, 1] = words["start"], words["stop"]
        return Places(None, offsets - continuations.searchsorted(offsets) + self.offset)


class Tokens(NamedTuple):
    """Tokenised sentences that are context for each other."""

    grid: Grid
    ids: Sequence[str | int]
    """One for each of its own rows."""
    own: slice = slice(0, sys.maxsize)

    def analyse(self, reader: Reader) -> Analysis:
        return reader.tokens(self.grid)

    def places(self, analysis: Analysis, words: Records, rows: NDArray[np.int32]) -> Places:
        return Places([str(self.ids[row]) for row in (rows - own_rows(self.grid, self.own).start).tolist()], None)


class Instances(NamedTuple):
    instances: Sequence[Instance]
    own: slice = slice(0, sys.maxsize)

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

    def analyse(self, reader: Reader) -> Analysis:
        return reader.marked(self.instances)

    def places(self, analysis: Analysis, words: Records, rows: NDArray[np.int32]) -> Places:
        marked = [self.instances[row] for row in rows.tolist()]
        ids, *offsets = (list(map(attrgetter(field), marked)) for field in ("id", "start", "stop"))
        return Places(ids, np.array(offsets, np.int64).T)


def instance_parts(document: str, instances: Iterable[Instance]) -> Iterator[Part]:
    return (Part(some, document) for some in Instances.in_parts(instances))


class Passage(NamedTuple):
    """Unmarked text for a corpus: a line or a sentence."""

    document: str
    text: str
    lemmas: tuple[tuple[int, int, str], ...] = ()
    """Each word's start, stop and lemma, where the file gives them."""


def joined(document: str, tokens: Sequence[tuple[str, str]]) -> Passage:
    """Tokens, each a form and its lemma, as text with a space between them."""
    lemmas, at = [], 0
    for form, lemma in tokens:
        if lemma:
            lemmas.append((at, at + len(form), lemma))
        at += len(form) + 1
    return Passage(document, " ".join(form for form, _ in tokens), tuple(lemmas))
