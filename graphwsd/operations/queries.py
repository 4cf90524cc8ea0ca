"""The verb `query`."""

import json
from collections.abc import Mapping
from typing import Any

import pandas as pd

from graphwsd.operations.rows import answer
from graphwsd.operations.session import Session
from graphwsd.store import cypher


def query(
    session: Session, query: str, parameters: Mapping[str, Any] | None = None, /, *, write: bool = False, **more: Any
) -> pd.DataFrame:
    """Run Cypher, or a named query, and return its table. It may write only if `write` is set."""
    with answer(session, query, {**(parameters or {}), **more}, write=write) as (columns, rows):
        return pd.DataFrame(list(rows), columns=columns)


def named_queries(session: Session) -> pd.DataFrame:
    """The queries that `query` knows by name, with their parameters. This needs no server."""

    rows = []
    for query in cypher.named_queries().values():
        shown = [
            f"[{name}={json.dumps(query.defaults[name])}]" if name in query.defaults else name
            for name in query.parameters
        ]
        rows.append((query.name, " ".join(shown), query.purpose))
    return pd.DataFrame(rows, columns=["name", "parameters", "purpose"])
