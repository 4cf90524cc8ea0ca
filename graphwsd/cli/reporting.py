"""`report`."""

from typing import Annotated

import typer

from graphwsd.cli.app import app, open_client


@app.command()
def report(
    name: Annotated[str, typer.Argument(help="A corpus or a lexicon.")],
    output: Annotated[str, typer.Option("--output", "-o", metavar="FILE.html", help="The page to write.")],
    word: Annotated[list[str] | None, typer.Option(help="A lemma to show. A lexicon needs at least one.")] = None,
    lexicon: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose tags to show, if a corpus has those of several lexicons.")
    ] = None,
) -> None:
    """Write a page for looking through words and their senses. It works offline."""
    with open_client() as client:
        client.report(name, output, words=word or (), lexicon=lexicon)
