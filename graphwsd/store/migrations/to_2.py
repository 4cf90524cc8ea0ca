"""Schema 2 anchors users' work to the text, and keeps loaded and tagged documents in one layout.

Nodes are changed in place, so that whatever users have put on them stays. Tagged text keeps its keys.
"""

import json
from collections import Counter

from graphwsd.base.progress import Progress, tracked
from graphwsd.store.anchors import anchor_of, digest, numbered
from graphwsd.store.graph import Graph

BATCH = 2000


def migrate(graph: Graph, progress: Progress) -> None:
    names = graph.read("dataset_names")[0]["names"]
    for name in tracked(names, "Upgrading the graph", len(names), progress):
        _count_lexicon(graph, name)
        _anchor_clusters(graph, name)  # first, while the keys that they remember still lead to contexts
        _move_loaded(graph, name)
        keys = graph.read("to_2_tagged_documents", corpus=name)[0]["keys"]
        for first in range(0, len(keys), BATCH):
            graph.write("to_2_describe_documents", keys=keys[first : first + BATCH])


def _count_lexicon(graph: Graph, name: str) -> None:
    """If senses have come or gone since the model was trained, it gets no census, and so is out of date."""
    for model in graph.read("to_2_model", name=name):
        census = graph.read("lexicon_census", name=name)[0]["census"]
        _, (senses, _) = json.loads(model["arrays"])["sense_vectors"]
        if senses == model["senses"]:
            graph.write("nodes_update", rows=[{"key": f"{name}/model", "graphwsd_census": census}])


def _anchor_clusters(graph: Graph, corpus: str) -> None:
    """A cluster remembered its contexts by their keys, which could be row numbers."""
    for page in graph.pages("to_2_anchors", f"{corpus}/cluster/", size=100, corpus=corpus):
        rows = []
        for key, loaded, tagged in page:
            anchors = {f"{digest(text)}/{start}" for text, start in loaded}.union(map(anchor_of, tagged))
            rows.append({"key": key, "anchor": sorted(anchors)})
        graph.write("nodes_update", rows=rows)


def _move_loaded(graph: Graph, corpus: str) -> None:
    """What still has an old key is what remains to do. A sentence moves with its contexts, and the documents last."""

    def new_key(document: str) -> str:
        return f"{corpus}/stored/{digest(document)}/"

    for page in graph.pages("to_2_loaded", f"{corpus}/loaded/sentence/", size=BATCH):
        rows: list[tuple[str, dict[str, object]]] = []
        for document, old_key, text, contexts in page:
            sentence, repeats = new_key(document) + digest(text), Counter[int]()
            rows.append((old_key, {"key": sentence}))
            for context, start in sorted(contexts):
                repeats[start] += 1
                key = numbered(f"{sentence}/{start}", repeats[start])
                rows.append((context, {"key": key, "graphwsd_loaded": True}))
        graph.write("to_2_move", rows=rows)
    for keys in graph.pages("keys", f"{corpus}/loaded/document/"):
        graph.write("to_2_move", rows=[(key, {"key": new_key(key), "graphwsd_loaded": True}) for key in keys])
