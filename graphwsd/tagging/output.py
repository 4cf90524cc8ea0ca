"""Choosing the format of a result, and writing the parts of it that no kernel has written."""

import codecs
import logging
from importlib import import_module
from typing import IO

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.formats import FORMATS, format_module, jsonl, output_formats
from graphwsd.formats.parts import Part, Shard
from graphwsd.formats.tagged import Answers
from graphwsd.tagging.pipeline import Done

log = logging.getLogger(__name__)


class Writer:
    """Writes the results of one or more files to one stream."""

    def __init__(self, stream: IO[bytes], to: str | None, suffix: str, *, explain: bool, several_files: bool) -> None:
        self._stream, self._to, self._explain, self._several = stream, to, explain, several_files
        self._suffix = suffix
        self._started = self._under_header = False
        self._ending = b""

    def format_for(self, source: Source, format: str) -> str:
        """The format wanted, or else the file's own if that has a place for senses, or else JSON Lines."""
        possible = output_formats(format, explain=self._explain)
        to = self._to or possible[0]
        if to not in possible:
            what = f"with --explain, {format}" if self._explain else format
            raise InputError(source.name, None, f"{what} can be written as {', '.join(possible)} or text, not {to!r}")
        if self._several and to == format and FORMATS[format].written_back and hasattr(format_module(format), "read"):
            log.warning(
                "%s is appended to the other files' results; a folder as --output keeps them apart", source.name
            )
        return to

    def write(self, source: Source, format: str, to: str, part: Part, done: Done, answers: Answers | None) -> None:
        if done.output is not None:
            if to == format and isinstance(part.content, Shard) and part.content.start == 0:
                self._begin_file(source, format)
            self._stream.write(done.output.data)
            self._ending = (self._ending + done.output[-4:].tobytes())[-4:]
        elif answers is not None:
            self._stream.write(self._from_answers(format, to, part, answers))
        self._started, self._under_header = True, to != format  # a concordance has its own columns

    def _begin_file(self, source: Source, format: str) -> None:
        """Keep the first file's byte order mark, and keep a later one's first sentence apart from the last."""
        if not self._started and source.bom and source.encoding == "utf-8":
            self._stream.write(codecs.BOM_UTF8)
        elif self._ending and format == "vrt":  # to CWB, an empty line can be a token
            self._stream.write(b"" if self._ending.endswith((b"\n", b"\r")) else b"\n")
        elif self._ending and not self._ending.replace(b"\r\n", b"\n").endswith(b"\n\n"):
            self._stream.write(b"\n" if self._ending.endswith(b"\n") else b"\n\n")

    def _from_answers(self, format: str, to: str, part: Part, answers: Answers) -> bytes:
        if to == format and part.write:
            return part.write(answers)
        if to == "jsonl":
            return jsonl.write_explained(answers, file=part.document if self._several else None)
        options = {"header": not self._under_header, "suffix": self._suffix} if to == "csv" else {}
        return import_module(f"graphwsd.formats.{to}").write_answers(answers, **options)
