"""Writing results: a file appears whole or not at all, and never in place of an input."""

import bz2
import errno
import gzip
import io
import lzma
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, cast

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import STDIN, StrPath, format_suffix
from graphwsd.base.wording import WORKBOOK_SUFFIXES, harmless

# Light compression, so that it keeps up with the tagger; and no date, so that equal results are equal files.
_COMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", 3, file, mtime=0),
    ".xz": lambda file: lzma.LZMAFile(file, "wb", preset=1),  # noqa: SIM115
    ".bz2": lambda file: bz2.BZ2File(file, "wb"),
}
_FULL = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}


@contextmanager
def open_output(path: StrPath | None, *, inputs: Iterable[StrPath] = ()) -> Iterator[IO[bytes]]:
    """Open `path` for writing, as a workbook or compressed if its name says so. None and `-` are standard output."""
    target = None if path is None or path == STDIN else Path(path)
    found = _status(target or 1)
    if found and stat.S_ISREG(found.st_mode):
        for source in inputs:
            if _same(found, 0 if source == STDIN else source):
                raise GraphwsdError(f"the output would overwrite the input {source}; choose another file")
    suffix = format_suffix(target or "")
    if suffix in WORKBOOK_SUFFIXES and suffix != ".xlsx":
        raise GraphwsdError(f"cannot write {target}: workbooks are written as .xlsx")
    try:
        with ExitStack() as stack:
            file = stack.enter_context(_destination(target, found))
            if target and (compress := _COMPRESSORS.get(target.suffix.lower())):
                file = stack.enter_context(compress(file))
            if suffix == ".xlsx":
                from graphwsd.base.xlsx import as_workbook

                file = stack.enter_context(as_workbook(file, str(target)))
            yield file
    except OSError as error:
        if error.errno in _FULL:
            raise _unwritable(path or "standard output", error) from error
        raise


@contextmanager
def _destination(target: Path | None, found: os.stat_result | None) -> Iterator[IO[bytes]]:
    if target is None or (found and _same(found, 1)):
        yield cast(IO[bytes], _Terminal()) if sys.stdout.isatty() else sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif found and not stat.S_ISREG(found.st_mode):  # a device or a pipe cannot be replaced
        with _opened(target, "wb", target) as file:
            yield file
    else:
        if found and not os.access(target, os.W_OK):
            raise GraphwsdError(f"cannot write {target}: it is read-only")
        final = target.resolve()  # so that a link stays a link
        part = final.with_name(f".{final.name[:50]}.{os.urandom(4).hex()}.part")
        file = _opened(part, "xb", target)
        try:
            with file:
                if found:
                    part.chmod(stat.S_IMODE(found.st_mode))
                yield file
                file.flush()
                os.fsync(file.fileno())
            part.replace(final)
        finally:
            part.unlink(missing_ok=True)


class _Terminal(io.RawIOBase):
    """Standard output where a person reads it, and control characters in a result must be shown as text."""

    def isatty(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        sys.stdout.buffer.write(harmless(bytes(data).decode(errors="backslashreplace")).encode())
        return len(data)


def _opened(path: Path, mode: str, name: Path) -> IO[bytes]:
    try:
        return path.open(mode)
    except OSError as error:
        raise _unwritable(name, error) from error


def _unwritable(name: StrPath, error: OSError) -> GraphwsdError:
    return GraphwsdError(f"cannot write {name}: {str(error.strerror).lower()}")


def _status(file: StrPath | int) -> os.stat_result | None:
    try:
        return os.stat(file)  # noqa: PTH116 (it takes descriptors too)
    except OSError:
        return None


def _same(found: os.stat_result, file: StrPath | int) -> bool:
    other = _status(file)
    # On Windows, consoles, pipes and NUL all have the number 0.
    return other is not None and other.st_ino != 0 and os.path.samestat(found, other)
