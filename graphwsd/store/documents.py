"""The one writer of documents, sentences and contexts, for `--store`, `load corpus` and `drop`.

All of it is planned, and refused if it would lose users' work, before the first write. If the writing is cut short,
the same command finds what is left to do.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain
from typing import Any

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.languages import base_language
from graphwsd.base.progress import Progress
from graphwsd.base.wording import counted
from graphwsd.store import catalogue, clusters, sync
from graphwsd.store.anchors import anchor_of
from graphwsd.store.contents import LEAVING, STORING, Document, read_document, stored_documents
from graphwsd.store.graph import PAGE, Graph
from graphwsd.store.keys import lexicon_of
from graphwsd.store.layout import CorpusLayout
from graphwsd.store.recognition import recognise
from graphwsd.store.relocation import relocate
from graphwsd.store.removal import recount_clusters, users_work
from graphwsd.store.spacing import with_stored_spacing
from graphwsd.store.sync import Link, Node

log = logging.getLogger(__name__)


def check_storable(graph: Graph, corpus: str, lexicon: catalogue.Dataset) -> catalogue.Dataset | None:
    """Refuse a corpus that cannot take this lexicon's tags. Returns it if it is there."""
    old = catalogue.claim(graph, corpus, "corpus")
    if old and old.state:
        raise GraphwsdError(f"{corpus} {old.status}")
    if old and old.documents and lexicon.name not in old.lexicons:
        check_language(old, lexicon.language)
    return old


def check_language(corpus: catalogue.Dataset, language: str) -> None:
    if base_language(corpus.language) != base_language(language):
        raise GraphwsdError(
            f"the corpus {corpus.name} holds text in {corpus.language!r}, so it cannot take text in {language!r}; "
            "choose another name"
        )


def store_documents(
    graph: Graph,
    corpus: str,
    lexicon: catalogue.Dataset,
    documents: Sequence[Document],
    *,
    words: Collection[str],
    force: bool,
    progress: Progress,
) -> None:
    """Add or replace documents and one lexicon's tags. The caller holds the locks of the corpus and the lexicon."""
    old = check_storable(graph, corpus, lexicon)
    rewrite = Rewrite(graph, corpus, documents, lexicon=lexicon.name, words=words)
    rewrite.plan(force=force)
    if not (old and old.documents):
        catalogue.update(graph, corpus, "corpus", language=lexicon.language)
    rewrite.apply(progress)
    for other, names in sorted(rewrite.behind.items()):
        message = "the text of %s has changed, such as %s; store again with %s, or new sentences will lack its tags"
        log.warning(message, counted(len(names), "document"), names[0], other)


def drop_documents(graph: Graph, corpus: str, keys: Collection[str], *, force: bool, progress: Progress) -> None:
    """With the tags of every lexicon. Contexts from `load corpus` stay. The caller holds the lock."""
    rewrite = Rewrite(graph, corpus, (), dropped=keys)
    rewrite.plan(force=force)
    rewrite.apply(progress)


class Rewrite:
    """Making one reads the graph, `plan` checks the change, and only `apply` writes."""

    def __init__(
        self,
        graph: Graph,
        corpus: str,
        documents: Sequence[Document],
        *,
        loading: bool = False,
        lexicon: str | None = None,
        words: Collection[str] = (),
        dropped: Collection[str] = (),
    ) -> None:
        self._graph, self._corpus = graph, corpus
        stored = {old.key: old for old in stored_documents(graph, corpus)}
        self._incoming, leaving = (
            recognise(graph, corpus, list(stored.values()), documents, loading=loading) if documents else ({}, dropped)
        )
        edited = [
            key for key, new in self._incoming.items() if key in stored and stored[key].digest not in (None, new.digest)
        ]
        self._snapshot: sync.Snapshot = {}
        keys = [*self._incoming, *leaving]
        in_use = set(graph.read("prefixes_in_use", prefixes=keys)[0]["prefixes"])
        held = {key: read_document(graph, key, self._snapshot) if key in in_use else {} for key in keys}
        brought = with_stored_spacing(graph, self._incoming, held)
        self.layout = CorpusLayout(corpus, loading, lexicon, brought, held, {*edited, *leaving}, words)
        self._moves = relocate(self.layout, lambda keys: users_work(graph.read, keys))
        self._summarise()
        self.behind: dict[str, list[str]] = defaultdict(list)
        """The edited documents' names, by each other lexicon that has tags in them."""
        for key in edited:
            for other in self._lexicons[key] - {lexicon}:
                self.behind[other].append(brought[key].name)

    def plan(
        self,
        *,
        force: bool,
        prefixes: Sequence[str] = (),
        nodes: Callable[[], Iterable[Node]] = tuple,
        links: Callable[[], Iterable[Link]] = tuple,
    ) -> None:
        """`nodes` and `links` are what the command also keeps below other `prefixes`."""
        layout = self.layout
        self._change = sync.plan(
            self._graph,
            self._snapshot | sync.snapshot(self._graph, prefixes),
            lambda: chain(layout.nodes(), nodes()),
            lambda: chain(layout.links(), links()),
            markers=[Node("Document", key, self._opening(key)) for key in layout.held],
            moves=self._moves,
            leave=["IN_CLUSTER"] if layout.loading else ["IN_CLUSTER", "CONTAINS"],
            force=force,
        )
        departing = defaultdict(list)
        for key in chain(self._change.dead_keys, self._change.displaced):
            for kind, cluster, _ in self._snapshot.get(key, ()):
                if kind == "IN_CLUSTER":
                    departing[cluster].append(anchor_of(key))
        self._emptied = clusters.plan_emptying(self._graph, departing, self._anchors, force=force)

    def apply(self, progress: Progress) -> None:
        self._emptied.apply()
        self._change.apply(progress)
        recount_clusters(self._graph, self._corpus)
        rows = [{"key": key, **self._closing(key)} for key in self.layout.held if key in self._lexicons]
        for first in range(0, len(rows), PAGE):
            self._graph.write("nodes_update", rows=rows[first : first + PAGE])

    def _summarise(self) -> None:
        """For each document that remains, whose parts it then holds."""
        self._lexicons: dict[str, set[str]] = {key: set() for key in self._incoming}
        self._loaded: set[str] = set()
        for document, _, _, contexts in self.layout.sentences():
            lexicons = self._lexicons.setdefault(document, set())
            for context in contexts:
                lexicons.update(map(lexicon_of, context.tags))
                if context.loaded:
                    self._loaded.add(document)

    def _anchors(self) -> Iterable[str]:
        return (anchor_of(context.key) for sentence in self.layout.sentences() for context in sentence.contexts)

    def _opening(self, key: str) -> dict[str, Any]:
        """What a repeat of an interrupted command needs in order to find the document again."""
        properties: dict[str, Any] = {"graphwsd_loaded": True} if key in self._loaded else {}
        if new := self._incoming.get(key):
            name, path, _ = new.document
            properties |= {"corpus": self._corpus, "name": name, "graphwsd_file": new.file, "graphwsd_path": path}
        # While loading, it is the corpus that has a state.
        return properties if self.layout.loading else properties | {"state": STORING if new else LEAVING}

    def _closing(self, key: str) -> dict[str, Any]:
        properties: dict[str, Any] = {"graphwsd_loaded": key in self._loaded or None}
        properties["graphwsd_lexicons"] = sorted(self._lexicons[key]) or None
        if not self.layout.loading:
            new = self._incoming.get(key)
            properties |= {"state": None, "graphwsd_digest": new and new.digest, "graphwsd_length": new and new.length}
        return properties
