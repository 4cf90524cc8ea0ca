import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from graphwsd import GraphwsdError
from graphwsd.bridges.gensim import without_spaces


@given(st.lists(st.text("a_ \n\xa0", min_size=1, max_size=3), unique=True))
def test_keys_stay_distinct_and_only_those_with_spaces_change(ids):
    keys = without_spaces(ids)
    assert len(set(keys)) == len(ids)
    for sense, key in zip(ids, keys, strict=True):
        assert key.split() == [key]
        assert (key == sense) == (sense.split() == [sense])


def test_vectors_are_the_graphs_in_every_kind_of_file(client, name, tmp_path, run):
    rows = "sense,lemma,related\nbank 1,bank,flod\nbank_1,bank,银行\nflod,flod,\n银行,银行,\n"
    (tmp_path / "table.csv").write_text(rows, "utf-8")
    client.load_table(tmp_path / "table.csv", name=name, language="sv")
    client.train(name)
    stored = client.query("MATCH (s:Sense {lexicon: $name}) RETURN s.id AS id, s.vector AS v ORDER BY id", name=name)
    expected = np.array(list(stored.v), np.float32)
    assert client.vectors(name).index_to_key == list(stored.id)
    assert np.array_equal(client.vectors(name).vectors, expected)

    assert "'bank 1' is written as" in run("export", name, "--to", "word2vec", "--output", tmp_path / "v.txt").stderr
    client.export(name, tmp_path / "v.bin.gz", to="word2vec")
    for file, binary in (("v.txt", False), ("v.bin.gz", True)):
        read = KeyedVectors.load_word2vec_format(str(tmp_path / file), binary=binary)
        assert read.index_to_key == ["bank_1_", "bank_1", "flod", "银行"]
        assert np.array_equal(read.vectors, expected)


def test_a_failed_export_leaves_the_old_file(client, loaded, tmp_path):
    (tmp_path / "old.txt").write_text("earlier")
    for to, message in (("word2vec", "graphwsd train"), ("model", "graphwsd train"), ("glove", "model or word2vec")):
        with pytest.raises(GraphwsdError, match=message):
            client.export(loaded, tmp_path / "old.txt", to=to)
    assert (tmp_path / "old.txt").read_text() == "earlier"
