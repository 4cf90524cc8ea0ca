"""Deleting our own nodes, and never users' work along with them unless they say so."""

from collections.abc import Iterable, Sequence

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.progress import Progress, silent
from graphwsd.store.graph import PAGE, Graph, Run
from graphwsd.store.schema import NODE_PROPERTIES, RELATIONSHIP_PROPERTIES


def users_work(run: Run, keys: Sequence[str]) -> dict[str, str]:
    """By key, what would be lost with these nodes: what users added, and links from other datasets."""
    return {
        row["key"]: f"{row['key']} has {row['work']}"
        for first in range(0, len(keys), PAGE)
        for row in run(
            "users_work",
            keys=list(keys[first : first + PAGE]),
            node_properties=NODE_PROPERTIES,
            relationship_properties=RELATIONSHIP_PROPERTIES,
        )
    }


def refuse_loss(losses: Iterable[str]) -> None:
    if found := sorted(losses):
        more = f"; and {len(found) - 3} more" if len(found) > 3 else ""
        raise GraphwsdError(
            f"this would remove work that depends on it: {'; '.join(found[:3])}{more}. "
            "Nothing was changed; use --force to remove it all the same"
        )


def delete_nodes(graph: Graph, keys: Sequence[str]) -> None:
    for first in range(0, len(keys), PAGE):
        batch = list(keys[first : first + PAGE])
        # A common sense can have more relationships than fit in one transaction.
        while graph.write("nodes_detach", keys=batch, limit=5 * PAGE)[0]["deleted"] == 5 * PAGE:
            pass
        graph.write("nodes_delete", keys=batch)


def delete_prefix(graph: Graph, prefix: str, progress: Progress = silent) -> None:
    """Delete every node below `prefix`, but not one whose key is the prefix itself."""
    deleted = 0
    for keys in graph.pages("keys", prefix):
        delete_nodes(graph, [key for key in keys if key != prefix])
        deleted += len(keys)
        progress("Deleting nodes", deleted, None)


def recount_clusters(graph: Graph, corpus: str) -> None:
    """After contexts have been deleted."""
    for keys in graph.pages("keys", f"{corpus}/cluster/"):
        graph.write("clusters_recount", keys=keys)
