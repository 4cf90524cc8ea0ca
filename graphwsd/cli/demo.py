"""`demo`."""

import logging
import shlex
import shutil
import subprocess
import sys
import tempfile

from graphwsd import demo as data
from graphwsd.cli.app import app
from graphwsd.cli.console import clear_progress, show_progress
from graphwsd.cli.tables import print_frame
from graphwsd.client import Client

NEXT = """
Next, with the real lexicon:

  {command} fetch saldo
  {command} train saldo
  echo "Bandet spelade rock hela natten." | {command} disambiguate saldo
"""


@app.command()
def demo() -> None:
    """Try it all on a toy lexicon, in a temporary home with a server of its own."""
    # The empty address keeps it off any server that NEO4J_URI names.
    with (
        tempfile.TemporaryDirectory(prefix="graphwsd-demo-") as home,
        show_progress(logging.WARNING) as progress,
        Client(home=home, uri="", progress=progress) as client,
    ):
        try:
            _disambiguate(client)
            _induce(client)
        finally:
            client.stop_server()
    print(NEXT.format(command=_own_command()), end="")


def _own_command() -> str:
    """How the user can run graphwsd, in the quoting of their system's shell."""
    if shutil.which("graphwsd"):
        return "graphwsd"
    words = [sys.executable, "-m", "graphwsd"] if sys.argv[0].endswith("__main__.py") else sys.argv[:1]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _disambiguate(client: Client) -> None:
    from graphwsd.base.kernels import interpreted
    from graphwsd.tagging.readable import describe

    _show("1. Load a toy Swedish lexicon into Neo4j, and train a vector for each sense.\n")
    client.load_saldo(data.LEXICON, morphology=data.MORPHOLOGY, name="toy")
    client.train("toy")
    _show("2. Tag two sentences.\n")
    for sentence in data.SWEDISH:
        with interpreted():  # compiling would take longer than tagging
            _show(describe(sentence, client.disambiguate("toy", sentence)))
    _show("3. Ask the graph which senses are nearest to rock..2.\n")
    print_frame(client.query("nearest_senses", sense="rock..2", limit=3))


def _induce(client: Client) -> None:
    _show("\n4. Discover senses in Chinese sentences, with no lexicon.\n")
    client.load_corpus(data.CHINESE, name="chinese", language="zh", targets=data.CHINESE_WORDS)
    _show(client.induce("chinese").encode("text").decode().rstrip())


def _show(text: str) -> None:
    clear_progress()
    print(text, flush=True)
