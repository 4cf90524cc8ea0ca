"""The command that tags text."""

import gc
import os
import sys
from typing import Annotated

import typer

from graphwsd.base.files import format_suffix
from graphwsd.cli.app import Columns, Device, Encoding, Force, InputFormat, Scheduler, app, open_client


@app.command()
def disambiguate(
    lexicon: Annotated[str, typer.Argument(metavar="LEXICON", help="A trained lexicon's name, or a model folder.")],
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE", help="Files or folders; with none, standard input.")
    ] = None,
    format: InputFormat = None,
    columns: Columns = None,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help="jsonl, csv, key, text (for people) or the input's own, the default where it can hold senses.",
        ),
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="FILE", help="A file, or a folder for one result an input.")
    ] = None,
    encoding: Encoding = None,
    fast: Annotated[bool, typer.Option("--fast", help="Tag by look-up alone, without the model's encoder.")] = False,
    device: Device = None,
    explain: Annotated[bool, typer.Option("--explain", help="Add the context words that counted most.")] = False,
    min_probability: Annotated[
        float, typer.Option(metavar="P", help="Leave a word without a sense if the likeliest is below P, from 0 to 1.")
    ] = 0.0,
    synsets: Annotated[bool, typer.Option("--synsets", help="Add a wordnet's synset, ILI and supersense.")] = False,
    store: Annotated[str | None, typer.Option(metavar="NAME", help="Keep the tagged text in the graph.")] = None,
    word: Annotated[list[str] | None, typer.Option(metavar="LEMMA", help="Store just the uses of these.")] = None,
    force: Force = False,
    workers: Annotated[int | None, typer.Option(min=1, help="The cores to use; by default, all.")] = None,
    scheduler: Scheduler = None,
) -> None:
    """Give words their senses. On a terminal, show each ambiguous word; in a pipe, write JSON Lines."""
    if to is None and output is None and sys.stdout.isatty():
        to = "text" if explain or synsets or (store is None and _is_plain(files or [], format)) else None
    if output is None and (to or not sys.stdout.isatty()):
        output = "-"  # with --store, only a terminal is spared the answers
    if not files and sys.stdin.isatty():
        print("Type or paste text, and end with Ctrl-D (on Windows, Ctrl-Z and Enter).", file=sys.stderr)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # tagging has threads of its own, and idle ones slow it
    from graphwsd.base import kernels  # only now, so that NumPy starts with that setting

    kernels.may_hide_blas = store is None and scheduler is None
    try:
        with open_client() as client:
            client.disambiguate_files(
                lexicon,
                files or [],
                output=output,
                format=format,
                to=to,
                encoding=encoding,
                columns=columns or (),
                fast=fast,
                device=device,
                explain=explain,
                min_probability=min_probability,
                synsets=synsets,
                store=store,
                words=word or (),
                force=force,
                workers=workers,
                scheduler=scheduler,
            )
    except BrokenPipeError:  # the reader has had enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if store is not None:
            sys.exit("error: the output was closed before the end, so nothing was stored")
    gc.freeze()  # which spares the last collection


def _is_plain(files: list[str], format: str | None) -> bool:
    """Whether the input has no place of its own for senses."""
    from graphwsd.formats import format_named_by

    formats = {format or format_named_by(file) or format_suffix(file) == ".xml" or "text" for file in files or ["-"]}
    return formats <= {"text", "html", "jsonl"}
