"""Each folder here was stored by a release, with scripts/make_stored_sample.py. Never change one."""

import json
from pathlib import Path

import pytest

from graphwsd import Client, Tagger
from graphwsd.store.schema import NODE_PROPERTIES, RELATIONSHIP_PROPERTIES, SCHEMA_VERSION
from graphwsd.tagging.model_folder import FORMAT

SAMPLES = {file.parent: json.loads(file.read_bytes()) for file in Path(__file__).parent.glob("*/expected.json")}
each_sample = pytest.mark.parametrize(("folder", "expected"), SAMPLES.items(), ids=[folder.name for folder in SAMPLES])


def roughly(row):
    return {column: pytest.approx(cell, abs=1e-5) if type(cell) is float else cell for column, cell in row.items()}


def test_todays_formats_have_a_sample():
    """This fails if the layout changes without a new version and a new sample."""
    assert [SCHEMA_VERSION, NODE_PROPERTIES, RELATIONSHIP_PROPERTIES] in [
        sample["schema"] for sample in SAMPLES.values()
    ]
    assert FORMAT in [json.loads((folder / "model" / "model.json").read_bytes())["format"] for folder in SAMPLES]


@each_sample
def test_a_stored_model_folder_tags_as_it_did(folder, expected):
    assert [answer.sense for answer in Tagger(folder / "model").tag(expected["text"])] == expected["senses"]


@each_sample
def test_a_stored_graph_opens_whole(folder, expected):
    with Client() as client:
        try:
            client.restore(folder / "graph.backup")
            assert set(client.list().state) == {"ready"}
            for query, parameters, rows in expected["queries"]:
                assert list(client.stream(query, parameters)) == list(map(roughly, rows)) != []
            assert [answer.sense for answer in client.disambiguate("toy", expected["text"])] == expected["senses"]
            assert "named" in set(client.induce("words", senses=2).senses.name)
        finally:
            client.stop_server()
