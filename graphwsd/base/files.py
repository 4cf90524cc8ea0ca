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
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from graphwsd.base.errors import GraphwsdError, InputError

StrPath = str | os.PathLike[str]

STDIN = "-"
CHUNK_BYTES = 1 << 20
MAX_LINE_BYTES = 64 << 20

COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2")
_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ": lzma.open,
    b"BZh9": bz2.open,
}
_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ASCII = bytes(range(128))
_LONG_ASCII = re.compile(rb"([\1-\x7f]{100})[\1-\x7f]+([\1-\x7f]{20})")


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

    The first byte that is not ASCII settles its encoding. One `encoding` is named for all the files of a command,
    so it does not apply to a file that has a byte order mark or is valid UTF-8.

    A workbook gives a line for each row of its sheets, with tabs between the cells.
    """

    def __init__(self, path: StrPath, encoding: str | None = None) -> None:
        self.path = path
        self.name = display_name(path)
        self.bom = False
        self.language: str | None = None
        """Set by a caller that knows it, for readers that must find a lemma's inflected forms."""
        self.is_form: Callable[[str, str], bool] | None = None
        """Likewise, by a caller that has a lexicon: whether a word is a form of a lemma."""
        self.passed_over = 0
        """The texts in which such a reader found no form of the lemma."""
        self.sheets: dict[str, int] = {}
        """Each sheet's number of lines, if this is a workbook."""
        self._named = encoding and _codec_name(encoding)
        self._encoding: str | None = None
        self._ahead: list[bytes] = []
        self._blocks = self._decoded()

    @property
    def encoding(self) -> str:
        """The one to write the file back in."""
        return self._encoding or (self._named if self._named and "a".encode(self._named) == b"a" else "utf-8")

    def peek(self) -> bytes:
        """The first megabyte or so, which is still to be read afterwards. It also settles `bom` and `sheets`."""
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

    def _decoded(self) -> Iterator[bytes]:
        with open_bytes(self.path) as file:
            start = file.read(CHUNK_BYTES)
            if start.startswith(b"%PDF-"):
                raise InputError(self.name, None, "this is a PDF document; save its text as plain text")
            if start.startswith(_OFFICE_FILES):
                yield from self._workbook(start + file.read())
                return
            rest = iter(partial(file.read, CHUNK_BYTES), b"") if len(start) == CHUNK_BYTES else ()
            decoder, line = None, 1
            for number, raw in enumerate(chain([start], rest, [b""])):
                if self._encoding is None and (not raw.isascii() or (number == 0 and (self._named or b"\0" in raw))):
                    # Finishing the line keeps the last character whole.
                    raw += file.readline(MAX_LINE_BYTES) if len(raw) == CHUNK_BYTES else b""
                    self._encoding = self._encoding_of(raw)
                if self._encoding is not None:
                    decoder = decoder or codecs.getincrementaldecoder(self._encoding)()
                    raw = self._as_utf8(decoder, raw, line)
                if number == 0 and raw.startswith(codecs.BOM_UTF8):
                    self.bom, raw = True, raw.removeprefix(codecs.BOM_UTF8)
                if raw:
                    yield raw
                line += count_lines(raw)

    def _workbook(self, data: bytes) -> Iterator[bytes]:
        from graphwsd.base.workbooks import read_sheets

        sheets = read_sheets(self.name, data)
        self._encoding, self.sheets = "utf-8", {title: len(lines) for title, lines in sheets.items()}
        text = (f"{line}\n" for lines in sheets.values() for line in lines)
        while block := "".join(islice(text, 4096)):
            yield block.encode()

    def _encoding_of(self, raw: bytes) -> str | None:
        """None while the bytes are ASCII, which settles nothing."""
        # chardet would take UTF-8 with one broken byte for a code page, and garble it without a word.
        broken, others = len(raw) - len(raw.decode(errors="ignore").encode()), len(raw.translate(None, _ASCII))
        if others and broken <= (0 if self._named else others // 5):
            return "utf-8"
        import chardet

        found = chardet.detect(
            _LONG_ASCII.sub(rb"\1\2", raw),  # it reads only the start, and ASCII tells it little
            encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
            exclude_encodings=["cp437", "mac-latin2"],  # rare, and mistaken for cp850 and Windows-1252
            compat_names=False,
            no_match_encoding=None,
            prefer_superset=bool(others),
        )
        name = found["encoding"]
        if name == "ascii":
            return None
        if name in ("utf-16", "utf-32"):  # with its byte order, so that it is written back the same
            return name + ("-le" if raw.startswith(codecs.BOM_UTF16_LE) else "-be")
        if not (name := self._named or name):
            cause = f"this is not text but {found['mime_type']}; if it is text, name its encoding with --encoding"
            raise InputError(self.name, None, cause)
        return _codec_name(name)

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


def _line_end(data: bytes, start: int) -> int:
    """The position after the first line end from `start` on, or 0. A last CR may be half of a CRLF."""
    return data.find(b"\n", start) + 1 or data.find(b"\r", start, -1) + 1


def _codec_name(encoding: str) -> str:
    try:
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        raise GraphwsdError(f"{encoding!r} is not an encoding; try utf-8, cp1252 or gb18030") from error
    name = codecs.lookup(encoding).name
    return {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}.get(name, name)
