"""Runs every command of the cookbook. With REWRITE_DOCS=1, it writes their output into the page instead."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from graphwsd.store.cypher import named_queries

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "cookbook.md"
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)
RANDOM = ("random_walks", "neighbourhood", "word_neighbourhood")
DATASETS = re.compile(r"\b(toy|news|novels|brands|chinese)\b(?!\.txt)")


def comparable(command, output):
    """The rows without decimals, which differ with the processor; of a random query, the columns and the row count."""
    rows = [re.sub(r"-?\d+\.\d+|-{2,}", "", line).split() for line in output.splitlines()]
    return (rows[:1], len(rows)) if any(f"query {query} " in command for query in RANDOM) else sorted(rows)


def test_every_named_query_is_in_the_cookbook():
    assert set(re.findall(r"graphwsd query (\w+)", PAGE.read_text("utf-8"))) == set(named_queries())


def test_the_cookbook_shows_real_output(name):
    def run(match):
        command, shown = match.groups()
        script = f'graphwsd() {{ {shlex.quote(sys.executable)} -m graphwsd "$@"; }}; ' + DATASETS.sub(
            rf"{name}\1", command
        )
        done = subprocess.run(script, shell=True, cwd=ROOT, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        output = done.stdout.replace(name, "")
        assert os.environ.get("REWRITE_DOCS") or comparable(command, output) == comparable(command, shown)
        return f"$ {command}\n{output}"

    page = COMMAND.sub(run, PAGE.read_text("utf-8"))
    if os.environ.get("REWRITE_DOCS"):
        PAGE.write_text(page, "utf-8")
