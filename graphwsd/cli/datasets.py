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
    name: Annotated[str, typer.Argument(help="A lexicon or corpus.")], yes: Yes = False, force: Force = False
) -> None:
    """Remove a lexicon or corpus from the graph."""
    confirm(f"Remove {name} from the graph?", yes)
    with open_client() as client:
        client.drop(name, force=force)
