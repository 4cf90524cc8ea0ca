"""Removing a whole lexicon or corpus, or some documents of one."""

from collections.abc import Sequence
from pathlib import Path, PurePath

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.progress import Progress
from graphwsd.store import catalogue, models
from graphwsd.store.anchors import digest
from graphwsd.store.contents import StoredDocument, stored_documents
from graphwsd.store.documents import drop_documents
from graphwsd.store.graph import Graph
from graphwsd.store.removal import delete_nodes, delete_prefix, refuse_loss, users_work

DROPPING = "dropping"


def check_drop(graph: Graph, name: str) -> None:
    """Refuse if anything that is not ours to remove would go with the dataset."""
    pages = graph.pages("keys", f"{name}/")
    refuse_loss(loss for keys in pages for loss in users_work(graph.read, keys).values())


def drop(graph: Graph, dataset: catalogue.Dataset, progress: Progress) -> None:
    """The dataset's own node goes last, since it is the record that a drop is under way."""
    name = dataset.name
    catalogue.update(graph, name, dataset.kind, state=DROPPING, remedy="run `graphwsd list`")
    models.delete_parts(graph, name)
    delete_prefix(graph, f"{name}/", progress)
    delete_nodes(graph, [f"{name}/"])


def drop_unfinished(graph: Graph, corpus: str, *, force: bool, progress: Progress) -> None:
    """Each goes whole, with what an earlier run stored of it."""
    keys = [document.key for document in stored_documents(graph, corpus) if document.state]
    drop_documents(graph, corpus, keys, force=force, progress=progress)


def drop_named(graph: Graph, corpus: str, names: Sequence[str], *, force: bool, progress: Progress) -> None:
    stored = stored_documents(graph, corpus)
    keys = {_named(stored, corpus, name).key for name in names}
    drop_documents(graph, corpus, keys, force=force, progress=progress)


def _named(stored: list[StoredDocument], corpus: str, name: str) -> StoredDocument:
    """By its key, its file's path, its name in the graph, or the end of that."""
    file = digest(str(Path(name).resolve()))
    found = (
        [document for document in stored if name == document.key or file == document.file]
        or [document for document in stored if name == document.name]
        or [document for document in stored if name == PurePath(document.name).name]
    )
    listing = f"`graphwsd query documents -p corpus={corpus}` lists them"
    if not found:
        raise GraphwsdError(f"{corpus} has no document {name!r}; {listing}")
    if len(found) > 1:
        raise GraphwsdError(f"{corpus} has {len(found)} documents called {name!r}, so give the key of one; {listing}")
    if found[0].loaded:
        raise GraphwsdError(
            f"{name} is part of what `graphwsd load corpus` loaded into {corpus}; load the corpus again without it"
        )
    return found[0]
