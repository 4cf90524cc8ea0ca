import lzma
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from graphwsd.base.errors import GraphwsdError, InputError
from graphwsd.lexicons.lexicon import Lemma, Relation, Sense, Synset
from graphwsd.lexicons.wordnet import borrow, can_borrow, read_wordnet, with_links
from graphwsd.lexicons.wordnet.english import inflected
from graphwsd.lexicons.wordnet.supersenses import supersenses_of
from graphwsd.wsd.concepts import Concepts
from graphwsd.wsd.walker import MemoryWalker, throw_dice

PRINCETON = {
    "data.noun": """\
  1 A licence
00000100 27 n 02 helium 0 He 0 001 @ 00000300 n 0000 | a light gas; "it lifts balloons"; "so; very light"
00000200 10 n 01 he 0 000 | a Hebrew letter
00000300 27 n 02 Gas 0 gas 1 001 + 00000100 a 0201 | not solid
""",
    "data.verb": "00000100 40 v 01 give_up 0 000 01 + 02 00 | stop trying\n"
    "00000200 40 v 01 give 0 000 01 + 02 00 | hand over\n",
    "data.adj": "00000100 00 a 01 gaseous(a) 0 001 & 00000200 s 0000 | like gas\n"
    "00000200 00 s 01 airy 2 001 & 00000100 a 0000 | like air\n",
    "data.adv": "",
    "index.noun": "gas n 1 0 1 0 00000300\nhe n 2 1 @ 2 0 00000100 00000200\nhelium n 1 1 @ 1 1 00000100\n",
    "index.verb": "give v 1 0 1 0 00000200\ngive_up v 1 0 1 0 00000100\n",
    "index.adj": "airy a 1 0 1 0 00000200\ngaseous a 1 0 1 0 00000100\n",
    "index.adv": "",
    "verb.exc": "gave give\ngiven give\n",
    "cntlist.rev": "helium%1:27:00:: 1 4\n",
}
SENSE_INDEX = """\
airy%5:00:02:gaseous:00 00000200 1 0
gas%1:27:00:: 00000300 1 0
gaseous%3:00:00:: 00000100 1 0
give%2:40:00:: 00000200 1 0
give_up%2:40:00:: 00000100 1 0
he%1:10:00:: 00000200 2 0
he%1:27:00:: 00000100 1 0
helium%1:27:00:: 00000100 1 4
"""
ENGLISH = """<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/"><Lexicon language="en">
<LexicalEntry><Lemma writtenForm="goose" partOfSpeech="n"/><Form writtenForm="geese"/>
<Sense id="oewn-goose__1.05.00.." synset="oewn-00000911-n"><SenseRelation relType="derivation" target="x"/></Sense>
<Sense id="y" dc:identifier="goose%1:18:00::" synset="oewn-00000922-n"><Count>3</Count>
<SenseRelation relType="domain_topic" target="oewn-00000911-n"/></Sense></LexicalEntry>
<LexicalEntry><Lemma writtenForm="silly" partOfSpeech="s"/><Sense id="x" synset="oewn-00000933-s"/></LexicalEntry>
<Synset id="oewn-00000911-n" ili="i1"><Definition>a bird</Definition><Example>it honks</Example></Synset>
<Synset id="oewn-00000922-n" ili="i2"><SynsetRelation relType="also" target="oewn-00000933-s"/></Synset>
<Synset id="oewn-00000933-s" ili="in"/>
</Lexicon></LexicalResource>"""
CHINESE = """<LexicalResource><Lexicon language="cmn-Hans">
<LexicalEntry><Lemma writtenForm="气" partOfSpeech="n"/>
<Sense id="z1" synset="cmn-00000300-n"/><Sense id="z2" synset="cmn-00000100-n"/></LexicalEntry>
<LexicalEntry><Lemma writtenForm="轻+的" partOfSpeech="a"/><Sense id="z3" synset="cmn-00000200-a"/></LexicalEntry>
<Synset id="cmn-00000300-n" ili="i1"/><Synset id="cmn-00000100-n" ili="i2"/><Synset id="cmn-00000200-a" ili="i3"/>
</Lexicon></LexicalResource>"""


def saved(folder, text, name="file"):
    (folder / name).write_text(text, "utf-8")
    return folder / name


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "wordnet" / "dict").mkdir(parents=True)
    for name, text in PRINCETON.items():
        saved(folder, text, name)
    return folder


def test_princeton_files(folder):
    lexicon = read_wordnet(folder)
    lemmas = {lemma.form: lemma for lemma in lexicon.lemmas}
    assert [sense.id for sense in lexicon.senses] == [line.split()[0] for line in SENSE_INDEX.splitlines()]
    assert lexicon.senses[-1] == Sense("helium%1:27:00::", "", "00000100-n", 4)
    assert lemmas["He"] == Lemma("He", "n", "", ("he%1:27:00::",), (1,))
    assert lemmas["he"] == Lemma("he", "n", "", ("he%1:10:00::",), (2,))
    assert lemmas["airy"].pos == "a"
    assert {"gave up", "gives up", "giving up"} < set(lemmas["give up"].inflections)
    examples = ("it lifts balloons", "so; very light")
    assert Synset("00000100-n", "a light gas", examples, None, "noun.substance") in lexicon.synsets
    assert lexicon.sense_relations == [Relation("gas%1:27:00::", "DERIVATION", "gaseous%3:00:00::")]
    assert Relation("00000100-n", "HYPERNYM", "00000300-n") in lexicon.synset_relations


def test_an_archive_or_a_sense_index_changes_nothing(folder, tmp_path):
    expected = read_wordnet(folder)
    saved(folder, SENSE_INDEX, "index.sense")
    assert read_wordnet(folder.parent) == expected
    assert read_wordnet(shutil.make_archive(tmp_path / "packed", "zip", folder.parent)) == expected


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("data.noun", PRINCETON["data.noun"][:-30], "data.noun, line 4: this line is cut off"),
        ("data.adj", "", "data.adj: it lacks what synset 00000300-n points to"),
        ("data.verb", "", "data.verb: it lacks synset 00000200-v"),
        ("data.verb", PRINCETON["data.verb"].replace("0200", "0100"), "two synsets have the offset 00000100-v"),
        ("data.noun", PRINCETON["data.noun"].replace("0200 10", "0200 27"), "he%1:27:00:: names a word in both"),
        ("index.verb", "", "the index lacks give_up"),
    ],
)
def test_damaged_princeton_files(folder, file, text, message):
    saved(folder, text, file)
    with pytest.raises(InputError, match=message):
        read_wordnet(folder)


def test_lmf(tmp_path):
    lexicon = read_wordnet(saved(tmp_path, ENGLISH))
    goose, silly = lexicon.lemmas
    assert (goose.senses, silly.pos) == (("goose%1:18:00::", "goose%1:05:00::"), "a")
    assert "geese" in goose.inflections
    assert lexicon.synsets[0] == Synset("oewn-00000911-n", "a bird", ("it honks",), "i1")
    assert lexicon.sense_relations == [Relation("goose%1:05:00::", "DERIVATION", "x")]
    assert lexicon.synset_relations == [Relation("oewn-00000922-n", "ALSO", "oewn-00000933-s")]
    assert lexicon.sense_synset_relations == [Relation("goose%1:18:00::", "DOMAIN_TOPIC", "oewn-00000911-n")]


@pytest.mark.parametrize(
    ("attribute", "expected"),
    [('lexfile="noun.food"', "noun.food"), ('dc:subject="noun.act"', "noun.act"), ('dc:subject="zoo"', "noun.animal")],
)
def test_a_supersense_is_the_synsets_own_or_that_of_a_sense_key(tmp_path, attribute, expected):
    english = read_wordnet(saved(tmp_path, ENGLISH.replace('ili="i1"', f'ili="i1" {attribute}')))
    assert supersenses_of(english) == {"oewn-00000911-n": expected, "oewn-00000922-n": "noun.person"}
    borrowed = borrow(read_wordnet(saved(tmp_path, CHINESE)), english)
    assert supersenses_of(borrowed) == {"cmn-00000300-n": expected, "cmn-00000100-n": "noun.person"}


def test_lmf_loses_nothing_without_a_word(tmp_path, caplog):
    text = """<LexicalResource><Lexicon language="en">
    <LexicalEntry><Lemma writtenForm="ghost" partOfSpeech="n"/></LexicalEntry>
    <LexicalEntry><Lemma writtenForm="bar" partOfSpeech="n"/>
      <Sense id="a-bar__1.06.00.." n="1" synset="pub"><Example>they met in a bar</Example></Sense>
      <Sense id="b-bar__1.06.00.." n="0" synset="rod"><SenseRelation relType="also" target="absent"/></Sense>
    </LexicalEntry>
    <Synset id="pub"><SynsetRelation relType="also" target="b-bar__1.06.00.."/></Synset><Synset id="rod"/>
    </Lexicon></LexicalResource>"""
    lexicon = read_wordnet(saved(tmp_path, text))
    assert lexicon.lemmas[0].senses == ("b-bar__1.06.00..", "bar%1:06:00::")
    assert lexicon.synsets[0].examples == ("they met in a bar",)
    assert lexicon.synset_relations == [Relation("pub", "ALSO", "rod")]
    assert "left out 1 entries that have no sense, such as ghost" in caplog.text
    assert "left out 1 of 2 relations" in caplog.text


def test_a_relation_from_a_sense_to_a_synset_is_stored_and_walked(tmp_path, client, name):
    text = '<!DOCTYPE LexicalResource SYSTEM "WN-LMF.dtd">' + ENGLISH
    client.load_wordnet(saved(tmp_path, text), name=name)
    lexicon = client.read_lexicon(name)
    assert lexicon == read_wordnet(tmp_path / "file")
    lexicon = replace(lexicon, sense_relations=[], synset_relations=[])
    assert Concepts(lexicon).graph.toarray().tolist() == [[0, 1, 0], [1, 0, 0], [0, 0, 0]]
    dice = throw_dice(np.array([1]), 100, 0.2, np.random.default_rng(0))
    assert set(MemoryWalker(lexicon, weighted=False)(dice)) == {-1, 0, 1}


def test_a_part_of_the_open_english_wordnet(shared_data):
    lexicon = read_wordnet(shared_data / "en/lexicon/oewn-2021-noun-tops.xml.xz")
    assert (len(lexicon.senses), len(lexicon.synsets)) == (85, 51)
    senses = {lemma.form: lemma.senses for lemma in lexicon.lemmas}
    assert senses["substance"] == ("substance%1:03:00::", "substance%1:03:01::")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ENGLISH[:-40], "line 9: the XML is cut off"),
        (ENGLISH.replace('<Synset id="oewn-00000933-s" ili="in"/>', ""), "line 6: x is in the synset"),
        (ENGLISH.replace('id="y"', 'id="x"'), "line 6: the id x is also used on line 4"),
        (ENGLISH.replace("</Lexicon>", '</Lexicon><Lexicon language="sv"/>'), "wordnets of en and sv"),
        ("<a/>", "no WN-LMF"),
        (PRINCETON["data.noun"], "name the folder"),
    ],
    ids=range(6),
)
def test_damaged_lmf(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_wordnet(saved(tmp_path, text))


@pytest.mark.parametrize(
    ("lemma", "pos", "forms"),
    [
        ("city", "n", "cities"),
        ("point of view", "n", "points of view"),
        ("field mouse", "n", "field mice, field mouses"),
        ("a", "n", ""),
        ("hop", "v", "hopped, hopping, hops"),
        ("hope", "v", "hoped, hopes, hoping"),
        ("tie", "v", "tied, ties, tying"),
        ("see", "v", "saw, seeing, sees"),
        ("test drive", "v", "test drived, test drives, test driving"),
        ("happy", "a", "happier, happiest"),
        ("own", "a", "ownest"),
    ],
)
def test_english_inflection(lemma, pos, forms):
    irregular = {("mouse", "n"): ["mice"], ("hop", "v"): ["hopped", "hopping"], ("see", "v"): ["saw"]}
    lemmas = [Lemma(form, tag, "", (), ()) for form, tag in [(lemma, pos), ("seed", "v"), ("owner", "n")]]
    assert ", ".join(inflected(lemmas, irregular)[0].inflections) == forms


def test_links_are_found_by_any_name_and_losses_are_reported(folder, tmp_path, caplog):
    syntagnet = "# licence\n\n00000100v\t00000300n\tgive_up\tv\tgas\tn\n00000100v\t00000200n\tgive_up\tv\tcat\tn\n"
    plain = "00000200-s 00000100-n\nhe%1:10:00:: give%2:40:00::\nhe%1:10:00:: 00000200-v\n00000999-n 00000100-n\n"
    lexicon = read_wordnet(folder, links=[saved(tmp_path, syntagnet, "one"), saved(tmp_path, plain, "two")])
    assert [link[::2] for link in lexicon.sense_relations + lexicon.synset_relations if link.type == "LINK"] == [
        ("he%1:10:00::", "give%2:40:00::"),
        ("00000100-v", "00000300-n"),
        ("00000200-a", "00000100-n"),
        ("00000200-n", "00000200-v"),
    ]
    assert "left out 1 of 2 links" in caplog.text
    assert "left out 1 of 4 links" in caplog.text


def test_links_for_another_build_are_refused(folder, tmp_path):
    links = saved(tmp_path, "00000100n 00000200n\n00000117n 00000217n\n00000317n 00000117v\n")
    with pytest.raises(InputError, match=r"4 of its 6 synsets .* another version"):
        read_wordnet(folder, links=[links])


def test_borrowing_by_offset(folder, tmp_path):
    chinese, english = read_wordnet(saved(tmp_path, CHINESE)), read_wordnet(folder)
    lexicon = borrow(chinese, english)
    assert (can_borrow(chinese), can_borrow(lexicon), lexicon.language) == (True, False, "zh")
    assert lexicon.lemmas == [
        Lemma("气", "n", "", ("z2", "z1"), (1, 2)),
        Lemma("轻", "a", "", ("z3",), (1,), ("轻的",)),
    ]
    assert Synset("cmn-00000300-n", "not solid", (), "i1", "noun.substance") in lexicon.synsets
    assert Relation("cmn-00000100-n", "HYPERNYM", "cmn-00000300-n") in lexicon.synset_relations
    assert Relation("cmn-00000300-n", "DERIVATION", "00000100-a") in lexicon.synset_relations


def test_borrowing_across_versions_needs_the_ili(tmp_path):
    english = read_wordnet(saved(tmp_path, ENGLISH))
    lexicon = borrow(read_wordnet(saved(tmp_path, CHINESE)), english)
    assert Relation("cmn-00000100-n", "DOMAIN_TOPIC", "cmn-00000300-n") in lexicon.synset_relations
    with pytest.raises(GraphwsdError, match="another version"):
        borrow(read_wordnet(saved(tmp_path, CHINESE.replace(" ili=", " x="))), english)


def test_added_links_are_not_borrowed_but_can_be_added_again(folder, tmp_path, caplog):
    links = [saved(tmp_path, "00000100v 00000300n\nhe%1:10:00:: give%2:40:00::\n", "links")]
    chinese = read_wordnet(saved(tmp_path, CHINESE))
    lexicon = borrow(chinese, read_wordnet(folder, links=links))
    assert lexicon == borrow(chinese, read_wordnet(folder))
    assert "left out the lender's 2 added links" in caplog.text
    assert Relation("00000100-v", "LINK", "cmn-00000300-n") in with_links(lexicon, links).synset_relations


def test_synsets_that_share_an_ili_all_reach_the_borrowed_graph(tmp_path):
    english = read_wordnet(saved(tmp_path, ENGLISH))
    lexicon = borrow(read_wordnet(saved(tmp_path, CHINESE.replace('"i3"', '"i2"'))), english)
    assert Relation("cmn-00000100-n", "EQ_SYNONYM", "cmn-00000200-a") in lexicon.synset_relations
    assert Relation("cmn-00000200-a", "DOMAIN_TOPIC", "cmn-00000300-n") in lexicon.synset_relations


def test_the_command_loads_and_borrows(folder, tmp_path, run, client, name):
    run("load", "wordnet", folder, "--name", name)
    run("load", "wordnet", saved(tmp_path, CHINESE), "--name", f"{name}zh", "--borrow-from", name)
    assert client.read_lexicon(f"{name}zh") == borrow(read_wordnet(tmp_path / "file"), read_wordnet(folder))
    assert "another --name" in run("load", "wordnet", tmp_path / "file", "--name", name, fails=True).stderr


@pytest.mark.skipif(not Path("/usr/share/wordnet/data.noun").exists(), reason="Debian's WordNet is not installed")
def test_debians_build_has_princetons_offsets(shared_data, caplog):
    lexicon = read_wordnet("/usr/share/wordnet")
    synsets = {sense.id: sense.synset for sense in lexicon.senses}
    with lzma.open(shared_data / "en/lexicon/wn30-synset-ids.tsv.xz", "rt") as lines:
        rows = [line.split() for line in lines][1:]
    assert (len(synsets), len(rows)) == (206_941, 117_659)
    assert all(synsets[key] == princeton for princeton, _, _, key in rows)
    linked = with_links(lexicon, [shared_data / "en/lexicon/SYNTAGNET_1.0.txt.xz"])
    assert len(linked.synset_relations) - len(lexicon.synset_relations) == 88_019
