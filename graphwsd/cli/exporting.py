"""`export`."""

from typing import Annotated

import typer

from graphwsd.cli.app import LexiconName, app, open_client
from graphwsd.operations.arguments import Export


@app.command()
def export(
    lexicon: LexiconName,
    output: Annotated[str, typer.Option("--output", "-o", metavar="PATH", help="The folder or file to write.")],
    to: Annotated[Export, typer.Option(help="word2vec is text, or binary if PATH ends in .bin.")] = "model",
) -> None:
    """Write a model folder that tags with no server, or the sense vectors."""
    with open_client() as client:
        client.export(lexicon, output, to=to)
