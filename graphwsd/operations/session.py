"""What the verbs share: the settings, the connection and the models. The store is imported on connecting."""

from __future__ import annotations

import logging
import time
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from graphwsd.base.errors import ServerError
from graphwsd.base.files import StrPath
from graphwsd.base.progress import Progress, silent
from graphwsd.base.settings import Settings, check_name, is_name
from graphwsd.operations.folders import ModelFolders

if TYPE_CHECKING:
    import neo4j
    import py2neo

    from graphwsd.server.local import LocalServer
    from graphwsd.store.graph import Graph
    from graphwsd.tagging import Tagger
    from graphwsd.wsd.exploring import Explorer

log = logging.getLogger(__name__)

_TAGGING_TO_ASKING = 20  # so that asking the server takes a twentieth of a loop of short calls
_PAUSE_AFTER_FAILURE = 60  # seconds


class Session:
    def __init__(
        self,
        connection: neo4j.Driver | py2neo.Graph | None = None,
        *,
        home: StrPath | None = None,
        uri: str | None = None,
        username: str | None = None,
        password: str | None = None,
        database: str | None = None,
        progress: Progress = silent,
    ) -> None:
        """Each argument overrides its environment variable. With no server named, the private one is used."""
        given: dict[str, Any] = {"home": home, "uri": uri, "username": username, "password": password}
        given["database"] = database
        self._graph: Graph | None = None
        self._driver_is_ours = True
        if connection is not None:
            from graphwsd.operations.connections import borrow

            self._graph, given = borrow(connection, given)
            self._driver_is_ours = self._graph is None
        chosen = {name: value for name, value in given.items() if value is not None}
        self.settings = replace(Settings.from_environment(), **chosen)
        self.progress = progress
        self._next_question: dict[StrPath, float] = {}
        self.folders = ModelFolders(self.settings, progress)
        self.taggers: dict[tuple[StrPath, bool, str | None], tuple[str, tuple[int, int] | None, Tagger]] = {}
        """Each open tagger by its lexicon and options, after its header's path and the version of that file."""
        self.explored: tuple[tuple[str, str | None], Explorer] | None = None
        """The last lexicon to be explored, after its name and digest."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection, unless it is the caller's, and let go of the models. The local server keeps running."""
        self.taggers.clear()  # Windows cannot delete a model while it is mapped
        if self._graph and self._driver_is_ours:
            self._graph.driver.close()
            self._graph = None

    def connect(self) -> Graph:
        """The graph, migrated, with interrupted work finished and model folders up to date. Call it once a verb."""
        from graphwsd.operations.recovery import settle

        graph = self.open_graph()
        settle(graph, self.folders, self.progress)
        return graph

    def writing(self, name: str) -> AbstractContextManager[Graph]:
        """The graph, for a `with` block in which all other writers to `name` are kept out."""
        from graphwsd.operations.recovery import sole_writer

        check_name(name)
        return sole_writer(self.connect(), name, self.folders, self.progress)

    def follow_shared_model(self, lexicon: StrPath) -> None:
        """Others can train on a server that is not the private one, so ask it whether the folder is still its model."""
        if not self.settings.uri or (start := time.monotonic()) < self._next_question.get(lexicon, 0):
            return
        if isinstance(lexicon, str) and is_name(lexicon) and self.folders.exists(lexicon):
            answered = None
            try:
                graph = self._graph or self.open_graph()
                start = time.monotonic()
                revision = graph.read("model_revision", name=lexicon)[0]["revision"]
                answered = time.monotonic()
                if revision != self.folders.origin(lexicon).get("revision"):
                    self.connect()
            except ServerError as error:
                log.warning("using this machine's copy of %s, which may be out of date: %s", lexicon, error)
            now = time.monotonic()
            pause = min((answered - start) * _TAGGING_TO_ASKING, 1) if answered else _PAUSE_AFTER_FAILURE
            self._next_question[lexicon] = now + pause

    def open_graph(self) -> Graph:
        """The graph as it is, unlike `connect`."""
        from graphwsd.store.graph import Graph
        from graphwsd.store.schema import check_schema

        if self._graph and not self.settings.uri:
            server = self.local_server().current
            if self._graph.address != server.uri or not server.answers():
                self.close()  # it has been stopped since the last verb
        if self._graph is None:
            self._graph = Graph.connect(self.settings if self.settings.uri else self.local_server().start())
        check_schema(self._graph)
        return self._graph

    def local_server(self) -> LocalServer:
        from graphwsd.server.local import LocalServer

        return LocalServer(self.settings, self.progress)
