"""The command line. Each command parses its options, calls the client, and prints."""

import gc
import os
import sys

from graphwsd.base.errors import GraphwsdError
from graphwsd.cli import (  # noqa: F401  (they add their commands)
    corpora,
    datasets,
    demo,
    evaluation,
    exporting,
    fetching,
    lexicons,
    queries,
    reporting,
    server,
    tagging,
    training,
)
from graphwsd.cli.app import app
from graphwsd.cli.console import fail


def main(arguments: list[str] | None = None) -> None:
    # The same bytes on every system. Windows would use its code page, and double the \r that ends a line of CSV.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", newline="\n")  # type: ignore[union-attr]
    # Commands make millions of objects but few cycles, and collections slow their start and their work.
    gc.set_threshold(200_000)
    try:
        app(arguments, prog_name="graphwsd")
    except GraphwsdError as error:
        fail(str(error))
    except OSError as error:
        fail(f"{os.fsdecode(error.filename) + ': ' if error.filename else ''}{error.strerror or error}")
