"""Walks and PageRank neighbourhoods, as iterators."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from graphwsd.base.errors import GraphwsdError
from graphwsd.operations.arguments import listed
from graphwsd.operations.session import Session
from graphwsd.store import catalogue, lexicons
from graphwsd.store.graph import Graph
from graphwsd.store.walker import CypherWalker
from graphwsd.wsd.exploring import Explorer
from graphwsd.wsd.options import RESTART
from graphwsd.wsd.walks import WalkOptions

if TYPE_CHECKING:
    import py2neo


def walks(
    session: Session,
    lexicon: str,
    senses: str | Iterable[str] | None = None,
    *,
    walks_per_sense: int = 5,
    stop_probability: float = 0.25,
    weighted: bool = True,
    seed: int = 0,
) -> Iterator[list[str]]:
    """Walks from the given senses, or from all, as `train` takes them in Neo4j. Each is a list of sense ids."""
    options = WalkOptions(weighted, stop_probability, walks_per_sense, seed=seed)
    graph = session.connect()
    explorer = explorer_for(session, graph, lexicon)
    walker = CypherWalker(graph, lexicon, explorer.lexicon, weighted=weighted)
    return explorer.walks(_several(senses), walker, options)


def neighbourhoods(
    session: Session,
    lexicon: str,
    senses: str | Iterable[str] | None = None,
    *,
    limit: int = 10,
    restart: float = RESTART,
) -> Iterator[tuple[str, dict[str, float]]]:
    """Each given sense, or every one, with the personalised PageRank of the nearest senses or synsets."""
    return explorer_for(session, session.connect(), lexicon).neighbourhoods(
        _several(senses), limit=limit, restart=restart
    )


def subgraph(session: Session, lexicon: str, sense: str, *, limit: int = 10) -> "py2neo.Subgraph":
    """A sense, its nearest neighbours and the relations among them, for py2neo."""
    try:
        from graphwsd.bridges.py2neo import as_subgraph
    except ModuleNotFoundError as error:
        raise GraphwsdError('a Subgraph needs py2neo: in the checkout, pip install ".[py2neo]"') from error
    return as_subgraph(lexicon, explorer_for(session, session.connect(), lexicon).surroundings(sense, limit=limit))


def explorer_for(session: Session, graph: Graph, name: str) -> Explorer:
    """Reading a lexicon takes seconds, so the last one is kept until it is loaded again."""
    dataset = catalogue.require(graph, name, "lexicon")
    if session.explored is None or session.explored[0] != (name, dataset.digest):
        session.explored = (name, dataset.digest), Explorer(lexicons.read_lexicon(graph, dataset, session.progress))
    return session.explored[1]


def _several(senses: str | Iterable[str] | None) -> Iterable[str] | None:
    return None if senses is None else listed(senses)
