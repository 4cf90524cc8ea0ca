"""The verbs `list` and `drop`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from graphwsd.base.wording import counted
from graphwsd.client.session import Session

if TYPE_CHECKING:
    import pandas as pd


class DatasetVerbs(Session):
    def list(self) -> pd.DataFrame:
        """Each lexicon and corpus, with its size, its state and how its model was made."""
        import pandas as pd

        from graphwsd.store import catalogue

        rows = []
        for dataset in catalogue.datasets(self.connect()).values():
            documents = counted(dataset.documents, "document") if dataset.documents else ""
            size = ", ".join(filter(None, [dataset.summary, documents]))
            model = " ".join(f"{option}={value}" for option, value in (dataset.recipe or {}).items())
            rows.append((dataset.name, dataset.kind, dataset.language, size, dataset.status, model))
        return pd.DataFrame(rows, columns=["name", "kind", "language", "size", "state", "model"])

    def drop(self, name: str, *, unfinished: bool = False, force: bool = False) -> None:
        """Remove a lexicon or corpus; or with `unfinished`, just the documents whose storing was interrupted.

        Without `force`, refuse if users' work or another dataset depends on what would go.
        """
        from graphwsd.store import catalogue, dropping

        catalogue.find(self._open(), name, "corpus" if unfinished else None)
        with self.writing(name) as graph:
            if unfinished:
                dropping.drop_unfinished(graph, name, force=force, progress=self.progress)
                return
            # It is gone by now if an earlier drop was interrupted, since connecting finishes that.
            if dataset := catalogue.datasets(graph).get(name):
                if not force:
                    dropping.check_drop(graph, f"{name}/")
                dropping.drop(graph, dataset, self.progress)
            self._folders.remove(name)
