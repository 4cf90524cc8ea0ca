"""Synset offsets. An offset is a byte position in a data file, so it holds for one build of WordNet only."""

import re
from collections.abc import Container, Iterable

from graphwsd.lexicons.lexicon import Synset

_OFFSET = re.compile(r"(?<!\d)(\d{8})-?([nvasr])$")

# Debian's WordNet 3.0 mends three lines, which moves these runs of synsets: first, last, bytes moved.
_DEBIAN_SHIFTS = {"v": (613036, 2422681, 18), "a": (1681478, 3155307, 1)}


def offset_id(name: str) -> str | None:
    """`02131777-v` for `02131777v` or `omw-cmn-02131777-v`. Satellites count as adjectives."""
    match = _OFFSET.search(name)
    return f"{match[1]}-{match[2].replace('s', 'a')}" if match else None


def by_offset(synsets: Iterable[Synset]) -> dict[str, str]:
    """The id of each synset that has an offset in its id."""
    return {offset: synset.id for synset in synsets if (offset := offset_id(synset.id))}


def is_debian_build(offsets: Container[str]) -> bool:
    return all(f"{end:08}-{pos}" in offsets for pos, (*ends, _) in _DEBIAN_SHIFTS.items() for end in ends)


def from_debian(offset: str) -> str:
    """Princeton's offset for one of Debian's."""
    number, pos = int(offset[:8]), offset[-1]
    first, last, shift = _DEBIAN_SHIFTS.get(pos, (0, 0, 0))
    return f"{number - shift:08}-{pos}" if first <= number <= last else offset
