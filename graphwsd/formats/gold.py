"""Labelled text: the words of a file as the tagger reads them, with the senses that a person gave them."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from graphwsd.base.errors import InputError
from graphwsd.base.files import COMPRESSED_SUFFIXES, StrPath
from graphwsd.base.wording import counted
from graphwsd.formats import conllu, csv, jsonl, raganato, senseval
from graphwsd.formats.annotations import own_rows
from graphwsd.formats.answers import Mark, MarkedInstance
from graphwsd.formats.labels import read_labels
from graphwsd.formats.parts import Content, Request, Shard, TextFile, Tokens

INSTANCE_FORMATS = {"jsonl": jsonl.labelled, "csv": csv.labelled, "senseval": senseval.labelled}
TOKEN_FORMATS = ("conllu", "raganato")

_DATA_ENDING, _KEY_ENDING = ".data.xml", ".gold.key.txt"

log = logging.getLogger(__name__)


def labelled_instances(source: TextFile, format: str) -> Iterator[MarkedInstance]:
    """Those that have a label, in one of `INSTANCE_FORMATS`."""
    return (marked for marked in INSTANCE_FORMATS[format](source) if marked.labels)


def labelled_tokens(
    source: TextFile, format: str, request: Request, encoding: str | None
) -> Iterator[tuple[Content, list[Mark]]]:
    """The parts of a file in one of `TOKEN_FORMATS`, each with the labels of its own rows."""
    if format == "raganato":
        return _with_key(source, request, encoding)
    return ((part.content, conllu.marks(cast(Shard, part.content))) for part in conllu.read(source, request))


def data_file(path: StrPath) -> StrPath:
    """The file itself, unless it is a key: a folder or `*` names those too, and each stands for its text."""
    if _name_before(path, _KEY_ENDING) is None:
        return path
    return _beside(path, _KEY_ENDING, _DATA_ENDING, "its text")


def _with_key(source: TextFile, request: Request, encoding: str | None) -> Iterator[tuple[Content, list[Mark]]]:
    if _name_before(source.path, _DATA_ENDING) is None:
        raise InputError(source.name, None, f"call it NAME{_DATA_ENDING}, and put its labels in NAME{_KEY_ENDING}")
    key = _beside(source.path, _DATA_ENDING, _KEY_ENDING, "its labels")
    labels = {row.id: row.labels for row in read_labels(key, encoding, fields=("gold", "sense"))}
    unused = set(labels)
    for part in raganato.read(source, request):
        tokens = cast(Tokens, part.content)
        rows = range(len(tokens.ids))[own_rows(tokens.grid, tokens.own)]
        names = {row: name for row in rows if (name := str(tokens.ids[row])) in labels}
        unused.difference_update(names.values())
        yield tokens, [Mark(row, name, labels[name]) for row, name in names.items()]
    if unused:
        log.warning("%s: %s lacks %s, such as %s", key, source.name, counted(len(unused), "id"), min(unused))


def _name_before(path: StrPath, ending: str) -> str | None:
    compression = "|".join(map(re.escape, COMPRESSED_SUFFIXES))
    match = re.fullmatch(f"(.*){re.escape(ending)}(?:{compression})?", Path(path).name, re.IGNORECASE)
    return match and match[1]


def _beside(path: StrPath, ending: str, other_ending: str, role: str) -> Path:
    """The file in the same folder that has the other ending, compressed or not."""
    name = _name_before(path, ending)
    for other in sorted(Path(path).parent.iterdir()):
        if _name_before(other, other_ending) == name:
            return other
    raise InputError(path, None, f"{role} must lie beside it as {name}{other_ending}, but there is no such file")
