"""`fetch`."""

from typing import Annotated

import typer

from graphwsd.cli.app import Force, Name, fetch, open_client
from graphwsd.operations.arguments import SALDO_URL


@fetch.command()
def saldo(
    name: Name = "saldo",
    url: Annotated[str, typer.Option(envvar="GRAPHWSD_SALDO_URL", help="Holds saldo/ and saldom/.")] = SALDO_URL,
    force: Force = False,
) -> None:
    """Swedish: SALDO and its morphology, from Språkbanken (CC BY 4.0)."""
    with open_client() as client:
        client.fetch_saldo(name=name, url=url, force=force)


@fetch.command()
def wordnet(name: Name = "wordnet", force: Force = False) -> None:
    """English: Princeton WordNet 3.0."""
    with open_client() as client:
        client.fetch_wordnet(name=name, force=force)
