"""Users' queries: their own Cypher, and the named ones."""

import logging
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

log = logging.getLogger(__name__)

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
    if not (named and write):
        with _run(graph, query, parameters, write=write) as found:
            yield found
        return
    # A command that is rewriting the corpus has read users' work already, and would overwrite this.
    corpus = str(parameters.get("corpus") or parameters.get("context", "")).partition("/")[0]
    with (
        locks.writer(graph, corpus) if is_name(corpus) else nullcontext(),
        _run(graph, query, parameters, write=True) as found,
    ):
        rows = list(found.rows)
    if not rows:
        raise GraphwsdError(f"{named.name} found nothing that fits its parameters, so it changed nothing")
    yield Answer(found.columns, iter(rows))


@contextmanager
def _run(graph: Graph, query: str, parameters: Mapping[str, Any], *, write: bool) -> Iterator[Answer]:
    with graph.session(neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS) as session:
        try:
            # Not a managed transaction: a user's write must not run twice, and may be CALL … IN TRANSACTIONS.
            result = session.run(query, dict(parameters))
        except (OverflowError, TypeError, ValueError) as error:
            raise GraphwsdError(f"a parameter cannot be sent to Neo4j: {error}") from error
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
        _check_sense(graph, parameters["sense"], parameters.get("lexicon"))
    return parameters


def _check_sense(graph: Graph, sense: str, lexicon: str | None) -> None:
    """A query on a corpus names no lexicon, and several may have the sense."""
    holders = graph.read("sense_lexicons", id=sense, lexicon=lexicon)[0]["lexicons"]
    if not holders:
        raise GraphwsdError(f"there is no sense {sense!r}; the query `senses` lists a word's")
    broken = [dataset for dataset in catalogue.datasets(graph).values() if dataset.name in holders and dataset.state]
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
