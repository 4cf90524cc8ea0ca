"""Reading users' files: from folders and pipes, compressed or not, in the encodings that people save."""

import bz2
import codecs
import gzip
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple

from graphwsd.base.errors import GraphwsdError, InputError

StrPath = str | os.PathLike[str]

STDIN = "-"
CHUNK_BYTES = 1 << 20
MAX_LINE_BYTES = 64 << 20

ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030"]
COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2")
_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
    b"BZh9": bz2.open,
}
_CHINESE = re.compile(r"[^\0-\x7f]{2}|^[^a-z]*$")
_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-")


class Chunk(NamedTuple):
    line: int
    """The number of its first line."""
    data: bytes
    """Whole lines of valid UTF-8, with their line ends as in the file."""


def display_name(path: StrPath) -> str:
    return "standard input" if path == STDIN else os.fspath(path).encode(errors="backslashreplace").decode()


def format_suffix(path: StrPath) -> str:
    """The lower-cased suffix that names the format: `.xml` for `SALDO.XML.gz`."""
    name = Path(Path(path).name.lower())
    return Path(name.stem).suffix if name.suffix in COMPRESSED_SUFFIXES else name.suffix


def expand(paths: Iterable[StrPath]) -> list[StrPath]:
    """The files named, with a folder's in the order of their names and without hidden ones; else `STDIN`."""
    files: list[StrPath] = []
    for path in paths:
        if path != STDIN and Path(path).is_dir():
            inside = [file for file in sorted(Path(path).rglob("*")) if _is_visible(file, Path(path))]
            if not inside:
                raise InputError(path, None, "this folder holds no files")
            files += inside
        elif path == STDIN or os.path.lexists(path):
            files.append(path)
        else:
            raise InputError(path, None, "no such file or directory")
    return files or [STDIN]


def _is_visible(file: Path, folder: Path) -> bool:
    return file.is_file() and not any(part.startswith(".") for part in file.relative_to(folder).parts)


@contextmanager
def open_bytes(path: StrPath) -> Iterator[IO[bytes]]:
    """Open a file or pipe for reading, decompressed. A failure to read it becomes an `InputError`."""
    name = display_name(path)
    try:
        raw: Any = nullcontext(sys.stdin.buffer) if path == STDIN else Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(name, None, str(error.strerror).lower()) from error
    with raw as file:
        start = file.peek(8) if hasattr(file, "peek") else b""
        opener = next((opener for magic, opener in _DECOMPRESSORS.items() if start.startswith(magic)), None)
        if opener is None:
            yield file
            return
        try:
            with opener(file) as decompressed:
                yield decompressed
        except (EOFError, lzma.LZMAError, zlib.error, OSError) as error:
            raise InputError(name, None, f"the compressed file is cut off or damaged ({error})") from error


class Source:
    """A file or pipe, read once and given out as UTF-8 with no byte order mark.

    While only ASCII has been read, `encoding` is UTF-8: the first other byte settles it.
    """

    def __init__(self, path: StrPath, encoding: str | None = None) -> None:
        self.path = path
        self.name = display_name(path)
        self.bom = False
        self._encoding = encoding and _codec_name(encoding)
        self._ahead: list[bytes] = []
        self._blocks = self._decoded()

    @property
    def encoding(self) -> str:
        return self._encoding or "utf-8"

    def peek(self) -> bytes:
        """The first megabyte or so, which is still to be read afterwards. It also settles `bom`."""
        self._ahead = self._ahead or [next(self._blocks, b"")]
        return self._ahead[0]

    def blocks(self) -> Iterator[bytes]:
        """The text in pieces that end anywhere between two characters."""
        return chain(self._ahead, self._blocks)

    def chunks(self, size: int = CHUNK_BYTES) -> Iterator[Chunk]:
        """The text in runs of whole lines, each the shortest that reaches `size` bytes, except the last."""
        line, pending, searched = 1, b"", 0
        for block in self.blocks():
            pending, start = pending + block, 0
            while end := _line_end(pending, max(start + size - 1, searched)):
                yield Chunk(line, data := pending[start:end])
                line, start = line + count_lines(data), end
            pending = pending[start:]
            searched = len(pending) - 1
            if len(pending) > MAX_LINE_BYTES:
                cause = f"this line is longer than the limit of {MAX_LINE_BYTES >> 20} MB"
                raise InputError(self.name, line + count_lines(pending), cause)
        if pending:
            yield Chunk(line, pending)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line's number and its text, without the line end."""
        for first, data in self.chunks():
            text = data.decode().replace("\r\n", "\n").replace("\r", "\n")
            yield from enumerate(text.removesuffix("\n").split("\n"), first)

    def mark(self) -> bytes:
        """The file's own byte order mark, or nothing."""
        return "\ufeff".encode(self.encoding) if self.bom else b""

    def encode(self, data: bytes, errors: str = "strict") -> bytes:
        """UTF-8 turned back into the file's own encoding."""
        try:
            return data if self.encoding == "utf-8" else data.decode().encode(self.encoding, errors)
        except UnicodeEncodeError as error:
            cause = f"its encoding, {self.encoding}, cannot hold {error.object[error.start]!r}; save it as UTF-8"
            raise InputError(self.name, None, cause) from error

    def _decoded(self) -> Iterator[bytes]:
        with open_bytes(self.path) as file:
            start = file.read(CHUNK_BYTES)
            if start.startswith(_OFFICE_FILES):
                raise InputError(self.name, None, "this is a spreadsheet, document or archive; save it as CSV or text")
            rest = iter(partial(file.read, CHUNK_BYTES), b"") if len(start) == CHUNK_BYTES else ()
            decoder, line = None, 1
            for number, raw in enumerate(chain([start], rest, [b""])):
                if self._encoding is None and (not raw.isascii() or b"\0" in raw):
                    # Finishing the line keeps the last character whole.
                    raw += file.readline(MAX_LINE_BYTES) if len(raw) == CHUNK_BYTES else b""
                    self._encoding = self._detected(raw)
                if self._encoding == "utf-16":  # so that it is written back in the same byte order
                    self._encoding += "-be" if raw.startswith(codecs.BOM_UTF16_BE) else "-le"
                if self._encoding is not None:
                    decoder = decoder or codecs.getincrementaldecoder(self._encoding)()
                    raw = self._as_utf8(decoder, raw, line)
                if number == 0 and raw.startswith(codecs.BOM_UTF8):
                    self.bom, raw = True, raw.removeprefix(codecs.BOM_UTF8)
                if raw:
                    yield raw
                line += count_lines(raw)

    def _detected(self, raw: bytes) -> str:
        from charset_normalizer import from_bytes

        matches = from_bytes(_sample(raw), cp_isolation=ENCODINGS, threshold=100)
        # Valid UTF-8 is UTF-8. Short Swedish is valid GB18030 too, but its å, ä and ö make lone Chinese characters.
        best = min(
            matches,
            key=lambda match: (
                match.encoding != "utf_8",
                match.encoding == "gb18030" and not _CHINESE.search(str(match)),
            ),
            default=None,
        )
        if best is None or _is_garbled(str(best), best.encoding):
            raise InputError(self.name, None, "this is damaged or not in a usual encoding; name it with --encoding")
        return _codec_name(best.encoding)

    def _as_utf8(self, decoder: codecs.IncrementalDecoder, raw: bytes, line: int) -> bytes:
        whole = not decoder.getstate()[0]
        try:
            text = decoder.decode(raw, final=not raw)
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(self.encoding, "replace").encode()
            cause = f"this is not {self.encoding}: the file is damaged, or --encoding must name another"
            raise InputError(self.name, line + count_lines(before), cause) from error
        unchanged = self.encoding == "utf-8" and whole and not decoder.getstate()[0]
        return raw if unchanged else text.encode()


def read_lines(path: StrPath, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Each line's number and its text, without the line end or a byte order mark."""
    return Source(path, encoding).lines()


def count_lines(data: bytes) -> int:
    """The number of line ends: LF and CRLF, or CR where a file has only those."""
    import numpy as np  # ten times as fast as `bytes.count`

    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n"))) or data.count(b"\r")


def _sample(raw: bytes) -> bytes:
    """A few hundred bytes around the first byte that is not ASCII, cut between characters in any of `ENCODINGS`."""
    start = max(0, len(raw) - len(raw.lstrip(bytes(range(1, 128)))) - 100)
    end = re.compile(rb"[\n-/]").search(raw, start + 500)
    return raw[start : end.start() + (end.start() - start) % 2 if end else None]


def _is_garbled(text: str, encoding: str) -> bool:
    """Whether this is UTF-16 without its mark, or damaged UTF-8 that only passes as Windows-1252."""
    return bool(re.search("\0.\0", text) or (encoding == "cp1252" and re.search("Ã[\xa0-\xbf]", text)))


def _line_end(data: bytes, start: int) -> int:
    """The position after the first line end from `start` on, or 0. A last CR may be half of a CRLF."""
    return data.find(b"\n", start) + 1 or data.find(b"\r", start, -1) + 1


def _codec_name(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        raise GraphwsdError(f"{encoding!r} is not an encoding; try utf-8, cp1252 or gb18030") from error
    name = codecs.lookup(encoding).name
    return {"utf-8-sig": "utf-8", "utf-32": "utf-32-le"}.get(name, name)
