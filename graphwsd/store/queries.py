"""Users' queries: their own Cypher, and the named ones."""

import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from itertools import chain
from typing import Any, NamedTuple

import neo4j

from graphwsd.base.errors import GraphwsdError
from graphwsd.store import catalogue, locks
from graphwsd.store.cypher import NamedQuery, named_queries
from graphwsd.store.graph import Graph
from graphwsd.store.reasons import why_empty

log = logging.getLogger(__name__)

Datasets = Mapping[str, catalogue.Dataset]

_DATASET_PARAMETERS: dict[str, catalogue.Kind] = {"lexicon": "lexicon", "corpus": "corpus", "other": "corpus"}


class QueryResult(NamedTuple):
    columns: list[str]
    rows: Iterator[list[Any]]


@contextmanager
def answer(graph: Graph, query: str, parameters: Mapping[str, Any], *, write: bool) -> Iterator[QueryResult]:
    """Unless `write` is set, the server itself refuses any change."""
    if not re.fullmatch(r"[\w-]+", query):
        with _run(graph, query, parameters, write=write) as found:
            yield found
        return
    named, datasets = _find_named(query), catalogue.datasets(graph)
    parameters = _completed(graph, datasets, named, parameters)
    with (_writing if write else _reading)(graph, datasets, named, parameters) as found:
        yield _without_needless_lexicon(found, datasets, parameters)


@contextmanager
def _writing(graph: Graph, datasets: Datasets, query: NamedQuery, parameters: dict[str, Any]) -> Iterator[QueryResult]:
    # A command that is rewriting the corpus has read users' work already, and would overwrite this.
    corpus = str(parameters.get("corpus") or parameters.get("context", "")).partition("/")[0]
    if corpus in datasets and datasets[corpus].state:
        catalogue.whole(datasets[corpus])
    with (
        locks.writer(graph, corpus) if corpus in datasets else nullcontext(),
        _run(graph, query.text, parameters, write=True) as found,
    ):
        rows = list(found.rows)
    if not rows:
        reason = why_empty(graph, query.name, parameters) or "it found nothing that fits its parameters"
        raise GraphwsdError(f"{query.name} changed nothing: {reason}")
    yield QueryResult(found.columns, iter(rows))


@contextmanager
def _reading(graph: Graph, datasets: Datasets, query: NamedQuery, parameters: dict[str, Any]) -> Iterator[QueryResult]:
    """A word that finds nothing is tried as a form of a lemma. If the table is still empty, a warning says why."""
    with _run(graph, query.text, parameters, write=False) as found:
        if (first := next(found.rows, None)) is not None:
            yield QueryResult(found.columns, chain([first], found.rows))
            return
    word, tables = parameters.get("word"), {}
    lemmas = _lemmas(graph, datasets, parameters) if word is not None else []
    for lemma in lemmas:
        with _run(graph, query.text, parameters | {"word": lemma}, write=False) as other:
            if rows := list(other.rows):
                tables[lemma] = rows
    if len(tables) > 1:
        raise GraphwsdError(f"{word!r} can be a form of {' or '.join(map(repr, tables))}; give one of these")
    if tables:
        log.info("showing %r, the lemma of %r", min(tables), word)
    elif reason := why_empty(graph, query.name, parameters | ({"word": lemmas[0]} if len(lemmas) == 1 else {})):
        guess = f" ({word!r} was read as a form of {lemmas[0]!r})" if len(lemmas) == 1 and lemmas != [word] else ""
        log.warning("%s%s", reason, guess)
    yield QueryResult(found.columns, chain.from_iterable(tables.values()))


def _lemmas(graph: Graph, datasets: Datasets, parameters: Mapping[str, Any]) -> list[str]:
    """None for a word that the corpus has as a lemma, since the table is then empty for another reason."""
    word, corpus = str(parameters["word"]), parameters.get("corpus")
    if corpus and graph.read("word_in_corpus", corpus=corpus, word=word)[0]["contexts"]:
        return []
    lemmas = graph.read("lemmas_of_form", lexicons=_lexicons(datasets, parameters), word=word)[0]["lemmas"]
    # A wordnet does not list regular forms, and a loaded corpus has no lexicon.
    if all(lemma.lower() == word.lower() for lemma in lemmas):
        from graphwsd.text.analyser import Analyser

        (tokens,) = Analyser(datasets[corpus or parameters["lexicon"]].language).words([word])
        if len(tokens) == 1 and not (tokens[0].lemma in lemmas or word.lower() in lemmas):
            lemmas.append(tokens[0].lemma)
    return lemmas


def _lexicons(datasets: Datasets, parameters: Mapping[str, Any]) -> list[str]:
    """Those that the query is about."""
    if parameters.get("lexicon"):
        return [parameters["lexicon"]]
    corpora = [datasets[parameters[name]] for name in ("corpus", "other") if parameters.get(name)]
    return sorted({lexicon for corpus in corpora for lexicon in corpus.lexicons if lexicon in datasets})


def _without_needless_lexicon(found: QueryResult, datasets: Datasets, parameters: Mapping[str, Any]) -> QueryResult:
    """A last column tells lexicons' tags apart, and is shown only if there are several."""
    if found.columns[-1] != "lexicon" or len(_lexicons(datasets, parameters)) > 1:
        return found
    return QueryResult(found.columns[:-1], (row[:-1] for row in found.rows))


@contextmanager
def _run(graph: Graph, query: str, parameters: Mapping[str, Any], *, write: bool) -> Iterator[QueryResult]:
    with graph.session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
        try:
            # Not a managed transaction: a user's write must not run twice, and may be CALL … IN TRANSACTIONS.
            result = session.run(query, dict(parameters))
        except (OverflowError, TypeError, ValueError) as error:
            raise GraphwsdError(f"a parameter cannot be sent to Neo4j: {error}") from error
        yield QueryResult(list(result.keys()), (list(map(_plain, record)) for record in result))
        result.consume()


def _find_named(name: str) -> NamedQuery:
    query = named_queries().get(name)
    if query is None:
        raise GraphwsdError(f"there is no named query {name!r}; there are {', '.join(named_queries())}")
    return query


def _completed(graph: Graph, datasets: Datasets, query: NamedQuery, given: Mapping[str, Any]) -> dict[str, Any]:
    """Add the defaults, and make sure that the datasets named are there and whole."""
    if unknown := given.keys() - query.parameters.keys():
        raise GraphwsdError(f"{query.name} has no parameter {min(unknown)!r}; it takes {', '.join(query.parameters)}")
    parameters = {**query.defaults, **given}
    for name, meaning in query.parameters.items():
        kind = _DATASET_PARAMETERS.get(name)
        if name not in parameters:
            only = [dataset.name for dataset in datasets.values() if dataset.kind == kind]
            if len(only) != 1:
                raise GraphwsdError(f"{query.name} needs the parameter {name}: {meaning}")
            parameters[name] = only[0]
        if kind and parameters[name] is not None:
            catalogue.whole(catalogue.among(datasets, parameters[name], kind))
    if "sense" in parameters and "context" not in parameters:  # there, the word's own senses are listed instead
        _check_sense(graph, datasets, parameters["sense"], parameters.get("lexicon"))
    return parameters


def _check_sense(graph: Graph, datasets: Datasets, sense: str, lexicon: str | None) -> None:
    """A query on a corpus names no lexicon, and several may have the sense."""
    holders = graph.read("sense_lexicons", id=sense, lexicon=lexicon)[0]["lexicons"]
    if not holders:
        raise GraphwsdError(f"there is no sense {sense!r}; the query `senses` lists a word's")
    broken = [dataset for dataset in datasets.values() if dataset.name in holders and dataset.state]
    for dataset in broken:
        if len(broken) == len(holders):
            raise GraphwsdError(f"{dataset.name} {dataset.status}")
        log.warning("%s %s", dataset.name, dataset.status)


def _plain(value: Any) -> Any:
    """A node or relationship becomes its properties, and a path the list of its nodes'."""
    if isinstance(value, neo4j.graph.Path):
        return list(map(_plain, value.nodes))
    if isinstance(value, neo4j.graph.Entity | dict):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else value
