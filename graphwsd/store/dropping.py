"""Removing a whole lexicon or corpus, or the documents of one that were never finished."""

from graphwsd.base.progress import Progress
from graphwsd.store import catalogue, models
from graphwsd.store.graph import Graph
from graphwsd.store.removal import delete_nodes, delete_prefix, recount_clusters, refuse_loss, users_work

DROPPING = "dropping"


def check_drop(graph: Graph, *prefixes: str) -> None:
    """Refuse if anything that is not ours to remove would go with the nodes below `prefixes`."""
    pages = (keys for prefix in prefixes for keys in graph.pages("keys", prefix))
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
    documents = graph.read("documents_unfinished", corpus=corpus)[0]["keys"]
    if not force:
        check_drop(graph, *documents)
    for document in documents:
        delete_prefix(graph, document, progress)
    recount_clusters(graph, corpus)
    delete_nodes(graph, documents)
