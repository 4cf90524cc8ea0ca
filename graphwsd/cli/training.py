"""`train`."""

from typing import Annotated, Any

import typer

from graphwsd.cli.app import LexiconName, app, open_client
from graphwsd.client.training import Method, Walker


@app.command()
def train(
    lexicon: LexiconName,
    method: Annotated[Method, typer.Option(help="How to make the vectors.")] = "walks",
    walker: Annotated[Walker | None, typer.Option(help="Walk inside Neo4j, or on a copy in memory.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same model.")] = None,
    dimensions: Annotated[int | None, typer.Option(help="The length of a vector.")] = None,
    workers: Annotated[int | None, typer.Option(help="Threads; by default one a core.")] = None,
    weighted: Annotated[
        bool | None, typer.Option("--weighted/--unweighted", help="walks: go up half the time.")
    ] = None,
    stop_probability: Annotated[
        float | None, typer.Option(help="walks: the chance to stop at each node.")
    ] = None,
    walks_per_sense: Annotated[int | None, typer.Option(help="walks: from each sense, in each pass.")] = None,
    passes: Annotated[int | None, typer.Option(help="walks: each pass takes fresh walks.")] = None,
) -> None:
    """Make a lexicon's model, and store its vectors in the graph."""
    options: dict[str, Any] = {
        "seed": seed,
        "dimensions": dimensions,
        "workers": workers,
        "weighted": weighted,
        "stop_probability": stop_probability,
        "walks_per_sense": walks_per_sense,
        "passes": passes,
    }
    given = {name: value for name, value in options.items() if value is not None}
    with open_client() as client:
        client.train(lexicon, method=method, walker=walker, **given)
