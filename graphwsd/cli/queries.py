"""`query`."""

import json
import sys
from importlib import import_module
from typing import Annotated, Any

import typer

from graphwsd.base.errors import GraphwsdError
from graphwsd.cli.app import app, open_client
from graphwsd.cli.tables import To, print_frame, print_rows


@app.command()
def query(
    text: Annotated[
        str | None,
        typer.Argument(metavar="[CYPHER_OR_NAME]", help="With none, the named queries are listed."),
    ] = None,
    param: Annotated[list[str] | None, typer.Option("--param", "-p", metavar="KEY=VALUE", help="A parameter.")] = None,
    to: To = "table",
    write: Annotated[bool, typer.Option("--write", help="Let the query change the graph.")] = False,
) -> None:
    """Run Cypher or a named query."""
    _import_driver_alone()
    with open_client() as client:
        if text is None:
            print_frame(client.named_queries(), to)
        else:
            with client.answer(text, dict(_parameter(text, pair) for pair in param or ()), write=write) as answer:
                print_rows(answer.columns, answer.rows, to)


def _import_driver_alone() -> None:
    """It imports pandas if it can, to accept its values as parameters. That is a third of a quick query's time."""
    if "pandas" not in sys.modules:
        sys.modules["pandas"] = None  # type: ignore[assignment]
        try:
            import_module("neo4j")
        finally:
            del sys.modules["pandas"]


def _parameter(query: str, pair: str) -> tuple[str, Any]:
    """A named query's default gives the type, so `word=1984` stays a word. Otherwise JSON is read as JSON."""
    from graphwsd.store.cypher import named_queries

    name, equals, text = pair.partition("=")
    if not equals:
        raise GraphwsdError(f"--param takes KEY=VALUE, not {pair!r}")
    named = named_queries().get(query)
    if named and not isinstance(named.defaults.get(name), int | float):
        return name, text
    try:
        return name, json.loads(text)
    except ValueError:
        if named:
            raise GraphwsdError(f"{name} takes a value like {json.dumps(named.defaults[name])}, not {text!r}") from None
        return name, text
