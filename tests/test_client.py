"""The facade: its verbs are imported late, but look like ordinary methods to people and to type checkers."""

import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from graphwsd import Client


def python(code):
    """What the code prints in a new process, where no verb has been used yet."""
    program = f"import inspect, pydoc, sys\nfrom graphwsd import Client\n{code}"
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout


def test_an_unused_verb_has_its_name_signature_and_help():
    shown = python(
        "print('induce' in dir(Client()), *inspect.signature(Client().drop).parameters)\n"
        "print(pydoc.plain(pydoc.render_doc(Client)))"
    )
    assert shown.startswith("True name documents unfinished force\n")
    assert "Find the senses of each word" in shown.partition("Methods inherited")[0]


@pytest.mark.parametrize(
    ("verb", "unneeded"),
    [
        ("disambiguate", "graphwsd.store neo4j pandas scipy numba"),
        ("disambiguate_files", "graphwsd.store neo4j pandas scipy numba"),
        ("stop_server", "neo4j numpy"),
        ("evaluate_wsd", "neo4j scipy"),
        ("list", "scipy numba"),
    ],
)
def test_a_verb_imports_only_what_it_needs(verb, unneeded):
    imported = python(f"Client().{verb}\nprint(*sys.modules)").split()
    assert not set(unneeded.split()) & set(imported)


def test_a_used_verb_is_a_plain_method():
    assert python("Client().tagger\nprint(inspect.isfunction(vars(Client)['tagger']))") == "True\n"


def test_a_verb_can_be_overridden_and_patched():
    class Counting(Client):
        def named_queries(self):
            return len(super().named_queries())

    assert Counting().named_queries() == len(Client().named_queries()) > 0
    with mock.patch.object(Client, "named_queries", return_value="patched"):
        assert Client().named_queries() == "patched"
    assert "purpose" in Client().named_queries()


def test_mypy_knows_the_types_of_a_verb(tmp_path):
    pytest.importorskip("mypy")
    program = "from graphwsd import Client\nreveal_type(Client().stop_server())\nClient().drop(1)"
    command = [sys.executable, "-m", "mypy", "--config-file=", "--follow-imports=silent", "--no-site-packages"]
    command.append(f"--cache-dir={tmp_path}")
    said = subprocess.run([*command, "-c", program], cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert 'bool"' in said.stdout.splitlines()[0]
    assert 'has incompatible type "int"; expected "str"' in said.stdout
