"""Sparv and Raganato, through a model whose answers are known: sense 2 has 0.75, and sense 1 has 0.25."""

import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.formats import markup, read_corpus, sources
from graphwsd.lexicons.lexicon import Lemma, Lexicon, Sense
from graphwsd.tagging.model_folder import write_model
from graphwsd.tagging.tagger import Tagger
from graphwsd.tagging.weights import Scoring, Weights

WORDS = {"å": ("å..1", "å..2"), "ge upp": ("ge_upp..1", "ge_upp..2"), "R&B": ("R&B%5:00:00:b:01", "R&B%1:14:00::")}
RANKED = "|å..2:0.750|å..1:0.250|"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("markup")


@pytest.fixture(scope="module")
def tag(folder):
    lemmas = [Lemma(form, "nn", "", senses, (1, 2)) for form, senses in WORDS.items()]
    lexicon = Lexicon("sv", [Sense(sense) for senses in WORDS.values() for sense in senses], lemmas)
    arrays = [np.zeros((6, 4)), np.zeros((3, 4)), np.log([0.25, 0.75] * 3), np.zeros(3)]
    write_model(lexicon, Weights(*(array.astype("f4") for array in arrays), Scoring(), {}), folder / "model", origin={})
    tagger = Tagger(folder / "model")

    def tag(text, encoding="utf-8", format="sparv", **options):
        (folder / "file.xml").write_bytes(text.encode(encoding))
        tagger.tag_files([folder / "file.xml"], output := io.BytesIO(), format=format, **options)
        return output.getvalue().decode(encoding)

    return tag


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('sense="|å..1:-1.000|&#229;..2:-1.000|"', 'sense="|&#229;..2:0.750|å..1:0.250|"'),
        ("sense = '|x..1:0.7|å..1:0.3|'", "sense = '|å..1:1.000|x..1:-1.000|'"),
        ('sense="|ge_upp..1:4:-1.000|ge_upp..2:4|"', 'sense="|ge_upp..2:4:0.750|ge_upp..1:4:0.250|"'),
        ('sense="|R&amp;B%5:00:00:b:01|"', 'sense="|R&amp;B%5:00:00:b:01:1.000|"'),
        ('sense="|R&amp;B%1:14:00:::0.5|"', 'sense="|R&amp;B%1:14:00:::1.000|"'),
        ('wsd.sense="|å..1|"', 'wsd.sense="|å..1:1.000|"'),
        ('sense="|" lemma="|å|"', 'sense="|" lemma="|å|"'),
        ('lemma="|å|"', f'lemma="|å|" sense="{RANKED}"'),
        ('baseform="|&#229;|"', 'baseform="|&#229;|" sense="|&#229;..2:0.750|&#229;..1:0.250|"'),
        ('ref="1"', 'ref="1" sense="|"'),
    ],
)
def test_sense_sets(tag, before, after):
    assert tag(f"<text><w {before} >x</w></text>") == f"<text><w {after} >x</w></text>"


def test_sentences_and_lemmas_for_a_corpus(tag, folder):
    tokens = '<token baseform="|ge upp:1|x|">\n gav\n</token><token baseform="|">&quot;</token>'
    tag(f"<text><sentence>{tokens}</sentence><sentence>{tokens}</sentence></text>")
    passages = read_corpus(*next(sources([folder / "file.xml"])))
    assert [passage[1:] for passage in passages] == [('gav "', ((0, 3, "ge upp"),))] * 2


noise = st.sampled_from(
    ["\r\n", " å ", '<!-- <w sense="|a..1|b..1|"> -->', "<![CDATA[<w>]]>", "<?pi <w> ?>", "<pb n='>'/>", "&lt;"]
)
word = st.builds(
    '<w{} sense="|å..1|å..2|"{}>{}</w>'.format,
    st.sampled_from(["", ' n="a>b"', "\n\tnonsense='sense=\"'"]),
    st.sampled_from(["", " ", ' x="/"']),
    st.sampled_from(["", "å", "&quot;", "<b>x</b>y", "a<![CDATA[<]]>", "a<!-- c -->b"]),
)


@given(pieces=st.lists(noise | word), last=word, encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_nothing_else_changes(tag, folder, pieces, last, encoding):
    text = f'<!DOCTYPE text [<!ENTITY e "<w>">]>\n<text>{"".join(pieces)}{last}</text>\n'
    assert tag(text, encoding) == text.replace("|å..1|å..2|", RANKED)
    (passage,) = read_corpus(Source(folder / "file.xml"), "sparv")
    assert passage.text == " ".join(element.xpath("string()") for element in etree.fromstring(text).iter("w"))


@pytest.mark.parametrize("start", ["<s/>", ""])
def test_a_long_file_streams_with_or_without_sentences(tag, monkeypatch, start):
    text = "<text>" + (start + '<w sense="|å..1|å..2|">å</w>\n' * 7) * 11_000 + "</text>"
    monkeypatch.setattr(markup, "_BUFFER_BYTES", 1)
    assert tag(text, "utf-8-sig").splitlines() == text.replace("|å..1|å..2|", RANKED).splitlines()
    assert tag(text, to="key").endswith("\n77000 å..2\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<text>\n<w>a</w>\n<w", "line 3: the XML is cut off"),
        ("<text>\n<w>a</x></text>", "line 2: the XML is cut off or malformed"),
        ("<text/>", "no <token> or <w>"),
        ("\n" + "<a>" * 300 + "<w/>" + "</a>" * 300, "line 2: the XML is nested deeper"),
        ("", "the XML is cut off"),
    ],
    ids=range(5),
)
def test_each_fault_is_named(tag, text, message):
    with pytest.raises(InputError, match=message):
        tag(text)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_fault_far_into_a_file_has_its_line(tag, workers):
    with pytest.raises(InputError, match="line 60002: the XML is cut off or malformed"):
        tag("<text>\n" + f'<w n="{"x" * 60}">å</w>\n' * 60_000 + "<w a='1' a='2'/>\n</text>", workers=workers)


def test_an_entity_is_read_once(tag):
    assert '"word":"&lt;"' in tag('<text><w sense="|å..1|">&amp;lt;</w></text>', to="jsonl")


def test_raganato_answers_instances_only_and_can_be_tagged_again(tag):
    text = (
        '<corpus><text id="d"><sentence id="s"><wf lemma="å" pos="NOUN">Å</wf>'
        '<instance id="t" lemma="ge_upp"{}>gav upp</instance><instance id="u" lemma="x"{}/></sentence></text></corpus>'
    )
    expected = text.format(' sense="ge_upp..2" probability="0.75"', ' sense="" probability=""')
    assert tag(text.format("", ""), format=None) == expected == tag(expected, format=None)
    assert tag(expected, format=None, to="key") == "t ge_upp..2\n"
