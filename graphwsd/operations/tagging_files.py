"""Disambiguating files."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, nullcontext
from functools import partial
from pathlib import Path

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import STDIN, Source, StrPath, expand, format_suffix
from graphwsd.base.output import open_output
from graphwsd.base.progress import silent
from graphwsd.base.wording import WORKBOOK_SUFFIXES
from graphwsd.formats import format_named_by, output_formats, sources
from graphwsd.operations import tagging
from graphwsd.operations.arguments import listed
from graphwsd.operations.session import Session
from graphwsd.tagging.results import check_probability

log = logging.getLogger(__name__)


def disambiguate_files(
    session: Session,
    lexicon: StrPath,
    files: StrPath | Iterable[StrPath] = (),
    *,
    output: StrPath | None = None,
    format: str | None = None,
    to: str | None = None,
    encoding: str | None = None,
    columns: str | Sequence[str] = (),
    fast: bool = False,
    device: str | None = None,
    explain: bool = False,
    min_probability: float = 0.0,
    synsets: bool = False,
    store: str | None = None,
    words: Iterable[str] = (),
    force: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Tag files, folders or standard input, and write the result to `output` or standard output.

    Formats follow from the files' names and contents unless `format` and `to` give them, and `columns` names
    those of VRT. If `output` is a folder, or ends with a slash, each input gets a file of its own there.
    A word gets no sense if the likeliest is below `min_probability`. `synsets` adds a wordnet's synset, ILI and
    supersense to each answer. `fast` leaves out the model's encoder, if it has one, and `device` says where that runs.

    With `store`, the tagged text is kept in the graph as that corpus, and written only if `output` is given
    (`-` is standard output). `words` limits what is kept to the uses of those lemmas, and an encoder then
    reads only their sentences.
    """
    paths, words = listed(files), listed(words)
    check_probability(min_probability)
    if store is not None:
        session.connect()  # tags must come from the graph's own model, so bring the folder up to date
    elif words:
        raise GraphwsdError("--word chooses what --store keeps, so it needs --store")
    inputs, tagger = expand(paths), tagging.tagger(session, lexicon, fast=fast, device=device)
    if words and output is not None and tagger.uses_encoder:
        log.warning("the encoder reads only the sentences with --word; the others in the output are tagged by look-up")
    if output is not None and (Path(output).is_dir() or os.fspath(output).endswith(("/", os.sep))):
        read = partial(sources, format=format, encoding=encoding, columns=columns)
        results = _results_in(
            Path(output), paths, read, lambda name: to or output_formats(name, explain=explain, synsets=synsets)[0]
        )
        runs = [([file], result) for file, result in results]
    else:
        runs, to = [(inputs, output)], to or _format_for(output)
    with ExitStack() as stack:
        keep = None
        if store is not None:
            from graphwsd.operations.storing import storing  # tagging alone must not import the store

            keep = stack.enter_context(storing(session, store, inputs, tagger, words=words, force=force))
        coverage = tagger.coverage()
        for number, (group, result) in enumerate(runs, 1):
            opened = open_output(result, inputs=inputs if len(runs) == 1 else group)
            with nullcontext() if keep and result is None else opened as stream:
                tagger.tag_files(
                    group,
                    stream,
                    format=format,
                    to=to,
                    encoding=encoding,
                    columns=columns,
                    explain=explain,
                    min_probability=min_probability,
                    synsets=synsets,
                    suffix=format_suffix(result or ""),
                    each_sentence=keep,
                    words=words,
                    workers=workers,
                    scheduler=scheduler,
                    progress=silent if stream and stream.isatty() else session.progress,
                    coverage=coverage,
                )
                if number == len(runs):  # while a failure still keeps the output from being written
                    coverage.report()


def _format_for(output: StrPath | None) -> str | None:
    named = None if output is None else "key" if format_suffix(output) == ".key" else format_named_by(output)
    return None if named in ("text", "html") else named  # which name only inputs


def _results_in(
    folder: Path,
    paths: list[StrPath],
    read: Callable[..., Iterator[tuple[Source, str]]],
    format_for: Callable[[str], str],
) -> list[tuple[StrPath, StrPath | None]]:
    """Each input and its result, which has the same place below `folder`, and a new suffix for a new format."""
    if not all(path != STDIN and Path(path).is_file() for path in expand(paths)):
        raise GraphwsdError(
            f"standard input or a pipe has no name to give its result in {folder}; name a file to write"
        )
    results: dict[Path, StrPath] = {}
    for path in paths:
        for source, name in read([path]):
            written_as = format_for(name)
            place = Path(source.path).relative_to(path if Path(path).is_dir() else Path(path).parent)
            result = folder / (place if written_as == name else f"{place}.{written_as}")
            if result.suffix.lower() in WORKBOOK_SUFFIXES:
                result = result.with_suffix(".xlsx")
            if results.setdefault(result, source.path) != source.path:
                raise GraphwsdError(f"{results[result]} and {source.name} would both be written to {result}")
    if overwritten := {Path(file).resolve() for file in results.values()} & {file.resolve() for file in results}:
        raise GraphwsdError(f"the output would overwrite the input {min(overwritten)}; choose another folder")
    for result in results:
        result.parent.mkdir(parents=True, exist_ok=True)
    return [(file, result) for result, file in results.items()]
