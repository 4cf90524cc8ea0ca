"""Disambiguating strings, instances and files."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import STDIN, Source, StrPath, expand, format_suffix
from graphwsd.base.instances import Instance
from graphwsd.base.progress import silent
from graphwsd.base.settings import MODEL_HEADER
from graphwsd.base.wording import WORKBOOK_SUFFIXES
from graphwsd.client.arguments import listed
from graphwsd.client.session import Session

if TYPE_CHECKING:
    from graphwsd.tagging import Answer, Tagger


class TaggingVerbs(Session):
    def tagger(self, lexicon: StrPath) -> Tagger:
        """The tagger for a lexicon's name or a model folder. It is kept until the model changes."""
        self._follow_shared_model(lexicon)
        if lexicon in self._taggers:
            header, version, tagger = self._taggers[lexicon]
            if _version(header) == version:
                return tagger
        from graphwsd.tagging import Tagger

        folder = self.model_folder(lexicon)
        header = str(folder / MODEL_HEADER)
        self._taggers[lexicon] = header, _version(header), Tagger(folder)
        return self._taggers[lexicon][2]

    def disambiguate(
        self,
        lexicon: StrPath,
        text: str | Iterable[Instance | Mapping[str, Any]],
        *,
        explain: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> Sequence[Answer]:
        """An answer for each known word of a string, or for each instance, in order.

        An instance may be a mapping with the fields of the JSON Lines format. With `explain`, an answer's `clues`
        are the context words that counted most.
        """
        if isinstance(text, str):
            return self.tagger(lexicon).tag(text, explain=explain)
        return self.tagger(lexicon).tag_instances(text, explain=explain, workers=workers, scheduler=scheduler)

    def disambiguate_files(
        self,
        lexicon: StrPath,
        files: StrPath | Iterable[StrPath] = (),
        *,
        output: StrPath | None = None,
        format: str | None = None,
        to: str | None = None,
        encoding: str | None = None,
        columns: str | Sequence[str] = (),
        explain: bool = False,
        store: str | None = None,
        words: Iterable[str] = (),
        force: bool = False,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        """Tag files, folders or standard input, and write the result to `output` or standard output.

        Formats follow from the files' names and contents unless `format` and `to` give them, and `columns` names
        those of VRT. If `output` is a folder, or ends with a slash, each input gets a file of its own there.

        With `store`, the tagged text is kept in the graph as that corpus, and written only if `output` is given
        (`-` is standard output). `words` limits what is kept to the uses of those lemmas.
        """
        from graphwsd.base.output import open_output
        from graphwsd.formats import sources

        paths = listed(files)
        if store is not None:
            self.connect()  # tags must come from the graph's own model, so bring the folder up to date
        elif words:
            raise GraphwsdError("--word chooses what --store keeps, so it needs --store")
        inputs, tagger = expand(paths), self.tagger(lexicon)
        if output is not None and (Path(output).is_dir() or os.fspath(output).endswith(("/", os.sep))):
            read = partial(sources, format=format, encoding=encoding, columns=columns)
            runs = [([file], result) for file, result in _results_in(Path(output), paths, read, to, explain)]
        else:
            runs, to = [(inputs, output)], to or _format_for(output)
        with ExitStack() as stack:
            keep = None
            if store is not None:
                from graphwsd.client.storing import storing

                keep = stack.enter_context(storing(self, store, inputs, tagger, words=listed(words), force=force))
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
                        suffix=format_suffix(result or ""),
                        each_sentence=keep,
                        workers=workers,
                        scheduler=scheduler,
                        progress=silent if stream and stream.isatty() else self.progress,
                        coverage=coverage,
                    )
                    if number == len(runs):  # while a failure still keeps the output from being written
                        coverage.report()

    def close(self) -> None:
        """Close the connection, unless it is the caller's, and let go of the models. The local server keeps running."""
        self._taggers.clear()  # Windows cannot delete a model while it is mapped
        super().close()

    @cached_property
    def _taggers(self) -> dict[StrPath, tuple[str, tuple[int, int] | None, Tagger]]:
        return {}


def _version(header: str) -> tuple[int, int] | None:
    try:
        status = os.stat(header)  # noqa: PTH116 (a `Path` would add a tenth to a warm call)
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


def _format_for(output: StrPath | None) -> str | None:
    from graphwsd.formats import format_named_by

    named = None if output is None else "key" if format_suffix(output) == ".key" else format_named_by(output)
    return None if named in ("text", "html") else named  # which name only inputs


def _results_in(
    folder: Path,
    paths: list[StrPath],
    sources: Callable[..., Iterator[tuple[Source, str]]],
    to: str | None,
    explain: bool,
) -> list[tuple[StrPath, StrPath | None]]:
    """Each input and its result, which has the same place below `folder`, and a new suffix for a new format."""
    from graphwsd.formats import output_formats

    if not all(path != STDIN and Path(path).is_file() for path in expand(paths)):
        raise GraphwsdError(
            f"standard input or a pipe has no name to give its result in {folder}; name a file to write"
        )
    results: dict[Path, StrPath] = {}
    for path in paths:
        for source, name in sources([path]):
            written_as = to or output_formats(name, explain=explain)[0]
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
