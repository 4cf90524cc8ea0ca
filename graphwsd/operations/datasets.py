"""The verbs `list` and `drop`."""

import os
from collections.abc import Sequence

import pandas as pd

from graphwsd.base.files import StrPath
from graphwsd.base.wording import counted
from graphwsd.operations.arguments import listed
from graphwsd.operations.session import Session
from graphwsd.store import catalogue, dropping, models, schema


def list_datasets(session: Session) -> pd.DataFrame:
    """Each lexicon and corpus, with its size, its state and how its model was made."""

    rows, graph = [], session.connect()
    for dataset in catalogue.datasets(graph).values():
        documents = counted(dataset.documents, "document") if dataset.documents else ""
        tags = f"tagged with {' and '.join(dataset.lexicons)}" if dataset.lexicons else ""
        size = ", ".join(filter(None, [dataset.summary, documents, tags]))
        model = " ".join(f"{option}={value}" for option, value in (dataset.recipe or {}).items())
        status = models.staleness(graph, dataset) or dataset.status
        rows.append((dataset.name, dataset.kind, dataset.language, size, status, model))
    return pd.DataFrame(rows, columns=["name", "kind", "language", "size", "state", "model"])


def drop(
    session: Session,
    name: str,
    *,
    documents: StrPath | Sequence[StrPath] = (),
    unfinished: bool = False,
    force: bool = False,
) -> None:
    """Remove a lexicon or corpus; or just its `documents`, or with `unfinished` those that are not whole.

    Without `force`, refuse if users' work or another dataset depends on what would go.
    """
    chosen = list(map(os.fspath, listed(documents)))
    catalogue.find(session.open_graph(), name, "corpus" if unfinished or chosen else None)
    with session.writing(name) as graph:
        if chosen:
            dropping.drop_named(graph, name, chosen, force=force, progress=session.progress)
        if unfinished:
            dropping.drop_unfinished(graph, name, force=force, progress=session.progress)
        if chosen or unfinished:
            return
        # It is gone by now if an earlier drop was interrupted, since connecting finishes that.
        if dataset := catalogue.datasets(graph).get(name):
            if not force:
                dropping.check_drop(graph, name)
            dropping.drop(graph, dataset, session.progress)
        session.folders.remove(name)
    schema.remove_schema(graph)
