"""The verbs `db backup`, `db restore` and `db index`."""

from pathlib import Path

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath
from graphwsd.base.settings import Settings
from graphwsd.operations.server import require_local
from graphwsd.operations.session import Session
from graphwsd.server.backup import restore_backup, write_backup
from graphwsd.store import catalogue, vector_index
from graphwsd.store.graph import Graph
from graphwsd.store.schema import check_schema


def backup(session: Session, file: StrPath) -> None:
    """Write the private server's whole database, users' own nodes included, to one file."""
    require_local(session, "back up")
    if session.connect().read("is_empty")[0]["empty"] and Path(file).is_file() and Path(file).stat().st_size:
        raise GraphwsdError(f"the graph in {session.settings.home} is empty, so {file} is not overwritten with it")
    write_backup(session.local_server(), Path(file), session.progress)


def restore(session: Session, file: StrPath) -> None:
    """Replace the private server's database with a backup, once that has been opened and checked."""

    def check(settings: Settings) -> None:
        graph = Graph.connect(settings)
        with graph.driver:
            check_schema(graph)

    require_local(session, "restore")
    session.close()
    restore_backup(session.local_server(), Path(file), check, session.progress)
    graph = session.connect()
    models = {name for name, dataset in catalogue.datasets(graph).items() if dataset.revision and not dataset.state}
    for name in set(session.folders.names()) - models:
        session.folders.remove(name)
    for name in sorted(models):
        session.folders.refresh(graph, name)


def index(session: Session, lexicon: str, *, drop: bool = False) -> None:
    """Build the vector index that speeds up `nearest_senses`, or with `drop` remove it."""
    graph = session.connect()
    if drop:
        vector_index.drop_index(graph)
    else:
        catalogue.require_model(graph, lexicon)
        session.progress("Building the vector index", 0, None)
        vector_index.build_index(graph, lexicon)
