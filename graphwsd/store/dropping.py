"""Removing a whole lexicon or corpus."""

from graphwsd.base.progress import Progress
from graphwsd.store import catalogue, models
from graphwsd.store.graph import Graph
from graphwsd.store.removal import delete_nodes, delete_prefix, refuse_loss, users_work

DROPPING = "dropping"


def check_drop(graph: Graph, dataset: catalogue.Dataset) -> None:
    """Refuse if anything that is not ours to remove would go with it."""
    refuse_loss(loss for keys in graph.pages("keys", f"{dataset.name}/") for loss in users_work(graph, keys))


def drop(graph: Graph, dataset: catalogue.Dataset, progress: Progress) -> None:
    """The dataset's own node goes last, since it is the record that a drop is under way."""
    name = dataset.name
    catalogue.update(graph, name, dataset.kind, state=DROPPING, remedy="run `graphwsd list`")
    models.delete_parts(graph, name)
    delete_prefix(graph, f"{name}/", progress)
    delete_nodes(graph, [f"{name}/"])
