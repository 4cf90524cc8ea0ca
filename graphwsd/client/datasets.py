"""The verbs `list` and `drop`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from graphwsd.base.files import StrPath
from graphwsd.base.wording import counted
from graphwsd.client.arguments import listed
from graphwsd.client.session import Session

if TYPE_CHECKING:
    import pandas as pd


class DatasetVerbs(Session):
    def list(self) -> pd.DataFrame:
        """Each lexicon and corpus, with its size, its state and how its model was made."""
        import pandas as pd

        from graphwsd.store import catalogue, models

        rows, graph = [], self.connect()
        for dataset in catalogue.datasets(graph).values():
            documents = counted(dataset.documents, "document") if dataset.documents else ""
            tags = f"tagged with {' and '.join(dataset.lexicons)}" if dataset.lexicons else ""
            size = ", ".join(filter(None, [dataset.summary, documents, tags]))
            model = " ".join(f"{option}={value}" for option, value in (dataset.recipe or {}).items())
            status = models.staleness(graph, dataset) or dataset.status
            rows.append((dataset.name, dataset.kind, dataset.language, size, status, model))
        return pd.DataFrame(rows, columns=["name", "kind", "language", "size", "state", "model"])

    def drop(
        self,
        name: str,
        *,
        documents: StrPath | Sequence[StrPath] = (),
        unfinished: bool = False,
        force: bool = False,
    ) -> None:
        """Remove a lexicon or corpus; or just its `documents`, or with `unfinished` those that are not whole.

        Without `force`, refuse if users' work or another dataset depends on what would go.
        """
        from graphwsd.store import catalogue, dropping, schema

        chosen = list(map(os.fspath, listed(documents)))
        catalogue.find(self._open(), name, "corpus" if unfinished or chosen else None)
        with self.writing(name) as graph:
            if chosen:
                dropping.drop_named(graph, name, chosen, force=force, progress=self.progress)
            if unfinished:
                dropping.drop_unfinished(graph, name, force=force, progress=self.progress)
            if chosen or unfinished:
                return
            # It is gone by now if an earlier drop was interrupted, since connecting finishes that.
            if dataset := catalogue.datasets(graph).get(name):
                if not force:
                    dropping.check_drop(graph, name)
                dropping.drop(graph, dataset, self.progress)
            self._folders.remove(name)
        schema.remove_schema(graph)
