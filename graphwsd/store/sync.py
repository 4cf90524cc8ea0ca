"""Making part of the graph equal to what we hold, in place and by key.

`plan` only reads, and refuses a change that would lose users' work. `apply` writes in batches. If it is cut
short, planning again finds what is left to do.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.progress import Progress, silent
from graphwsd.base.workers import map_on_threads
from graphwsd.store.graph import CONNECTIONS, PAGE, Graph
from graphwsd.store.removal import delete_nodes, refuse_loss, users_work
from graphwsd.store.schema import RELATIONSHIP_PROPERTIES

MAX_KEY = 2000  # characters; an index entry holds 8 kB
_Ends = tuple[str, str, str]

Snapshot = dict[str, list[Any]]
"""Nodes by key, each with the type, target and properties of our own relationships from it."""


class Node(NamedTuple):
    label: str
    key: str
    properties: dict[str, Any]
    """None removes a property. One that is not mentioned stays as it is."""


class Link(NamedTuple):
    source: str
    type: str
    target: str
    properties: dict[str, Any] | None = None


@dataclass
class Change:
    graph: Graph
    nodes: Callable[[], Iterable[Node]]
    links: Callable[[], Iterable[Link]]
    markers: Sequence[Node]
    moves: Mapping[str, str]
    displaced: set[str]
    node_count: int
    old_keys: set[str]
    old_links: dict[_Ends, dict[str, Any]]
    dead_keys: list[str]
    dead_links: list[_Ends]

    def apply(self, progress: Progress = silent) -> None:
        for label, rows in _batches((label, {"key": key, **properties}) for label, key, properties in self.markers):
            self.graph.write("nodes_merge", type=label, rows=rows)
        # The deepest first, so that a node that has moved shows that all below it has.
        moves = sorted(self.moves.items(), key=lambda move: -move[0].count("/"))
        for _, rows in _batches((None, move) for move in moves):
            self.graph.write("nodes_move", rows=rows)
        for kind, rows in _batches((kind, (source, target)) for source, kind, target in self.dead_links):
            self.graph.write("links_delete", type=kind, rows=rows)
        markers = {marker.key for marker in self.markers}
        delete_nodes(self.graph, [key for key in self.dead_keys if key not in markers])
        self._write(_batches(self._node_rows()), CONNECTIONS, "Writing nodes", self.node_count, progress)
        # One at a time: batches that share nodes would deadlock, and seeded walks rely on the stored order.
        self._write(_batches(self._link_rows()), 1, "Writing relationships", None, progress)
        delete_nodes(self.graph, [key for key in self.dead_keys if key in markers])

    def _node_rows(self) -> Iterator[tuple[Any, Any]]:
        for label, key, properties in self.nodes():
            if properties:
                yield ("nodes_update" if key in self.old_keys else "nodes_create", label), {"key": key, **properties}

    def _link_rows(self) -> Iterator[tuple[Any, Any]]:
        for source, kind, target, properties in self.links():
            old = self.old_links.get((source, kind, target))
            if old is None:
                yield ("links_create", kind), (source, target, properties or {})
            elif properties and not properties.items() <= old.items():
                yield ("links_update", kind), (source, target, properties)

    def _write(
        self, batches: Iterable[Any], connections: int, step: str, total: int | None, progress: Progress
    ) -> None:
        # Closed at once on an error, so that no batch is still being written when the lock is let go.
        with closing(map_on_threads(_write_batch, self.graph, batches, connections)) as written:
            for done in accumulate(written):
                progress(step, done, total)


def snapshot(graph: Graph, prefixes: Iterable[str]) -> Snapshot:
    return {key: outgoing for prefix in prefixes for key, outgoing in graph.rows("links", prefix)}


def plan(
    graph: Graph,
    old: Snapshot,
    nodes: Callable[[], Iterable[Node]],
    links: Callable[[], Iterable[Link]],
    *,
    markers: Sequence[Node] = (),
    moves: Mapping[str, str] | None = None,
    leave: Collection[str] = (),
    force: bool = False,
) -> Change:
    """The change that leaves just `nodes` of the `old` ones, and just `links` going out of them.

    Both are called more than once, so they need not be held in memory. Relationships of the types in `leave`
    belong to another step, and stay. `markers` show that the change is under way: they are written first, and those
    that are not among `nodes` are deleted last. `moves` gives some nodes new keys, in place of any that have them.
    """
    moves = moves or {}
    displaced = old.keys() & moves.values()
    old_keys = {moves.get(key, key) for key in old}
    dead_keys, node_count = set(old_keys), 0
    for node in nodes():
        if len(node.key) > MAX_KEY:
            raise GraphwsdError(f"an id or word is longer than {MAX_KEY} characters: {node.key[:80]}…")
        dead_keys.discard(node.key)
        node_count += bool(node.properties)
    old_links = {
        (moves.get(source, source), kind, moves.get(target, target)): properties
        for source, outgoing in old.items()
        for kind, target, properties in outgoing
        if kind not in leave and source not in displaced and target not in displaced
    }
    dead_links = set(old_links).difference(link[:3] for link in links()) if old_links else set()
    if not force:
        annotated = (
            f"the {kind} relationship from {source} has the property {name}"
            for source, kind, target in dead_links
            for name in old_links[source, kind, target].keys() - {"graphwsd", *RELATIONSHIP_PROPERTIES.get(kind, ())}
        )
        origins = {key: origin for origin, key in moves.items()}
        refuse_loss([*users_work(graph.read, sorted(origins.get(key, key) for key in dead_keys)).values(), *annotated])
    dead = sorted(dead_keys), sorted(link for link in dead_links if dead_keys.isdisjoint(link[::2]))
    return Change(graph, nodes, links, markers, moves, displaced, node_count, old_keys, old_links, *dead)


def _batches(rows: Iterable[tuple[Any, Any]]) -> Iterator[tuple[Any, list[Any]]]:
    """Group (kind, row) pairs into lists of one kind."""
    pending: dict[Any, list[Any]] = defaultdict(list)
    for kind, row in rows:
        batch = pending[kind]
        batch.append(row)
        if len(batch) == PAGE:
            yield kind, pending.pop(kind)
    yield from pending.items()


def _write_batch(graph: Graph, batch: tuple[tuple[str, str], list[Any]]) -> int:
    (query, kind), rows = batch
    if graph.write(query, type=kind, rows=rows)[0]["written"] < len(rows):
        raise GraphwsdError("some nodes were removed while this command was writing; run it again")
    return len(rows)
