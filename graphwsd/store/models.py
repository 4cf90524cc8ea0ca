"""A lexicon's trained model in the graph.

The arrays go in first, as blocks of bytes that nothing refers to yet. One transaction then makes them the
model. `Sense.vector` is filled in from them last, so any machine can finish that step if it is cut short.
"""

import hashlib
import json
import uuid
from contextlib import closing
from dataclasses import asdict
from typing import Any

import numpy as np

from graphwsd.base.errors import ModelError
from graphwsd.base.progress import Progress, tracked
from graphwsd.base.wording import counted
from graphwsd.base.workers import map_on_threads
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.store import catalogue
from graphwsd.store.graph import CONNECTIONS, Graph
from graphwsd.store.keys import sense_key
from graphwsd.store.removal import delete_nodes
from graphwsd.tagging.weights import Scoring, Weights

WRITING_VECTORS = "writing vectors to"
_PART_BYTES = 1 << 22
_VECTOR_BATCH_FLOATS = 1_000_000


def census(graph: Graph, name: str) -> list[int]:
    """Counts of what a model is made from, by which most edits show without reading the lexicon."""
    return graph.read("lexicon_census", name=name)[0]["census"]


def staleness(graph: Graph, dataset: catalogue.Dataset) -> str | None:
    """Why a whole lexicon's model no longer fits it, if so."""
    if dataset.state or not dataset.revision:
        return None
    (found,) = graph.read("model_census", name=dataset.name)
    if strays := found["strays"]:
        return (
            f"has a model that is out of date: it lacks {counted(len(strays), 'sense')} that you added, such as "
            f"{strays[0]}; give each the label Graphwsd and the key '{sense_key(dataset.name, 'ID')}', and its "
            f"relationships `graphwsd: true`, and then run `graphwsd train {dataset.name}`"
        )
    if found["census"] != census(graph, dataset.name):
        return f"has a model that is out of date, as the lexicon was edited; run `graphwsd train {dataset.name}`"
    return None


def write_model(graph: Graph, name: str, lexicon: Lexicon, weights: Weights, progress: Progress) -> str:
    """Make `weights` the lexicon's model, and return its revision. `write_vectors` must follow."""
    revision = uuid.uuid4().hex
    arrays = {field: value for field, value in vars(weights).items() if isinstance(value, np.ndarray)}
    parts = [
        (
            _part_key(name, revision, field, first),
            array.reshape(-1).view(np.uint8)[first : first + _PART_BYTES],
        )
        for field, array in arrays.items()
        for first in range(0, array.nbytes, _PART_BYTES)
    ]
    for key, part in tracked(parts, "Storing the model", len(parts), progress):
        graph.write("nodes_create", type="ModelPart", rows=[{"key": key, "bytes": part.tobytes()}])
    properties = {
        "lexicon": name,
        "method": weights.recipe["method"],
        "revision": revision,
        "recipe": json.dumps(weights.recipe),
        "scoring": json.dumps(asdict(weights.scoring)),
        "arrays": json.dumps({field: (array.dtype.str, array.shape) for field, array in arrays.items()}),
        "layout": _layout(lexicon),
        "graphwsd_census": census(graph, name),
    }
    graph.write("model_switch", name=name, properties=properties, state=WRITING_VECTORS, remedy="run `graphwsd list`")
    return revision


def write_vectors(graph: Graph, name: str, lexicon: Lexicon, weights: Weights, progress: Progress) -> None:
    """Copy the model's sense vectors to `Sense.vector`, which makes the lexicon whole again."""
    vectors = weights.sense_vectors
    size = max(1, _VECTOR_BATCH_FLOATS // vectors.shape[1])
    batches = range(0, len(vectors), size)

    def write(graph: Graph, first: int) -> None:
        keys = [sense_key(name, sense.id) for sense in lexicon.senses[first : first + size]]
        graph.write("vectors_write", keys=keys, vectors=vectors[first : first + size].tolist())

    with closing(map_on_threads(write, graph, batches, CONNECTIONS)) as written:
        list(tracked(written, "Writing vectors", len(batches), progress))
    delete_parts(graph, name, keep=catalogue.find(graph, name).revision)
    catalogue.update(graph, name, "lexicon", state=None, remedy=None)


def read_model(graph: Graph, dataset: catalogue.Dataset, lexicon: Lexicon, progress: Progress) -> Weights:
    name = dataset.name
    changed = ModelError(f"{name!r} has changed since its model was made; run `graphwsd train {name}`")
    found = graph.read("model_read", name=name, revision=dataset.revision)
    if not found or found[0]["layout"] != _layout(lexicon):
        raise changed
    model = found[0]
    arrays: dict[str, Any] = {}
    for field, (dtype, shape) in json.loads(model["arrays"]).items():
        arrays[field] = np.empty(shape, dtype)
        raw = arrays[field].reshape(-1).view(np.uint8)
        firsts = range(0, len(raw), _PART_BYTES)
        for first in tracked(firsts, "Reading the model", len(firsts), progress):
            part = graph.read("model_part", key=_part_key(name, str(dataset.revision), field, first))
            if not part:
                raise changed
            raw[first : first + _PART_BYTES] = np.frombuffer(part[0]["bytes"], np.uint8)
    return Weights(**arrays, scoring=Scoring(**json.loads(model["scoring"])), recipe=json.loads(model["recipe"]))


def delete_model(graph: Graph, name: str) -> None:
    """The `Model` node stays, emptied, since users may have added to it."""
    graph.write("model_clear", name=name)
    delete_parts(graph, name)
    for keys in graph.pages("keys", sense_key(name, "")):
        graph.write("vectors_remove", keys=keys)


def delete_parts(graph: Graph, name: str, *, keep: str | None = None) -> None:
    """One a transaction, as each is megabytes. `keep` is a revision."""
    for key in graph.rows("keys", f"{name}/part/"):
        if not key.startswith(f"{name}/part/{keep}/"):
            delete_nodes(graph, [key])


def _part_key(name: str, revision: str, field: str, first_byte: int) -> str:
    return f"{name}/part/{revision}/{field}/{first_byte}"


def _layout(lexicon: Lexicon) -> str:
    """A checksum of what the arrays' rows stand for."""
    digest = hashlib.sha256("\n".join(sense.id for sense in lexicon.senses).encode())
    for lemma in lexicon.lemmas:
        digest.update("\t".join((lemma.form, lemma.pos, *lemma.senses, "\n")).encode())
    return digest.hexdigest()
