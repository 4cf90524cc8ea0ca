"""What the verbs accept. The command line reads this at every start, so it imports nothing heavy."""

from collections.abc import Iterable
from os import PathLike
from typing import Any, Literal

from graphwsd.base.files import StrPath

Export = Literal["model", "word2vec"]
Method = Literal["ppr", "walks"]
Walker = Literal["cypher", "memory"]

SALDO_URL = "https://svn.spraakbanken.gu.se/sb-arkiv/pub/lmf"


def listed(value: StrPath | Iterable[Any]) -> list[Any]:
    """One name or path is a list of one, not of its letters."""
    return [value] if isinstance(value, str | PathLike) else list(value)
