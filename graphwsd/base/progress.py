"""How long jobs say where they are. Notices go to the `graphwsd` logger instead."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

Progress = Callable[[str, int, int | None], None]
"""Called with the step's name, the units done, and the units in all (None if unknown)."""


class ByteCount(int):
    """The units done, when they are bytes, so that they can be shown as such."""


def silent(step: str, done: int, total: int | None) -> None:
    """The default `Progress`."""


def tracked(items: Iterable[T], step: str, total: int | None, progress: Progress) -> Iterator[T]:
    """Yield `items`, reporting each when the caller has finished with it."""
    progress(step, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        progress(step, done, total)
