"""The lexicons and corpora of a graph, and whether each is whole."""

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

from graphwsd.base.errors import GraphwsdError
from graphwsd.store.graph import Graph

log = logging.getLogger(__name__)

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
    documents: int = 0
    """How many a corpus has."""
    lexicons: Sequence[str] = ()
    """Those whose tags a corpus holds."""
    unfinished: Sequence[str] = ()
    """The names of documents that are being stored, or were when a command died. Queries leave them out."""

    @property
    def status(self) -> str:
        if self.state:
            return f"is not whole: a command is {self.state} it, or was stopped; if none is running, {self.remedy}"
        if self.unfinished:
            return (
                f"leaves out documents that are not whole ({len(self.unfinished)}, such as {self.unfinished[0]}); "
                f"if no command is running, repeat `graphwsd disambiguate --store {self.name}` for them, "
                f"or remove them with `graphwsd drop {self.name} --unfinished`"
            )
        return "ready"


def datasets(graph: Graph) -> dict[str, Dataset]:
    rows = graph.read("datasets")
    return {row["name"]: Dataset(**row | {"recipe": json.loads(row["recipe"] or "null")}) for row in rows}


def find(graph: Graph, name: str, kind: Kind | None = None) -> Dataset:
    """The dataset, whole or not."""
    return among(datasets(graph), name, kind)


def among(everything: Mapping[str, Dataset], name: str, kind: Kind | None) -> Dataset:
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
    return whole(find(graph, name, kind))


def whole(dataset: Dataset) -> Dataset:
    if dataset.state:
        raise GraphwsdError(f"{dataset.name} {dataset.status}")
    if dataset.unfinished:
        log.warning("%s %s", dataset.name, dataset.status)
    return dataset


def require_model(graph: Graph, name: str) -> Dataset:
    """The lexicon, which must be whole and trained."""
    dataset = require(graph, name, "lexicon")
    if dataset.revision is None:
        raise GraphwsdError(f"{name!r} has no model yet; run `graphwsd train {name}`")
    return dataset


def require_unchanged(graph: Graph, lexicon: Dataset) -> None:
    """Before linking to senses that were chosen while the lexicon's lock was not held."""
    if require(graph, lexicon.name, "lexicon").digest != lexicon.digest:
        raise GraphwsdError(f"{lexicon.name} has been loaded again meanwhile, so nothing was stored; try again")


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
def changing(graph: Graph, name: str, kind: Kind, *, state: str, remedy: str, **properties: Any) -> Iterator[None]:
    """Mark the dataset as not whole until the block succeeds. `state` reads like "loading"."""
    update(graph, name, kind, state=state, remedy=remedy, **properties)
    yield
    update(graph, name, kind, state=None, remedy=None)
