"""Plain running text."""

from collections.abc import Iterator

from graphwsd.base.files import Source
from graphwsd.formats.parts import Passage, Shard
from graphwsd.formats.shards import cut

# A word ends at a space. Chinese has none, but its punctuation marks begin with these two bytes.
_UNIT = rb"\s*+[^\s\xe3\xef]*+(?:\s|[\xe3\xef]..)"


def shards(source: Source, margin: int, size: int) -> Iterator[Shard]:
    return cut(source, "text", _UNIT, margin, 7 * size)


def passages(source: Source) -> Iterator[Passage]:
    return (Passage(source.name, line) for _, line in source.lines() if line.strip())
