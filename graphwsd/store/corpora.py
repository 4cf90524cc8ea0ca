"""A corpus into the graph and out again: its contexts, and each target's word-relevance graph."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from scipy import sparse

from graphwsd.base.instances import Instance
from graphwsd.base.progress import Progress
from graphwsd.base.wording import counted
from graphwsd.induction.corpus import Corpus
from graphwsd.induction.words import Bags, Word, digest
from graphwsd.store import catalogue
from graphwsd.store.anchors import anchor_of, document_of, documents_prefix
from graphwsd.store.clusters import clustered_words
from graphwsd.store.contents import Document, Use, by_sentence, full_path
from graphwsd.store.documents import Rewrite, check_language
from graphwsd.store.graph import Graph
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
    old = catalogue.claim(graph, name, "corpus")
    if old and (old.lexicons or old.unfinished):
        check_language(old, corpus.analyser.language)
    progress("Comparing with the graph", 0, None)
    rewrite = Rewrite(graph, name, _documents(corpus), loading=True)
    keys = {
        (context.use.lemma, context.use.id): context.key
        for sentence in rewrite.layout.sentences()
        for context in sentence.contexts
        if context.use
    }
    rewrite.plan(
        force=force,
        prefixes=[f"{name}/loaded/", f"{name}/word/"],
        nodes=lambda: _nodes(name, corpus, words),
        links=lambda: _links(name, words, keys),
    )
    properties = {"language": corpus.analyser.language, "analyser": json.dumps(asdict(corpus.analyser))}
    remedy = "run the same `graphwsd load corpus` again"
    with catalogue.changing(graph, name, "corpus", state="loading", remedy=remedy, **properties):
        rewrite.apply(progress)
        summary = f"{counted(len(corpus.contexts), 'context')} of {counted(len(words), 'word')}"
        catalogue.update(graph, name, "corpus", summary=summary)
    if clustered_words(graph, name):
        log.info("%s keeps its earlier clusters until you run `graphwsd induce %s` again", name, name)


def read_analyser(graph: Graph, name: str) -> Analyser | None:
    """How the corpus was cut into words. None for one that holds only tagged text, and so no relevance graph."""
    stored = json.loads(graph.read("corpus_analyser", name=name)[0]["analyser"] or "null")
    if stored is None:
        return None
    stop_words = None if stored["stop_words"] is None else tuple(stored["stop_words"])
    return Analyser(stored["language"], stop_words, tuple(Entry(*entry) for entry in stored["dictionary"]))


def read_stored(graph: Graph, name: str, progress: Progress) -> Stored:
    """Each use of a word in the corpus once. Where it was both loaded and tagged, `load corpus` describes it."""
    rows = []
    for page in graph.pages("read_contexts", documents_prefix(name)):
        rows += page
        progress("Reading contexts", len(rows), None)
    # The tagger may have given a loaded word another lemma, or ended its sentence elsewhere.
    places = {anchor_of(key) for key, loaded, *_ in rows if loaded}
    words = {(document_of(key), lemma) for key, loaded, *_, lemma, _ in rows if loaded}
    stored = Stored(graph, name, {}, {})
    for key, loaded, saved, *fields in rows:
        instance = Instance(*fields)
        if not loaded and (anchor_of(key) in places or (document_of(key), instance.lemma) in words):
            continue
        if instance in stored.keys:  # two tagged documents can be alike
            instance = instance._replace(id=key)
        stored.keys[instance] = key
        if saved:
            stored.saved[instance] = saved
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


def _documents(corpus: Corpus) -> list[Document]:
    instances = defaultdict(list)
    for (name, text, start, stop, lemma, pos), (document, row) in corpus.contexts.items():
        instances[document].append((text, [Use(start, stop, name, lemma, pos, row=row)]))
    bases = Counter(PurePath(document).name for document in instances)
    # Without folders where that leaves the names distinct, so that loading from elsewhere changes little.
    names = {name: base if bases[base := PurePath(name).name] == 1 else name for name in instances}
    return [Document(names[name], full_path(name), list(by_sentence(uses)).copy) for name, uses in instances.items()]


def _nodes(name: str, corpus: Corpus, words: Sequence[Word]) -> Iterator[Node]:
    text = "\n".join(corpus.text)
    for number, first in enumerate(range(0, len(text), _TEXT_PART)):
        yield Node(
            "Text", f"{name}/loaded/text/{number:04}", {"corpus": name, "text": text[first : first + _TEXT_PART]}
        )
    for word in words:
        assert word.bags is not None
        for form, key in zip(word.bags.forms, _word_keys(name, word), strict=True):
            yield Node("Word", key, {"corpus": name, "target": word.lemma, "pos": word.pos, "form": form})


def _links(name: str, words: Sequence[Word], contexts: dict[tuple[str, str | None], str]) -> Iterator[Link]:
    for word in words:
        assert word.bags is not None and word.graph is not None
        keys = _word_keys(name, word)
        for row, column, count in _cells(word.bags.counts):
            for instance in word.copies[row]:
                yield Link(contexts[instance.lemma, instance.id], "CONTAINS", keys[column], {"count": int(count)})
        for row, column, weight in _cells(word.graph):
            yield Link(keys[row], "RELEVANT", keys[column], {"weight": weight})


def _word_keys(name: str, word: Word) -> list[str]:
    assert word.bags is not None
    prefix = word_prefix(name, "word", word)
    return [prefix + form for form in word.bags.forms]


def _cells(matrix: sparse.csr_array) -> Iterator[tuple[int, int, float]]:
    cells = matrix.tocoo()
    return zip(cells.row.tolist(), cells.col.tolist(), cells.data.tolist(), strict=True)
