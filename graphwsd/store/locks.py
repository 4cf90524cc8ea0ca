"""One writer at a time on a lexicon or corpus, across all machines that share the server.

The lock is a node created in a transaction that never commits. The unique key makes a second such creation
wait, and the server lets go by itself when the holder dies. A command that needs several takes the corpus's first,
and then the lexicons' by name, so that no two wait for each other.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from graphwsd.base.settings import check_name
from graphwsd.store.cypher import internal_query
from graphwsd.store.graph import Graph
from graphwsd.store.schema import check_schema, create_schema

log = logging.getLogger(__name__)


def is_locked(graph: Graph, name: str) -> bool:
    """Whether a live command is writing to `name`. A user who may not see others' transactions learns it by waiting."""
    return bool(graph.write("lock_holders", name=name, graph=graph.id))  # as a write, so that a leader answers


@contextmanager
def writer(graph: Graph, name: str) -> Iterator[None]:
    """Hold the lock on `name`, after waiting for any other writer."""
    check_name(name)
    while True:
        if graph.id is None:
            create_schema(graph)
        with holding(graph, name):
            check_schema(graph)  # meanwhile the last dataset may have been dropped, or a later release have come
            if graph.id is not None:
                yield
                return


@contextmanager
def holding(graph: Graph, name: str) -> Iterator[None]:
    """The lock itself, whose name need not be a dataset's."""
    with graph.session(neo4j.WRITE_ACCESS) as session, ExitStack() as stack:
        # 0 lifts the server's own time limit.
        holder = session.begin_transaction({"lock": name, "graph": graph.id}, timeout=0)
        stack.callback(_release, holder)
        notice = threading.Timer(3, log.warning, ["waiting for another command that is writing to %s", name])
        stack.callback(notice.cancel)
        notice.start()
        holder.run(internal_query("lock"), name=name).consume()
        notice.cancel()
        one_thread = threading.Lock()

        def check_still_held() -> None:
            with one_thread, graph.explained():  # as our own error, the driver does not retry it
                holder.run(internal_query("ping")).consume()

        graph.before_write[name] = check_still_held
        stack.callback(graph.before_write.pop, name)
        yield


def _release(holder: neo4j.Transaction) -> None:
    with suppress(Neo4jError, DriverError):  # a lost connection has released it already
        holder.close()
