"""A query's rows as they arrive. These verbs need no pandas, which is slow to import."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any

from graphwsd.operations.session import Session
from graphwsd.store import queries
from graphwsd.store.queries import QueryResult


def stream(
    session: Session, query: str, parameters: Mapping[str, Any] | None = None, /, **more: Any
) -> Iterator[dict[str, Any]]:
    """The rows of a reading query, one at a time."""
    with answer(session, query, {**(parameters or {}), **more}) as (columns, rows):
        for row in rows:
            yield dict(zip(columns, row, strict=True))


def answer(
    session: Session, query: str, parameters: Mapping[str, Any], *, write: bool = False
) -> AbstractContextManager[QueryResult]:
    """A query's column names and rows, which can be read until the block ends."""
    return queries.answer(session.connect(), query, parameters, write=write)
