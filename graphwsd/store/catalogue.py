"""The lexicons and corpora of a graph, and whether each is whole."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from graphwsd.base.errors import GraphwsdError
from graphwsd.store.graph import Graph

Kind = Literal["lexicon", "corpus"]


@dataclass(frozen=True)
class Dataset:
    """A lexicon or a corpus."""

    name: str
    kind: Kind
    language: str
    summary: str
    state: str | None = None
    """What is being done to it, or was when a command died. None means that it is whole."""
    remedy: str | None = None
    digest: str | None = None
    """A lexicon's checksum of what was loaded."""
    revision: str | None = None
    """Changes with each training. None if there is no model."""
    recipe: dict[str, Any] | None = None
    """How the model was made."""


def datasets(graph: Graph) -> dict[str, Dataset]:
    rows = graph.read("datasets")
    return {row["name"]: Dataset(**row | {"recipe": json.loads(row["recipe"] or "null")}) for row in rows}


def find(graph: Graph, name: str, kind: Kind | None = None) -> Dataset:
    """The dataset, whole or not."""
    everything = datasets(graph)
    if name not in everything:
        known = ", ".join(other.name for other in everything.values() if kind in (None, other.kind))
        hint = f"the graph has {known}" if known else "load one with `graphwsd load`"
        raise GraphwsdError(f"there is no {kind or 'lexicon or corpus'} called {name!r}; {hint}")
    dataset = everything[name]
    if kind not in (None, dataset.kind):
        raise GraphwsdError(f"{name!r} is a {dataset.kind}, not a {kind}")
    return dataset


def require(graph: Graph, name: str, kind: Kind | None = None) -> Dataset:
    """The dataset, which must be whole."""
    dataset = find(graph, name, kind)
    if dataset.state:
        raise GraphwsdError(
            f"{name!r} is not whole: a command is {dataset.state} it, or was stopped while doing so; "
            f"if none is running, {dataset.remedy}"
        )
    return dataset


def claim(graph: Graph, name: str, kind: Kind) -> Dataset | None:
    """What is stored under a name that a `kind` is about to take; None if nothing is."""
    for other in datasets(graph).values():
        # Names that differ in case alone would share a model folder on some file systems.
        if other.name.casefold() == name.casefold():
            if (other.name, other.kind) != (name, kind):
                raise GraphwsdError(f"the name {name!r} is taken by the {other.kind} {other.name!r}")
            return other
    return None


def update(graph: Graph, name: str, kind: Kind, **properties: Any) -> None:
    """Set properties of the dataset's own node, creating it if need be. None removes one."""
    graph.write("dataset_update", name=name, label=kind.title(), properties=properties)


@contextmanager
def changing(
    graph: Graph, name: str, kind: Kind, *, state: str, remedy: str, **properties: Any
) -> Iterator[None]:
    """Mark the dataset as not whole until the block succeeds. `state` reads like "loading"."""
    update(graph, name, kind, state=state, remedy=remedy, **properties)
    yield
    update(graph, name, kind, state=None, remedy=None)
