"""Documents as a command brings them, and as the graph holds them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from graphwsd.base.files import display_name
from graphwsd.store.anchors import documents_prefix, sentence_of
from graphwsd.store.graph import Graph
from graphwsd.store.keys import lexicon_of
from graphwsd.store.sync import Snapshot

STORING, LEAVING = "storing", "leaving"
"""The states of a document that is not whole."""


class Use(NamedTuple):
    """A word in its sentence. `--store` gives it a sense, and `load corpus` perhaps the table row that it came from."""

    start: int
    stop: int
    id: str | None
    lemma: str
    pos: str | None
    sense: str | None = None
    probability: float | None = None
    row: str | None = None


Sentences = Iterable[tuple[str, Sequence[Use]]]


class Document(NamedTuple):
    name: str
    path: str | None
    """The file's full path. Piped text has none."""
    sentences: Callable[[], Sentences]


class StoredDocument(NamedTuple):
    key: str
    name: str
    file: str | None
    """A digest of the full path, or of the text if it was piped."""
    path: str | None
    digest: str | None
    length: int | None
    """Of the whole text as it was last tagged, in sentences. Schema 1 recorded neither this nor its digest."""
    loaded: bool
    """Whether `load corpus` has contexts in it."""
    state: str | None


@dataclass(frozen=True, slots=True)
class StoredContext:
    lemma: str
    loaded: bool
    tags: dict[str, float | None]
    """The probability of each of our own MEANS relationships, by the sense's key."""
    settled: Sequence[str]
    """The lexicons in which a user has chosen its sense. An empty name stands for all of them."""
    cluster: str | None

    def is_settled(self, lexicon: str | None) -> bool:
        return lexicon in self.settled or "" in self.settled

    def tags_beside(self, lexicon: str | None) -> dict[str, float | None]:
        return {sense: probability for sense, probability in self.tags.items() if lexicon_of(sense) != lexicon}


@dataclass(slots=True)
class StoredSentence:
    exists: bool = False
    """An interrupted command can leave contexts without their sentence."""
    tagged: bool = False
    contexts: dict[str, StoredContext] = field(default_factory=dict)


def full_path(name: str) -> str | None:
    """None for a pipe."""
    is_file = Path(name).is_file() and not name.startswith(("/dev/stdin", "/dev/fd/"))
    return display_name(Path(name).resolve()) if is_file else None


def by_sentence(instances: Sentences) -> Iterator[tuple[str, list[Use]]]:
    """Instances of one text share a sentence, so that their order has no effect. A repeat gets a further one."""
    texts: dict[str, list[Use]] = defaultdict(list)
    for text, uses in instances:
        texts[text] += uses
    for text, uses in texts.items():
        copies: dict[int, list[Use]] = defaultdict(list, {0: []})
        repeats: dict[int, int] = defaultdict(int)
        for use in sorted(uses, key=lambda use: (use.start, use.lemma, use.id or "")):
            copies[repeats[use.start]].append(use)
            repeats[use.start] += 1
        yield from ((text, copy) for copy in copies.values())


def stored_documents(graph: Graph, corpus: str) -> list[StoredDocument]:
    rows = graph.read("documents_read", corpus=corpus, prefix=documents_prefix(corpus))[0]["rows"]
    return list(map(StoredDocument._make, rows))


def read_document(graph: Graph, key: str, snapshot: Snapshot) -> dict[str, StoredSentence]:
    """Its sentences by key. Its nodes and their relationships are also added to `snapshot`."""
    sentences: dict[str, StoredSentence] = defaultdict(StoredSentence)
    for node, links, position, lemma, loaded, settled in graph.rows("document_contents", key):
        snapshot[node] = links
        if "/" in node.removeprefix(key):
            sentences[sentence_of(node)].contexts[node] = _context(lemma, loaded, settled, links)
        elif node != key:
            sentences[node].exists, sentences[node].tagged = True, position is not None
    return dict(sentences)


def _context(lemma: str, loaded: bool, settled: list[str], links: list[Any]) -> StoredContext:
    tags = {target: properties.get("probability") for kind, target, properties in links if kind == "MEANS"}
    cluster = next((target for kind, target, _ in links if kind == "IN_CLUSTER"), None)
    return StoredContext(lemma, loaded, tags, settled, cluster)
