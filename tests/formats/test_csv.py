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
from graphwsd.formats.parts import Request


def source(folder, text, language=None):
    (folder / "file.csv").write_bytes(text.encode())
    file = Source(folder / "file.csv")
    file.language = language
    return file


def instances(folder, text, language=None):
    return [row.instance for row in concordance.passages(source(folder, text, language))]


def tagged(folder, text):
    (part,) = concordance.read(source(folder, text), Request())
    count = len(part.content.instances)
    return part.write(SimpleNamespace(senses=["fil..2"] * count, probabilities=[0.75] * count)).decode()


@pytest.mark.parametrize(
    "text",
    [
        "corpus,match_position,left context,match,right_context\nGP,5,Ta en,fil,nu\n,,,,\n## CQP query: [],,,,\n",
        '"corpus","sv"\n"query","fil"\n\nReference,Left,KWIC,Right\n"doc#1","</s><s> Ta en","fil","nu </s>"\n',
        "File\tLeft Context\tHit\tRight Context\r\na.txt\tTa en \tfil\t nu\r\n",
        "Text;Word\nTa en fil nu;fil\n",
        "Number of hit\tText ID\tContext before\tQuery item\tContext after\tTagged query item\n"
        "1\tA\tTa en\tfil\tnu\tfil_NN\n",
        "Context before\tQuery item\tContext after\nTa en\t<<< fil >>>\tnu\n",
        "Number of hit\tText ID\tConcordance line\n1\tA\tTa en <<< fil >>> nu\n",
    ],
    ids=["Korp", "Sketch Engine", "AntConc", "spreadsheet", "CQPweb", "CQPweb with marks", "CQPweb lines"],
)
def test_what_corpus_tools_save(tmp_path, text):
    assert instances(tmp_path, text) == [Instance("1", "Ta en fil nu", 6, 9, "")]


@pytest.mark.parametrize(
    ("language", "marked", "lemma"),
    [
        (None, "En profil och en [fil]", "fil"),
        (None, "Filosofins historia och [Filerna]", "fil"),
        (None, "två [flickor]", "flicka"),
        (None, "pa\u030a [a\u030an]", "å"),
        (None, "de [äter upp]", "äta_upp"),
        (None, "[银行]的人", "银行"),
        (None, "他打[電話]了", "电话"),
        (None, "एक [किताबें] हैं", "किताब"),
        ("en", "They plan to board two [planes].", "plane"),
        ("en-GB", "She [went] home.", "go"),
        ("en", "He picked a fight, and then [picks] the kids up.", "pick up"),
        ("en", "The banker likes [banks].", "bank"),
        ("en", "They [blorfed].", "blorf"),
        ("en", "Ask bank@example.org at the [bank].", "bank"),
        ("fr", "Il boit de l'[eau].", "eau"),
    ],
)
def test_a_lemma_is_found_in_its_text(tmp_path, language, marked, lemma):
    text = marked.replace("[", "").replace("]", "")
    assert instances(tmp_path, f"id\tlemma\ttext\n007\t{lemma}\t{text}", language) == [
        Instance("007", text, marked.index("["), marked.index("]") - 1, lemma)
    ]


@pytest.mark.parametrize(
    ("language", "text", "lemma"),
    [
        (None, "han gick", "gå"),
        (None, "They plan it.", "plane"),
        (None, "en profil", "fil"),
        ("en", "A plant on another planet.", "plan"),
        ("en", "The banker sat on the embankment.", "bank"),
        ("en", "She picked a rose.", "pick up"),
        ("en", "", "bank"),
    ],
)
def test_another_word_is_not_taken_for_the_lemma(tmp_path, language, text, lemma):
    assert instances(tmp_path, f"lemma\ttext\n{lemma}\t{text}", language) == []


DWUG = "lemma\tpos\tidentifier\tcontext\tindexes_target_token\tindexes_target_sentence\n"
RUSSE = "context_id\tword\tgold_sense_id\tpredict_sense_id\tpositions\tcontext\n"


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("tip_vb\tvvd\tu7\t A tip: he tipped it\t11:17\t0:20", ("u7", " A tip: he tipped it", 11, 17, "tip", "v")),
        ('bar_nn\tnn1\tu8\t"A bar, a bar"\t10:13\t0:14', ("u8", "A bar, a bar", 9, 12, "bar", "n")),
        ('bar_nn\tnn2\tu9\t"No bars\t4:8\t0:8', ("u9", '"No bars', 4, 8, "bar", "n")),
        ("bar_nn\tnn1\tu6\tSo, at the bar\t7:10\t0:14", ("u6", "So, at the bar", 11, 14, "bar", "n")),
        ("go_vb\tvvd\tu5\tGo, as I went\t9:13\t0:13", ("u5", "Go, as I went", 9, 13, "go", "v")),
        ("Rad\tNN\td1\tDie Räder\t4:9\t0:9", ("d1", "Die Räder", 4, 9, "Rad", None)),
    ],
)
def test_dwugs_uses(tmp_path, row, expected):
    assert instances(tmp_path, DWUG + row, "en") == [expected]


@pytest.mark.parametrize(
    ("positions", "span"),
    [("11-16", (11, 16)), ("11-15", (11, 16)), ("11-16, 0-3", (11, 16)), ("11-16,0-3", (11, 16)), ("", (0, 3))],
)
def test_russes_positions(tmp_path, positions, span):
    text = "лук и щи с луком тоже"
    assert instances(tmp_path, f"{RUSSE}41\tлук\t1\t\t{positions}\t{text}") == [Instance("41", text, *span, "лук")]


def test_russes_and_dwugs_labels(tmp_path):
    gold, answers = ["gold", "sense", "cluster"], ["cluster", "sense", "gold"]
    path = source(tmp_path, f"{RUSSE}41\tлук\t1\t2\t0-3\tлук").path
    assert read_labels(path, fields=gold) == [Labelled("41", "лук", ["1"])]
    assert read_labels(path, fields=answers) == [Labelled("41", "лук", ["2"])]
    path = source(tmp_path, tagged(tmp_path, f"{RUSSE}41\tлук\t1\t\t0-3\tлук")).path
    assert [read_labels(path, fields=fields)[0].labels for fields in (gold, answers)] == [["1"], ["fil..2"]]
    path = source(tmp_path, "identifier\tcluster\nu7\t0\nu8\t-1\n").path.rename(tmp_path / "clusters.txt")
    assert read_labels(path, fields=gold) == [Labelled("u7", "", ["0"]), Labelled("u8", "", [])]


@given(text=st.text("ab é\u0301银-.", max_size=12), start=st.integers(0, 13), stop=st.integers(0, 13))
def test_any_span_marks_a_word_or_nothing(tmp_path_factory, text, start, stop):
    for found in instances(tmp_path_factory.mktemp("span"), f"{RUSSE}1\tab\t\t\t{start}-{stop}\tb{text}"):
        assert found.text == f"b{text}" and 0 <= found.start < found.stop <= len(found.text)
        assert found.text[found.start : found.stop].strip(" .-")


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


def test_a_row_whose_word_is_not_found_is_kept_without_an_answer(tmp_path, caplog):
    assert tagged(tmp_path, "text,lemma\nhan gick,gå\nen fil,fil").splitlines()[1:] == [
        "han gick,gå,,",
        "en fil,fil,fil..2,0.75",
    ]
    assert "1 text with no form of the lemma in it: line 2 (gå)" in caplog.text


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
