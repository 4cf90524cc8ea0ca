"""The verb `query`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from graphwsd.client.session import Session

if TYPE_CHECKING:
    import pandas as pd

    from graphwsd.store.queries import Answer


class QueryVerbs(Session):
    def query(
        self, query: str, parameters: Mapping[str, Any] | None = None, /, *, write: bool = False, **more: Any
    ) -> pd.DataFrame:
        """Run Cypher, or a named query, and return its table. It may write only if `write` is set."""
        import pandas as pd

        with self.answer(query, {**(parameters or {}), **more}, write=write) as (columns, rows):
            return pd.DataFrame(list(rows), columns=columns)

    def stream(
        self, query: str, parameters: Mapping[str, Any] | None = None, /, **more: Any
    ) -> Iterator[dict[str, Any]]:
        """The rows of a reading query, one at a time."""
        with self.answer(query, {**(parameters or {}), **more}) as (columns, rows):
            for row in rows:
                yield dict(zip(columns, row, strict=True))

    def answer(
        self, query: str, parameters: Mapping[str, Any], *, write: bool = False
    ) -> AbstractContextManager[Answer]:
        """A query's column names and rows, which can be read until the block ends."""
        from graphwsd.store.queries import answer

        return answer(self.connect(), query, parameters, write=write)

    def named_queries(self) -> pd.DataFrame:
        """The queries that `query` knows by name, with their parameters. This needs no server."""
        import json

        import pandas as pd

        from graphwsd.store.cypher import named_queries

        rows = []
        for query in named_queries().values():
            shown = [
                f"[{name}={json.dumps(query.defaults[name])}]" if name in query.defaults else name
                for name in query.parameters
            ]
            rows.append((query.name, " ".join(shown), query.purpose))
        return pd.DataFrame(rows, columns=["name", "parameters", "purpose"])
