"""What graphwsd keeps in a graph, and the version of that layout.

Each of our nodes has the label `Graphwsd`, one more label, and a unique `key` that starts with the name of its
lexicon or corpus and a slash. Each of our relationships has `graphwsd: true`. Anything else is a user's.
"""

import re

from graphwsd.base.errors import ServerError
from graphwsd.store.graph import Graph

SCHEMA_VERSION = 1
OLDEST_SERVER = (5, 26)  # labels and relationship types as parameters

_DATASET = ["name", "language", "state", "remedy", "summary"]
_CLUSTER_RECORD = ["method", "seed", "lexicons", "novelty", "nearest", "anchor", "anchor_name"]
NODE_PROPERTIES = {
    "Lexicon": [*_DATASET, "digest"],
    "Lemma": ["lexicon", "form", "pos", "lemgram", "inflections", "compound_forms"],
    "Sense": ["lexicon", "id", "gloss", "frequency", "vector"],
    "Synset": ["lexicon", "id", "gloss", "examples", "ili"],
    "Model": ["lexicon", "method", "revision", "trained", "recipe", "scoring", "arrays", "layout"],
    "ModelPart": ["bytes"],
    "Corpus": [*_DATASET, "analyser"],
    "Document": ["corpus", "name", "state"],
    "Sentence": ["corpus", "text", "position"],
    "Context": ["corpus", "id", "lemma", "pos", "start", "stop", "cluster", "row"],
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


def check_schema(graph: Graph) -> None:
    """Refuse a graph of a later release, and note the database's id."""
    found = graph.read("schema_read")
    for row in found:
        if row["version"] != SCHEMA_VERSION:
            raise ServerError(
                f"the graph at {graph.address} has schema {row['version']}, but this graphwsd knows "
                f"{SCHEMA_VERSION}; upgrade graphwsd"
            )
    graph.id = found[0]["id"] if found else None


def create_schema(graph: Graph) -> None:
    """Before the first write. The schema node comes last, so it shows that the indexes are there."""
    if graph.id is None:
        version = graph.read("server_version")[0]["version"]
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_SERVER:
            raise ServerError(f"the server at {graph.address} is Neo4j {version}; graphwsd needs 5.26 or later")
        for query in ("key", "sense_id", "lemma_form", "context_lemma", "document_corpus", "word_target"):
            graph.write(f"index_{query}")
        graph.read("index_await", index="graphwsd_key")
        graph.write("schema_create", version=SCHEMA_VERSION)
        check_schema(graph)
