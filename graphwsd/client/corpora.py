"""The verbs `load corpus` and `induce`."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

from graphwsd.base.files import StrPath
from graphwsd.base.progress import tracked
from graphwsd.base.settings import check_name
from graphwsd.client.arguments import listed
from graphwsd.client.session import Session

if TYPE_CHECKING:
    from graphwsd.induction.results import Induction

log = logging.getLogger(__name__)


class CorpusVerbs(Session):
    def load_corpus(
        self,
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
        from graphwsd.base.workers import map_in_order
        from graphwsd.induction.corpus import read_contexts
        from graphwsd.induction.relevance import with_graph
        from graphwsd.induction.words import group
        from graphwsd.store import catalogue
        from graphwsd.store.corpora import write_corpus
        from graphwsd.text.analyser import Analyser, read_stop_words
        from graphwsd.text.chinese import read_dictionary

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
            progress=self.progress,
        )
        words = group(corpus.contexts)
        built = map_in_order(with_graph, corpus.analyser, words, workers=workers)
        words = list(tracked(built, "Building relevance graphs", len(words), self.progress))
        with self.writing(name) as graph:
            write_corpus(graph, name, corpus, words, force=force, progress=self.progress)
            log.info("loaded %s: %s", name, catalogue.find(graph, name).summary)

    def induce(
        self,
        corpus: str,
        *,
        method: str = "default",
        text: StrPath | Sequence[StrPath] = (),
        format: str | None = None,
        columns: str | Sequence[str] = (),
        encoder: StrPath | None = None,
        device: str | None = None,
        senses: int | None = None,
        lexicon: str | None = None,
        words: str | Sequence[str] = (),
        seed: int = 0,
        encoding: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Induction:
        """Find the senses of each word, or just of `words`, and store them in place of the earlier ones.

        Clusters are compared with `lexicon`, and with any lexicon that the earlier ones were compared with.
        """
        from graphwsd.client.inducing import induce_stored
        from graphwsd.formats import read_texts
        from graphwsd.induction.methods import Options
        from graphwsd.store import catalogue

        model = str(encoder) if encoder else None
        options = Options(
            method=method, encoder=model, device=device, senses=senses, seed=seed, workers=workers, scheduler=scheduler
        )
        if text and options.method != "default":
            log.warning("only the default method learns from --text; %s leaves it unread", options.method)
        language = catalogue.find(self.connect(), corpus, "corpus").language
        texts = read_texts(listed(text), encoding, format=format, columns=columns, language=language)
        with self.writing(corpus) as graph:
            return induce_stored(self, graph, corpus, options, texts=texts, lexicon=lexicon, words=listed(words))
