"""Backups of the private server: a zip of Neo4j's own dump, whose checksum the zip format keeps."""

import logging
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from graphwsd.base.errors import InputError, ServerError
from graphwsd.base.files import open_bytes
from graphwsd.base.output import open_output
from graphwsd.base.progress import Progress
from graphwsd.base.settings import Settings
from graphwsd.server.instance import ServerInstance
from graphwsd.server.local import LocalServer

log = logging.getLogger(__name__)

_DUMP = "neo4j.dump"


def write_backup(server: LocalServer, file: Path, progress: Progress) -> None:
    with open_output(file) as output, server.locked(), _scratch(server) as scratch:
        server.current.stop()
        try:
            progress("Writing the backup", 0, None)
            server.current.administer("database", "dump", "neo4j", f"--to-path={scratch.folder}")
            # zipfile seeks back if it can, and a gzip stream only seems to allow that.
            forwards: Any = SimpleNamespace(write=output.write, flush=output.flush)
            with zipfile.ZipFile(forwards, "w") as archive:
                archive.write(scratch.folder / _DUMP, _DUMP)
        finally:
            server.current.start()


def restore_backup(server: LocalServer, file: Path, check: Callable[[Settings], None], progress: Progress) -> None:
    """Load and start the backup beside the current database. Only if `check` passes does one rename switch them."""
    with server.locked(), _scratch(server) as scratch:
        progress("Checking the backup", 0, None)
        try:
            with open_bytes(file) as opened, zipfile.ZipFile(opened) as archive:
                dump = Path(archive.extract(_DUMP, scratch.folder))
        except (zipfile.BadZipFile, KeyError, EOFError) as error:
            raise InputError(file, None, "it is damaged, or not from `graphwsd db backup`; nothing changed") from error
        server.prepare(scratch)
        try:
            scratch.administer("database", "load", "neo4j", f"--from-path={scratch.folder}")
            dump.unlink()
            scratch.start()
            check(server.settings_for(scratch))
        except ServerError as error:
            raise InputError(file, None, f"it cannot be restored, and nothing changed: {error}") from error
        scratch.stop()
        if server.current.port:
            scratch.configure(server.current.port)  # other clients keep their address
        scratch.folder.rename(server.restored.folder)
        server.switch_to_restored()
    if server.replaced.folder.exists():
        log.info("the database that was replaced is kept in %s; delete it when you are sure", server.replaced.folder)


@contextmanager
def _scratch(server: LocalServer) -> Iterator[ServerInstance]:
    server.scratch.folder.mkdir(exist_ok=True)
    try:
        yield server.scratch
    finally:
        server.clear_scratch()
