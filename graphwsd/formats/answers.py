"""What answer files hold."""

from typing import NamedTuple

from graphwsd.base.instances import Instance


class Labelled(NamedTuple):
    """An instance's senses or clusters, as gold or as predicted."""

    id: str
    word: str
    """The lemma, as `access.n` where a part of speech is given. Empty if the file does not say."""
    labels: list[str]
    """Best first. Empty for an instance that was not answered."""


class MarkedInstance(NamedTuple):
    """An instance with the senses that a person gave it, as they were written."""

    instance: Instance
    place: int | str
    """For messages: its line, or its id."""
    labels: list[str]


class Mark(NamedTuple):
    """The same for a row of a grid."""

    row: int
    place: int | str
    labels: list[str]


class Clustered(NamedTuple):
    instance: Instance
    cluster: str
    saved: str | None = None
    """The `csv.Row.saved` of an instance that came from a table."""


def word_name(lemma: str, pos: str | None) -> str:
    return f"{lemma}.{pos}" if lemma and pos else lemma
