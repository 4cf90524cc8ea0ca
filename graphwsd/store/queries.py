"""Users' queries: their own Cypher, and the named ones."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

import neo4j

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.settings import is_name
from graphwsd.store import catalogue, locks
from graphwsd.store.cypher import NamedQuery, named_queries
from graphwsd.store.graph import Graph

_DATASET_PARAMETERS: dict[str, catalogue.Kind] = {"lexicon": "lexicon", "corpus": "corpus", "other": "corpus"}


class Answer(NamedTuple):
    columns: list[str]
    rows: Iterator[list[Any]]


@contextmanager
def answer(graph: Graph, query: str, parameters: Mapping[str, Any], *, write: bool) -> Iterator[Answer]:
    """Unless `write` is set, the server itself refuses any change."""
    named = _find_named(query) if re.fullmatch(r"[\w-]+", query) else None
    if named:
        query, parameters = named.text, _completed(graph, named, parameters)
    # A command that is rewriting the corpus has read users' work already, and would overwrite this.
    corpus = str(parameters.get("corpus") or parameters.get("context", "")).partition("/")[0]
    lock = locks.writer(graph, corpus) if named and write and is_name(corpus) else nullcontext()
    with lock, graph.session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
        try:
            # Not a managed transaction: a user's write must not run twice, and may be CALL … IN TRANSACTIONS.
            result = session.run(query, dict(parameters))
        except (OverflowError, TypeError, ValueError) as error:
            raise GraphwsdError(f"a parameter cannot be sent to Neo4j: {error}") from error
        if named and write and result.peek() is None:
            raise GraphwsdError(f"{named.name} found nothing that fits its parameters, so it changed nothing")
        yield Answer(list(result.keys()), (list(map(_plain, record)) for record in result))
        result.consume()


def _find_named(name: str) -> NamedQuery:
    query = named_queries().get(name)
    if query is None:
        raise GraphwsdError(f"there is no named query {name!r}; there are {', '.join(named_queries())}")
    return query


def _completed(graph: Graph, query: NamedQuery, given: Mapping[str, Any]) -> dict[str, Any]:
    """Add the defaults, and make sure that the datasets named are there and whole."""
    if unknown := given.keys() - query.parameters.keys():
        raise GraphwsdError(f"{query.name} has no parameter {min(unknown)!r}; it takes {', '.join(query.parameters)}")
    parameters = {**query.defaults, **given}
    for name, meaning in query.parameters.items():
        kind = _DATASET_PARAMETERS.get(name)
        if name not in parameters:
            only = [dataset.name for dataset in catalogue.datasets(graph).values() if dataset.kind == kind]
            if len(only) != 1:
                raise GraphwsdError(f"{query.name} needs the parameter {name}: {meaning}")
            parameters[name] = only[0]
        if kind and parameters[name] is not None:
            catalogue.require(graph, parameters[name], kind)
    if "sense" in parameters:
        holders = graph.read("sense_lexicons", id=parameters["sense"], lexicon=parameters.get("lexicon"))[0]["lexicons"]
        if not holders:
            raise GraphwsdError(f"there is no sense {parameters['sense']!r}; the query `senses` lists a word's")
        for lexicon in set(holders) - {parameters.get("lexicon")}:
            catalogue.require(graph, lexicon)
    return parameters


def _plain(value: Any) -> Any:
    """A node or relationship becomes its properties, and a path the list of its nodes'."""
    if isinstance(value, neo4j.graph.Path):
        return list(map(_plain, value.nodes))
    if isinstance(value, neo4j.graph.Entity | dict):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else value
