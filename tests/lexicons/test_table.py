import pytest

from graphwsd.base.errors import GraphwsdError
from graphwsd.lexicons.lexicon import Lemma, Relation, Sense
from graphwsd.lexicons.table import read_table

TABLE = """\
sense,lemma,pos,gloss,related senses
bank 2,bank,n,"a firm, for money",cash; 7
bank 1,bank,N,the side of a river,7 cash
bank 1,river_bank,n,,
7,river,n,flowing water,bank 1
cash,cash,n,coins,
"""


def read(folder, text, language="xx", **options):
    (folder / "words.csv").write_text(text, "utf-8")
    return read_table(folder / "words.csv", language=language, **options)


def test_rows_give_ranks_synonyms_and_relations(tmp_path):
    lexicon = read(tmp_path, TABLE)
    assert lexicon.lemmas[0] == Lemma("bank", "n", "", ("bank 2", "bank 1"), (1, 2))
    assert lexicon.lemmas[-1] == Lemma("river bank", "n", "", ("bank 1",), (1,))
    assert Sense("bank 1", "the side of a river") in lexicon.senses
    pairs = [("7", "bank 1"), ("bank 1", "7"), ("bank 1", "cash"), ("bank 2", "7"), ("bank 2", "cash")]
    assert lexicon.sense_relations == [Relation(source, "RELATED", target) for source, target in pairs]


def test_forms_come_from_the_morphology_or_else_from_the_language(tmp_path):
    (tmp_path / "forms").write_text("form;lemma;pos\nbankz;bank;N\nbanked;bank;v\n")
    assert read(tmp_path, TABLE, "en", morphology=tmp_path / "forms").lemmas[0].inflections == ("bankz",)
    untagged = read(tmp_path, "sense,lemma\nb,bank", morphology=tmp_path / "forms")
    assert untagged.lemmas[0].inflections == ("banked", "bankz")
    assert "banks" in read(tmp_path, TABLE, "en-GB").lemmas[0].inflections


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,word\n1,a\n", "line 1: expected a header row with the columns sense and lemma"),
        ("", "it is empty"),
        ("sense,lemma\n", "no senses"),
        ("sense,lemma\na,x\nb,\n", "line 3: the lemma is empty"),
        ("sense,lemma,related\na,x,b\n", "line 2: the related sense 'b' is not in the table"),
        ("sense,lemma,gloss\na,x,one\na,y,two\n", "line 3: the sense a already has the gloss 'one'"),
        ("sense,lemma\n1,x\n2,x\n1,y\n", "an id of its own"),
    ],
)
def test_each_fault_is_named(tmp_path, text, message):
    with pytest.raises(GraphwsdError, match=message):
        read(tmp_path, text)


def test_a_column_that_is_not_read_is_named(tmp_path, caplog):
    read(tmp_path, TABLE)
    assert not caplog.text
    read(tmp_path, TABLE.replace("related senses", "see also"))
    assert "left out 'see also'" in caplog.text


def test_the_command_stores_what_was_read(tmp_path, run, client, name):
    expected = read(tmp_path, TABLE)
    run("load", "table", tmp_path / "words.csv", "--name", name, "--language", "xx")
    assert client.read_lexicon(name) == expected
