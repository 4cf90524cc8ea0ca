"""Sparv and Raganato, with made-up answers, so that each byte of the result is known."""

import re
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.formats import markup, raganato, sparv
from graphwsd.formats.parts import Token


def source(folder, text, encoding="utf-8"):
    (folder / "file.xml").write_bytes(text.encode(encoding))
    return Source(folder / "file.xml")


def tokens_of(part):
    return [token for sentence in part.content.sentences for token in sentence]


def written(parts, score):
    """`score` gives the scored set of a token."""
    return b"".join(
        part.write(SimpleNamespace(scored=[score(token) for token in tokens_of(part) if token.id])) for part in parts
    )


def backwards(token):
    return "|".join(f"{sense}:0.500" for sense in token.senses.split("|")[::-1] if sense)


@pytest.mark.parametrize(("tag", "lemma", "lemgram"), [("token", "baseform", "lemgram"), ("w", "lemma", "lex")])
def test_old_and_new_names(tmp_path, tag, lemma, lemgram):
    token = f'<{tag} {lemma}="|å|b c:2|" {lemgram}="|å..nn.1|b_c..vbm.1:2|" sense="|å..1:-1.000|">&#229;n</{tag}>'
    (part,) = sparv.read(source(tmp_path, f"<text><sentence>{token}</sentence><sentence>{token}</sentence></text>"))
    expected = Token("ån", "å", "", "å..nn.1|b_c..vbm.1", "å..1", "1")
    assert [sentence for sentence in part.content.sentences if sentence] == [[expected], [expected._replace(id="2")]]


@pytest.mark.parametrize(
    ("before", "scored", "after"),
    [
        ('sense="|a..1|a..2|"', "a..2:0.900|a..1:0.100", 'sense="|a..2:0.900|a..1:0.100|"'),
        ("sense = '|a..1:0.3|x..1:0.7|'", "a..1:1.000", "sense = '|a..1:1.000|x..1:-1.000|'"),
        ('sense="|a_b..1:4:-1.000|a..1|"', "a..1:0.600|a_b..1:0.400", 'sense="|a..1:0.600|a_b..1:4:0.400|"'),
        ('sense="|R&amp;B..1|"', "R&B..1:1.000", 'sense="|R&amp;B..1:1.000|"'),
        ('sense="|a%1:14:00::|"', "a%1:14:00:::1.000", 'sense="|a%1:14:00:::1.000|"'),
        ('sense="|"', "", 'sense="|"'),
        ('ref="1"', "å..1:1.000", 'ref="1" sense="|&#229;..1:1.000|"'),
    ],
)
def test_sense_sets(tmp_path, before, scored, after):
    parts = sparv.read(source(tmp_path, f"<text><w {before} >a</w></text>"))
    assert written(parts, lambda token: scored).decode() == f"<text><w {after} >a</w></text>"


noise = st.sampled_from(
    ["\r\n", " å ", '<!-- <w sense="|a..1|b..1|"> -->', "<![CDATA[<w>]]>", "<?pi <w> ?>", "<pb n='>'/>", "<s/>", "&lt;"]
)
word = st.builds(
    '<w{} sense="|å..1|å..2|"{}>{}</w>'.format,
    st.sampled_from(["", ' n="a>b"', "\n\tnonsense='sense=\"'"]),
    st.sampled_from(["", " ", ' x="/"']),
    st.sampled_from(["", "å", "&quot;", "<b>x</b>y", "a<![CDATA[<]]>", "a<!-- c -->b"]),
)


@given(pieces=st.lists(noise | word), last=word, encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_nothing_else_changes(tmp_path_factory, pieces, last, encoding):
    text = f'<!DOCTYPE text [<!ENTITY e "<w>">]>\n<text>{"".join(pieces)}{last}</text>\n'
    parts = list(sparv.read(source(tmp_path_factory.mktemp("sparv"), text, encoding)))
    assert written(parts, backwards) == text.replace("|å..1|å..2|", "|å..2:0.500|å..1:0.500|").encode(encoding)
    forms = [element.xpath("string()") for element in etree.fromstring(text).iter("w")]
    assert [token.form for token in tokens_of(parts[0])] == forms


def test_a_long_file_is_cut_between_sentences_whatever_the_buffer(tmp_path, monkeypatch):
    sentence = "<sentence>" + '<w sense="|a..1|a..2|">å</w>\n' * 7 + "</sentence>"
    text = f"<text>{sentence * 11_000}</text>"
    monkeypatch.setattr(markup, "_BUFFER_BYTES", 1)
    parts = list(sparv.read(source(tmp_path, text)))
    assert [len(tokens_of(part)) for part in parts] == [10_003] * 7 + [6_979]
    assert written(parts, backwards).decode() == text.replace("|a..1|a..2|", "|a..2:0.500|a..1:0.500|")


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
def test_each_fault_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        list(sparv.read(source(tmp_path, text)))


def test_raganato_answers_instances_only_and_can_be_tagged_again(tmp_path):
    text = (
        '<corpus><text id="d"><sentence id="s"><wf lemma="he" pos="PRON">He</wf>'
        '<instance id="t" lemma="give_up" pos="VERB">gave up</instance></sentence></text></corpus>'
    )
    for sense in ("one", "two"):
        (part,) = raganato.read(source(tmp_path, text))
        assert tokens_of(part) == [Token("He", "he", "PRON"), Token("gave up", "give up", "VERB", id="t")]
        text = part.write(SimpleNamespace(senses=[sense], probabilities=[0.5])).decode()
        assert re.findall('pos="VERB"(.*?)>', text) == [f' sense="{sense}" probability="0.5"']
