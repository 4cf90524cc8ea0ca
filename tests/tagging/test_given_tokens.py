"""What tokenised input says of its words: their tags, and the spaces between them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd.formats import read_texts


@pytest.mark.parametrize(
    ("attributes", "sense"),
    [
        ('pos="VB"', "tiga..1"),
        ('pos="NN"', "tiger..1"),
        ('msd="VB.PRS.AKT"', "tiga..1"),
        ('msd="NN.UTR.SIN"', "tiger..1"),
        ('upos="VERB" pos="NN"', "tiga..1"),
        ('pos="VB" msd="VB.PRS" upos="NOUN"', "tiger..1"),
        ('pos="VB" upos=""', "tiga..1"),
    ],
)
def test_sparvs_tags_choose_the_lemma(tag_file, attributes, sense):
    tagged = tag_file(f"<text><token {attributes}>tiger</token></text>", ".xml")
    assert tagged == f'<text><token {attributes} sense="|{sense}:1.000|">tiger</token></text>'


@pytest.mark.parametrize(("kind", "sense"), [("ENAMEX", "Björn..1"), ("TIMEX", "björn..1")])
def test_sparvs_names_are_proper_nouns(tag_file, kind, sense):
    token = '<token pos="NN">Björn</token>'
    tagged = tag_file(f'<text><ne ex="{kind}"><b>{token}</b></ne>{token}</text>', ".xml", to="key")
    assert tagged == f"1 {sense}\n2 björn..1\n"


def conllu(*rows):
    return "".join(f"{name}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n" for name, form, misc in map(str.split, rows)) + "\n"


SENTENCES = {
    "他打電話。": conllu(
        "1 他 SpaceAfter=No", "2 打 A=1|SpaceAfter=No", "3 電話 SpaceAfter=No|B=2", "4 。 SpaceAfter=No"
    ),
    "I don't, you do": conllu("1 I _", "2-3 don't SpaceAfter=No", "2 do _", "3 n't _", "4 , _", "5 you _", "6 do _"),
    "y'all've gone": conllu("1-3 y'all've _", "1 y' _", "2 all _", "3 've _", "3.1 have SpaceAfter=No", "4 gone _"),
    "de el rock!": conllu("1-2 del _", "1 de _", "2 el _", "3 rock SpaceAfter=No", "3.1 x _", "4 ! _"),
    "a b": conllu("1 a NoSpaceAfter=No", "2 b SpaceAfter=Yes"),
}


@given(st.lists(st.sampled_from(list(SENTENCES)), min_size=1, max_size=60), st.integers(1, 40))
def test_conllu_is_rebuilt_with_its_own_spaces(tag_file, tmp_path_factory, texts, size):
    content, sentences = "".join(SENTENCES[text] for text in texts) + conllu("1 rock _") * 30, []
    tag_file(content, ".conllu", each_sentence=sentences.append, shard_tokens=size)
    (file := tmp_path_factory.getbasetemp() / "spaces.conllu").write_text(content, encoding="utf-8")
    assert [sentence.text for sentence in sentences] == list(read_texts([file])) == texts + ["rock"] * 30
