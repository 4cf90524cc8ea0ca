"""Disambiguating strings and instances. Tagging starts quickly, since nothing here imports the store."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack, overload

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath
from graphwsd.base.instances import Instance
from graphwsd.base.settings import MODEL_HEADER, is_name
from graphwsd.operations.session import Session
from graphwsd.tagging import Answer, Tagger
from graphwsd.tagging.tagger import TagOptions


class _Options(TagOptions, total=False):
    fast: bool
    device: str | None


def tagger(session: Session, lexicon: StrPath, *, fast: bool = False, device: str | None = None) -> Tagger:
    """The tagger for a lexicon's name or a model folder. It is kept until the model changes.

    A model that was trained with an encoder uses it, on `device` or else on any GPU, unless it is to be `fast`.
    """
    session.follow_shared_model(lexicon)
    if (key := (lexicon, fast, device)) in session.taggers:
        header, version, kept = session.taggers[key]
        if _version(header) == version:
            return kept
    folder = model_folder(session, lexicon)
    header = str(folder / MODEL_HEADER)
    session.taggers[key] = header, _version(header), Tagger(folder, fast=fast, device=device)
    return session.taggers[key][2]


def model_folder(session: Session, lexicon: StrPath) -> Path:
    """The folder for a lexicon's name, or the folder that is given. Only a missing one needs the server."""
    named = isinstance(lexicon, str) and is_name(lexicon)
    session.follow_shared_model(lexicon)
    if named and session.folders.exists(str(lexicon)):
        return session.folders.path(str(lexicon))
    if not named or session.folders.is_model(Path(lexicon)):
        return Path(lexicon)
    from graphwsd.store import catalogue

    graph = session.connect()
    return session.folders.refresh(graph, catalogue.require_model(graph, str(lexicon)).name)


@overload
def disambiguate(  # type: ignore[overload-overlap]
    session: Session,
    lexicon: StrPath,
    text: str | Iterable[Instance | Mapping[str, Any]],
    **options: Unpack[_Options],
) -> Sequence[Answer]: ...


@overload
def disambiguate(
    session: Session, lexicon: StrPath, text: Iterable[str], **options: Unpack[_Options]
) -> list[list[Answer]]: ...


def disambiguate(
    session: Session,
    lexicon: StrPath,
    text: str | Iterable[str] | Iterable[Instance | Mapping[str, Any]],
    *,
    fast: bool = False,
    device: str | None = None,
    explain: bool = False,
    min_probability: float = 0.0,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Sequence[Any]:
    """An answer for each known word of a string, or for each instance, in order. Several strings get a list each.

    An instance may be a mapping with the fields of the JSON Lines format. With `explain`, an answer's `clues`
    are the context words that counted most. A word gets no sense if the likeliest is below `min_probability`.
    `fast` leaves out the model's encoder, if it has one, and `device` says where that runs.
    """
    model = tagger(session, lexicon, fast=fast, device=device)
    if isinstance(text, str):
        return model.tag(text, explain=explain, min_probability=min_probability, workers=workers)
    if isinstance(text, Mapping) or getattr(text, "ndim", 1) > 1:  # which would give its keys, or its columns' names
        raise GraphwsdError(f"a {type(text).__name__} cannot be tagged; give a list of strings, instances or mappings")
    items: list[Any] = list(text)
    tag: Callable[..., Sequence[Any]] = model.tag if items and isinstance(items[0], str) else model.tag_instances
    return tag(items, explain=explain, min_probability=min_probability, workers=workers, scheduler=scheduler)


def _version(header: str) -> tuple[int, int] | None:
    try:
        status = os.stat(header)  # noqa: PTH116 (a `Path` would add a tenth to a warm call)
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns
