"""Plain running text."""

from collections.abc import Iterator

from graphwsd.base.files import Source
from graphwsd.formats.parts import Part, Passage, Request
from graphwsd.formats.shards import cut

# A word ends at a space. Chinese has none, but its punctuation marks begin with these two bytes.
_UNIT = rb"\s*+[^\s\xe3\xef]*+(?:\s|[\xe3\xef]..)"


def read(source: Source, request: Request) -> Iterator[Part]:
    return (Part(shard, source.name) for shard in cut(source, _UNIT, request.margin, 7 * request.tokens))


def passages(source: Source) -> Iterator[Passage]:
    return (Passage(source.name, line) for _, line in source.lines() if line.strip())
