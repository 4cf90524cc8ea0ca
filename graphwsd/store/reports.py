"""What a report needs of a corpus: counts of all contexts, and the text of a sample."""

from collections.abc import Iterator, Sequence

from graphwsd.base.progress import Progress, tracked
from graphwsd.report.sampling import WIDTH, Cell, Frequency, Line, Quota
from graphwsd.store.anchors import documents_prefix
from graphwsd.store.graph import Graph

_WORDS_A_QUERY = 200


def read_frequencies(graph: Graph, corpus: str, progress: Progress) -> dict[str, Frequency]:
    found: dict[str, Frequency] = {}
    for page in graph.pages("report_words", documents_prefix(corpus), size=50_000):
        for lemma, contexts, is_open in page:
            earlier = found.get(lemma, Frequency(0, False))
            found[lemma] = Frequency(earlier.contexts + contexts, earlier.is_open or is_open)
        progress("Finding words", len(found), None)
    return found


def tagging_lexicons(graph: Graph, corpus: str, lemmas: list[str]) -> list[str]:
    """The lexicons that contexts of these lemmas are tagged with. The one with most tags comes first."""
    return [row["lexicon"] for row in graph.read("report_lexicons", corpus=corpus, lemmas=lemmas)]


def read_cells(
    graph: Graph, corpus: str, lexicon: str | None, quotas: Sequence[Quota], progress: Progress
) -> Iterator[Cell]:
    """With the tags of one lexicon. One character more than `WIDTH` on a side shows that the text goes on."""
    firsts = range(0, len(quotas), _WORDS_A_QUERY)
    for first in tracked(firsts, "Reading contexts", len(firsts), progress):
        words = [quota._asdict() for quota in quotas[first : first + _WORDS_A_QUERY]]
        for row in graph.read("report_cells", corpus=corpus, lexicon=lexicon, words=words, width=WIDTH + 1)[0]["rows"]:
            yield Cell._make([*row[:-1], list(map(Line._make, row[-1]))])
