"""The `evaluate` commands."""

from pathlib import Path
from typing import Annotated

import typer

from graphwsd.cli.app import Encoding, evaluate, open_client
from graphwsd.cli.tables import To, print_frame


@evaluate.command()
def wsd(
    gold: Annotated[Path, typer.Argument(help="Instances with `gold`, or a key file.")],
    predicted: Annotated[Path, typer.Argument(help="What `disambiguate` wrote.")],
    lexicon: Annotated[str | None, typer.Option(help="Add its first-sense and random baselines.")] = None,
    encoding: Encoding = None,
    to: To = "table",
) -> None:
    """Score senses against gold ones, in percent."""
    with open_client() as client:
        print_frame(client.evaluate_wsd(gold, predicted, lexicon=lexicon, encoding=encoding), to)


@evaluate.command()
def wsi(
    gold: Annotated[Path, typer.Argument(help="Instances with gold senses, or a key.")],
    predicted: Annotated[Path, typer.Argument(help="What `induce` wrote, or another system's key.")],
    to: To = "table",
    encoding: Encoding = None,
) -> None:
    """Score clusters by paired F, V-measure and ARI, beside one cluster a word."""
    with open_client() as client:
        print_frame(client.evaluate_wsi(gold, predicted, encoding=encoding), to)
