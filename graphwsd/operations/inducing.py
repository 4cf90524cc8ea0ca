"""The verb `induce`: read a stored corpus, cluster each word, compare with lexicons, and write back."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import chain

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath
from graphwsd.base.languages import base_language
from graphwsd.base.progress import Progress, tracked
from graphwsd.base.wording import counted
from graphwsd.base.workers import map_in_order
from graphwsd.encoder.checkpoints import encoder_name
from graphwsd.formats import read_texts
from graphwsd.induction import methods
from graphwsd.induction.clusters import Cluster
from graphwsd.induction.matching import Matcher
from graphwsd.induction.results import Induction
from graphwsd.induction.words import Word, group
from graphwsd.operations.arguments import listed
from graphwsd.operations.session import Session
from graphwsd.store import catalogue, clusters, corpora, lexicons, models
from graphwsd.store.graph import Graph
from graphwsd.text.analyser import Analyser

log = logging.getLogger(__name__)

_MANY = 100  # contexts


def induce(
    session: Session,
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
    model = str(encoder) if encoder else None
    options = methods.Options(
        method=method, encoder=model, device=device, senses=senses, seed=seed, workers=workers, scheduler=scheduler
    )
    if text and options.method != "default":
        log.warning("only the default method learns from --text; %s leaves it unread", options.method)
    language = catalogue.find(session.connect(), corpus, "corpus").language
    options = replace(options, encoder=model and encoder_name(model, language))
    texts = read_texts(listed(text), encoding, format=format, columns=columns, language=language)
    with session.writing(corpus) as graph:
        return _induce_stored(session, graph, corpus, options, texts=texts, lexicon=lexicon, words=listed(words))


def _induce_stored(
    session: Session,
    graph: Graph,
    name: str,
    options: methods.Options,
    *,
    texts: Iterable[str],
    lexicon: str | None,
    words: Sequence[str],
) -> Induction:
    """The caller holds the lock. Nothing is written until every word has its clusters."""
    progress = session.progress
    corpus = catalogue.find(graph, name, "corpus")
    if corpus.state or corpus.unfinished:  # contexts that are left out would keep clusters that are gone
        raise GraphwsdError(f"{name} {corpus.status}")
    analyser = corpora.read_analyser(graph, name)
    if options.needs_bags and analyser is None:
        raise GraphwsdError(f"{options.method} needs a corpus from `graphwsd load corpus`; {name} is tagged text")
    compared = _lexicons(graph, corpus, lexicon)
    stored = corpora.read_stored(graph, name, progress)
    everything = group(stored.keys)
    chosen = _chosen(everything, words, name)
    texts = chain(corpora.read_text(graph, name), texts)
    job = methods.prepare(options, analyser or Analyser(corpus.language), everything, texts, progress)
    ready: Iterable[Word] = chosen
    if options.needs_bags:
        # These workers stay on this machine, so a Dask cluster needs no way into the database.
        read = partial(corpora.read_bags, with_graph=options.method == "relevance")
        ready = map_in_order(read, stored, chosen, workers=options.workers)
    found = list(tracked(methods.run(job, ready, options), "Inducing senses", len(chosen), progress))
    trained = [dataset for dataset in compared if dataset.revision]
    for dataset in trained:
        found = _matched(graph, dataset, found, progress)

    work: dict[str, list[Cluster]] = {
        corpora.word_prefix(name, "cluster", word): new for word, new in zip(chosen, found, strict=True)
    }
    record = {"corpus": name, "method": options.encoder or options.method, "seed": options.seed}
    record["lexicons"] = [dataset.name for dataset in compared] or None
    written = []
    with ExitStack() as held:
        for dataset in sorted(trained, key=lambda dataset: dataset.name):
            held.enter_context(session.writing(dataset.name))
            catalogue.require_unchanged(graph, dataset)
        living = {corpora.word_prefix(name, "cluster", word) for word in everything}
        members = {prefix: [stored.keys[m] for cluster in new for m in cluster.members] for prefix, new in work.items()}
        clusters.follow_words(graph, sorted(clusters.clustered_words(graph, name) - living), members)
        if not words:  # a word that has lost all its contexts loses its clusters too
            work |= {prefix: [] for prefix in sorted(clusters.clustered_words(graph, name) - living)}
        for prefix, new in tracked(work.items(), "Writing clusters", len(work), progress):
            written += clusters.replace_clusters(graph, prefix, new, stored.keys, record)
    log.info("induced %s: %s, %s", name, counted(len(chosen), "word"), counted(len(written), "cluster"))
    undivided = [new[0].lemma for new in found if len(new) == 1 and new[0].size >= _MANY]
    if undivided and options.method in ("default", "encoder") and not options.senses:
        log.info(
            "no senses stand apart in %s; --word WORD --senses 4 shows a word's main uses", ", ".join(undivided[:5])
        )
    return Induction(written, stored.saved)


def _chosen(words: list[Word], wanted: Sequence[str], corpus: str) -> list[Word]:
    if not words:
        raise GraphwsdError(f"{corpus} has no contexts")
    if unknown := set(wanted).difference(*((word.lemma, word.name) for word in words)):
        raise GraphwsdError(f"{corpus} has no contexts of {', '.join(map(repr, sorted(unknown)))}")
    return [word for word in words if not wanted or word.lemma in wanted or word.name in wanted]


def _lexicons(graph: Graph, corpus: catalogue.Dataset, given: str | None) -> list[catalogue.Dataset]:
    """Those that the earlier clusters were compared with, and last the one that is asked for."""
    found, known = [], catalogue.datasets(graph)
    for name in clusters.matched_lexicons(graph, corpus.name):
        if name != given and name in known:
            found.append(catalogue.require(graph, name, "lexicon"))
            if known[name].revision:
                log.info("comparing the new clusters with %s, like the earlier ones", name)
            else:
                log.warning("the new clusters have no matches in %s until you train it and induce again", name)
    if given:
        lexicon = catalogue.require(graph, given, "lexicon")
        if base_language(lexicon.language) != base_language(corpus.language):
            raise GraphwsdError(f"{given} is in {lexicon.language!r}, but {corpus.name} is in {corpus.language!r}")
        found.append(catalogue.require_model(graph, given))
    return found


def _matched(
    graph: Graph, dataset: catalogue.Dataset, words: list[list[Cluster]], progress: Progress
) -> list[list[Cluster]]:
    lexicon = lexicons.read_lexicon(graph, dataset, progress)
    matcher = Matcher(dataset.name, lexicon, models.read_model(graph, dataset, lexicon, progress))
    return list(tracked(matcher.match(words), f"Comparing with {dataset.name}", len(words), progress))
