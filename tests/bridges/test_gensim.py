import io
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd import GraphwsdError
from graphwsd.bridges.word2vec import without_spaces, write_word2vec
from graphwsd.wsd.word_vectors import read_vectors

KeyedVectors = pytest.importorskip("gensim.models").KeyedVectors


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


@pytest.mark.parametrize("binary", [False, True])
def test_the_file_is_gensims_to_the_byte(tmp_path, binary):
    keyed, ours = KeyedVectors(3), io.BytesIO()
    keyed.add_vectors(["å", "银行"], np.array([[0.1, -1e-9, 3], [1e20, 0, 1 / 3]], np.float32))
    keyed.save_word2vec_format(str(tmp_path / "v"), binary=binary)
    write_word2vec(keyed.index_to_key, keyed.vectors, ours, binary=binary)
    assert ours.getvalue() == (tmp_path / "v").read_bytes()


def test_a_binary_file_may_end_each_vector_with_a_line_break(tmp_path):
    vectors = np.frombuffer(b"\n \n  \n \n" * 2, "<f4").reshape(2, 2)
    (tmp_path / "v.bin").write_bytes(b"2 2\na %b\nb %b\n" % tuple(map(bytes, vectors)))
    read = read_vectors(tmp_path / "v.bin")
    assert (read.index_to_key, read.vectors.tolist()) == (["a", "b"], vectors.tolist())


def test_without_gensim_only_its_own_type_is_missed(client, trained, tmp_path, monkeypatch):
    expected = client.vectors(trained)
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    monkeypatch.delitem(sys.modules, "graphwsd.bridges.gensim")
    with pytest.raises(GraphwsdError, match="needs gensim"):
        client.vectors(trained)
    client.export(trained, tmp_path / "v.bin.xz", to="word2vec")
    assert np.array_equal(read_vectors(tmp_path / "v.bin.xz").vectors, expected.vectors)
