"""What graphwsd keeps in a graph, and the version of that layout.

Each of our nodes has the label `Graphwsd`, one more label, and a unique `key` that starts with the name of its
lexicon or corpus and a slash. Each of our relationships has `graphwsd: true`. Anything else is a user's.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from graphwsd.base.errors import ServerError
from graphwsd.store.graph import Graph

SCHEMA_VERSION = 2
OLDEST_SERVER = (5, 26)  # labels and relationship types as parameters

_DATASET = ["name", "language", "state", "remedy", "summary"]
_CLUSTER_RECORD = ["method", "seed", "lexicons", "novelty", "nearest", "anchor", "anchor_name"]
# A property that is added must start with `graphwsd_`, as users may have taken any other name.
_DOCUMENT_RECORD = [f"graphwsd_{name}" for name in ("file", "path", "digest", "length", "lexicons", "loaded")]
NODE_PROPERTIES = {
    "Lexicon": [*_DATASET, "digest"],
    "Lemma": ["lexicon", "form", "pos", "lemgram", "inflections", "compound_forms"],
    "Sense": ["lexicon", "id", "gloss", "frequency", "vector"],
    "Synset": ["lexicon", "id", "gloss", "examples", "ili", "graphwsd_supersense"],
    "Model": ["lexicon", "method", "revision", "trained", "recipe", "scoring", "arrays", "layout", "graphwsd_census"],
    "ModelPart": ["bytes"],
    "Corpus": [*_DATASET, "analyser"],
    "Document": ["corpus", "name", "state", *_DOCUMENT_RECORD],
    "Sentence": ["corpus", "text", "position"],
    "Context": ["corpus", "id", "lemma", "pos", "start", "stop", "cluster", "row", "graphwsd_loaded"],
    "Text": ["corpus", "text"],
    "Word": ["corpus", "target", "pos", "form"],
    "Cluster": ["corpus", "lemma", "pos", "label", "size", "keywords", "examples", *_CLUSTER_RECORD],
}
RELATIONSHIP_PROPERTIES = {
    "HAS_SENSE": ["rank"],
    "MEANS": ["probability"],
    "CONTAINS": ["count"],
    "RELEVANT": ["weight"],
    "IN_CLUSTER": ["typicality"],
    "MATCHES": ["score"],
}
_INDEXES = ("sense_id", "lemma_form", "context_lemma", "document_corpus", "word_target")


class Schema(NamedTuple):
    version: int
    """The release that the graph is for. It is raised before a migration, so that earlier ones keep out."""
    migrated: int
    """The version that its contents have reached."""
    id: str
    closing: bool
    """Whether our indexes are being removed."""


def check_schema(graph: Graph) -> Schema | None:
    """Refuse a graph of a later release, and note the database's id. None if we have nothing in it."""
    schema = next((Schema(**row) for row in graph.read("schema_read")), None)
    if schema and schema.version not in range(1, SCHEMA_VERSION + 1):
        raise ServerError(
            f"the graph at {graph.address} has schema {schema.version}, but this graphwsd knows "
            f"{SCHEMA_VERSION}; upgrade graphwsd"
        )
    graph.id = schema.id if schema and not schema.closing else None
    graph.is_outdated = schema is not None and schema.migrated < SCHEMA_VERSION
    return schema


def create_schema(graph: Graph) -> None:
    """Before the first write. The schema node comes last, so it shows that the indexes are there."""
    version = graph.read("server_version")[0]["version"]
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_SERVER:
        raise ServerError(f"the server at {graph.address} is Neo4j {version}; graphwsd needs 5.26 or later")
    for index in ("key", *_INDEXES):
        graph.write(f"index_{index}")
    graph.read("index_await", index="graphwsd_key")
    graph.write("schema_create", version=SCHEMA_VERSION)
    check_schema(graph)


def remove_schema(graph: Graph) -> None:
    """If nothing of ours is left, take our indexes and constraint away too. The caller holds no lock.

    A writer checks the schema once it has its lock. So it either sees the mark and restores everything itself, or is
    seen here.
    """

    def is_unused() -> bool:
        return not graph.write("lock_holders", name=None, graph=schema.id) and graph.write("schema_close")[0]["closing"]

    if (found := check_schema(graph)) is None or not (graph.write("schema_close")[0]["closing"] or found.closing):
        return
    schema = found
    with suppress(ServerError):
        if is_unused():
            for index in (*_INDEXES, "sense_vector"):
                graph.write("index_drop", index=f"graphwsd_{index}")
            # A lock that was taken just now would keep this waiting, while its holder waits for this.
            graph.write_within(5, "index_key_drop")
            if is_unused() and graph.write("schema_delete")[0]["deleted"]:
                graph.id = None
                return
    create_schema(graph)
