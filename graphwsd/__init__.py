"""Word senses in Neo4j: tag text with a lexicon's senses, or discover them in a corpus."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from graphwsd.base.errors import EncoderError, GraphwsdError, InputError, ModelError, ServerError
from graphwsd.base.instances import Instance

if TYPE_CHECKING:
    from graphwsd.client import Client
    from graphwsd.tagging import Tagger

__all__ = ["Client", "EncoderError", "GraphwsdError", "InputError", "Instance", "ModelError", "ServerError", "Tagger"]

_IMPORTED_ON_USE = {"Client": "graphwsd.client", "Tagger": "graphwsd.tagging"}


def __getattr__(name: str) -> Any:
    if name not in _IMPORTED_ON_USE:
        raise AttributeError(f"module 'graphwsd' has no attribute {name!r}")
    return getattr(import_module(_IMPORTED_ON_USE[name]), name)
