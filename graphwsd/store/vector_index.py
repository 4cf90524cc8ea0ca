"""The index that `nearest_senses` uses. A label and property can have just one, so lexicons share it."""

import logging

from graphwsd.store.graph import Graph
from graphwsd.store.keys import sense_key

log = logging.getLogger(__name__)


def build_index(graph: Graph, name: str) -> None:
    """Index the vectors that are as long as this trained lexicon's."""
    (found,) = graph.read("vector_dimensions", prefix=sense_key(name, ""))
    if found["indexed"] != found["dimensions"]:
        if found["indexed"]:
            log.warning("lexicons with %d dimensions are now searched without an index", found["indexed"])
        drop_index(graph)
    graph.write("index_vectors", dimensions=found["dimensions"])
    graph.read("index_await", index="graphwsd_sense_vector")
    graph.write("index_vectors_record", dimensions=found["dimensions"])


def drop_index(graph: Graph) -> None:
    graph.write("index_vectors_record", dimensions=None)
    graph.write("index_drop", index="graphwsd_sense_vector")
