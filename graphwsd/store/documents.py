"""Tagged text in the graph.

A context's key follows from its document, its sentence's text and its place in that sentence. So storing an
edited document again finds the same contexts in the sentences that did not change.
"""

import base64
import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from graphwsd.base.progress import Progress
from graphwsd.store import catalogue, sync
from graphwsd.store.graph import Graph
from graphwsd.store.keys import sense_key
from graphwsd.store.removal import recount_clusters
from graphwsd.store.sync import Link, Node


class Occurrence(NamedTuple):
    start: int
    stop: int
    id: str | None
    lemma: str
    pos: str
    sense: str
    probability: float


class Document(NamedTuple):
    name: str
    identity: str
    """A document replaces the stored one that has the same identity."""
    sentences: Callable[[], Iterable[tuple[str, Sequence[Occurrence]]]]


class _Reviewed(NamedTuple):
    """A context whose tag a user has settled, and our own MEANS relationships from it, which stay as they are."""

    key: str
    senses: list[str]


def write_documents(
    graph: Graph,
    corpus: str,
    lexicon: catalogue.Dataset,
    documents: Sequence[Document],
    *,
    words: Collection[str],
    force: bool,
    progress: Progress,
) -> None:
    """Add or replace documents. The caller holds the locks of the corpus and the lexicon.

    With `words`, a document keeps the uses of those lemmas, and of any that were stored from it before.
    """
    old = catalogue.claim(graph, corpus, "corpus")
    by_key = {f"{corpus}/stored/{_digest(document.identity)}/": document for document in documents}
    existing = graph.read("prefixes_in_use", prefixes=list(by_key))[0]["prefixes"]
    reviewed: dict[str, list[_Reviewed]] = defaultdict(list)
    for key, senses in chain.from_iterable(graph.rows("reviewed_contexts", prefix) for prefix in existing):
        reviewed[key.rpartition("/")[0]].append(_Reviewed(key, senses))
    wanted = dict.fromkeys(by_key, frozenset(words))
    for prefix in existing if words else ():
        wanted[prefix] = wanted[prefix].union(graph.rows("stored_lemmas", prefix))
    layout = _Layout(corpus, lexicon.name, by_key, wanted, reviewed)
    change = sync.plan(graph, existing, layout.nodes, layout.links, leave=["IN_CLUSTER"], force=force)

    if not old:
        catalogue.update(graph, corpus, "corpus", language=lexicon.language)
    graph.write("documents_begin", corpus=corpus, rows=[(key, document.name) for key, document in by_key.items()])
    change.old_keys.update(by_key)
    change.apply(progress)
    recount_clusters(graph, corpus)
    graph.write("documents_finish", keys=list(by_key))


@dataclass
class _Layout:
    corpus: str
    lexicon: str
    documents: dict[str, Document]
    words: dict[str, frozenset[str]]
    """By document. If there are none, every word is kept."""
    reviewed: dict[str, list[_Reviewed]]

    def nodes(self) -> Iterator[Node]:
        corpus = self.corpus
        for document_key in self.documents:
            yield Node("Document", document_key, {})
            for key, position, text, fresh in self._sentences(document_key):
                yield Node("Sentence", key, {"corpus": corpus, "text": text, "position": position})
                for context, (start, stop, name, lemma, pos, _, _) in fresh.items():
                    properties = {
                        "corpus": corpus,
                        "id": name,
                        "lemma": lemma,
                        "pos": pos,
                        "start": start,
                        "stop": stop,
                    }
                    yield Node("Context", context, properties)
                yield from (Node("Context", kept.key, {}) for kept in self.reviewed.get(key, ()))

    def links(self) -> Iterator[Link]:
        for document_key in self.documents:
            for key, _, _, fresh in self._sentences(document_key):
                yield Link(document_key, "HAS", key)
                for context, use in fresh.items():
                    yield Link(key, "HAS", context)
                    yield Link(context, "MEANS", sense_key(self.lexicon, use.sense), {"probability": use.probability})
                for kept in self.reviewed.get(key, ()):
                    yield Link(key, "HAS", kept.key)
                    yield from (Link(kept.key, "MEANS", sense) for sense in kept.senses)

    def _sentences(self, document_key: str) -> Iterator[tuple[str, int, str, dict[str, Occurrence]]]:
        """Each sentence to keep: its key, position and text, and by key the occurrences that no user has settled."""
        words = self.words[document_key]
        repeats: Counter[str] = Counter()
        for position, (text, occurrences) in enumerate(self.documents[document_key].sentences()):
            digest = _digest(text)
            repeats[digest] += 1
            key = document_key + (digest if repeats[digest] == 1 else f"{digest}.{repeats[digest]}")
            fresh = {f"{key}/{use.start}": use for use in occurrences if not words or use.lemma in words}
            for kept in self.reviewed.get(key, ()):
                fresh.pop(kept.key, None)
            if fresh or not words or key in self.reviewed:
                yield key, position, text, fresh


def _digest(text: str) -> str:
    return base64.urlsafe_b64encode(hashlib.blake2b(text.encode(errors="replace"), digest_size=9).digest()).decode()
