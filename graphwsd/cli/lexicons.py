"""`load` for lexicons."""

from pathlib import Path
from typing import Annotated

import typer

from graphwsd.cli.app import Encoding, Force, Name, load, open_client

Morphology = Annotated[Path | None, typer.Option(help="Inflected forms: saldom.xml, or a table.")]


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


@load.command()
def wordnet(
    path: Annotated[Path, typer.Argument(help="A folder or zip of Princeton's files, or a WN-LMF file.")],
    links: Annotated[list[Path] | None, typer.Option(help="SyntagNet, or two columns of ids.")] = None,
    name: Name = "wordnet",
    borrow_from: Annotated[str | None, typer.Option(help="The English wordnet that lends relations.")] = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Load a wordnet in any language."""
    with open_client() as client:
        client.load_wordnet(path, links=links or (), name=name, borrow_from=borrow_from, encoding=encoding, force=force)


@load.command()
def table(
    file: Annotated[Path, typer.Argument(help="CSV, TSV or Excel: sense, lemma and any of pos, gloss, related.")],
    name: Name,
    language: Annotated[str, typer.Option(help="A code such as en, sv or zh.")],
    morphology: Morphology = None,
    encoding: Encoding = None,
    force: Force = False,
) -> None:
    """Load your own lexicon from a spreadsheet."""
    with open_client() as client:
        client.load_table(file, name=name, language=language, morphology=morphology, encoding=encoding, force=force)
