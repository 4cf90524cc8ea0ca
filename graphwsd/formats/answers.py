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


class Clustered(NamedTuple):
    instance: Instance
    cluster: str
    saved: str | None = None
    """The `csv.Row.saved` of an instance that came from a table."""


def word_name(lemma: str, pos: str | None) -> str:
    return f"{lemma}.{pos}" if lemma and pos else lemma
