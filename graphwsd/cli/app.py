"""The command groups, and the options that several commands share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from graphwsd.cli.console import show_progress
from graphwsd.client import Client


def _group(help: str) -> typer.Typer:
    # Typer's own tracebacks would show local variables, a password among them.
    return typer.Typer(help=help, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


app = _group("Word senses in Neo4j: tag text with a lexicon's senses, or discover them in a corpus.")
load = _group("Put a lexicon or corpus into the graph.")
fetch = _group("Download a lexicon and load it.")
evaluate = _group("Score answers against gold labels.")
db = _group("Manage the Neo4j server.")
app.add_typer(fetch, name="fetch")
app.add_typer(load, name="load")
app.add_typer(evaluate, name="evaluate")
app.add_typer(db, name="db")

LexiconName = Annotated[str, typer.Argument(metavar="LEXICON", help="The name of a loaded lexicon.")]
Name = Annotated[str, typer.Option(help="Its name in the graph.")]
Encoding = Annotated[str | None, typer.Option(help="The input's encoding, if it is not detected.")]
InputFormat = Annotated[
    str | None,
    typer.Option(
        "--from",
        metavar="FORMAT",
        help="If the file does not show it: text, html, jsonl, csv, conllu, vrt, sparv, saldowsd, raganato, senseval, "
        "clp2010 or semeval2010.",
    ),
]
Columns = Annotated[str | None, typer.Option(metavar="NAMES", help="The columns of VRT, such as word,pos,lemma.")]
Device = Annotated[
    str | None, typer.Option(help="Where the encoder runs: cpu, cuda, cuda:1 or mps. By default, a GPU if any.")
]
EncoderName = Annotated[
    str | None,
    typer.Option(
        "--encoder", metavar="MODEL", help="A Hugging Face encoder, its folder, or auto to choose by language."
    ),
]
Force = Annotated[bool, typer.Option("--force", help="Go on even if work that users added is removed.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


@contextmanager
def open_client() -> Iterator[Client]:
    """A client that shows its progress and notices on standard error."""
    with show_progress() as progress, Client(progress=progress) as client:
        yield client


def confirm(question: str, yes: bool) -> None:
    """Ask, if there is a person to ask."""
    if not yes and sys.stdin.isatty():
        typer.confirm(question, abort=True, err=True)
