"""The verbs `load corpus`, `induce` and `evaluate wsi`."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath
from graphwsd.base.progress import tracked
from graphwsd.base.settings import check_name
from graphwsd.client.session import Session

if TYPE_CHECKING:
    import pandas as pd

    from graphwsd.induction.results import Induction
    from graphwsd.induction.words import Word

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
            tuple(read_stop_words(stop_words)) if stop_words else None,
            tuple(read_dictionary(dictionary)) if dictionary else (),
        )
        analyser.log_gaps()
        corpus = read_contexts(
            _listed(files), analyser, targets=_listed(targets), format=format, encoding=encoding, progress=self.progress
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
        encoder: StrPath | None = None,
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
        from graphwsd.base.workers import map_in_order
        from graphwsd.induction import methods
        from graphwsd.induction.corpus import read_texts
        from graphwsd.induction.results import Induction
        from graphwsd.induction.words import group
        from graphwsd.store import catalogue, clusters, corpora
        from graphwsd.text.analyser import Analyser

        options = methods.Options(
            method=method,
            encoder=encoder and str(encoder),
            senses=senses,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
        )
        if text and options.method != "default":
            log.warning("only the default method learns from --text; %s leaves it unread", options.method)
        catalogue.find(self.connect(), corpus, "corpus")
        with self.writing(corpus) as graph:
            dataset = catalogue.require(graph, corpus, "corpus")
            analyser = corpora.read_analyser(graph, corpus)
            if options.needs_graph and analyser is None:
                raise GraphwsdError(f"{method} needs a corpus from `graphwsd load corpus`; {corpus} is tagged text")
            models = {}
            stored = corpora.read_stored(graph, corpus, self.progress)
            everything = group(stored.keys)
            chosen = _chosen(everything, _listed(words), corpus)
            texts = read_texts(_listed(text), encoding)
            job = methods.prepare(options, analyser or Analyser(dataset.language), everything, texts, self.progress)
            ready: Iterable[Word] = chosen
            if options.needs_graph:
                # These workers stay on this machine, so a cluster needs no way into the database.
                ready = map_in_order(corpora.read_relevance, stored, chosen, workers=workers)
            found = list(tracked(methods.run(job, ready, options), "Inducing senses", len(chosen), self.progress))
            shared = {
                "corpus": corpus,
                "method": options.encoder or method,
                "seed": seed,
                "lexicons": list(models) or None,
            }
            prefixes = [corpora.word_prefix(corpus, "cluster", word) for word in chosen]
            work = dict(zip(prefixes, found, strict=True))
            if not words:
                work = {prefix: [] for prefix in sorted(clusters.clustered_words(graph, corpus))} | work
            written = [
                cluster
                for prefix, new in tracked(work.items(), "Writing clusters", len(work), self.progress)
                for cluster in clusters.replace_clusters(graph, prefix, new, stored.keys, shared)
            ]
        log.info("found %d senses of %d words in %s", len(written), len(chosen), corpus)
        return Induction(sorted(written, key=lambda cluster: (cluster.lemma, cluster.pos or "")), stored.saved)

    def evaluate_wsi(self, gold: StrPath, predicted: StrPath, *, encoding: str | None = None) -> pd.DataFrame:
        """Score clusters against gold senses by instance id, beside one cluster a word. The first label counts."""
        import pandas as pd

        from graphwsd.evaluation.wsi import score_clusters
        from graphwsd.formats.labels import read_labels

        senses = read_labels(gold, encoding, fields=("gold", "sense", "cluster"))
        return pd.DataFrame(score_clusters(senses, read_labels(predicted, encoding)))


def _listed(value: Any) -> list[Any]:
    """One name or path is a list of one, not of its letters."""
    return [value] if isinstance(value, str | PathLike) else list(value)


def _chosen(words: list[Word], wanted: list[str], corpus: str) -> list[Word]:
    if unknown := set(wanted).difference(*((word.lemma, word.name) for word in words)):
        raise GraphwsdError(f"{corpus} has no contexts of {', '.join(map(repr, sorted(unknown)))}")
    return [word for word in words if not wanted or word.lemma in wanted or word.name in wanted]
