import gzip
import io
import json
import os
import pty
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphwsd import Client, GraphwsdError, InputError
from graphwsd.base.kernels import interpreted
from graphwsd.formats import markup, read_corpus, shards, sources

WORDS = ["rock", "Bandet", "gitarr", "kappan", "äter", "upp", "tiger", "en", "gitarrlåda", "New", "York", "å", '"']
GAPS = [" ", " ", " ", " ", ". ", "\n", "\r\n", "\u00a0", ", ", "。"]
TEXTS = st.randoms(use_true_random=True).map(
    lambda random: "".join(random.choice(WORDS) + random.choice(GAPS * 20 + ["\n\n"]) for _ in range(500))
)

CONLLU = [
    "1\tBandet\tband\tNOUN\t_\t_\t0\troot\t_\t_",
    "2\tgitarrer\t_\tNOUN\t_\t_\t1\tobj\t_\tSpaceAfter=No",
    "3\tåå\tå\tX\t_\t_\t1\tdep\t_\t_",
    "3-4\trocken\t_\t_\t_\t_\t_\t_\t_\t_",
    "4.1\trock\trock\tNOUN\t_\t_\t_\t_\t1:obj\t_",
    "# text = rock\tkappa",
    "",
]
SALDOWSD = [
    "1\tBandet\t_\tband..nn.1\tband..nn\tband..2|band..1",
    "2\tgitarr\t_\tgitarr..nn.1\tgitarr..nn\tgitarr..1",
    "3\trock\t_\trock..nn.1\trock..nn\t_",
    "4\tlåda\t_\t_\t_\tnej..1|låda..1",
    "5\t#\t_\t_\t_\tnej..1",
    "",
]


def files_of(lines):
    ends = st.sampled_from(["\n", "\r\n", "\r"])
    return st.builds(lambda end, chosen: end.join(chosen), ends, st.lists(st.sampled_from(lines), max_size=30))


def records(output):
    return [json.loads(line) for line in output.split("\n") if line]


@given(TEXTS, st.integers(1, 60), st.integers(1, 3))
def test_answers_depend_on_neither_shards_nor_workers(swedish, tag_file, text, size, workers):
    found = records(tag_file(text, shard_tokens=size, workers=workers))
    fields = ("start", "stop", "word", "lemma", "pos", "sense", "probability", "candidates")
    answers = swedish.tag(text)
    assert [line.pop("parts", []) for line in found] == [[part._asdict() for part in x.parts] for x in answers]
    assert found == [{field: getattr(answer, field) for field in fields} for answer in answers]


@pytest.mark.parametrize(("lines", "suffix"), [(CONLLU, ".conllu"), (SALDOWSD, ".saldowsd")])
@pytest.mark.parametrize("to", [None, "jsonl", "text"])
@given(random=st.randoms(use_true_random=True), end=st.sampled_from(["\n", "\r\n"]))
def test_columns_do_not_depend_on_shards(tag_file, lines, suffix, to, random, end):
    content = end.join(random.choices(lines, k=600))
    assert tag_file(content, suffix, to=to, shard_tokens=40, workers=2) == tag_file(content, suffix, to=to)


@given(TEXTS)
def test_sentences_do_not_depend_on_shards(tag_file, text):
    whole, cut = [], []
    tag_file(text, each_sentence=whole.append)
    tag_file(text, each_sentence=cut.append, shard_tokens=9)
    assert cut == whole
    assert "".join("".join(sentence.text for sentence in whole).split()) == "".join(text.split())
    assert all(one.text[x.start : x.stop] == x.word for one in whole for x in one.answers)


@given(files_of(CONLLU), st.sampled_from(["", "\ufeff"]))
def test_conllu_changes_only_misc(tag_file, content, mark):
    tagged = tag_file(mark + content, ".conllu")
    assert tagged.count("Sense=") == content.count("Bandet") + content.count("gitarrer")
    added = r"Sense=\w+\.\.\d\|SenseProb=[01]\.\d{4}"
    assert re.sub(added, "_", re.sub(r"\|" + added, "", tagged)).removeprefix(mark) == content
    assert tagged.startswith(mark) or not content
    assert tag_file(tagged, ".conllu") == tagged


@given(files_of(SALDOWSD))
def test_saldowsd_gets_a_seventh_column(tag_file, content):
    assert re.sub(r"\t[^\t\r\n]*(?=[\r\n]|$)", "", tag_file(content, ".saldowsd")) == content


def test_saldowsd_scores_just_the_senses_given(tag_file):
    scores = [line.split("\t")[6] for line in tag_file("\n".join(SALDOWSD), ".saldowsd").splitlines()]
    assert scores[1:] == ["1.0000", "_", "0.0000|1.0000", "_"]
    assert scores[0] == "0.8699|0.1301"  # log odds of -0.2 + 2 + 0.05 × 2: the prior, and the guitar near and far


@pytest.mark.parametrize(("content", "suffix"), [("\n".join(CONLLU), ".conllu"), ("\n".join(SALDOWSD), ".saldowsd")])
@pytest.mark.parametrize("to", [None, "jsonl"])
def test_plain_python_writes_the_same(tag_file, content, suffix, to):
    compiled = tag_file(content, suffix, to=to)
    with interpreted():
        assert tag_file(content, suffix, to=to) == compiled


def test_ids_are_escaped(tag_file, odd):
    assert records(tag_file("bank", tagger=odd))[0]["candidates"].keys() == {'say"so\\', "a=b|c"}
    assert '\tSense=say"so\\\\|' in tag_file("1\tbank" + "\t_" * 8, ".conllu", tagger=odd)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_give_the_same_offsets(tag_file, encoding):
    text = "Han äter upp lådan på en konsert, och så spelar bandet rock.\r\n"
    assert tag_file(text.encode(encoding)) == tag_file(text)


def test_instances_keep_their_order_and_ids(tag_file):
    lines = [
        {"id": 7, "text": "gitarr rock", "start": "7", "stop": 11.0, "lemma": "rock", "gold": ["rock..1"]},
        {"id": "b", "text": "xyzzy", "start": 0, "stop": 5, "lemma": "xyzzy", "pos": None},
    ]
    content = "\n\n".join(map(json.dumps, lines))
    first, second = records(tag_file(content, ".jsonl", explain=True))
    assert (first["id"], first["sense"], first["clues"][0]["word"]) == ("7", "rock..2", "gitarr")
    assert (second["id"], second["sense"], second["probability"]) == ("b", None, None)
    assert tag_file(content, ".jsonl", to="key") == "7 rock..2\n"


@pytest.mark.parametrize(
    ("suffix", "content", "message"),
    [
        (".jsonl", '\n{"id": 1', "line 2: expected one JSON object"),
        (".jsonl", "[1]", "line 1: expected one JSON object"),
        (".jsonl", '{"id": 1, "text": "a", "start": 0, "stop": 1}', "'lemma' is missing"),
        (".jsonl", '{"id": 1, "text": "a", "start": 0, "stop": 2, "lemma": "a"}', "mark no word"),
        (".jsonl", '{"id": 1, "text": "a", "start": 0.5, "stop": 1, "lemma": "a"}', "start must be a whole number"),
        (".jsonl", '{"id": 1, "text": 5, "start": 0, "stop": 1, "lemma": "a"}', "must be strings"),
        (".conllu", f"{CONLLU[0]}\r\n" * 999 + "2 rock", "line 1000: conllu has 10 columns"),
        (".saldowsd", "\n1\trock", "line 2: saldowsd has 6 columns .* has 2"),
    ],
)
def test_bad_input_is_named_with_its_line(tag_file, suffix, content, message):
    with pytest.raises(InputError, match=message):
        tag_file(content, suffix, shard_tokens=50)


def test_a_format_that_cannot_hold_the_result_is_refused(tag_file):
    with pytest.raises(InputError, match="text can be written as jsonl, csv, key or text, not 'conllu'"):
        tag_file("rock", to="conllu")


def test_a_line_may_be_any_length_but_not_a_word(tag_file, monkeypatch):
    monkeypatch.setattr(shards, "MAX_LINE_BYTES", 1 << 20)
    assert tag_file("xyzzy " * 500_000 + "rock").startswith('{"start":3000000,')
    with pytest.raises(InputError, match="limit of 1 MB"):
        tag_file("x" * 3_000_000)


def test_columns_as_a_corpus(tmp_path):
    (tmp_path / "a.conllu").write_text("\n".join(CONLLU * 2), encoding="utf-8")
    found = [(passage.text, passage.lemmas) for file in sources([tmp_path]) for passage in read_corpus(*file)]
    assert found == [("Bandet gitarreråå", ((0, 6, "band"), (15, 17, "å")))] * 2


def test_several_files(folder, swedish, tmp_path):
    (texts := tmp_path / "texts" / "old").mkdir(parents=True)
    (texts / "a.txt.gz").write_bytes(gzip.compress(b"rock"))
    (texts.parent / "b.conllu").write_text(CONLLU[0])
    client = Client()
    client.disambiguate_files(folder, texts.parent, output=tmp_path / "all.jsonl")
    found = [(x["file"], x["word"]) for x in records((tmp_path / "all.jsonl").read_text())]
    assert found == [(str(texts.parent / "b.conllu"), "Bandet"), (str(texts / "a.txt.gz"), "rock")]
    client.disambiguate_files(folder, texts.parent, output=f"{tmp_path}/out/")
    assert "Sense=band..1" in (tmp_path / "out/b.conllu").read_text()
    assert records((tmp_path / "out/old/a.txt.gz.jsonl").read_text())[0]["word"] == "rock"
    swedish.tag_files([texts.parent / "b.conllu"] * 2, output := io.BytesIO())
    assert len(output.getvalue().split(b"\n\n")) == 2


def test_output_is_whole_or_unchanged_and_never_the_input(folder, tmp_path):
    (source := tmp_path / "in.conllu").write_text(content := f"{CONLLU[0]}\n" * 100_000 + "broken")
    (result := tmp_path / "out.conllu").write_text("old")
    for output, message in [(result, "line 100001"), (source, "overwrite the input"), (tmp_path, "overwrite")]:
        with pytest.raises(GraphwsdError, match=message):
            Client().disambiguate_files(folder, source, output=output)
    assert (source.read_text(), result.read_text(), len(list(tmp_path.iterdir()))) == (content, "old", 2)


def command(*arguments):
    return [sys.executable, "-m", "graphwsd", "disambiguate", *map(str, arguments)]


def test_one_piped_sentence_gives_json_without_numba(folder):
    python, *rest = command(folder)
    done = subprocess.run([python, "-X", "importtime", *rest], input=b"spelade rock", capture_output=True, check=True)
    assert records(done.stdout.decode())[1]["sense"] == "rock..2"
    assert b"numpy" in done.stderr
    assert not re.search(rb"numba|neo4j|scipy", done.stderr)


def test_a_terminal_shows_the_ambiguous_words(folder):
    screen, terminal = pty.openpty()
    subprocess.run(command(folder, "--explain"), input=b"Han spelade \x1b rock.", stdout=terminal, check=True)
    shown = os.read(screen, 4096).decode().splitlines()
    os.close(screen)
    os.close(terminal)
    assert shown == ["Han spelade rock.", "  rock  rock..2   87%  music", "        because of spelade (+2.10)"]


def test_head_ends_it_quietly(folder, tmp_path):
    (tmp_path / "long.txt").write_text("Bandet spelade rock. " * 100_000)
    with subprocess.Popen(command(folder, tmp_path / "long.txt"), stdout=-1, stderr=-1) as process:
        assert json.loads(process.stdout.readline())["word"] == "Bandet"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("own", ["\t", ","])
@pytest.mark.parametrize(("name", "separator"), [("out.csv", ","), ("out.tsv", "\t")])
def test_each_table_gets_its_header_and_the_separator_of_the_outputs_name(folder, tmp_path, name, separator, own):
    (tmp_path / "in.csv").write_text("left,keyword,right\nen,gitarr,låter\n".replace(",", own), encoding="utf-8")
    (tmp_path / "in.txt").write_text("gitarr")
    Client().disambiguate_files(folder, [tmp_path / "in.csv", tmp_path / "in.txt"], output=tmp_path / name)
    _, row, header, answer = (line.split(separator) for line in (tmp_path / name).read_text("utf-8").splitlines())
    assert row == ["en", "gitarr", "låter", "gitarr..1", "1.0"]
    assert answer[header.index("sense")] == "gitarr..1"


@pytest.mark.parametrize(
    ("file", "token"),
    [("<text>{}</text>", "<w>{}</w>"), ("<corpus><text>{}</text></corpus>", '<instance id="a">{}</instance>')],
)
@settings(max_examples=15)
@given(random=st.randoms(use_true_random=True), size=st.integers(4, 90), to=st.sampled_from([None, "jsonl", "text"]))
def test_xml_does_not_depend_on_where_it_is_cut(tag_file, file, token, random, size, to):
    pieces = [token.format(word) for word in WORDS] * 4 + ["<s/>"] * 4 + ["<text/>"]
    content = file.format("".join(random.choices(pieces, k=300)))
    whole = tag_file(content, ".xml", to=to)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(markup, "_STRETCH_TOKENS", size)
        assert tag_file(content, ".xml", to=to) == whole


def test_text_with_no_sentence_end_is_given_out_in_pieces(tag_file):
    text, whole, cut = "rock xyzzyxyzzyxyzzyxyzzyxyzzyxyzzy " * 7000, [], []
    tag_file(text, each_sentence=whole.append)
    tag_file(text, each_sentence=cut.append, shard_tokens=999)
    assert [len(one.text) // 1000 for one in whole] == [100, 100, 51]
    assert (cut, " ".join(one.text for one in whole)) == (whole, text.strip())


def test_a_page_is_tagged_as_its_text(tag_file):
    page = "<html><style>.band{}</style><p>Han &auml;ter <b>upp</b> l&aring;dan."
    assert tag_file(page) == tag_file("Han äter upp lådan.") != ""


def test_a_pipe_is_not_read_twice_for_a_folder_of_results(folder, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(GraphwsdError, match="a pipe has no name"):
        Client().disambiguate_files(folder, tmp_path / "pipe", output=f"{tmp_path}/out/")
