"""Multiword entries whose parts are separate tokens, in every format."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphwsd.formats import markup

WORDS = ["Han/han/PRON/nsubj", "äter/äta/VERB/root", "inte/inte/ADV/advmod", "upp/upp/ADV/compound:prt"]
FILLER = "lådan/låda/NOUN/obj"


def conllu(sentences):
    line = "{0}\t{1}\t{2}\t{3}\t_\t_\t0\t{4}\t_\t_\n"
    return "".join(
        "".join(line.format(n, *word.split("/")) for n, word in enumerate(words, 1)) + "\n" for words in sentences
    )


def vrt(sentences):
    lines = ("<s>\n" + "".join(word.replace("/", "\t") + "\n" for word in words) + "</s>\n" for words in sentences)
    return "<!-- #vrt positional-attributes: word lemma upos deprel -->\n" + "".join(lines)


def sparv(sentences):
    token = '<token baseform="|{1}|" upos="{2}" deprel="{3}">{0}</token>'
    lines = (
        "<sentence>" + "".join(token.format(*w.split("/")) for w in words) + "</sentence>\n" for words in sentences
    )
    return f"<text>{''.join(lines)}</text>"


FORMATS = pytest.mark.parametrize(("write", "suffix"), [(conllu, ".conllu"), (vrt, ".vrt"), (sparv, ".xml")])


def test_running_text_lists_the_parts_that_lie_apart(swedish, tag_file):
    text = "Å, han äter inte upp"
    answer = swedish.tag(text)[-1]
    assert (answer.word, answer.start, answer.sense, answer.parts) == ("äter", 7, "äta_upp..1", (("upp", 17, 20),))
    assert swedish.tag(["rock", text])[1][-1] == answer
    *others, line = map(json.loads, tag_file(text).splitlines())
    assert line["parts"] == [{"start": 17, "stop": 20, "word": "upp"}]
    assert others
    assert not any("parts" in other for other in others)
    assert ",7,11,äter … upp,äta upp," in tag_file(text, to="csv")
    assert tag_file(text, to="text") == f"{text}\n  äter … upp  äta_upp..1  100%\n"


def test_conllu_names_the_parts_and_replaces_an_earlier_answer(tag_file):
    content = conllu([WORDS])
    tagged = tag_file(content, ".conllu")
    misc = [line.split("\t")[-1] for line in tagged.splitlines()[1:4]]
    assert misc == ["Sense=äta_upp..1|SenseProb=1.0000|SenseParts=4", "_", "_"]
    earlier = content.replace("root\t_\t_", "root\t_\tSenseParts=3|Sense=x|SenseProb=1.0000")
    earlier = earlier.replace("prt\t_\t_", "prt\t_\tSense=upp..1|SenseProb=1.0000")
    assert tag_file(earlier, ".conllu") == tagged == tag_file(tagged, ".conllu")
    assert "SenseParts=upp\n" in tag_file("# global.columns = FORM UPOS\näter\tVERB\nupp\tADV\n", ".conllup")


def test_a_users_own_sense_stays_on_a_word_that_gets_no_answer(tag_file):
    content = "1\txyzzy\t_\t_\t_\t_\t_\t_\t_\tSense=mine\n"
    assert tag_file(content, ".conllu") == content


@pytest.mark.parametrize(("write", "suffix", "one"), [(vrt, ".vrt", "1.0000"), (sparv, ".xml", "1.000")])
def test_a_later_part_refers_to_the_first_ones_number_in_its_sentence(tag_file, write, suffix, one):
    tagged = tag_file(write([[FILLER], WORDS]), suffix)
    assert re.findall(r"\|äta_upp.*?\|", tagged) == [f"|äta_upp..1:{one}|", f"|äta_upp..1:2:{one}|"]
    assert tag_file(tagged, suffix) == tagged


def test_a_part_of_xml_is_named_by_its_id(tag_file):
    line = json.loads(tag_file(sparv([[FILLER], WORDS]), ".xml", to="jsonl").splitlines()[-1])
    assert (line["id"], line["parts"]) == ("3", [{"id": "5", "word": "upp"}])


@FORMATS
def test_a_rebuilt_sentence_has_every_token(tag_file, write, suffix):
    sentences = []
    shown = tag_file(write([WORDS, [WORDS[1], WORDS[3]]]), suffix, to="text", each_sentence=sentences.append)
    assert [(one.text, one.answers[-1].parts) for one in sentences] == [
        ("Han äter inte upp", (("upp", 14, 17),)),
        ("äter upp", (("upp", 5, 8),)),
    ]
    assert re.findall(r"  (\S.*?)  äta_upp", shown) == ["äter … upp", "äter upp"]


@FORMATS
@settings(max_examples=12)
@given(random=st.randoms(use_true_random=True), size=st.integers(4, 60), to=st.sampled_from([None, "jsonl", "text"]))
def test_parts_do_not_depend_on_where_a_file_is_cut(tag_file, write, suffix, random, size, to):
    sentences = [
        [w for _ in range(random.choice([1, 2, 70])) for w in [*WORDS, *[FILLER] * random.randrange(2)]]
        for _ in range(6)
    ]
    whole = tag_file(content := write(sentences), suffix, to=to)
    assert "äta_upp..1" in whole
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(markup, "_STRETCH_TOKENS", size)
        assert tag_file(content, suffix, to=to, shard_tokens=size) == whole
