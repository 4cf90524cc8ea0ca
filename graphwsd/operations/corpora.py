"""The verb `load corpus`."""

import logging
from collections.abc import Sequence

from graphwsd.base.files import StrPath
from graphwsd.base.progress import tracked
from graphwsd.base.settings import check_name
from graphwsd.base.workers import map_in_order
from graphwsd.induction.corpus import read_contexts
from graphwsd.induction.relevance import with_graph
from graphwsd.induction.words import group
from graphwsd.operations.arguments import listed
from graphwsd.operations.session import Session
from graphwsd.store import catalogue
from graphwsd.store.corpora import write_corpus
from graphwsd.text.analyser import Analyser, read_stop_words
from graphwsd.text.chinese import read_dictionary

log = logging.getLogger(__name__)


def load_corpus(
    session: Session,
    files: StrPath | Sequence[StrPath],
    *,
    name: str,
    language: str,
    targets: str | Sequence[str] = (),
    format: str | None = None,
    columns: str | Sequence[str] = (),
    stop_words: StrPath | None = None,
    dictionary: StrPath | None = None,
    encoding: str | None = None,
    workers: int | None = None,
    force: bool = False,
) -> None:
    """Store marked instances, or the sentences that hold `targets`, with each word's relevance graph.

    Loading again updates the corpus in place. Without `force`, refuse to remove a node with users' work.
    """
    check_name(name)
    analyser = Analyser(
        language,
        tuple(read_stop_words(stop_words, encoding)) if stop_words else None,
        tuple(read_dictionary(dictionary, encoding)) if dictionary else (),
    )
    analyser.log_gaps()
    corpus = read_contexts(
        listed(files),
        analyser,
        targets=listed(targets),
        format=format,
        columns=columns,
        encoding=encoding,
        progress=session.progress,
    )
    words = group(corpus.contexts)
    built = map_in_order(with_graph, corpus.analyser, words, workers=workers)
    words = list(tracked(built, "Building relevance graphs", len(words), session.progress))
    with session.writing(name) as graph:
        write_corpus(graph, name, corpus, words, force=force, progress=session.progress)
        log.info("loaded %s: %s", name, catalogue.find(graph, name).summary)
