"""Plain running text."""

from collections.abc import Iterator

from graphwsd.base.files import Source
from graphwsd.formats.parts import Passage


def passages(source: Source) -> Iterator[Passage]:
    return (Passage(source.name, line) for _, line in source.lines() if line.strip())
