"""What induction found, as tables and as files."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import orjson

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath, format_suffix
from graphwsd.base.instances import Instance
from graphwsd.base.wording import counted, printable
from graphwsd.formats import csv
from graphwsd.formats.answers import Clustered
from graphwsd.formats.labels import CLUSTER_FORMATS, write_clusters
from graphwsd.induction.clusters import Cluster

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ["text", "jsonl", "tsv", *CLUSTER_FORMATS]
_SUFFIXES = {".csv": "csv", ".xlsx": "csv", ".tsv": "tsv", ".key": "key", ".xml": "clp2010", ".txt": "text"}


def output_format(to: str | None, path: StrPath | None) -> str:
    """`to`, or else what the file's name suggests. With no file it is text for reading."""
    suggested = "text" if path is None else _SUFFIXES.get(format_suffix(path), "jsonl")
    if (chosen := to or suggested) not in FORMATS:
        raise GraphwsdError(f"clusters cannot be written as {chosen!r}; try {', '.join(FORMATS)}")
    return chosen


@dataclass(frozen=True)
class Induction:
    clusters: list[Cluster]
    """Word by word, the largest first."""
    saved: Mapping[Instance, str] = field(default_factory=dict, repr=False)
    """The table rows that instances came from."""

    @property
    def senses(self) -> pd.DataFrame:
        """A row for each cluster."""
        import pandas as pd

        columns = ["lemma", "pos", "label", "name", "size", "keywords", "examples", "matches", "novelty", "nearest"]
        rows = [[getattr(cluster, column) for column in columns] for cluster in self.clusters]
        return pd.DataFrame(rows, columns=columns).rename(columns={"label": "cluster"})

    @property
    def contexts(self) -> pd.DataFrame:
        """A row for each context."""
        import pandas as pd

        return pd.DataFrame(self._records())

    @property
    def missing(self) -> list[Cluster]:
        """The clusters that fit no sense of the lexicon, the likeliest new sense first."""
        found = [cluster for cluster in self.clusters if cluster.is_missing]
        return sorted(found, key=lambda cluster: (-(cluster.novelty or 0), -cluster.size))

    def encode(self, format: str) -> bytes:
        if format == "text":
            return "".join(f"{printable(line)}\n" for line in self._lines()).encode()
        if format == "jsonl":
            return b"".join(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE) for record in self._records())
        contexts = [Clustered(member, cluster.label, self.saved.get(member)) for member, cluster in self._members()]
        return csv.write_clusters(contexts, tabs=True) if format == "tsv" else write_clusters(format, contexts)

    def _members(self) -> list[tuple[Instance, Cluster]]:
        """Shorter ids first, which puts numbers in order."""
        pairs = ((member, cluster) for cluster in self.clusters for member in cluster.members)
        return sorted(pairs, key=lambda pair: (pair[0].lemma, pair[0].pos or "", len(pair[0].id), pair[0].id))

    def _records(self) -> Iterator[dict[str, Any]]:
        for (name, text, start, stop, lemma, pos), cluster in self._members():
            record: dict[str, Any] = {
                "id": name,
                "lemma": lemma,
                "pos": pos,
                "cluster": cluster.label,
                "name": cluster.name,
            }
            if cluster.novelty is not None:
                record |= {"match": cluster.matches[0].sense if cluster.matches else None, "novelty": cluster.novelty}
            yield record | {"text": text, "start": start, "stop": stop}

    def _lines(self) -> Iterator[str]:
        for cluster in self.clusters:
            yield from _described(cluster)
        if any(cluster.novelty is not None for cluster in self.clusters):
            yield f"Clusters that fit no sense in the lexicon: {len(self.missing)}"
            for cluster in self.missing:
                yield ""
                yield from _described(cluster)[:-1]


def _described(cluster: Cluster) -> list[str]:
    name = f" ({cluster.name})" if cluster.name else ""
    lines = [f"{cluster.label}{name}, {counted(cluster.size, 'context')}: {', '.join(cluster.keywords)}"]
    if cluster.matches:
        lines.append("  fits " + ", ".join(f"{match.sense} ({match.score:.2f})" for match in cluster.matches))
    if cluster.is_missing:
        lines.append(f"  fits no sense (novelty {cluster.novelty:.2f}); nearest: {', '.join(cluster.nearest)}")
    return [*lines, *(f"    {example}" for example in cluster.examples), ""]
