"""Plain running text."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from graphwsd.base.files import Source
from graphwsd.formats.parts import Part, Passage, Request
from graphwsd.formats.shards import cut
from graphwsd.text.spans import plain_reader, word_spans

# A word ends at a space. Chinese has none, but its punctuation marks begin with these two bytes.
_UNIT = rb"\s*+[^\s\xe3\xef]*+(?:\s|[\xe3\xef]..)"


def read(source: Source, request: Request) -> Iterator[Part]:
    return (Part(shard, source.name) for shard in cut(source, _UNIT, request.margin, 7 * request.tokens))


def passages(source: Source) -> Iterator[Passage]:
    """Each line, together with the next ones if a sentence goes on in them."""
    rest = ""
    for _, data in source.chunks():
        *whole, rest = _lines_of_whole_sentences(rest + data.decode())
        if not whole:  # a sentence as long as a chunk must end somewhere
            whole, rest = [rest], ""
        yield from (Passage(source.name, text.strip("\r\n")) for text in whole if text.strip())
    if rest:
        yield Passage(source.name, rest.strip("\r\n"))


def _lines_of_whole_sentences(text: str) -> list[str]:
    words = word_spans(plain_reader(), text)
    ends = np.flatnonzero(np.diff(words["sentence"]))
    gaps = zip(words["stop"][ends].tolist(), words["start"][ends + 1].tolist(), strict=True)
    cuts = filter(None, (max(text.rfind("\n", *gap), text.rfind("\r", *gap)) + 1 for gap in gaps))
    return [text[start:stop] for start, stop in pairwise([0, *cuts, len(text)])]
