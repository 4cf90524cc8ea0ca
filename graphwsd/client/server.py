"""The `db` verbs."""

from dataclasses import dataclass
from pathlib import Path

from graphwsd.base.errors import GraphwsdError, ServerError
from graphwsd.base.files import StrPath
from graphwsd.base.settings import Settings
from graphwsd.client.session import Session


@dataclass(frozen=True)
class ServerStatus:
    running: bool
    uri: str | None
    username: str
    password_file: Path | None = None
    """Where the private server's password is. None for a server named by the settings."""
    problem: str | None = None


class ServerVerbs(Session):
    def start_server(self) -> ServerStatus:
        """Start the private server unless it runs. A server named by the settings is only checked."""
        self.connect()
        return self.server_status()

    def stop_server(self) -> bool:
        """Stop the private server. Returns whether it was running."""
        self._require_local("stop")
        self.close()
        return self._local_server().stop()

    def server_status(self) -> ServerStatus:
        """Whether the server runs, and how to connect to it. This starts nothing."""
        if self.settings.uri:
            try:
                self._open()
            except ServerError as error:
                return ServerStatus(False, self.settings.uri, self.settings.username, problem=str(error))
            return ServerStatus(True, self.settings.uri, self.settings.username)
        server = self._local_server()
        running = server.current.process() is not None
        return ServerStatus(running, server.current.uri if running else None, "neo4j", server.password_file)

    def backup(self, file: StrPath) -> None:
        """Write the private server's whole database, users' own nodes included, to one file."""
        from graphwsd.server.backup import write_backup

        self._require_local("back up")
        if self.connect().read("is_empty")[0]["empty"] and Path(file).is_file() and Path(file).stat().st_size:
            raise GraphwsdError(f"the graph in {self.settings.home} is empty, so {file} is not overwritten with it")
        write_backup(self._local_server(), Path(file), self.progress)

    def restore(self, file: StrPath) -> None:
        """Replace the private server's database with a backup, once that has been opened and checked."""
        from graphwsd.server.backup import restore_backup
        from graphwsd.store import catalogue
        from graphwsd.store.graph import Graph
        from graphwsd.store.schema import check_schema

        def check(settings: Settings) -> None:
            graph = Graph.connect(settings)
            with graph.driver:
                check_schema(graph)

        self._require_local("restore")
        self.close()
        restore_backup(self._local_server(), Path(file), check, self.progress)
        graph = self.connect()
        models = {name for name, dataset in catalogue.datasets(graph).items() if dataset.revision and not dataset.state}
        for name in set(self._folders.names()) - models:
            self._folders.remove(name)
        for name in sorted(models):
            self._folders.refresh(graph, name)

    def index(self, lexicon: str, *, drop: bool = False) -> None:
        """Build the vector index that speeds up `nearest_senses`, or with `drop` remove it."""
        from graphwsd.store import catalogue, vector_index

        graph = self.connect()
        if drop:
            vector_index.drop_index(graph)
        else:
            catalogue.require_model(graph, lexicon)
            self.progress("Building the vector index", 0, None)
            vector_index.build_index(graph, lexicon)

    def _require_local(self, verb: str) -> None:
        if self.settings.uri:
            raise GraphwsdError(
                f"graphwsd does not {verb} a server that it does not run ({self.settings.uri}); "
                "use that server's own tools, or unset NEO4J_URI for the private one"
            )
