"""Keeping users' work on sentences of CoNLL-U that were stored with a space between all their tokens.

Graphs of schema 1 hold such text, as `SpaceAfter=No` was not read. Work is anchored to a sentence's exact text, so a
sentence that has some keeps its spaces.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate, chain

from graphwsd.formats import format_named_by
from graphwsd.store.anchors import anchor_of
from graphwsd.store.contents import Document, StoredSentence, Use
from graphwsd.store.graph import Graph
from graphwsd.store.recognition import Incoming
from graphwsd.store.removal import users_work


def with_stored_spacing(
    graph: Graph, incoming: Mapping[str, Incoming], held: Mapping[str, dict[str, StoredSentence]]
) -> dict[str, Document]:
    """The incoming documents, by key. A sentence is spaced as it is stored, if that has work or a clustered context."""
    documents = {key: new.document for key, new in incoming.items()}
    tokenised = [key for key, document in documents.items() if format_named_by(document.name) == "conllu"]
    if not tokenised:
        return documents
    anchors = set().union(*(new.anchors for new in incoming.values()))
    gone = {key: old for some in held.values() for key, old in some.items() if anchor_of(key) not in anchors}
    worked = users_work(graph.read, [*gone, *chain.from_iterable(old.contexts for old in gone.values())])
    kept = [
        key
        for key, old in gone.items()
        if key in worked or any(name in worked or context.cluster for name, context in old.contexts.items())
    ]
    if texts := {_letters(text): text for text in graph.read("sentence_texts", keys=kept)[0]["texts"]}:
        for key in tokenised:
            documents[key] = documents[key]._replace(sentences=partial(_respaced, documents[key], texts))
    return documents


def _respaced(document: Document, texts: Mapping[str, str]) -> Iterator[tuple[str, Sequence[Use]]]:
    for text, uses in document.sentences():
        if stored := texts.get(_letters(text)):
            before = [0, *accumulate(not letter.isspace() for letter in text)]
            places = [at for at, letter in enumerate(stored) if not letter.isspace()]
            yield stored, [x._replace(start=places[before[x.start]], stop=places[before[x.stop] - 1] + 1) for x in uses]
        else:
            yield text, uses


def _letters(text: str) -> str:
    return "".join(text.split())
