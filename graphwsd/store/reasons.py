"""Why a named query found nothing."""

from collections.abc import Mapping
from typing import Any

from graphwsd.store.graph import Graph

_RELEVANCE_QUERIES = ("relevant_words", "word_neighbourhood")


def why_empty(graph: Graph, query: str, parameters: Mapping[str, Any]) -> str | None:
    """None where an empty table speaks for itself."""
    if query == "confirm":
        return _unconfirmed(graph, parameters["context"], parameters["sense"])
    if "cluster" in parameters:
        return _cluster(graph, parameters["corpus"], parameters["cluster"], parameters.get("name"))
    if parameters.get("word") is None:
        return None
    if "corpus" not in parameters:
        return f"{parameters['lexicon']} has no word {parameters['word']!r}"
    return _word(graph, query, parameters)


def _unconfirmed(graph: Graph, context: str, sense: str) -> str:
    found = graph.read("context_senses", context=context)
    if not found:
        return f"there is no context {context!r}; take one from the context column of `concordance` or `least_certain`"
    if found[0]["unfinished"]:
        return "the context's document is not whole; `graphwsd list` says what to do"
    if not found[0]["senses"]:
        return "the context has no tag to confirm; store one with `graphwsd disambiguate --store`"
    return f"{sense} is not a sense of {found[0]['word']!r}, whose senses are {', '.join(found[0]['senses'])}"


def _cluster(graph: Graph, corpus: str, cluster: str, name: str | None) -> str | None:
    def called(name: str) -> list[str]:
        return graph.read("clusters_called", corpus=corpus, name=name)[0]["labels"]

    if not (found := called(cluster)):
        return f"{corpus} has no cluster {cluster!r}; the query `clusters` lists a word's"
    if name is None:
        return None
    if len(found) > 1:
        return f"{' and '.join(found)} are all called {cluster!r}, so give the label of one"
    return f"the name {name!r} is in use, by {' and '.join(called(name))}; choose another, or rename that cluster first"


def _word(graph: Graph, query: str, parameters: Mapping[str, Any]) -> str | None:
    corpus, word = parameters["corpus"], parameters["word"]
    (found,) = graph.read("word_in_corpus", corpus=corpus, word=word)
    if query in _RELEVANCE_QUERIES and found["loaded"]:
        return None if parameters["form"] is None else f"no context of {word!r} has the lemma {parameters['form']!r}"
    if query in _RELEVANCE_QUERIES and (found["contexts"] or not found["targets"]):
        return f"{word!r} has no relevance graph in {corpus}; `graphwsd load corpus --target` makes one, not `--store`"
    if not found["contexts"]:
        loaded = f"; its loaded words include {', '.join(sorted(found['targets']))}" if found["targets"] else ""
        return f"{corpus} has no uses of the lemma {word!r}{loaded}"
    if query == "clusters":
        return f"{word!r} has no clusters yet; run `graphwsd induce {corpus}`"
    if query not in _RELEVANCE_QUERIES and not found["tagged"]:
        return f"the uses of {word!r} in {corpus} have no senses; `graphwsd disambiguate --store` gives them some"
    return None
