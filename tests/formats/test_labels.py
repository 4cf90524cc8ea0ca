"""The induction tasks' XML, and answer files of every kind."""

import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd.base.errors import InputError
from graphwsd.base.instances import Instance
from graphwsd.formats import read_corpus, sources
from graphwsd.formats.answers import Clustered, Labelled
from graphwsd.formats.labels import read_labels, write_clusters


def saved(folder, text, name="file.xml"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / name


def instances(path, format=None):
    return [item[1] for item in read_corpus(*next(sources([path], format=format)))]


def test_clp2010(tmp_path):
    text = (
        '\ufeff<lexelt item="暗淡" snum="2">\n<instance id="0001">\n前途<head>暗淡</head>无光。 \n</instance></lexelt>'
    )
    assert instances(saved(tmp_path, text)) == [Instance("0001", "前途暗淡无光。", 2, 4, "暗淡")]
    with pytest.raises(InputError, match="line 2: <instance> has no <head>"):
        instances(saved(tmp_path, text.replace("head", "b")))
    with pytest.raises(InputError, match="line 2: this <instance> is not inside a <sense"):
        read_labels(saved(tmp_path, text))


def test_semeval2010_finds_irregular_forms_in_the_marked_sentence(tmp_path):
    text = (
        "<swim.v.test><swim.v.7>We swim .<TargetSentence>A swimmer swam .</TargetSentence>\r\n</swim.v.7></swim.v.test>"
    )
    assert instances(saved(tmp_path, text)) == [Instance("swim.v.7", "We swim . A swimmer swam .", 20, 24, "swim", "v")]


def test_the_real_semeval2010_marks_the_same_words(shared_data):
    with lzma.open(shared_data / "en/semeval2010.jsonl.xz") as lines:
        words = {row["id"]: row["text"][row["start"] : row["stop"]] for row in map(json.loads, lines)}
    found = instances(shared_data / "en/semeval2010-sample/swim.v.xml")
    assert [text[start:stop] for _, text, start, stop, *_ in found] == [words[instance.id] for instance in found]
    assert len(found) == 28


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("t1 a%1:09:00:: b%1:09:00::\r\n\r\n", [("t1", "", ["a%1:09:00::", "b%1:09:00::"])]),
        ("a.n a.n.1 x/0.2 y/0.8 !! a note\n", [("a.n.1", "a.n", ["y", "x"])]),
        ("打 1 S0\n打 2 S1\n看 1 S0", [("1", "打", ["S0"]), ("2", "打", ["S1"]), ("1", "看", ["S0"])]),
        ('{"id": 7, "lemma": "a", "pos": "n", "gold": ["x"]}', [("7", "a.n", ["x"])]),
        ('{"id": "7", "sense": null, "gold": ["x"]}', [("7", "", [])]),
    ],
)
def test_keys_and_json(tmp_path, text, expected):
    assert read_labels(saved(tmp_path, text, "answers")) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("t1 a\nt1 b", "line 2: the id 't1' is used twice"),
        ("t1 a\nt2", "line 2: expected an id and a sense"),
        ("w 1 a\nw 2 a\nw 3", "line 3: expected a word, an id and a label"),
        ('{"id": 1}', "line 1: expected an id, and cluster"),
    ],
)
def test_each_fault_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_labels(saved(tmp_path, text, "answers"))


context = st.tuples(st.text('a银<&" ', max_size=5), st.sampled_from(["打", "give up"]), st.sampled_from(["S0", "S1"]))


@given(rows=st.lists(context, min_size=3), format=st.sampled_from(["clp2010", "key", "csv"]))
def test_clusters_read_back(tmp_path_factory, rows, format):
    contexts = [
        Clustered(Instance(f"n {at}", f"x{side}{word}{side}x", len(side) + 1, len(side + word) + 1, word), cluster)
        for at, (side, word, cluster) in enumerate(rows)
    ]
    path = saved(tmp_path_factory.mktemp("clusters"), write_clusters(format, contexts), f"file.{format}")

    def groups(labelled):
        return {frozenset(one.id for one in labelled if one[1:] == other[1:]) for other in labelled}

    assert groups(read_labels(path)) == groups([Labelled(one.id, one.lemma, [label]) for one, label, _ in contexts])
    if format == "clp2010":
        assert sorted(instances(path, format)) == sorted(context.instance for context in contexts)
