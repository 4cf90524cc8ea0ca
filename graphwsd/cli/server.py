"""The `db` commands."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from graphwsd.cli.app import LexiconName, Yes, confirm, db, open_client
from graphwsd.operations.server import ServerStatus


@db.command()
def start() -> None:
    """Start the private server. Any command that needs it does this by itself."""
    with open_client() as client:
        state = client.start_server()
    _print_status(state)


@db.command()
def stop() -> None:
    """Stop the private server."""
    with open_client() as client:
        was_running = client.stop_server()
    print("stopped" if was_running else "it was not running", file=sys.stderr)


@db.command()
def status() -> None:
    """Say whether the server runs, and how to connect another client."""
    with open_client() as client:
        state = client.server_status()
    _print_status(state)


@db.command()
def backup(file: Annotated[Path, typer.Argument(help="The file to write.")]) -> None:
    """Save the private server's whole database. The server stops for a moment."""
    with open_client() as client:
        client.backup(file)


@db.command()
def restore(file: Annotated[Path, typer.Argument(help="A file from `db backup`.")], yes: Yes = False) -> None:
    """Replace the private server's database with a backup."""
    confirm(f"Replace the whole graph with {file}?", yes)
    with open_client() as client:
        client.restore(file)


@db.command()
def index(
    lexicon: LexiconName, drop: Annotated[bool, typer.Option("--drop", help="Remove the index instead.")] = False
) -> None:
    """Index a lexicon's vectors, which makes the query nearest_senses faster and training slower."""
    with open_client() as client:
        client.index(lexicon, drop=drop)


def _print_status(state: ServerStatus) -> None:
    if state.problem:
        sys.exit(f"error: {state.problem}")
    if not state.running:
        print("The private server is stopped. `graphwsd db start` starts it.")
        return
    print(f"Neo4j is running. Connect another client with\n  address   {state.uri}\n  username  {state.username}")
    print(f"  password  in the file {state.password_file}" if state.password_file else "  password  NEO4J_PASSWORD")
