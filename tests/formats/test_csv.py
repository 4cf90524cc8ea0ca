import csv
import io
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.instances import Instance
from graphwsd.formats import csv as concordance
from graphwsd.formats.answers import Clustered, Labelled
from graphwsd.formats.labels import read_labels

ANSWER = SimpleNamespace(sense="fil..2", probability=0.75)


def source(folder, text):
    (folder / "file.csv").write_bytes(text.encode())
    return Source(folder / "file.csv")


def instances(folder, text):
    return [row.instance for row in concordance.passages(source(folder, text))]


def tagged(folder, text):
    parts = list(concordance.read(source(folder, text)))
    return b"".join(part.write([ANSWER] * len(part.content.instances)) for part in parts).decode()


@pytest.mark.parametrize(
    "text",
    [
        "corpus,match_position,left context,match,right_context\nGP,5,Ta en,fil,nu\n,,,,\n## CQP query: [],,,,\n",
        '"corpus","sv"\n"query","fil"\n\nReference,Left,KWIC,Right\n"doc#1","</s><s> Ta en","fil","nu </s>"\n',
        "File\tLeft Context\tHit\tRight Context\r\na.txt\tTa en \tfil\t nu\r\n",
        "Text;Word\nTa en fil nu;fil\n",
    ],
    ids=["Korp", "Sketch Engine", "AntConc", "spreadsheet"],
)
def test_what_corpus_tools_save(tmp_path, text):
    assert instances(tmp_path, text) == [Instance("1", "Ta en fil nu", 6, 9, "")]


@pytest.mark.parametrize(
    ("text", "lemma", "word"),
    [
        ("En profil och en fil", "fil", "fil"),
        ("Filerna och filosofins historia", "fil", "Filerna"),
        ("två flickor", "flicka", "flickor"),
        ("pa\u030a a\u030an", "å", "a\u030an"),
        ("de äter upp", "äta_upp", "äta_upp"),
        ("银行的人", "银行", "银行"),
    ],
)
def test_a_lemma_is_found_in_its_text(tmp_path, text, lemma, word):
    (instance,) = instances(tmp_path, f"id,lemma,text\n007,{lemma},{text}")
    assert (instance.id, instance.text[instance.start : instance.stop]) == ("007", word)
    assert instance.text.startswith(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hits for fil\r\n\r\nFile\tLeft\tHit\tRight\r\na\tTa en\tfil\tnu\r\n", True),
        ("year,text,lemma\n1999,en fil,fil\n", True),
        ("Choose a letter, word, sentence, or page.\nThen press the key, and wait.\nThat is all.\n", False),
        ("", False),
    ],
)
def test_a_header_is_seen_without_reading_the_file(tmp_path, text, expected):
    file = source(tmp_path, text)
    assert concordance.has_header(file) is expected
    assert b"".join(file.blocks()).decode() == text


def test_punctuation_in_a_hit_is_not_part_of_the_word(tmp_path):
    assert instances(tmp_path, "left,hit,right\nen,(fil).,Nu") == [Instance("1", "en (fil). Nu", 4, 7, "")]


def test_a_word_that_is_not_found_is_reported(tmp_path, caplog):
    assert instances(tmp_path, "text,lemma\nhan gick,gå") == [Instance("1", "han gick gå", 9, 11, "gå")]
    assert "1 texts show no form of their lemma (line 2: gå)" in caplog.text


def test_given_offsets_are_used_and_checked(tmp_path):
    assert instances(tmp_path, "text,lemma,start,stop\nfil fil,fil,4.0,7")[0].start == 4
    with pytest.raises(InputError, match="line 2: start 4 and stop 9 mark no word"):
        instances(tmp_path, "text,lemma,start,stop\nfil fil,fil,4,9")
    with pytest.raises(InputError, match="expected a header row with the columns left, keyword and right"):
        instances(tmp_path, "a,b\n1,2")


def test_the_result_opens_in_excel(tmp_path):
    assert tagged(tmp_path, "left;kwic;right;Sense\n=1+1;fil;- ja;fil..1\nnote;;;\n") == (
        "\ufeffleft;kwic;right;Sense;sense 2;probability 2\r\n'=1+1;fil;'- ja;fil..1;fil..2;0,75\r\nnote;;;;;\r\n"
    )


def test_a_users_own_senses_are_gold_and_ours_are_predicted(tmp_path):
    path = source(tmp_path, tagged(tmp_path, "text,lemma,sense\nen fil,fil,fil..1\n")).path
    assert read_labels(path, fields=["gold", "sense"]) == [Labelled("1", "fil", ["fil..1"])]
    assert read_labels(path, fields=["sense"]) == [Labelled("1", "fil", ["fil..2"])]


cell = st.text('aå银 ,;"\n\t=', max_size=8).map("x{}".format)


@given(rows=st.lists(st.lists(cell, min_size=4, max_size=4), min_size=1), separator=st.sampled_from(",;"))
def test_every_cell_is_kept(tmp_path_factory, rows, separator):
    folder, text, table = tmp_path_factory.mktemp("csv"), io.StringIO(), [["left", "match", "right", "n"], *rows]
    csv.writer(text, delimiter=separator).writerows(table)
    contexts = [
        Clustered(row.instance, "c", row.saved) for row in concordance.passages(source(folder, text.getvalue()))
    ]
    for result, added in [
        (tagged(folder, text.getvalue()), 2),
        (concordance.write_clusters(contexts[::-1]).decode(), 1),
    ]:
        assert [row[:-added] for row in csv.reader(io.StringIO(result[1:]), delimiter=separator)] == table
