"""Opening users' files, compressed or not, and replacing them safely."""

import bz2
import gzip
import io
import lzma
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from graphwsd.base.errors import InputError

StrPath = str | os.PathLike[str]

ENCODINGS = ["utf_8", "utf_16", "cp1252", "gb18030"]
_SAMPLE_BYTES = 1 << 20
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}


def format_suffix(path: StrPath) -> str:
    """The lower-cased suffix that names the format: `.xml` for `SALDO.XML.gz`."""
    name = Path(Path(path).name.lower())
    return Path(name.stem).suffix if name.suffix in _OPENERS else name.suffix


@contextmanager
def open_bytes(path: StrPath) -> Iterator[IO[bytes]]:
    """Open a file for reading, decompressed. A failure to read it becomes an `InputError`."""
    try:
        with _OPENERS.get(Path(path).suffix.lower(), open)(path, "rb") as file:
            yield file
    except (EOFError, lzma.LZMAError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(path, None, f"the compressed file is cut off or damaged ({error})") from error
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise InputError(path, None, str(error.strerror).lower()) from error


def read_lines(path: StrPath, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Each line's number and its text, without the line end or a byte order mark."""
    from charset_normalizer import from_bytes

    with open_bytes(path) as file:
        if encoding is None:
            sample = file.read(_SAMPLE_BYTES)
            sample = sample[: sample.rfind(b"\n") + 1] if len(sample) == _SAMPLE_BYTES else sample
            best = from_bytes(sample, cp_isolation=ENCODINGS).best()
            if best is None:
                raise InputError(path, None, "its encoding is unknown; name it with --encoding")
            encoding = best.encoding
            file.seek(0)
        number = 0
        try:
            for number, line in enumerate(io.TextIOWrapper(file, encoding), 1):
                yield number, line.rstrip("\n").lstrip("\ufeff")
        except UnicodeDecodeError as error:
            cause = f"this is not {encoding}; name the encoding with --encoding"
            raise InputError(path, number + 1, cause) from error
