"""CWB's vertical format and CoNLL-U Plus: files that say, or only show, which columns they have."""

import io
import json
import logging
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphwsd import Client, GraphwsdError
from graphwsd.base.kernels import interpreted
from graphwsd.formats import read_corpus, read_texts, sources
from graphwsd.formats.vrt_columns import guessed, sample

HEADER = "<!-- #vrt positional-attributes: word pos lemma -->"
ROWS = ["Bandet\tNN\tband", "gitarrer\tNN\tgitarr", "tiger\tVB\ttiga", "kappan\tNN\t<unknown>"]
UNKNOWN = ["<\tMID\t<", "<3\tMID\t<unknown>", "<s>\tMID\t<s>", "#\tMID\t#", "&lt;\tMID\t&lt;", "åå\t__UNDEF__\t"]
TAGS = ["<s>", "</s>", "<g/>", '<text id="a > b">', "<s>\t\t", "  <p n=1> ", "<!-- rock -->", ""]


def best(tagged, column=-1):
    cells = [line.split("\t")[column] for line in tagged.splitlines() if line.rstrip("\t").count("\t")]
    return [cell.split("|")[1].rpartition(":")[0] for cell in cells]


@given(lines=st.lists(st.sampled_from(ROWS + UNKNOWN + TAGS), max_size=40), end=st.sampled_from(["\n", "\r\n", "\r"]))
def test_each_token_gets_one_column_however_often_it_is_tagged(tag_file, lines, end):
    lines = [HEADER, *ROWS, *lines]
    tagged = tag_file(end.join(lines), ".vrt")
    assert tagged.split(end)[0] == HEADER.replace("lemma", "lemma sense/")
    for before, after in zip(lines[1:], tagged.split(end)[1:], strict=True):
        added = r"\t\|(\w+\.\.\d:[01]\.\d{4}\|)+" if before in ROWS else r"\t\|" if before in UNKNOWN else ""
        assert re.fullmatch(re.escape(before) + added, after)
    assert tag_file(tagged, ".vrt") == tagged


@pytest.mark.parametrize("to", [None, "jsonl", "text"])
@settings(max_examples=10)
@given(random=st.randoms(use_true_random=True))
def test_vrt_does_not_depend_on_shards(tag_file, to, random):
    content = "\n".join([HEADER, *random.choices(ROWS * 4 + UNKNOWN + TAGS, k=600)])
    assert tag_file(content, ".vrt", to=to, shard_tokens=20, workers=2) == tag_file(content, ".vrt", to=to)


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("<!-- #vrt positional-attributes: ref lemma/ word upos -->\n1\t|tiga|\ttiger\t_\n", ""),
        ("<!-- Positional attributes: word lempos -->\ntiger\ttiger-v\n", ""),
        ("<s>\nx\ttiger\tVBZ\tz\n</s>\n", "_,word,tag"),
        (f"{HEADER}\ntiger\tNN\tVB.PRS.AKT\n", ["Word", "other", "msd"]),
        ("<s>\ntiger\t|tiga..vb.1|\n</s>\n", "word lex/"),
    ],
)
def test_columns_are_read_by_their_names(tag_file, content, columns):
    assert best(tag_file("<s>\ntiger\t?\n</s>", ".vrt")) == ["tiger..1"]
    tagged = tag_file(content, ".vrt", columns=columns)
    assert best(tagged) == ["tiga..1"]
    assert tag_file(tagged, ".vrt", columns=columns) == tagged


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        (["Bandet NN |band| |band..1|band..2|", "rock NN |rock| |"], "word pos lemma sense"),
        (["Dogs NNS dog-n dogs", "book VVP book-v book"], "word pos lempos _"),
        (["1 Dogs dogs dog NOUN", "2 book book book VERB"], "_ word _ lemma pos"),
        (["Bandet SS PER |band..nn.1|", "rock OO ORG |rock..nn.1:1.0e-9|"], "word _ _ _"),
    ],
)
def test_only_columns_that_show_what_they_are_get_a_name(rows, names):
    assert guessed(sample("\n".join(["<s>", *rows]).replace(" ", "\t").encode())) == tuple(names.split())


def test_a_guess_is_told_and_tagging_again_adds_nothing(tag_file, caplog):
    with caplog.at_level(logging.INFO, "graphwsd"):
        tagged = tag_file("<s>\nrock\tNN\trock\ngitarrer\tNN\tgitarr\n</s>\n", ".vert")
    assert "--columns word,pos,lemma" in caplog.text
    assert best(tagged) == ["rock..2", "gitarr..1"]
    assert tag_file(tagged, ".vert") == tagged


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("|rock..1:-1.000|rock..2:-1.000|", "|rock..2:0.870|rock..1:0.130|"),
        ("|nej..1:0.700|rock..1:3:0.300|", "|rock..1:3:1.000|nej..1:-1.000|"),
        ("|nej..1:0.700|", "|nej..1:0.700|"),
        ("|", "|"),
    ],
)
@pytest.mark.parametrize("as_python", [False, True])
def test_given_senses_are_ranked_where_they_stand(tag_file, before, after, as_python):
    content = "<text>\nrock\t{}\tx\ngitarr\t|gitarr..1{}|\tx\n</text>\n"
    with interpreted(as_python):
        assert tag_file(content.format(before, ""), ".vrt") == content.format(after, ":1.000")


def test_a_users_own_sense_column_is_kept_and_not_read(tag_file):
    tagged = tag_file("<!-- #vrt positional-attributes: word sense -->\ngitarr\trock..1\n", ".vrt")
    assert tagged == "<!-- #vrt positional-attributes: word sense sense_2/ -->\ngitarr\trock..1\t|gitarr..1:1.0000|\n"
    assert tag_file(tagged, ".vrt") == tagged


@pytest.mark.parametrize(("between", "low", "high"), [("<g/>", 0.8, 1), ("</s>", 0.46, 0.5), ("<doc n=2>", 0.4, 0.46)])
def test_sentences_and_documents_bound_the_context(tag_file, between, low, high):
    rock = json.loads(tag_file(f"gitarr\n{between}\nrock\n", ".vrt", to="jsonl").splitlines()[1])
    assert low < rock["candidates"]["rock..2"] < high


def test_entities_are_read_and_written(tag_file, odd):
    content = "<s>\nå&amp;å\tx\nR&apos;n\tbank\n</s>\n"
    found = json.loads(tag_file(content, ".vrt", tagger=odd, columns="word,lemma", to="jsonl"))
    assert (found["word"], found["start"]) == ("R'n", content.index("R"))
    assert "|a=b&#124;c:0." in tag_file(content, ".vrt", tagger=odd, columns="word,lemma")


def test_another_encoding_comes_back_as_utf8_and_says_so(tag_file):
    content = '<?xml version="1.0" encoding="{}"?>\n<s>\nlådan{}\n</s>\n'
    tagged = tag_file(content.format("ISO-8859-1", "").encode("latin-1"), ".vrt", encoding="latin-1")
    assert tagged == content.format("UTF-8", "\t|låda..1:1.0000|")


def test_joined_files_each_get_their_comment_extended(swedish, tag_file, tmp_path):
    (tmp_path / "a.vrt").write_text(content := f"{HEADER}\n{ROWS[1]}")
    swedish.tag_files([tmp_path / "a.vrt"] * 2, output := io.BytesIO())
    assert output.getvalue().decode() == tag_file(f"{content}\n{content}", ".vrt")
    assert output.getvalue().count(b"sense/") == 2


@pytest.mark.parametrize(
    ("content", "suffix", "columns", "message"),
    [
        (f"{HEADER}\n<s>\nrock\tNN\n", ".vrt", "", "line 3: vrt has 3 columns .* has 2"),
        ("<s>\nrock\n" + "rock\tNN\n" * 3, ".vrt", "", "line 2: vrt has 2 columns .* has 1"),
        (f"{HEADER}\n{ROWS[0]}\n{HEADER.replace('pos ', 'msd ')}\n", ".vrt", "", "line 3: other columns are named"),
        ("rock\tNN\n", ".vrt", "word,pos,lemma", "names 3 columns, but the tokens have 2"),
        ("rock\tNN\n", ".vrt", "lemma,pos", "must call one column word"),
        ("rock", ".conllu", "word", "names the columns of vrt, but this is read as conllu"),
        ("# global.columns = ID X:Y\n1\t*\n", ".conllup", "", "neither FORM nor LEMMA"),
        ("# global.columns = ID FORM\n1\trock\t*\n", ".conllup", "", "line 2: conllu has 2 columns .* has 3"),
    ],
)
def test_bad_columns_are_named(tag_file, content, suffix, columns, message):
    with pytest.raises(GraphwsdError, match=message):
        tag_file(content, suffix, columns=columns)


def test_vrt_as_a_corpus(tmp_path):
    sentence = "<s>\nx\tR&amp;B\t<unknown>\nx\tgick\t|gå|gå ut:3|\n</s>\n"
    (tmp_path / "a.txt").write_text(sentence * 30_000, encoding="utf-8")
    found = [item[1:] for file in sources([tmp_path], columns="_,word,lemma") for item in read_corpus(*file)]
    assert (len(found), set(found)) == (30_000, {("R&B gick", ((4, 8, "gå"),))})
    assert next(read_texts([tmp_path], columns=["_", "word"])) == "R&B gick"


def test_the_option_reaches_the_reader(folder, run, tmp_path):
    assert best(run("disambiguate", folder, "--columns", "_,word,pos", stdin="x\ttiger\tVB\n").stdout) == ["tiga..1"]
    (tmp_path / "a").write_text("x\ttiger\tVB\n")
    Client().disambiguate_files(folder, tmp_path / "a", output=f"{tmp_path}/out/", columns="_,word,pos")
    assert best((tmp_path / "out/a").read_text()) == ["tiga..1"]


def test_the_real_sample_shows_its_columns(shared_data):
    names = guessed(sample((shared_data / "sv/samples/sparv.vrt").read_bytes()))
    assert names == ("word", "pos", "_", "lemma", "_", "_", "sense", "_", "_", "_", "_")


PLUS = {"ID": "1", "FORM": "tiger", "LEMMA": "tiger", "UPOS": "VERB", "MISC": "a=b", "PARSEME:MWE": "*"}


@given(st.permutations(list(PLUS)), st.sets(st.sampled_from(["ID", "LEMMA", "MISC"])), st.sampled_from(["\n", "\r\n"]))
def test_conllu_plus_in_any_order_and_subset(tag_file, order, absent, end):
    names = [name for name in order if name not in absent]
    rows = [PLUS, PLUS | {"FORM": "#", "LEMMA": "#"}, *[PLUS | {"ID": "1-2"}] * ("ID" in names)]

    def file(names, rows):
        sentence = ["# text = tiger", *("\t".join(row[name] for name in names) for row in rows), ""]
        return end.join([f"# global.columns = {' '.join(names)}", *sentence * 70])

    answer = "Sense=tiga..1|SenseProb=1.0000"
    first, *others = [row | {"MISC": "_"} for row in rows] if "MISC" in absent else rows
    first = first | {"MISC": answer if "MISC" in absent else f"a=b|{answer}"}
    expected = file(names + ["MISC"] * ("MISC" in absent), [first, *others])
    assert tag_file(file(names, rows), ".conllup", shard_tokens=9) == expected == tag_file(expected, ".txt")


def test_conllu_plus_as_a_corpus(tmp_path):
    (tmp_path / "a.conllup").write_text("# global.columns = LEMMA FORM\ntiga\ttiger\n\nrock\trocken\n")
    assert [item[1:] for item in read_corpus(*next(sources([tmp_path])))] == [
        ("tiger", ((0, 5, "tiga"),)),
        ("rocken", ((0, 6, "rock"),)),
    ]
