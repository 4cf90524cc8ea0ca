"""The formats of users' texts. Each is a module here, named in `FORMATS`, with these functions.

`read(source) -> Iterator[Part]`
    The file in pieces to tag. A piece says how it is written back.
`shards(source, margin, size) -> Iterator[Shard]`, with `split(shard)` and `write(shard, table, results, names)`
    In place of `read`, for a format of plain lines that kernels read and write as bytes. `margin` counts tokens,
    and `size` roughly does.
`passages(source) -> Iterator[Passage]`
    The text for a corpus. It is not needed where `read` gives instances.
"""

import logging
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import chain, islice
from types import ModuleType
from typing import NamedTuple

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.base.files import Source, StrPath, expand, format_suffix
from graphwsd.base.instances import Instance
from graphwsd.base.wording import WORKBOOK_SUFFIXES
from graphwsd.formats.parts import Instances, Passage, TextFile
from graphwsd.formats.recognition import format_by_content

log = logging.getLogger(__name__)


class Format(NamedTuple):
    suffixes: tuple[str, ...] = ()
    written_back: bool = False
    """Whether the tagger can give the file back with senses in it, as it then does by default."""


FORMATS = {
    "text": Format((".md", ".markdown")),  # Markdown may start with HTML, or hold tables
    "html": Format((".html", ".htm", ".xhtml")),
    "jsonl": Format((".jsonl", ".ndjson", ".json")),
    "csv": Format((".csv", ".tsv", *WORKBOOK_SUFFIXES), written_back=True),
    "conllu": Format((".conllu", ".conll", ".conllup", ".cupt"), written_back=True),
    "vrt": Format((".vrt", ".vert"), written_back=True),
    "saldowsd": Format((".saldowsd",), written_back=True),
    "sparv": Format(written_back=True),
    "raganato": Format(written_back=True),
    "senseval": Format(),
    "clp2010": Format(),
    "semeval2010": Format(),
}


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
    """The format that the file's name stands for, or else the one that its content shows."""
    return format_named_by(source.path) or format_by_content(source, is_xml=format_suffix(source.path) == ".xml")


def sources(
    paths: Iterable[StrPath],
    *,
    format: str | None = None,
    encoding: str | None = None,
    columns: str | Sequence[str] = (),
) -> Iterator[tuple[Source, str]]:
    """Each file and its format. A folder stands for its files, and no path at all for standard input.

    `columns` names those of VRT, and so says that a file is VRT unless its name says otherwise.
    """
    for path in expand(paths):
        source = TextFile(path, encoding, columns)
        name = format or (format_named_by(path) or "vrt" if source.columns else format_of(source))
        if source.columns and name != "vrt":
            raise InputError(source.name, None, f"--columns names the columns of vrt, but this is read as {name}")
        yield source, name


def read_corpus(source: Source, format: str) -> Iterator[Passage | tuple[str, Instance, *tuple[str, ...]]]:
    """The file's text: a `Passage`, or where the format marks a word, the document's name and an `Instance`."""
    module = format_module(format)
    if hasattr(module, "passages"):
        yield from module.passages(source)
        return
    for content, document, _ in module.read(source):
        if isinstance(content, Instances):
            yield from ((document, instance) for instance in content.instances)


def read_texts(
    files: Sequence[StrPath],
    encoding: str | None = None,
    *,
    format: str | None = None,
    columns: str | Sequence[str] = (),
    language: str | None = None,
) -> Iterator[str]:
    """The plain text of files in any format. The first file that does not seem to be in `language` gets a warning."""
    from graphwsd.text.inflection import is_foreign

    has_warned = False
    for source, name in sources(files, format=format, encoding=encoding, columns=columns) if files else ():
        source.language = language
        texts = (item.text if isinstance(item, Passage) else item[1].text for item in read_corpus(source, name))
        start = list(islice(texts, 200))
        if language and not has_warned and (has_warned := is_foreign(start, language)):
            log.warning("%s does not seem to be in %r, as most of its words are unknown", source.name, language)
        yield from chain(start, texts)
