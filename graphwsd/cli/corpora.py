"""`load corpus` and `induce`."""

from pathlib import Path
from typing import Annotated

import typer

from graphwsd.base.output import open_output
from graphwsd.cli.app import (
    Columns,
    Device,
    EncoderName,
    Encoding,
    Force,
    InputFormat,
    Name,
    Scheduler,
    app,
    load,
    open_client,
)

Workers = Annotated[int | None, typer.Option(help="How many words to work on at once. One for each core by default.")]


@load.command()
def corpus(
    name: Name,
    language: Annotated[str, typer.Option(help="A code such as zh, en or sv.")],
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE...", help="Marked instances, or text.")] = None,
    target: Annotated[list[str] | None, typer.Option(metavar="WORD", help="A word to find in the text.")] = None,
    format: InputFormat = None,
    columns: Columns = None,
    stop_words: Annotated[Path | None, typer.Option(help="Your own stop words, in place of the usual ones.")] = None,
    dictionary: Annotated[Path | None, typer.Option(help="Further Chinese words, as a jieba dictionary.")] = None,
    encoding: Encoding = None,
    workers: Workers = None,
    force: Force = False,
) -> None:
    """Load the contexts of target words, with each one's word-relevance graph."""
    with open_client() as client:
        client.load_corpus(
            files or (),
            name=name,
            language=language,
            targets=target or (),
            format=format,
            columns=columns or (),
            stop_words=stop_words,
            dictionary=dictionary,
            encoding=encoding,
            workers=workers,
            force=force,
        )


@app.command()
def induce(
    corpus: Annotated[str, typer.Argument(help="The name of a loaded corpus.")],
    method: Annotated[
        str, typer.Option(help="default, relevance, second-order, bow, chinese-whispers or one-cluster.")
    ] = "default",
    text: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Untagged text to learn from.")] = None,
    text_format: InputFormat = None,
    columns: Columns = None,
    encoder: EncoderName = None,
    device: Device = None,
    senses: Annotated[int | None, typer.Option(metavar="K", help="Find just this many senses of each word.")] = None,
    lexicon: Annotated[
        str | None, typer.Option(help="Link clusters to this trained lexicon's senses, and list those it lacks.")
    ] = None,
    word: Annotated[list[str] | None, typer.Option(help="Induce only this word, and leave the others.")] = None,
    to: Annotated[str | None, typer.Option(help="text, jsonl, csv, tsv, key, semeval2010 or clp2010.")] = None,
    output: Annotated[Path | None, typer.Option(help="Write each context's cluster to this file.")] = None,
    seed: int = 0,
    encoding: Encoding = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Discover each word's senses in a corpus, and store them as clusters."""
    from graphwsd.induction.results import output_format  # it brings scipy, which other commands can do without

    format = output_format(to, output)
    with open_output(output, inputs=text or ()) as file:
        with open_client() as client:
            found = client.induce(
                corpus,
                method=method,
                text=text or (),
                format=text_format,
                columns=columns or (),
                encoder=encoder,
                device=device,
                senses=senses,
                lexicon=lexicon,
                words=word or (),
                seed=seed,
                encoding=encoding,
                workers=workers,
                scheduler=scheduler,
            )
        file.write(found.encode(format))
