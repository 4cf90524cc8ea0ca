"""The formats of users' texts. Each is a module here, named in `FORMATS`, with these functions.

`read(source) -> Iterator[Part]`
    The file in pieces to tag. A piece says how it is written back.
`shards(source, margin, size) -> Iterator[Shard]`, with `split(shard)` and `write(shard, table, results, names)`
    In place of `read`, for a format of plain lines that kernels read and write as bytes. `margin` counts tokens,
    and `size` roughly does.
`passages(source) -> Iterator[Passage]`
    The text for a corpus. It is not needed where `read` gives instances.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.base.files import Source, StrPath, expand, format_suffix
from graphwsd.base.instances import Instance
from graphwsd.base.wording import WORKBOOK_SUFFIXES
from graphwsd.formats.parts import Instances, Passage


class Format(NamedTuple):
    suffixes: tuple[str, ...] = ()
    root: str | None = None
    """A pattern for the start of an XML file, from its root element on. The first that matches wins."""
    written_back: bool = False
    """Whether the tagger can give the file back with senses in it, as it then does by default."""


FORMATS = {
    "text": Format(),
    "jsonl": Format((".jsonl", ".ndjson", ".json")),
    "csv": Format((".csv", ".tsv", *WORKBOOK_SUFFIXES), written_back=True),
    "conllu": Format((".conllu", ".conll"), written_back=True),
    "saldowsd": Format((".saldowsd",), written_back=True),
    "raganato": Format(root=r"<corpus\b.*?<(wf|instance)\b", written_back=True),
    "clp2010": Format(root=r".*?<lexelt\b"),
    "semeval2010": Format(root=r"<[^\s>]+\.[nv]\.(test|train)\b"),
    "sparv": Format(root=r".*?<(w|token)\b", written_back=True),
}

_PROLOG = re.compile(r"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\])?\s*>)*+", re.DOTALL)


def format_module(name: str) -> ModuleType:
    if name not in FORMATS:
        raise GraphwsdError(f"{name!r} is not a format that can be read; try {', '.join(FORMATS)}")
    return import_module(f"{__name__}.{name}")


def format_named_by(path: StrPath) -> str | None:
    """The format that the file's suffix stands for, if any."""
    return next((name for name, entry in FORMATS.items() if format_suffix(path) in entry.suffixes), None)


def output_formats(format: str, *, explain: bool) -> list[str]:
    """What a file of this format can be tagged as, the default first."""
    own = [format] if FORMATS[format].written_back else []
    return ["jsonl"] if explain else list(dict.fromkeys([*own, "jsonl", "csv", "key"]))


def format_of(source: Source) -> str:
    """The format that follows from the file's name and, for XML, from its first elements."""
    if format_suffix(source.path) != ".xml":
        return format_named_by(source.path) or "text"
    start = _PROLOG.sub("", source.peek().decode(), count=1)
    if not start:
        raise InputError(source.name, None, "this XML file is empty")
    for name, entry in FORMATS.items():
        if entry.root and re.match(entry.root, start, re.DOTALL):
            return name
    known = ", ".join(name for name, entry in FORMATS.items() if entry.root)
    raise InputError(source.name, None, f"this XML is none of {known}; name its format with --from")


def sources(
    paths: Iterable[StrPath], *, format: str | None = None, encoding: str | None = None
) -> Iterator[tuple[Source, str]]:
    """Each file and its format. A folder stands for its files, and no path at all for standard input."""
    for path in expand(paths):
        source = Source(path, encoding)
        yield source, format or format_of(source)


def read_corpus(source: Source, format: str) -> Iterator[Passage | tuple[str, Instance, *tuple[str, ...]]]:
    """The file's text: a `Passage`, or where the format marks a word, the document's name and an `Instance`."""
    module = format_module(format)
    if hasattr(module, "passages"):
        yield from module.passages(source)
        return
    for content, document, _ in module.read(source):
        if isinstance(content, Instances):
            yield from ((document, instance) for instance in content.instances)


def read_texts(files: Sequence[StrPath], encoding: str | None = None) -> Iterator[str]:
    """The plain text of files in any format."""
    for source, format in sources(files, encoding=encoding) if files else ():
        for item in read_corpus(source, format):
            yield item.text if isinstance(item, Passage) else item[1].text
