"""Where graphwsd keeps things and which server it uses."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from graphwsd.base.errors import GraphwsdError

MODEL_HEADER = "model.json"
"""The file that makes a folder a model folder."""

_NAME = re.compile(r"\w[\w.-]{0,63}")


@dataclass(frozen=True)
class Settings:
    home: Path
    """The local server and the model folders."""
    cache: Path
    """Downloads, shared by all homes."""
    uri: str | None = None
    """None means the private local server."""
    username: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str | None = None
    heap: str = "2g"
    maven_url: str | None = None

    @classmethod
    def from_environment(cls) -> "Settings":
        get = os.environ.get
        return cls(
            home=Path(get("GRAPHWSD_HOME") or platformdirs.user_data_dir("graphwsd")),
            cache=Path(get("GRAPHWSD_CACHE") or platformdirs.user_cache_dir("graphwsd")),
            uri=get("NEO4J_URI") or None,
            username=get("NEO4J_USERNAME") or cls.username,
            password=get("NEO4J_PASSWORD") or None,
            database=get("NEO4J_DATABASE") or None,
            heap=get("GRAPHWSD_HEAP") or cls.heap,
            maven_url=get("GRAPHWSD_MAVEN_URL") or None,
        )

    def __post_init__(self) -> None:
        for folder in ("home", "cache"):
            object.__setattr__(self, folder, Path(getattr(self, folder)).expanduser().resolve())
        if self.uri and "@" in self.uri:
            raise GraphwsdError("NEO4J_URI holds a user name or password; use NEO4J_USERNAME and NEO4J_PASSWORD")


def is_name(text: str) -> bool:
    """Whether a lexicon or corpus can be called so. Such a name is safe as a folder and as a key prefix."""
    return _NAME.fullmatch(text) is not None


def check_name(name: str) -> None:
    if not is_name(name):
        raise GraphwsdError(
            f"{name!r} cannot be a name: use up to 64 letters, digits, '_', '-' and '.', and start with a letter"
        )
