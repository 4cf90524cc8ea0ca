"""Writing a word's clusters in place of its earlier ones, in one transaction.

A cluster that a user has named or added to keeps its node, which becomes the new cluster that has most of its
contexts. The node remembers their anchors, so a run that lumps senses together does not blur it.
"""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import TYPE_CHECKING, Any

from graphwsd.base.instances import Instance
from graphwsd.base.wording import counted
from graphwsd.store.anchors import anchor_of, free_key
from graphwsd.store.graph import Graph, Row, Run
from graphwsd.store.keys import sense_key
from graphwsd.store.removal import delete_nodes, refuse_loss, users_work

if TYPE_CHECKING:  # `--store` needs none of induction's libraries
    from graphwsd.induction.clusters import Cluster

log = logging.getLogger(__name__)

_ANCHOR = 500


def clustered_words(graph: Graph, corpus: str) -> set[str]:
    """The key prefix of each word that has clusters."""
    return {key.rpartition("/")[0] + "/" for key in graph.rows("keys", f"{corpus}/cluster/")}


def matched_lexicons(graph: Graph, corpus: str) -> list[str]:
    """The lexicons that the corpus's clusters have been compared with, in the order in which they were named."""
    return list(dict.fromkeys(chain.from_iterable(graph.rows("clusters_lexicons", f"{corpus}/cluster/"))))


def replace_clusters(
    graph: Graph, prefix: str, clusters: Sequence[Cluster], keys: Mapping[Instance, str], shared: dict[str, Any]
) -> list[Cluster]:
    """Returns the clusters with the names that users gave them. Every node gets the `shared` properties."""
    members = [[keys[member] for member in cluster.members] for cluster in clusters]

    def work(run: Run) -> tuple[list[Row], list[Row], int]:
        old = run("clusters_lock", prefix=prefix)
        owned = _owned(run, old)
        heirs, orphans = _inherit(owned, members)
        taken = {node["key"] for node in owned}
        free = (key for number in count(1) if (key := f"{prefix}{number}") not in taken)
        nodes = [heirs.get(place) or {"key": next(free), "anchor": None} for place in range(len(clusters))]
        rows = [_row(cluster, node, shared) for cluster, node in zip(clusters, nodes, strict=True)]
        rows += [_orphan_row(node) for node in orphans]
        run("clusters_write", rows=rows)
        moved = 0
        for cluster, node, contexts in zip(clusters, nodes, members, strict=True):
            pairs = list(zip(contexts, cluster.typicality, strict=True))
            moved += run("clusters_assign", key=node["key"], rows=pairs)[0]["annotated"]
        run("clusters_release", keys=sorted({key for node in old for key in node["members"]}.difference(*members)))
        run("nodes_delete", keys=sorted({node["key"] for node in old} - {row["key"] for row in rows}))
        return nodes, orphans, moved

    nodes, orphans, moved = graph.transaction(work)
    for node in orphans:
        log.warning(
            "no new cluster of %s corresponds to %s; it stays, empty, with all that you added, until one does",
            node["lemma"],
            repr(node["name"]) if node["name"] is not None else node["label"] or node["key"],
        )
    if moved:
        log.warning("%d IN_CLUSTER relationships with your own properties now lead to another cluster", moved)
    return [replace(cluster, name=node.get("name")) for cluster, node in zip(clusters, nodes, strict=True)]


def follow_words(graph: Graph, vanished: Iterable[str], contexts: Mapping[str, Iterable[str]]) -> None:
    """Hand the clusters of words that are no more to the word that has their contexts now, by another lemma or class.

    Words are given by their clusters' key prefix, and `contexts` has the keys of each living word's.
    """
    nodes = [node for prefix in vanished for node in graph.write("clusters_lock", prefix=prefix)]
    words = {anchor_of(key): prefix for prefix, keys in contexts.items() for key in keys} if nodes else {}
    for node in nodes:
        anchors = map(anchor_of, node["members"]) if node["members"] else node["anchor"] or ()
        for prefix, _ in Counter(words[anchor] for anchor in anchors if anchor in words).most_common(1):
            key = free_key(f"{prefix}0", set(graph.rows("keys", prefix)))
            graph.write("nodes_move", rows=[(node["key"], key)])


@dataclass
class Emptying:
    """What becomes of clusters that are about to lose all their contexts."""

    graph: Graph
    doomed: list[str]
    waiting: dict[str, list[str]]
    """Those with users' work whose sentences live on in other nodes, with the anchors that `induce` finds them by."""

    def apply(self) -> None:
        if self.waiting:
            self.graph.write("clusters_anchor", rows=list(self.waiting.items()))
        delete_nodes(self.graph, self.doomed)
        if self.doomed:
            log.warning("%s lost every context, and went too", counted(len(self.doomed), "cluster"))


def plan_emptying(
    graph: Graph, departing: Mapping[str, Collection[str]], remaining: Callable[[], Iterable[str]], *, force: bool
) -> Emptying:
    """`departing` has, by cluster, the anchors of contexts that are to be deleted, and `remaining` gives the others."""
    sizes = graph.read("clusters_sizes", keys=list(departing))[0]["rows"] if departing else []
    emptied = [key for key, size in sizes if size <= len(departing[key])]
    work = users_work(graph.read, emptied)
    alive = {anchor for key in work for anchor in departing[key]}.intersection(remaining() if work else ())
    waiting = {key: _sample(departing[key]) for key in work if not alive.isdisjoint(departing[key])}
    if not force:
        refuse_loss(loss for key, loss in work.items() if key not in waiting)
    return Emptying(graph, [key for key in emptied if key not in waiting], waiting)


def _sample(anchors: Iterable[str]) -> list[str]:
    """Anchors start with a digest, so the lowest are a random choice."""
    return sorted(set(anchors))[:_ANCHOR]


def _owned(run: Run, nodes: list[Row]) -> list[Row]:
    """The nodes that hold users' work, each with its anchor."""
    found = users_work(run, [node["key"] for node in nodes])
    owned = [node for node in nodes if node["key"] in found]
    for node in owned:
        # A new name was given to the cluster as it is now.
        if node["members"] and (node["anchor"] is None or node["name"] != node["anchor_name"]):
            node["anchor"] = _sample(map(anchor_of, node["members"]))
    return owned


def _inherit(nodes: list[Row], members: list[list[str]]) -> tuple[dict[int, Row], list[Row]]:
    """The old node for each new cluster that gets one, and the nodes that are left over."""
    places = {anchor_of(key): place for place, keys in enumerate(members) for key in keys}
    claims = []
    for node in nodes:
        shared = Counter(places[anchor] for anchor in node["anchor"] or () if anchor in places)
        if shared:
            place = min(shared, key=lambda place: (-shared[place], place))
            claims.append((node["name"] is None, -shared[place], node["key"], place, node))
    heirs: dict[int, Row] = {}
    for *_, place, node in sorted(claims):
        heirs.setdefault(place, node)
    return heirs, [node for node in nodes if node not in heirs.values()]


def _row(cluster: Cluster, node: Row, shared: dict[str, Any]) -> Row:
    properties = {
        **shared,
        **{field: getattr(cluster, field) for field in ("lemma", "pos", "label", "keywords", "examples", "novelty")},
        "size": cluster.size,
        "nearest": list(cluster.nearest) or None,
    }
    matches = [(sense_key(lexicon, sense), score) for lexicon, sense, score in cluster.matches]
    return {"key": node["key"], "properties": properties | _anchor(node), "matches": matches}


def _orphan_row(node: Row) -> Row:
    return {
        "key": node["key"],
        "properties": {"label": None, "size": 0, "novelty": None} | _anchor(node),
        "matches": [],
    }


def _anchor(node: Row) -> dict[str, Any]:
    return {"anchor": node["anchor"], "anchor_name": node.get("name")}
