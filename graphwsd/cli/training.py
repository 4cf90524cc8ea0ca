"""`train`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from graphwsd.cli.app import Columns, Device, EncoderName, Encoding, InputFormat, LexiconName, app, open_client
from graphwsd.operations.arguments import Method, Walker


@app.command()
def train(
    lexicon: LexiconName,
    method: Annotated[Method, typer.Option(help="How to make the vectors.")] = "ppr",
    walker: Annotated[
        Walker | None, typer.Option(help="Walk inside Neo4j (the default for walks), or in memory (for ppr).")
    ] = None,
    text: Annotated[list[Path] | None, typer.Option(help="ppr: untagged text to learn from; repeatable.")] = None,
    labels: Annotated[
        list[Path] | None, typer.Option(help="ppr: text whose words have been given senses; repeatable.")
    ] = None,
    encoder: EncoderName = None,
    device: Device = None,
    format: InputFormat = None,
    columns: Columns = None,
    vectors: Annotated[Path | None, typer.Option(help="ppr: word vectors, in word2vec's or GloVe's format.")] = None,
    encoding: Encoding = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same model.")] = None,
    dimensions: Annotated[int | None, typer.Option(help="The length of a vector.")] = None,
    workers: Annotated[int | None, typer.Option(help="Threads; by default one a core.")] = None,
    stop_probability: Annotated[float | None, typer.Option(help="A walk's chance to stop at each node.")] = None,
    walks_per_sense: Annotated[int | None, typer.Option(help="Walks from each sense, in each pass.")] = None,
    tolerance: Annotated[float | None, typer.Option(help="ppr: how closely PageRank is computed in memory.")] = None,
    weighted: Annotated[
        bool | None, typer.Option("--weighted/--unweighted", help="walks: go up half the time.")
    ] = None,
    passes: Annotated[int | None, typer.Option(help="walks: each pass takes fresh walks.")] = None,
) -> None:
    """Make a lexicon's model, and store its vectors in the graph."""
    options: dict[str, Any] = {
        "seed": seed,
        "dimensions": dimensions,
        "workers": workers,
        "stop_probability": stop_probability,
        "walks_per_sense": walks_per_sense,
        "tolerance": tolerance,
        "weighted": weighted,
        "passes": passes,
    }
    given = {name: value for name, value in options.items() if value is not None}
    with open_client() as client:
        client.train(
            lexicon,
            method=method,
            walker=walker,
            text=text or (),
            labels=labels or (),
            encoder=encoder,
            device=device,
            format=format,
            columns=columns or (),
            vectors=vectors,
            encoding=encoding,
            **given,
        )
