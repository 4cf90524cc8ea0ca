import gzip
import json
import lzma
import random

import pytest

from graphwsd import GraphwsdError, Tagger
from graphwsd.lexicons.lexicon import Lexicon, Sense, Synset
from graphwsd.lexicons.reading import ranked_lemmas
from graphwsd.tagging.model_folder import write_model
from graphwsd.wsd.in_memory import model_in_memory
from graphwsd.wsd.labels import read_labelled
from graphwsd.wsd.ppr import PprOptions, train_ppr

SENSES = {"bank%1": "00000001-n", "bank%2": "00000002-n", "shore%1": "00000002-n", "a|b%1": "00000003-n"}
LEXICON = Lexicon(
    "en",
    [Sense(sense, synset=synset) for sense, synset in SENSES.items()],
    ranked_lemmas([(sense.partition("%")[0].replace("a|b", "pipe"), "n", sense) for sense in SENSES]),
    synsets=[Synset("00000001-n", "money"), Synset("00000002-n", "river", ili="i22"), Synset("00000003-n", "tube")],
)
WEIGHTS = train_ppr(LEXICON, PprOptions())
XML = """<corpus><text id="d"><sentence id="s"><wf lemma="the" pos="DET">The</wf>
<instance id="t0" lemma="bank" pos="NOUN">bank</instance><instance id="t1" lemma="shore" pos="NOUN">shores</instance>
</sentence></text></corpus>"""


def instance(gold, text="The bank", name="x"):
    return json.dumps({"id": name, "text": text, "start": 4, "stop": 8, "lemma": "bank", "gold": gold}) + "\n"


def token(number, form, misc):
    return f"{number}\t{form}\t{form}\tNOUN\t_\t_\t_\t_\t_\t{misc}\n"


def uses(*files):
    """Each labelled word as written, its sense, and that sense's share."""
    reader, found = model_in_memory(LEXICON, WEIGHTS).reader, []
    for part in read_labelled(files, LEXICON).parts:
        analysis, batch = part.read(reader)
        for target, candidate, sense, share in zip(*part.gold(batch), strict=True):
            start, stop = batch.targets[target][["start", "stop"]]
            assert batch.candidates["sense"][candidate] == sense
            found.append((analysis.data[start:stop].tobytes().decode(), LEXICON.senses[sense].id, share))
    return found


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        compress = {".gz": gzip.compress, ".xz": lzma.compress}.get((tmp_path / name).suffix, bytes)
        (tmp_path / name).write_bytes(compress(text.encode()))
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonl.gz", instance(["bank%2"]) + instance(None, "Her bank") + instance("", "His bank")),
        ("a.csv", "left;keyword;right;Gold;sense\nThe;bank;;bank%2;bank%1\nHer;bank;;;bank%1\n"),
        ("a.tsv", "text\tlemma\tsense\nThe bank\tbank\tbank%2\n"),
        ("a.conllu", token(1, "shore", "_") + token(2, "bank", "SpaceAfter=No|Sense=bank%2|SenseProb=0.4")),
        (
            "a.conllu",
            "1-2\tshorebank" + "\t_" * 8 + "\n" + token(1, "shore", "Sense=_") + token(2, "bank", "sense= bank%2"),
        ),
        (
            "a.xml",
            '<corpus lang="en"><lexelt item="bank.n"><instance id="1"><answer senseid="bank%2"/>'
            "<context>The <head>bank</head></context></instance></lexelt></corpus>",
        ),
    ],
)
def test_each_format(saved, name, text):
    assert uses(saved(name, text)) == [("bank", "bank%2", 1)]


@pytest.mark.parametrize("label", [" BANK%2 ", "00000002-n", "wn:00000002n", "i22", "bank%2, 00000002-N"])
def test_ways_to_name_a_sense(saved, label):
    assert uses(saved("a.jsonl", instance(label))) == [("bank", "bank%2", 1)]


@pytest.mark.parametrize("label", [["bank%1", "bank%2"], "bank%2|bank%1", "bank%1 bank%2"])
def test_several_senses_share_a_use(saved, label):
    assert uses(saved("a.jsonl", instance(label))) == [("bank", "bank%1", 0.5), ("bank", "bank%2", 0.5)]


def test_a_key_is_found_beside_its_text(saved, tmp_path, caplog):
    data = saved("my.data.xml.xz", XML)
    with pytest.raises(GraphwsdError, match=r"my.data.xml.xz: its labels must lie beside it as my.gold.key.txt"):
        uses(data)
    key = saved("my.gold.key.txt.gz", "t1 shore%1\nt0 bank%2\nt7 bank%1\n")
    saved("LICENSE", "Free to use.")
    for paths in [data], [key], [data, key], [tmp_path]:
        assert uses(*paths) == [("bank", "bank%2", 1), ("shores", "shore%1", 1)]
    assert "lacks 1 id, such as t7" in caplog.text
    assert "LICENSE: read as text, it has no labels" in caplog.text


def test_our_own_conllu_is_read_back(saved, tmp_path):
    write_model(LEXICON, WEIGHTS, tmp_path / "model", origin={})
    with (tmp_path / "tagged.conllu").open("wb") as output:
        Tagger(tmp_path / "model").tag_files([saved("a.conllu", token(1, "pipe", "_"))], output)
    assert uses(tmp_path / "tagged.conllu") == [("pipe", "a|b%1", 1)]


def test_labels_stay_with_their_words_across_parts(saved):
    dice = random.Random(0)
    senses = [dice.choice(["bank%1", "bank%2", "shore%1"]) for _ in range(60_000)]
    lines = (token(1, sense[:-2], f"Sense={sense}") + "\n" for sense in senses)
    file = saved("long.conllu", "".join(lines))
    assert len(read_labelled([file], LEXICON).parts) > 1
    assert sorted(uses(file)) == sorted((sense[:-2], sense, 1) for sense in senses)


def test_unusable_labels_are_counted_and_reported(saved, caplog):
    labels = ["bank%1", "bank%7", "shore%1", "bank%8", "bank%9"]
    file = saved("a.conllu", "# text\n" + "".join(token(1, "bank", f"Sense={label}") for label in labels))
    assert read_labelled([file], LEXICON)[1:] == (1, 3, 1)
    assert "3 labels for a sense that the lexicon lacks: 'bank%7' (line 3), 'bank%8' (line 5), …" in caplog.text
    assert "1 label for a sense that is not among the word's candidates: 'shore%1' (line 4)" in caplog.text


def test_repeats_order_and_ids_do_not_matter(saved):
    first, second = instance("bank%1", "Her bank"), instance("bank%2")
    tokens = token(1, "bank", "Sense=bank%1")
    files = [saved("a.jsonl", first + second), saved("a.conllu", tokens)]
    again = [saved("b.conllu.gz", "# sent_id = 2\n" + tokens), saved("b.jsonl", instance("bank%2", name="y") + first)]
    assert len(uses(*files)) == 3
    assert uses(*files) == uses(*again) == uses(*again, *files, *files)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "The bank.", "a.txt: read as text, it has no labels"),
        ("a.conllu", token(1, "bank", "_"), "a.conllu: read as conllu, it has no labels"),
        ("a.jsonl", instance("money"), r"a.jsonl: .* the lexicon lacks: 'money' \(line 1\)"),
        ("a.jsonl", instance("bank%1") + '{"id": 2}', "a.jsonl, line 2: 'text' is missing"),
        ("a.csv", "text,lemma\nThe bank,bank\n", "a.csv: this table has no column gold or sense"),
        ("a.xml", XML, "a.xml: call it NAME.data.xml"),
        ("a.gold.key.txt", "t0 bank%1", "its text must lie beside it as a.data.xml"),
    ],
)
def test_a_file_with_no_usable_label_is_refused(saved, name, text, message):
    with pytest.raises(GraphwsdError, match=message):
        read_labelled([saved("good.jsonl", instance("bank%1")), saved(name, text)], LEXICON)
