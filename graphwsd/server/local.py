"""The private server of one graphwsd home. Any number of commands may ask for it at once."""

import logging
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime

from filelock import FileLock

from graphwsd.base.errors import ServerError
from graphwsd.base.progress import Progress
from graphwsd.base.settings import Settings
from graphwsd.server.instance import ServerInstance

log = logging.getLogger(__name__)


class LocalServer:
    def __init__(self, settings: Settings, progress: Progress) -> None:
        self._settings = settings
        self.folder = settings.home / "server"
        self.password_file = self.folder / "password"
        self.current = ServerInstance(self.folder / "neo4j", settings, progress)
        self.scratch = ServerInstance(self.folder / "scratch", settings, progress)
        """Where a backup is made or tried out."""
        self.restored = ServerInstance(self.folder / "restored", settings, progress)
        """A whole, checked database that is about to replace the current one."""
        self.replaced = ServerInstance(self.folder / "replaced", settings, progress)
        """What the last restore replaced."""

    def start(self) -> Settings:
        """Start it unless it runs, and return the settings that reach it."""
        with self.locked():
            self.prepare(self.current)
            if self.current.start():
                log.info("started a private Neo4j server; `graphwsd db stop` stops it")
        return self.settings_for(self.current)

    def stop(self) -> bool:
        """Whether it was running."""
        if not self.folder.exists():
            return self.current.stop()  # the home may just have been deleted
        with self.locked():
            return self.current.stop()

    def prepare(self, instance: ServerInstance) -> None:
        if not self.password_file.exists():
            if self.current.has_login:
                raise ServerError(
                    f"the private server's password file, {self.password_file}, is missing. Put it back; or, to keep "
                    "the graph and get a new password, run `graphwsd db stop` and delete the two folders called "
                    f"system below {self.current.folder / 'data'}"
                )
            draft = self.password_file.with_suffix(".new")
            draft.touch(0o600)
            draft.write_text(secrets.token_hex(16))
            draft.replace(self.password_file)
        instance.create(self.password_file)

    def settings_for(self, instance: ServerInstance) -> Settings:
        password = self.password_file.read_text().strip()
        return replace(self._settings, uri=instance.uri, username="neo4j", password=password, database="neo4j")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other commands from starting or stopping it, and tidy up after one that was cut short."""
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        with FileLock(self.folder / "lock"):
            self.clear_scratch()
            self.switch_to_restored()
            yield

    def clear_scratch(self) -> None:
        if self.scratch.folder.exists():
            self.scratch.stop()
            shutil.rmtree(self.scratch.folder, ignore_errors=True)

    def switch_to_restored(self) -> None:
        """Each step is safe to repeat."""
        if self.restored.folder.exists():
            self.current.stop()
            if self.current.folder.exists():
                if self.replaced.folder.exists():  # after a repeated restore, it is the only copy of the original
                    self.replaced.folder.rename(self.folder / f"replaced-{datetime.now():%Y%m%d-%H%M%S-%f}")
                self.current.folder.rename(self.replaced.folder)
            self.restored.folder.rename(self.current.folder)
