"""Bringing a graph of an earlier release up to date, one numbered step at a time.

The module `to_N` has `migrate(graph, progress)`, which turns schema N - 1 into N. It may be killed at any moment and is
then run again, so each of its transactions must leave a record of what remains to do. Its queries' names start with
`to_N_`. It must not call code that will change with later schemas.
"""

import logging
from contextlib import ExitStack
from importlib import import_module

from graphwsd.base.progress import Progress
from graphwsd.store import locks
from graphwsd.store.graph import Graph
from graphwsd.store.schema import SCHEMA_VERSION, check_schema

log = logging.getLogger(__name__)


def migrate(graph: Graph, progress: Progress) -> None:
    """Do what is left, after any other command that is doing it, and any of an earlier release that is writing."""
    with ExitStack() as held:
        held.enter_context(locks.holding(graph, "the schema"))
        schema = check_schema(graph)
        if schema is None or schema.migrated == SCHEMA_VERSION:
            return
        log.info("upgrading the graph to schema %d, after which earlier releases cannot open it", SCHEMA_VERSION)
        for name in graph.read("dataset_names")[0]["names"]:
            held.enter_context(locks.holding(graph, name))
        for version in range(schema.migrated + 1, SCHEMA_VERSION + 1):
            graph.write("schema_migrate", version=max(version, schema.version), migrated=version - 1)
            import_module(f"{__name__}.to_{version}").migrate(graph, progress)
            graph.write("schema_migrate", version=max(version, schema.version), migrated=version)
    check_schema(graph)
