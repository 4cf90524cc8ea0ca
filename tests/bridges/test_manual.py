import doctest
import re
from pathlib import Path

import pytest

from graphwsd import Client

MANUAL = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")


def test_the_examples_give_their_output(name, tmp_path, monkeypatch):
    pytest.importorskip("gensim")
    pytest.importorskip("py2neo")
    pytest.importorskip("spacy")
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(MANUAL.replace('"toy', f'"{name}'), {}, "python.md", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert (result.failed, result.attempted) == (0, MANUAL.count(">>> "))


def test_the_table_has_every_verb():
    verbs = {name for name in vars(Client) if not name.startswith("_")}
    first_column = " ".join(re.findall(r"^\| (.+?) \|", MANUAL, re.MULTILINE))
    assert set(re.findall(r"`(\w+)\(", first_column)) == verbs | {"close"}
