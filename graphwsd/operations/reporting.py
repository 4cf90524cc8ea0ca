"""The verb `report`."""

import logging
from collections.abc import Sequence
from typing import Any

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath
from graphwsd.base.output import open_output
from graphwsd.operations.arguments import listed
from graphwsd.operations.session import Session
from graphwsd.report.page import render
from graphwsd.report.sampling import LINES_A_WORD, Frequency, quotas
from graphwsd.store import catalogue
from graphwsd.store.catalogue import Dataset
from graphwsd.store.clusters import matched_lexicons
from graphwsd.store.corpora import read_analyser
from graphwsd.store.graph import Graph
from graphwsd.store.queries import answer
from graphwsd.store.reports import read_cells, read_frequencies, tagging_lexicons
from graphwsd.text.analyser import Analyser

log = logging.getLogger(__name__)


def report(
    session: Session, name: str, output: StrPath, *, words: str | Sequence[str] = (), lexicon: str | None = None
) -> None:
    """Write one HTML page that works offline: about a corpus, or just its `words`, or a lexicon's `words`.

    A corpus's page shows the tags of one `lexicon`: by default, the one with most tags.
    """
    lemmas = list(dict.fromkeys(listed(words)))
    graph = session.connect()
    dataset = catalogue.require(graph, name)
    if lexicon is not None and dataset.kind == "lexicon":
        raise GraphwsdError(f"--lexicon chooses among a corpus's tags, but {name} is itself a lexicon")
    with open_output(output) as file:
        if dataset.kind == "corpus":
            data = _corpus_data(session, graph, dataset, lemmas, lexicon)
        else:
            data = {"words": _lexicon_words(session, graph, dataset, lemmas)}
        file.write(render(name, dataset.kind, dataset.language, data))
    log.info("wrote %s", output)


def _corpus_data(
    session: Session, graph: Graph, corpus: Dataset, lemmas: list[str], lexicon: str | None
) -> dict[str, Any]:
    from graphwsd.report.corpus import corpus_data  # scikit-learn takes long to import, and only this page needs it

    chosen = dict.fromkeys(lemmas, Frequency(LINES_A_WORD, is_open=True))
    sample = quotas(chosen or read_frequencies(graph, corpus.name, session.progress))
    lexicon = _choose_lexicon(graph, corpus.name, [quota.lemma for quota in sample], lexicon)
    cells = list(read_cells(graph, corpus.name, lexicon, sample, session.progress))
    if missing := set(lemmas) - {cell.lemma for cell in cells}:
        raise GraphwsdError(f"{corpus.name} has no contexts of the lemma {min(missing)!r}")
    if not cells:
        raise GraphwsdError(f"{corpus.name} has no contexts to show")
    if not any(cell.cluster or cell.sense for cell in cells):
        log.warning("the page will show no senses until you run `graphwsd induce %s`", corpus.name)
    return corpus_data(cells, lexicon, read_analyser(graph, corpus.name) or Analyser(corpus.language), session.progress)


def _lexicon_words(session: Session, graph: Graph, lexicon: Dataset, lemmas: list[str]) -> list[dict[str, Any]]:
    from graphwsd.operations.exploring import explorer_for  # numba takes long to import, and only this page needs it
    from graphwsd.report.lexicon import lexicon_words

    def path_to_root(sense: str) -> list[str]:
        with answer(graph, "path_to_root", {"lexicon": lexicon.name, "sense": sense}, write=False) as path:
            return [row[path.columns.index("id")] for row in path.rows]

    if not lemmas:
        raise GraphwsdError(f"{lexicon.name} is a lexicon, so name the words to show with --word")
    return lexicon_words(explorer_for(session, graph, lexicon.name), lemmas, path_to_root)


def _choose_lexicon(graph: Graph, corpus: str, lemmas: list[str], given: str | None) -> str | None:
    """The one whose tags the page shows. None if these lemmas have no tags."""
    tagging = tagging_lexicons(graph, corpus, lemmas)
    if given is None:
        if len(tagging) > 1:
            others = " or ".join(tagging[1:])
            log.info("showing the tags from %s, which has the most; --lexicon can choose %s", tagging[0], others)
        return tagging[0] if tagging else None
    if given not in tagging and given not in matched_lexicons(graph, corpus):
        hint = f"try {' or '.join(tagging)}" if tagging else f"`graphwsd disambiguate --store {corpus}` stores tags"
        raise GraphwsdError(f"the words to show have no tags from {given!r} in {corpus}; {hint}")
    return given
