"""Gold labels and answers in any format that holds them."""

import unicodedata
from collections.abc import Iterator, Sequence
from importlib import import_module

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.base.files import Source, StrPath, expand
from graphwsd.formats import csv, format_named_by, jsonl
from graphwsd.formats.answers import Clustered, Labelled, word_name

# What is written, and the module that writes it.
CLUSTER_FORMATS = {"csv": "csv", "key": "key", "semeval2010": "key", "clp2010": "clp2010"}


def read_labels(
    path: StrPath, encoding: str | None = None, *, fields: Sequence[str] = ("cluster", "sense", "gold")
) -> list[Labelled]:
    """The labels in JSON Lines, a table, a key or CLP2010's answer XML, or in a folder of these.

    In the first two, the first of `fields` that is there holds them. An id is unique within its word.
    """
    found: dict[tuple[str, str], Labelled] = {}
    for file in expand([path]):
        source = Source(file, encoding)
        for line, (name, word, labels) in _labels(source, fields):
            name, word, *labels = (unicodedata.normalize("NFC", text) for text in (name, word, *labels))
            if (word, name) in found:
                raise InputError(source.name, line, f"the id {name!r} is used twice")
            found[word, name] = Labelled(name, word, labels)
    return list(found.values())


def write_clusters(format: str, contexts: Sequence[Clustered]) -> bytes:
    if format not in CLUSTER_FORMATS:
        raise GraphwsdError(f"clusters cannot be written as {format!r}; try jsonl, {', '.join(CLUSTER_FORMATS)}")
    return import_module(f"{__package__}.{CLUSTER_FORMATS[format]}").write_clusters(contexts)


def _labels(source: Source, fields: Sequence[str]) -> Iterator[tuple[int | None, Labelled]]:
    """Keys have no one suffix and pipes have none, so the content tells too."""
    first = source.peek().lstrip()[:1]
    if first == b"{":
        return _jsonl_labels(source, fields)
    is_table = source.sheets or format_named_by(source.path) == "csv" or csv.has_labels(source)
    if first == b"<":
        module = "senseval" if b"<context" in source.peek() else "clp2010"
    else:
        module = "csv" if is_table else "key"
    return import_module(f"{__package__}.{module}").read_labels(source, fields)


def _jsonl_labels(source: Source, fields: Sequence[str]) -> Iterator[tuple[int, Labelled]]:
    for line, record in jsonl.records(source):
        field = next((field for field in fields if field in record), None)
        if field is None or type(record.get("id")) not in (str, int, float):
            raise InputError(source.name, line, f"expected an id, and {' or '.join(fields)}")
        word = word_name(str(record.get("lemma") or ""), record.get("pos"))
        yield line, Labelled(str(record["id"]), word, jsonl.labels_in(record[field]))
