"""The formats of users' texts. Each is a module here that is named in `FORMATS`, and fits `FormatModule`."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple, Protocol

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.base.files import Source, StrPath, expand, format_suffix
from graphwsd.base.instances import Instance
from graphwsd.base.wording import WORKBOOK_SUFFIXES
from graphwsd.formats.parts import Part, Passage, Request, TextFile
from graphwsd.formats.recognition import format_by_content

log = logging.getLogger(__name__)


class FormatModule(Protocol):
    def read(self, source: TextFile, request: Request) -> Iterator[Part]:
        """The file in pieces to tag."""

    def passages(self, source: TextFile) -> Iterator[Passage | tuple[str, Instance, *tuple[str, ...]]]:
        """Its text for a corpus: a `Passage`, or where a word is marked, the document's name and an `Instance`."""


class Format(NamedTuple):
    suffixes: tuple[str, ...] = ()
    written_back: bool = False
    """Whether the tagger can give the file back with senses in it, as it then does by default."""
    token_lines: bool = False
    """Whether it has a token a line, so that several files can be joined."""


FORMATS = {
    "text": Format((".md", ".markdown")),  # Markdown may start with HTML, or hold tables
    "html": Format((".html", ".htm", ".xhtml")),
    "jsonl": Format((".jsonl", ".ndjson", ".json")),
    "csv": Format((".csv", ".tsv", *WORKBOOK_SUFFIXES), written_back=True),
    "conllu": Format((".conllu", ".conll", ".conllup", ".cupt"), written_back=True, token_lines=True),
    "vrt": Format((".vrt", ".vert"), written_back=True, token_lines=True),
    "saldowsd": Format((".saldowsd",), written_back=True, token_lines=True),
    "sparv": Format(written_back=True),
    "raganato": Format(written_back=True),
    "senseval": Format(),
    "clp2010": Format(),
    "semeval2010": Format(),
}

if TYPE_CHECKING:  # they are imported on use, so only this shows mypy that they fit
    from graphwsd.formats import (
        clp2010,
        conllu,
        csv,
        html,
        jsonl,
        raganato,
        saldowsd,
        semeval2010,
        senseval,
        sparv,
        text,
        vrt,
    )

    _UNMARKED: list[FormatModule] = [conllu, html, raganato, saldowsd, sparv, text, vrt]
    _MARKED: list[FormatModule] = [clp2010, csv, jsonl, semeval2010, senseval]


def format_module(name: str) -> FormatModule:
    if name not in FORMATS:
        raise GraphwsdError(f"{name!r} is not a format that can be read; try {', '.join(FORMATS)}")
    return import_module(f"{__name__}.{name}")


def format_named_by(path: StrPath) -> str | None:
    """The format that the file's suffix stands for, if any."""
    return next((name for name, entry in FORMATS.items() if format_suffix(path) in entry.suffixes), None)


def output_formats(format: str, *, explain: bool, synsets: bool) -> list[str]:
    """What a file of this format can be tagged as, the default first."""
    possible = list(dict.fromkeys([format] * FORMATS[format].written_back + ["jsonl", "csv", "key"]))
    return ["jsonl"] if explain else [name for name in possible if not synsets or name in ("jsonl", "csv")]


def format_of(source: Source) -> str:
    """The format that the file's name stands for, or else the one that its content shows."""
    return format_named_by(source.path) or format_by_content(source, is_xml=format_suffix(source.path) == ".xml")


def sources(
    paths: Iterable[StrPath],
    *,
    format: str | None = None,
    encoding: str | None = None,
    columns: str | Sequence[str] = (),
) -> Iterator[tuple[TextFile, str]]:
    """Each file and its format. A folder stands for its files, and no path at all for standard input.

    `columns` names those of VRT, and so says that a file is VRT unless its name says otherwise.
    """
    for path in expand(paths):
        source = TextFile(path, encoding, columns)
        name = format or (format_named_by(path) or "vrt" if source.columns else format_of(source))
        if source.columns and name != "vrt":
            raise InputError(source.name, None, f"--columns names the columns of vrt, but this is read as {name}")
        yield source, name


def read_corpus(source: TextFile, format: str) -> Iterator[Passage | tuple[str, Instance, *tuple[str, ...]]]:
    return format_module(format).passages(source)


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
