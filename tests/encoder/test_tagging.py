import json
import random
import shutil
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from graphwsd import Client, GraphwsdError, Tagger

pytestmark = pytest.mark.usefixtures("bert")

TEXT = "vi såg en rock där"
WORDS = ["rock", "band", "fil", "vi", "såg", "en", "där", "och", "bröd", "åt upp", "i", "på"]
LIBRARIES = ["huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers", "torch", "transformers"]

INSTANCE = {"id": "a", "text": TEXT, "start": 10, "stop": 14, "lemma": "rock"}
FILES = {
    "text": TEXT.replace(" ", " \t"),
    "html": "<html><body><p>vi såg en <b>rock</b> där</p></body></html>",
    "jsonl": json.dumps(INSTANCE),
    "csv": f"text,lemma\n{TEXT},rock\n",
    "vrt": TEXT.replace(" ", "\n"),
    "conllu": "".join(f"{at}\t{word}" + "\t_" * 8 + "\n" for at, word in enumerate(TEXT.split(), 1)),
    "saldowsd": "".join(
        f"{at}\t{word}\t_\t" + ("rock..nn.1\trock..nn\trock..1|rock..2\n" if word == "rock" else "_\t_\t_\n")
        for at, word in enumerate(TEXT.split(), 1)
    ),
    "sparv": "<text>" + "".join(f"<w>{word}</w>\n" for word in TEXT.split()) + "</text>",
    "raganato": '<corpus><wf>vi</wf><wf>såg</wf><wf>en</wf><instance id="a">rock</instance><wf>där</wf></corpus>',
    "senseval": '<corpus><lexelt item="rock"><instance id="a"><context>vi såg en <head>rock</head> där</context>'
    "</instance></lexelt></corpus>",
}


@pytest.fixture
def tiered(models):
    return Tagger(models / "tiered")


@pytest.fixture
def plain(models):
    return Tagger(models / "plain")


def sentences(count, longest):
    dice = random.Random(0)
    return [" ".join(dice.choices(WORDS, k=dice.randint(2, longest))).capitalize() + "." for _ in range(count)]


def chances(answers):
    return [chance for answer in answers for _, chance in sorted(answer.candidates.items())]


def written(records):
    return [chance for record in records for _, chance in sorted(record["candidates"].items())]


def close_to(expected):
    """The last decimal may be rounded either way."""
    return pytest.approx(expected, abs=1.1e-4)


@pytest.mark.parametrize("format", FILES)
def test_each_format_gets_the_encoders_answer(tiered, plain, tag_file, encoded, format):
    found = written(tag_file(tiered, FILES[format], format=format))
    assert encoded == [TEXT]
    assert found == close_to(chances(tiered.tag(TEXT)))
    assert found != pytest.approx(written(tag_file(plain, FILES[format], format=format)), abs=0.01)


@pytest.mark.parametrize(("size", "workers"), [(40, 1), (300, 3)])
def test_answers_depend_on_neither_shards_nor_workers(tiered, tag_file, size, workers):
    text = " ".join(sentences(60, 80))
    assert written(tag_file(tiered, text, shard_tokens=size, workers=workers)) == close_to(chances(tiered.tag(text)))


@pytest.mark.parametrize("format", ["text", "vrt", "conllu", "sparv"])
def test_each_word_of_a_sharded_file_is_answered_and_explained_once(tiered, tag_file, format):
    lines = {"text": "{1} ", "vrt": "{1}\n", "conllu": "{}\t{}" + "\t_" * 8 + "\n", "sparv": "<w>{1}</w>\n"}[format]
    tokens = [enumerate(sentence.replace(".", " .").split(), 1) for sentence in sentences(150, 12)]
    around = {"vrt": "<s>\n{}</s>\n", "sparv": "<sentence>{}</sentence>"}.get(format, "{}\n")
    content = "".join(around.format("".join(lines.format(*token) for token in own)) for own in tokens)
    whole, cut = (
        tag_file(
            tiered, f"<text>{content}</text>" if format == "sparv" else content, format=format, explain=True, **how
        )
        for how in ({}, {"shard_tokens": 50})
    )
    assert written(cut) == close_to(written(whole))
    for field in ("word", "parts"):
        assert [record.get(field) for record in cut] == [record.get(field) for record in whole]
    assert [len(record["clues"]) for record in cut] == [len(record["clues"]) for record in whole]


def test_strings_and_instances_are_read_as_they_are_alone(tiered):
    texts = [*sentences(20, 30), "", TEXT]
    for text, together in zip(texts, tiered.tag(texts), strict=True):
        assert chances(together) == close_to(chances(tiered.tag(text)))
    unknown, known = tiered.tag_instances([INSTANCE | {"text": "vi såg en qqqq där", "lemma": "qqqq"}, INSTANCE])
    assert (unknown.sense, chances([known])) == (None, close_to(chances(tiered.tag(TEXT))))


def test_a_given_sense_that_the_lexicon_lacks_takes_no_share(tiered, tag_file):
    known = tag_file(tiered, FILES["saldowsd"], format="saldowsd")
    (found,) = tag_file(tiered, FILES["saldowsd"].replace("rock..1|", "rock..1|nej..1|"), format="saldowsd")
    assert [found["candidates"][sense] for sense in ("rock..1", "rock..2")] == close_to(written(known))


def test_fast_is_the_model_without_an_encoder(models, plain, encoded):
    text = " ".join(sentences(20, 30))
    assert Tagger(models / "tiered", fast=True).tag(text, explain=True) == plain.tag(text, explain=True)
    assert encoded == []


def test_sure_words_are_not_encoded(tiered, plain, encoded):
    sure = ["Katten åt bröd.", "Vi spelade rock på gitarr, trumma och jazz på konsert.", ""]
    assert min(answer.probability for answers in plain.tag(sure) for answer in answers) > 0.98
    assert tiered.tag([*sure, TEXT])[:-1] == plain.tag(sure)
    assert encoded == [TEXT]


def test_chosen_words_get_a_full_runs_answers_from_their_sentences_alone(tiered, tag_file, encoded):
    text = " ".join(sentences(40, 8) + sentences(10, 100))
    some = [record for record in tag_file(tiered, text, words=["fil"]) if record["lemma"] == "fil"]
    assert encoded and all("fil" in sentence.lower() for sentence in encoded)
    assert written(some) == close_to(written(record for record in tag_file(tiered, text) if record["lemma"] == "fil"))


def test_a_minimum_probability_goes_by_the_encoders_answer(tiered, plain):
    (encoder,), (look_up,) = tiered.tag(TEXT), plain.tag(TEXT)
    between = (encoder.probability + look_up.probability) / 2
    (found,) = tiered.tag(TEXT, min_probability=between)
    assert (found.sense is None, found.candidates) == (encoder.probability < between, encoder.candidates)


def test_a_clue_weighs_what_hiding_it_costs(tiered, plain):
    def odds(tagger, word, answer):
        best, rival = map(tagger.tag(f"en rock och {word}")[0].candidates.get, answer.candidates)
        return np.log(best / rival)

    weights = []
    for word in ("regn", "natt", "katt", "bil", "väg", "mjölk", "hammare", "metall"):
        answer, _ = found = tiered.tag(text := f"en rock och {word}", explain=True)
        assert [one._replace(clues=()) for one in found] == tiered.tag(text)
        cost, by_look_up = (odds(tagger, word, answer) - odds(tagger, "...", answer) for tagger in (tiered, plain))
        assert dict(answer.clues).get(word, 0) == pytest.approx(max(0, cost), abs=0.01)
        weights.append(min(cost, cost - by_look_up))
    assert max(weights) > 0.05  # the encoder has a part in them


def test_explaining_a_huge_sentence_does_not_copy_it_for_each_word(tiered):
    tiered.tag(TEXT, explain=True)
    tracemalloc.start()
    try:
        assert tiered.tag("vi såg " * 9 + "en rock" + " där" * 99 + " regn" * 8000, explain=True)[0].lemma == "rock"
        assert tracemalloc.get_traced_memory()[1] < 50e6
    finally:
        tracemalloc.stop()


def test_the_client_keeps_a_tagger_for_each_tier(models, tiered, plain):
    with Client() as client:
        found = [client.disambiguate(models / "tiered", TEXT, fast=fast) for fast in (False, True, False)]
    assert found == [tiered.tag(TEXT), plain.tag(TEXT), tiered.tag(TEXT)]
    assert found[0] != found[1]


def test_a_cluster_gives_the_same_answers(models, tiered, plain, tag_file):
    distributed, text = pytest.importorskip("distributed"), " ".join(sentences(40, 30))
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None, "threads_per_worker": 2}
    with distributed.LocalCluster(n_workers=1, **options) as cluster:
        for tagger, local in (tiered, tiered), (Tagger(models / "tiered", fast=True), plain):
            found = tag_file(tagger, text, scheduler=cluster.scheduler_address, shard_tokens=100)
            assert written(found) == close_to(chances(local.tag(text)))


def test_spacy_uses_the_encoder_unless_it_is_to_be_fast(models, tiered, plain, tmp_path):
    spacy, folder = pytest.importorskip("spacy"), shutil.copytree(models / "tiered", tmp_path / "model")
    for fast, tagger in (True, plain), (False, tiered):
        (nlp := spacy.blank("sv")).add_pipe("graphwsd", config={"lexicon": str(folder), "fast": fast})
        nlp.to_disk(tmp_path / "saved")
        tagged = nlp.make_doc(TEXT)
        tagged[3].pos_ = "NOUN"
        for doc in nlp(TEXT), nlp(tagged), spacy.load(tmp_path / "saved")(TEXT):
            assert doc[3]._.sense_probability == close_to(tagger.tag(TEXT)[0].probability)
    shutil.rmtree(folder)
    config = (file := tmp_path / "saved" / "config.cfg").read_text("utf-8")
    assert file.write_text(config.replace("fast = false\n", ""), "utf-8") < len(config)  # as earlier releases wrote it
    assert spacy.load(tmp_path / "saved")(TEXT)[3]._.sense_probability == tiered.tag(TEXT)[0].probability


def without(modules, *arguments):
    """Runs the command as if the modules were not installed."""
    script = f"import sys; sys.modules.update(dict.fromkeys({modules})); from graphwsd.cli import main; main()"
    command = [sys.executable, "-c", script, "disambiguate", *arguments]
    done = subprocess.run(command, input=TEXT, capture_output=True, encoding="utf-8")
    assert "Traceback" not in done.stderr, done.stderr
    return done


def test_without_the_extra_the_error_names_it_and_fast_still_works(models, plain):
    refused = without(LIBRARIES, models / "tiered")
    assert (refused.returncode != 0, "[encoder]" in refused.stderr, "--fast" in refused.stderr) == (True, True, True)
    assert written([json.loads(without(LIBRARIES, models / "tiered", "--fast").stdout)]) == chances(plain.tag(TEXT))


def test_bert_needs_only_the_light_extra(models, tiered):
    found = without(["torch", "transformers"], models / "tiered", "--device", "cpu")
    assert written([json.loads(found.stdout)]) == close_to(chances(tiered.tag(TEXT)))


def test_a_device_is_refused_where_no_encoder_runs(models):
    with pytest.raises(GraphwsdError, match="--fast uses none"):
        Tagger(models / "tiered", fast=True, device="cpu")
    with pytest.raises(GraphwsdError, match="trained without one"):
        Tagger(models / "plain", device="cpu")


def test_a_device_that_is_not_there_is_refused(models):
    with pytest.raises(GraphwsdError, match="device 'gpu'"):
        Tagger(models / "tiered", device="gpu").tag(TEXT)


def test_a_number_of_workers_below_one_is_refused(tiered, tag_file):
    with pytest.raises(GraphwsdError, match="1 or more"):
        tag_file(tiered, TEXT, workers=0)
