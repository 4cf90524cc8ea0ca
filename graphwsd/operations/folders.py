"""This machine's model folders: copies, for tagging, of the models in one graph."""

from __future__ import annotations

import shutil
import zlib
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphwsd.base.errors import ModelError
from graphwsd.base.progress import Progress
from graphwsd.base.settings import MODEL_HEADER, Settings, is_name

if TYPE_CHECKING:
    from graphwsd.lexicons.lexicon import Lexicon
    from graphwsd.store.graph import Graph
    from graphwsd.tagging.weights import Weights


class ModelFolders:
    def __init__(self, settings: Settings, progress: Progress) -> None:
        # Tagging does not ask the server, so the settings alone must tell two graphs' `saldo` apart.
        address = f"{(settings.uri or '').rpartition('://')[2]}/{settings.database or 'neo4j'}"
        self._root = settings.home / "models" / (f"{zlib.crc32(address.encode()):08x}" if settings.uri else "local")
        self._progress = progress

    def path(self, name: str) -> Path:
        return self._root / name

    def names(self) -> list[str]:
        return sorted(folder.name for folder in self._root.glob("*/") if is_name(folder.name))

    def exists(self, name: str) -> bool:
        return self.is_model(self.path(name))

    @staticmethod
    def is_model(folder: Path) -> bool:
        return (folder / MODEL_HEADER).exists()

    def origin(self, name: str) -> dict[str, Any]:
        """The database and revision that the folder came from; empty if it cannot be read."""
        from graphwsd.tagging.model_folder import read_header

        try:
            return read_header(self.path(name))["origin"]
        except ModelError:
            return {}

    def is_current(self, name: str, revision: str) -> bool:
        """Whether the folder holds that model, in today's format."""
        from graphwsd.tagging.model_folder import FORMAT, read_header

        return self.origin(name).get("revision") == revision and read_header(self.path(name))["format"] == FORMAT

    def write(self, graph: Graph, name: str, revision: str, lexicon: Lexicon, weights: Weights) -> None:
        with self._locked(name):
            self._write(graph, name, revision, lexicon, weights)

    def refresh(self, graph: Graph, name: str) -> Path:
        """Build the folder from the graph, unless another command has just done so."""
        from graphwsd.store import catalogue, lexicons, models

        with self._locked(name):
            dataset = catalogue.require(graph, name, "lexicon")
            if dataset.revision and not self.is_current(name, dataset.revision):
                lexicon = lexicons.read_lexicon(graph, dataset, self._progress)
                weights = models.read_model(graph, dataset, lexicon, self._progress)
                self._write(graph, name, dataset.revision, lexicon, weights)
        return self.path(name)

    def remove(self, name: str) -> None:
        if self.path(name).exists():
            with self._locked(name):
                (self.path(name) / MODEL_HEADER).unlink(missing_ok=True)  # first, so that no half model is left
                shutil.rmtree(self.path(name), ignore_errors=True)

    def _write(self, graph: Graph, name: str, revision: str, lexicon: Lexicon, weights: Weights) -> None:
        from graphwsd.tagging.model_folder import write_model

        self._progress("Building the model folder", 0, None)
        origin = {"lexicon": name, "database": graph.id, "revision": revision}
        write_model(lexicon, weights, self.path(name), origin=origin)

    def _locked(self, name: str) -> AbstractContextManager[Any]:
        from filelock import FileLock

        self._root.mkdir(parents=True, exist_ok=True)
        return FileLock(self._root / f".{name}.lock")
