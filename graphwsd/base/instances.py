"""One occurrence of a word in a text."""

from typing import NamedTuple


class Instance(NamedTuple):
    """The target is `text[start:stop]`. There is no gold label here, so none can reach a method."""

    id: str
    text: str
    start: int
    stop: int
    lemma: str
    pos: str | None = None
