"""`list` and `drop`."""

from typing import Annotated

import typer

from graphwsd.cli.app import Force, Yes, app, confirm, open_client
from graphwsd.cli.tables import print_frame


@app.command("list")
def list_datasets() -> None:
    """Show the lexicons and corpora in the graph."""
    with open_client() as client:
        print_frame(client.list())


@app.command()
def drop(
    name: Annotated[str, typer.Argument(help="A lexicon or corpus.")],
    document: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="Remove just this document from the corpus.")
    ] = None,
    unfinished: Annotated[
        bool,
        typer.Option("--unfinished", help="Remove just the documents whose last --store was interrupted, each whole."),
    ] = False,
    yes: Yes = False,
    force: Force = False,
) -> None:
    """Remove a lexicon or corpus from the graph, or some documents from a corpus."""
    parts = " and ".join([*(document or ()), *["the unfinished documents"] * unfinished])
    confirm(f"Remove {parts} from {name}?" if parts else f"Remove {name} from the graph?", yes)
    with open_client() as client:
        client.drop(name, documents=document or (), unfinished=unfinished, force=force)
