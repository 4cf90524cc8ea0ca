"""Choosing the format of a result, and joining the results of several parts and files in one stream."""

import codecs
import logging
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import IO, Any

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.kernels import Bytes
from graphwsd.formats import FORMATS, jsonl, key, output_formats
from graphwsd.formats.annotations import SYNSET_FIELDS
from graphwsd.formats.parts import Part, Request
from graphwsd.tagging.answers import Answers

log = logging.getLogger(__name__)

_COLUMNS = ["id", "start", "stop", "word", "lemma", "pos", "sense", "probability"]


class Output:
    """The results of one or more files in one stream."""

    def __init__(
        self, stream: IO[bytes], to: str | None, request: Request, *, explain: bool, several_files: bool
    ) -> None:
        self._stream, self._to, self._explain, self._several = stream, to, explain, several_files
        self._request = request
        self._under_header = False
        self._ending = b""

    def format_for(self, source: Source, format: str) -> str:
        """The format wanted, or else the file's own if that has a place for senses, or else JSON Lines."""
        possible = output_formats(format, explain=self._explain, synsets=self._request.synsets)
        to = self._to or possible[0]
        if to not in possible:
            option = "--explain" if self._explain else "--synsets" if self._request.synsets else None
            what = f"with {option}, {format}" if option else format
            raise InputError(source.name, None, f"{what} can be written as {', '.join(possible)} or text, not {to!r}")
        if self._several and to == format and FORMATS[format].written_back and not FORMATS[format].token_lines:
            log.warning(
                "%s is appended to the other files' results; a folder as --output keeps them apart", source.name
            )
        return to

    def writer(self, part: Part, format: str, to: str) -> Callable[[Answers], bytes | Bytes]:
        """For the next part, which is in `format`."""
        header, self._under_header = not self._under_header, to != format  # a concordance has its own columns
        if to == format and part.write:
            return part.write
        if to == "csv":
            return partial(_as_table, header=header, request=self._request)
        file = part.document if self._several else None
        return key.write if to == "key" else partial(_as_jsonl, file=file, synsets=self._request.synsets)

    def begin_file(self, source: Source, format: str, to: str) -> None:
        """Keep the first file's byte order mark, and keep a later one's first sentence apart from the last."""
        if to != format or not FORMATS[format].token_lines:
            return
        if not self._ending:
            self._stream.write(codecs.BOM_UTF8 if source.bom and source.encoding == "utf-8" else b"")
        elif format == "vrt":  # to CWB, an empty line can be a token
            self._stream.write(b"" if self._ending.endswith((b"\n", b"\r")) else b"\n")
        elif not self._ending.replace(b"\r\n", b"\n").endswith(b"\n\n"):
            self._stream.write(b"\n" if self._ending.endswith(b"\n") else b"\n\n")

    def write(self, data: bytes | Bytes) -> None:
        self._stream.write(view := memoryview(data) if isinstance(data, bytes) else data.data)
        self._ending = (self._ending + view[-4:])[-4:]


def _as_jsonl(answers: Answers, file: str | None, synsets: bool) -> Bytes:
    more: dict[int, dict[str, Any]] = defaultdict(dict)
    for number, clues in enumerate(answers.clues or ()):
        more[number]["clues"] = [clue._asdict() for clue in clues]
    for number, name, (word, start, stop) in answers.parts() if len(answers.annotations.parts) else ():
        part = {"start": start, "stop": stop, "word": word} if name is None else {"id": name, "word": word}
        more[number].setdefault("parts", []).append(part)
    for number, values in enumerate(zip(*answers.synset_columns, strict=True) if synsets else ()):
        more[number].update(zip(SYNSET_FIELDS, values, strict=True))
    return jsonl.write(answers, more, file)


def _as_table(answers: Answers, header: bool, request: Request) -> bytes:
    from graphwsd.formats import csv  # which is slow to import

    columns = [*_COLUMNS, *SYNSET_FIELDS * request.synsets]
    whole = (x._replace(word=" … ".join([x.word, *(part.word for part in x.parts)])) if x.parts else x for x in answers)
    return csv.write_table(columns if header else None, map(attrgetter(*columns), whole), request.suffix)
