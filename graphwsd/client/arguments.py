"""What the verbs accept."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

from graphwsd.base.files import StrPath


def listed(value: StrPath | Iterable[Any]) -> list[Any]:
    """One name or path is a list of one, not of its letters."""
    return [value] if isinstance(value, str | PathLike) else list(value)
