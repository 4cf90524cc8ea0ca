"""The pieces in which a format gives a file to the tagger, or to a corpus."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.files import Source, StrPath
from graphwsd.base.instances import Instance
from graphwsd.base.kernels import Bytes, Records
from graphwsd.formats.annotations import Annotated, Places
from graphwsd.text.grid import Grid
from graphwsd.text.reader import BETWEEN_TEXTS, Analysis, Reader
from graphwsd.text.spans import characters_before

T = TypeVar("T")

PART_CHARACTERS = 1 << 18
SHARD_TOKENS = 1 << 16
EVERYTHING = slice(0, sys.maxsize)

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

    margin: int = 8
    """The tokens of context on either side of a part."""
    tokens: int = SHARD_TOKENS
    """Roughly how many a shard has."""
    suffix: str = ""
    """That of the file which the result is for."""
    synsets: bool = False
    """Whether a table is to get columns for them."""
    one_core: bool = False


class Content(Protocol):
    """Words to tag, in one of the shapes that input has."""

    @property
    def own(self) -> slice:
        """The bytes of the analysis whose words are to be answered. The others belong to other parts."""

    def analyse(self, reader: Reader) -> Analysis: ...

    def places(self, data: Bytes, words: Records, rows: NDArray[np.int32]) -> Places:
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

    def tokens(self) -> Grid:
        assert self.split
        return self.split(self)

    def analyse(self, reader: Reader) -> Analysis:
        return reader.tokens(self.tokens()) if self.split else reader.text(self.data)

    def places(self, data: Bytes, words: Records, rows: NDArray[np.int32]) -> Places:
        return Places(None, _in_characters(data, words) + self.offset)


class Tokens(NamedTuple):
    """Tokenised sentences that are context for each other."""

    grid: Grid
    ids: Sequence[str | int]
    """One for each row."""
    prepare: Callable[[Grid], Grid] | None = None
    """What is left for a worker to do to the cells. They keep their places."""
    own: slice = EVERYTHING

    def tokens(self) -> Grid:
        return self.prepare(self.grid) if self.prepare else self.grid

    def analyse(self, reader: Reader) -> Analysis:
        return reader.tokens(self.tokens())

    def places(self, data: Bytes, words: Records, rows: NDArray[np.int32]) -> Places:
        return Places([str(self.ids[row]) for row in rows.tolist()], None)


class Instances(NamedTuple):
    instances: Sequence[Instance]
    own: slice = EVERYTHING

    @classmethod
    def in_parts(cls, instances: Iterable[Instance]) -> Iterator["Instances"]:
        return map(cls, _batches(instances, attrgetter("text")))

    def analyse(self, reader: Reader) -> Analysis:
        return reader.marked(self.instances)

    def places(self, data: Bytes, words: Records, rows: NDArray[np.int32]) -> Places:
        marked = [self.instances[row] for row in rows.tolist()]
        ids, *offsets = (list(map(attrgetter(field), marked)) for field in ("id", "start", "stop"))
        return Places(ids, np.array(offsets, np.int64).T)


class Texts(NamedTuple):
    """Strings of running text, each a passage of its own."""

    texts: Sequence[str]
    own: slice = EVERYTHING

    @classmethod
    def in_parts(cls, texts: Iterable[str]) -> Iterator["Texts"]:
        return map(cls, _batches(texts, str))

    def analyse(self, reader: Reader) -> Analysis:
        return reader.text(BETWEEN_TEXTS.join(self.texts).encode(errors="replace"))

    def places(self, data: Bytes, words: Records, rows: NDArray[np.int32]) -> Places:
        return Places(None, self.locate(data, words)[1])

    def locate(self, data: Bytes, words: Records) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        """The number of each word's string, and its characters there."""
        starts = np.cumsum([0, *(len(text) + len(BETWEEN_TEXTS) for text in self.texts)])
        offsets = _in_characters(data, words)
        numbers = starts.searchsorted(offsets[:, 0], "right") - 1
        return numbers, offsets - starts[numbers, None]


def _in_characters(data: Bytes, words: Records) -> NDArray[np.int64]:
    before = characters_before(data)
    offsets = np.empty((len(words), 2), np.int64)
    offsets[:, 0], offsets[:, 1] = before[words["start"]], before[words["stop"]]
    return offsets


def _batches(items: Iterable[T], text_of: Callable[[T], str]) -> Iterator[list[T]]:
    batch: list[T] = []
    size, rest = 0, iter(items)
    while some := list(islice(rest, 16)):
        batch += some
        size += sum(map(len, map(text_of, some))) + 1000
        if size >= PART_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def instance_parts(document: str, instances: Iterable[Instance]) -> Iterator[Part]:
    return (Part(some, document) for some in Instances.in_parts(instances))


class Passage(NamedTuple):
    """Unmarked text for a corpus: a line or a sentence."""

    document: str
    text: str
    lemmas: tuple[tuple[int, int, str], ...] = ()
    """Each word's start, stop and lemma, where the file gives them."""
