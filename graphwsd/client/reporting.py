"""The verb `report`."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath
from graphwsd.client.arguments import listed
from graphwsd.client.exploring import ExploringVerbs

if TYPE_CHECKING:
    from graphwsd.store.catalogue import Dataset
    from graphwsd.store.graph import Graph

log = logging.getLogger(__name__)


class ReportVerbs(ExploringVerbs):
    def report(
        self, name: str, output: StrPath, *, words: str | Sequence[str] = (), lexicon: str | None = None
    ) -> None:
        """Write one HTML page that works offline: about a corpus, or just its `words`, or a lexicon's `words`.

        A corpus's page shows the tags of one `lexicon`: by default, the one with most tags.
        """
        from graphwsd.base.output import open_output
        from graphwsd.report.page import render
        from graphwsd.store import catalogue

        lemmas = list(dict.fromkeys(listed(words)))
        graph = self.connect()
        dataset = catalogue.require(graph, name)
        if lexicon is not None and dataset.kind == "lexicon":
            raise GraphwsdError(f"--lexicon chooses among a corpus's tags, but {name} is itself a lexicon")
        with open_output(output) as file:
            if dataset.kind == "corpus":
                data = self._corpus_data(graph, dataset, lemmas, lexicon)
            else:
                data = {"words": self._lexicon_words(graph, dataset, lemmas)}
            file.write(render(name, dataset.kind, dataset.language, data))
        log.info("wrote %s", output)

    def _corpus_data(self, graph: Graph, corpus: Dataset, lemmas: list[str], lexicon: str | None) -> dict[str, Any]:
        from graphwsd.report.corpus import corpus_data
        from graphwsd.report.sampling import LINES_A_WORD, Frequency, quotas
        from graphwsd.store.corpora import read_analyser
        from graphwsd.store.reports import read_cells, read_frequencies
        from graphwsd.text.analyser import Analyser

        chosen = dict.fromkeys(lemmas, Frequency(LINES_A_WORD, is_open=True))
        sample = quotas(chosen or read_frequencies(graph, corpus.name, self.progress))
        lexicon = _choose_lexicon(graph, corpus.name, [quota.lemma for quota in sample], lexicon)
        cells = list(read_cells(graph, corpus.name, lexicon, sample, self.progress))
        if missing := set(lemmas) - {cell.lemma for cell in cells}:
            raise GraphwsdError(f"{corpus.name} has no contexts of the lemma {min(missing)!r}")
        if not cells:
            raise GraphwsdError(f"{corpus.name} has no contexts to show")
        if not any(cell.cluster or cell.sense for cell in cells):
            log.warning("the page will show no senses until you run `graphwsd induce %s`", corpus.name)
        return corpus_data(
            cells, lexicon, read_analyser(graph, corpus.name) or Analyser(corpus.language), self.progress
        )

    def _lexicon_words(self, graph: Graph, lexicon: Dataset, lemmas: list[str]) -> list[dict[str, Any]]:
        from graphwsd.report.lexicon import lexicon_words
        from graphwsd.store.queries import answer

        def path_to_root(sense: str) -> list[str]:
            with answer(graph, "path_to_root", {"lexicon": lexicon.name, "sense": sense}, write=False) as path:
                return [row[path.columns.index("id")] for row in path.rows]

        if not lemmas:
            raise GraphwsdError(f"{lexicon.name} is a lexicon, so name the words to show with --word")
        return lexicon_words(self._explorer(graph, lexicon.name), lemmas, path_to_root)


def _choose_lexicon(graph: Graph, corpus: str, lemmas: list[str], given: str | None) -> str | None:
    """The one whose tags the page shows. None if these lemmas have no tags."""
    from graphwsd.store.clusters import matched_lexicons
    from graphwsd.store.reports import tagging_lexicons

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
