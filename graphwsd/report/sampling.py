"""Which contexts a page shows. All are counted, but a page of millions would not open."""

from collections.abc import Mapping
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from graphwsd.induction.words import REACH

LINES = 60_000
"""About how many contexts a page shows, besides one for each sense."""
LINES_A_WORD = 1000
CHARACTERS = 12_000_000
"""About how much text a page holds."""
WIDTH = REACH
"""The most characters shown on each side of a word: all that induction read, and so any ordinary sentence."""

_OPEN_WEIGHT = 10
_LEAST = 5


class Frequency(NamedTuple):
    contexts: int
    is_open: bool
    """Whether the word may have more than one sense."""


class Quota(NamedTuple):
    lemma: str
    quota: int
    """Its senses share these lines in proportion."""
    least: int
    """But a rare sense gets this many, if it has them."""


class Line(NamedTuple):
    left: str
    word: str
    right: str
    document: str
    typicality: float | None
    probability: float | None
    confirmed: bool

    @property
    def text(self) -> str:
        return self.left + self.word + self.right


class Cell(NamedTuple):
    """A word's contexts that have the same cluster and the same sense. Either may be missing."""

    lemma: str
    pos: str | None
    cluster: dict[str, Any] | None
    sense: dict[str, Any] | None
    size: int
    lines: list[Line]


def quotas(words: Mapping[str, Frequency], lines: int = LINES) -> list[Quota]:
    """Share out the lines by the root of frequency, and most to words whose sense is an open question."""
    counts, is_open = np.array(list(words.values())).reshape(-1, 2).T
    weights = np.sqrt(counts) * np.where(is_open, _OPEN_WEIGHT, 1)
    offers = (
        np.minimum(counts, scale * weights).clip(max=LINES_A_WORD) for scale in LINES_A_WORD * 0.9 ** np.arange(200)
    )
    shares = next(offer for offer in offers if offer.sum() <= lines).astype(int).tolist()
    return [Quota(word, share, min(_LEAST, share // 3 + 1)) for word, share in zip(words, shares, strict=True)]


def thinned(cells: list[Cell], characters: int = CHARACTERS) -> list[Cell]:
    """Where contexts are long, a page has fewer. A cell's lines are in random order, so the first are a sample."""
    size = sum(map(len, {line.text for cell in cells for line in cell.lines}))
    share = characters / max(size, characters)
    return [cell._replace(lines=cell.lines[: ceil(share * len(cell.lines))]) for cell in cells]
