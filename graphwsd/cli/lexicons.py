"""`load` for lexicons."""

from pathlib import Path
from typing import Annotated

import typer

from graphwsd.cli.app import Encoding, Force, Name, load, open_client

Morphology = Annotated[Path | None, typer.Option(help="Inflected forms, in LMF or as a table.")]


@load.command()
def saldo(
    file: Annotated[Path, typer.Argument(help="SALDO in LMF or in its seven columns.")],
    morphology: Morphology = None,
    name: Name = "saldo",
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Load the Swedish lexicon SALDO."""
    with open_client() as client:
        client.load_saldo(file, morphology=morphology, name=name, encoding=encoding, force=force)
