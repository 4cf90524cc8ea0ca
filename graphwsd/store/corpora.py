"""A corpus into the graph and out again: its contexts, and each target's word-relevance graph."""

import json
import logging
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphwsd.base.instances import Instance
from graphwsd.base.progress import Progress
from graphwsd.base.wording import counted
from graphwsd.induction.corpus import Corpus
from graphwsd.induction.words import Bags, Word, digest
from graphwsd.store import catalogue, sync
from graphwsd.store.clusters import clustered_words
from graphwsd.store.graph import Graph
from graphwsd.store.removal import recount_clusters
from graphwsd.store.sync import Link, Node
from graphwsd.text.analyser import Analyser
from graphwsd.text.chinese import Entry

log = logging.getLogger(__name__)

_TEXT_PART = 100_000  # characters


class Stored(NamedTuple):
    """A corpus in the graph: each context's key, and the table row that it came from, if any."""

    graph: Graph
    name: str
    keys: dict[Instance, str]
    saved: dict[Instance, str]


def word_prefix(corpus: str, kind: str, word: Word) -> str:
    """What the keys of one target's nodes of one `kind` start with."""
    return f"{corpus}/{kind}/{digest(word.lemma, word.pos)}/"


def write_corpus(
    graph: Graph, name: str, corpus: Corpus, words: Sequence[Word], *, force: bool, progress: Progress
) -> None:
    """Store it, or update what is stored. Each word has its graph. The caller holds the lock."""
    catalogue.claim(graph, name, "corpus")
    clustered = clustered_words(graph, name)
    living = {word_prefix(name, "cluster", word) for word in words}
    tagged = next(graph.pages("keys", f"{name}/stored/", size=1), None)  # its clusters are not ours to remove
    progress("Comparing with the graph", 0, None)
    change = sync.plan(
        graph,
        [f"{name}/loaded/", f"{name}/word/", *([] if tagged else sorted(clustered - living))],
        lambda: _nodes(name, corpus, words),
        lambda: _links(name, corpus, words),
        leave=["IN_CLUSTER"],
        force=force,
    )
    properties = {"language": corpus.analyser.language, "analyser": json.dumps(asdict(corpus.analyser))}
    remedy = "run the same `graphwsd load corpus` again"
    with catalogue.changing(graph, name, "corpus", state="loading", remedy=remedy, **properties):
        change.apply(progress)
        recount_clusters(graph, name)
        summary = f"{counted(len(corpus.contexts), 'context')} of {counted(len(words), 'word')}"
        catalogue.update(graph, name, "corpus", summary=summary)
    if not tagged and (gone := len(clustered - living)):
        log.warning("the clusters of %s went with their contexts, which the new input lacks", counted(gone, "word"))
    if clustered & living:
        log.info("%s keeps its earlier clusters until you run `graphwsd induce %s` again", name, name)


def read_analyser(graph: Graph, name: str) -> Analyser | None:
    """How the corpus was cut into words. None for one that holds only tagged text, and so no relevance graph."""
    stored = json.loads(graph.read("corpus_analyser", name=name)[0]["analyser"] or "null")
    if stored is None:
        return None
    stop_words = None if stored["stop_words"] is None else tuple(stored["stop_words"])
    return Analyser(stored["language"], stop_words, tuple(Entry(*entry) for entry in stored["dictionary"]))


def read_stored(graph: Graph, name: str, progress: Progress) -> Stored:
    """Every context of the corpus, loaded or tagged."""
    stored = Stored(graph, name, {}, {})
    for part in ("loaded/context", "stored"):
        for page in graph.pages("read_contexts", f"{name}/{part}/"):
            for key, saved, *fields in page:
                instance = Instance(*fields)
                if instance in stored.keys:  # two tagged documents can be alike
                    instance = instance._replace(id=key)
                stored.keys[instance] = key
                if saved:
                    stored.saved[instance] = saved
            progress("Reading contexts", len(stored.keys), None)
    return stored


def read_text(graph: Graph, name: str) -> Iterator[str]:
    """The lines of unmarked text that were kept. They are fetched when the first is asked for."""
    yield from "".join(graph.rows("read_text", f"{name}/loaded/text/", size=10)).splitlines()


def read_bags(stored: Stored, word: Word, *, with_graph: bool) -> Word:
    """`word` with its stored bags of words, and if wanted its relevance graph."""
    graph, name, keys, _ = stored
    rows = sorted(graph.rows("read_relevance", word_prefix(name, "word", word), size=2000, edges=with_graph))
    columns = {form: column for column, (form, *_) in enumerate(rows)}
    places = {keys[context]: place for place, context in enumerate(word.contexts)}
    edges = _matrix([(targets, weights) for _, targets, weights, _, _ in rows], columns)
    counts = _matrix([(contexts, counts) for *_, contexts, counts in rows], places)
    return replace(
        word,
        bags=Bags(list(columns), sparse.csr_array(counts.T, dtype=np.float32)),
        graph=edges if with_graph else None,
    )


def _matrix(rows: list[tuple[list[str], list[float]]], columns: dict[str, int]) -> sparse.csr_array:
    """From each row's column names and values. Names that `columns` lacks are left out."""
    row = np.repeat(np.arange(len(rows)), [len(names) for names, _ in rows])
    column = np.array([columns.get(name, -1) for names, _ in rows for name in names], np.intp)
    value = np.array([value for _, values in rows for value in values], np.float64)
    known = column >= 0
    return sparse.csr_array((value[known], (row[known], column[known])), shape=(len(rows), len(columns)))


def _context_key(name: str, instance: Instance) -> str:
    return f"{name}/loaded/context/{instance.lemma}/{instance.id}"


def _sentences(name: str, corpus: Corpus) -> Iterator[tuple[str, str, Instance]]:
    """Each instance, after the keys of its document and its sentence."""
    for instance, (document, _) in corpus.contexts.items():
        yield (
            f"{name}/loaded/document/{document}",
            f"{name}/loaded/sentence/{digest(document, instance.text)}",
            instance,
        )


def _nodes(name: str, corpus: Corpus, words: Sequence[Word]) -> Iterator[Node]:
    seen = set()
    for document, sentence, instance in _sentences(name, corpus):
        if document not in seen:
            yield Node("Document", document, {"corpus": name, "name": corpus.contexts[instance].document})
        if sentence not in seen:
            yield Node("Sentence", sentence, {"corpus": name, "text": instance.text})
        seen |= {document, sentence}
        properties = {field: value for field, value in instance._asdict().items() if field != "text"}
        yield Node(
            "Context",
            _context_key(name, instance),
            {"corpus": name, "row": corpus.contexts[instance].saved, **properties},
        )
    text = "\n".join(corpus.text)
    for number, first in enumerate(range(0, len(text), _TEXT_PART)):
        yield Node(
            "Text", f"{name}/loaded/text/{number:04}", {"corpus": name, "text": text[first : first + _TEXT_PART]}
        )
    for word in words:
        assert word.bags is not None
        for form, key in zip(word.bags.forms, _word_keys(name, word), strict=True):
            yield Node("Word", key, {"corpus": name, "target": word.lemma, "pos": word.pos, "form": form})


def _links(name: str, corpus: Corpus, words: Sequence[Word]) -> Iterator[Link]:
    seen = set()
    for document, sentence, instance in _sentences(name, corpus):
        if sentence not in seen:
            seen.add(sentence)
            yield Link(document, "HAS", sentence)
        yield Link(sentence, "HAS", _context_key(name, instance))
    for word in words:
        assert word.bags is not None and word.graph is not None
        keys = _word_keys(name, word)
        for row, column, count in _cells(word.bags.counts):
            for instance in word.copies[row]:
                yield Link(_context_key(name, instance), "CONTAINS", keys[column], {"count": int(count)})
        for row, column, weight in _cells(word.graph):
            yield Link(keys[row], "RELEVANT", keys[column], {"weight": weight})


def _word_keys(name: str, word: Word) -> list[str]:
    assert word.bags is not None
    prefix = word_prefix(name, "word", word)
    return [prefix + form for form in word.bags.forms]


def _cells(matrix: sparse.csr_array) -> Iterator[tuple[int, int, float]]:
    cells = matrix.tocoo()
    return zip(cells.row.tolist(), cells.col.tolist(), cells.data.tolist(), strict=True)
