import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd import Client
from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.instances import Instance
from graphwsd.formats import read_corpus, senseval, sources
from graphwsd.formats.parts import Request

SAMPLE = """<?xml version="1.0" encoding="iso-8859-1" ?>
<!DOCTYPE corpus SYSTEM "lexical-sample.dtd">
<corpus lang='english'><lexelt item="call.v">
<instance id="call.1" docsrc="x">
<answer instance="call.1" senseid="call_for%2:32:04::"/><answer instance="call.1" senseid="U"/>
<context>
<s>They had

<head sats="call_for.001:0">called</head> <sat id="call_for.001:0">for</sat> tea .</s> We <head>call</head> .
</context></instance></lexelt></corpus>"""
TEXT = "They had called for tea . We call ."


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("senseval") / "sample.xml"
    return lambda text: (path.write_bytes(text.encode()), path)[1]


def instances(path):
    return [item[1] for item in read_corpus(*next(sources([path])))]


def test_the_first_head_is_the_word_and_answers_are_only_labels(saved):
    assert instances(path := saved(SAMPLE)) == [Instance("call.1", TEXT, 9, 15, "call", "v")]
    assert list(senseval.read_labels(Source(path), ["gold"])) == [
        (4, ("call.1", "call.v", ["call_for%2:32:04::", "U"]))
    ]


def test_a_file_with_answers_serves_as_gold(saved, tmp_path):
    (key := tmp_path / "answers.key").write_text("call.1 call_for%2:32:04::\n")
    assert Client().evaluate_wsd(saved(SAMPLE), key).iloc[0]["accuracy"] == 100


def test_a_head_with_satellites_is_tagged_as_the_phrase(saved):
    (part,) = senseval.read(Source(saved(SAMPLE)), Request())
    assert part.content.instances == [Instance("call.1", TEXT, 9, 15, "call for", "v")]


@pytest.mark.parametrize(
    ("lexelt", "word"),
    [
        ('"line-n"', ("line", "n")),
        ('"e-mail"', ("e-mail", None)),
        ('"hot" pos="j"', ("hot", "a")),
        ("'a-p'", ("a", None)),
    ],
)
def test_the_item_gives_lemma_and_word_class(saved, lexelt, word):
    assert instances(saved(SAMPLE.replace('"call.v"', lexelt)))[0][4:] == word


PIECES = {
    "&amp;": "&",
    "& ": "& ",
    "&eacute;": "é",
    "&#229;": "å",
    "&lt;": "<",
    "&bquo;": " ",
    "<b>x</b>": "x",
    "\n": " ",
}


@given(before=st.lists(st.sampled_from(list(PIECES))), after=st.lists(st.sampled_from(list(PIECES))))
def test_files_with_no_root_and_with_sgml_entities(saved, before, after):
    context = f"<context>{''.join(before)}<head> a </head>{''.join(after)}</context>"
    first, _ = instances(saved(f'<lexelt item="a.n"><instance id="1">{context}</instance></lexelt>\n' * 2))
    assert first.text.split() == " a ".join("".join(map(PIECES.get, side)) for side in (before, after)).split()
    assert first.text[first.start : first.stop] == "a"


def test_an_entity_may_lie_across_two_blocks(saved):
    found = instances(saved(SAMPLE.replace("tea", "&eacute;" * 140_000)))
    assert found[0].text.count("é") == 140_000


@pytest.mark.parametrize(
    ("text", "message"),
    [(SAMPLE.replace("head", "b"), "line 6: <context> has no <head>"), (SAMPLE[:-30], "line 10: the XML is cut off")],
    ids=range(2),
)
def test_each_fault_is_named(saved, text, message):
    with pytest.raises(InputError, match=message):
        instances(saved(text))
