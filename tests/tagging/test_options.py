"""A minimum probability, lists of strings, and synsets."""

import json
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd import Client, GraphwsdError, InputError, Instance, Tagger
from graphwsd.formats import parts
from graphwsd.lexicons.lexicon import Sense, Synset

# Alone, "rock" is rock..1 at 0.5498 and rock..2 at 0.4502. "låda" has one sense, and says nothing of "rock".
CONLLU = "1\trock\trock\tNOUN\t_\t_\t0\troot\t_\t{}\n2\tlåda\tlåda\tNOUN\t_\t_\t1\tdep\t_\t{}\n"
LADA = "Sense=låda..1|SenseProb=1.0000"


def test_an_unsure_word_keeps_its_lemma_and_candidates(swedish):
    (sure,), (unsure,) = (swedish.tag("rock", min_probability=least) for least in (0.5498, 0.5499))
    assert (sure.sense, sure.probability) == ("rock..1", 0.5498)
    assert unsure == sure._replace(sense=None, gloss=None, probability=None)
    instances = [Instance("a", "rock", 0, 4, "rock"), Instance("b", "låda", 0, 4, "låda")]
    assert swedish.tag_instances(instances, min_probability=1).senses == [None, "låda..1"]


@pytest.mark.parametrize(
    ("suffix", "to", "content", "expected"),
    [
        (".txt", "key", "rock låda", "5-9 låda..1\n"),
        (".txt", "text", "rock låda", "rock låda\n"),
        (
            ".txt",
            None,
            "rock",
            '{"start":0,"stop":4,"word":"rock","lemma":"rock","pos":"nn","sense":null,"probability":null,'
            '"candidates":{"rock..1":0.5498,"rock..2":0.4502}}\n',
        ),
        (".conllu", None, CONLLU.format("_", "_"), CONLLU.format("_", LADA)),
        (".conllu", None, CONLLU.format("Sense=rock..1|SenseProb=0.5498", LADA), CONLLU.format("_", LADA)),
        (".conllu", None, CONLLU.format("A=1|Sense=rock..1|B=2", "_"), CONLLU.format("A=1|B=2", LADA)),
        (".saldowsd", None, "1\trock\t_\t_\t_\trock..2|rock..1\n", "1\trock\t_\t_\t_\trock..2|rock..1\t_\n"),
        (".vrt", None, "rock\nlåda\n", "rock\t|rock..1:-1.0000|rock..2:-1.0000|\nlåda\t|låda..1:1.0000|\n"),
        (".vrt", None, "rock\t|rock..2:0.900|rock..1:0.100|\n", "rock\t|rock..1:-1.000|rock..2:-1.000|\n"),
        (
            ".xml",
            None,
            '<text><w sense="|rock..2|rock..1|"/></text>',
            '<text><w sense="|rock..1:-1.000|rock..2:-1.000|"/></text>',
        ),
        (".csv", None, "text,lemma\nrock,rock\n", "\ufefftext,lemma,sense,probability\r\nrock,rock,,\r\n"),
    ],
)
def test_each_format_leaves_an_unsure_word_without_a_sense(tag_file, suffix, to, content, expected):
    assert tag_file(content, suffix, to=to, min_probability=0.6) == expected


def test_a_column_of_unsure_answers_is_replaced_on_the_next_run(tag_file):
    assert tag_file(tag_file("rock\nlåda\n", ".vrt", min_probability=0.6), ".vrt") == tag_file("rock\nlåda\n", ".vrt")


def test_a_text_of_unsure_words_is_no_error_and_gives_nothing_to_store(tag_file, caplog):
    sentences = []
    assert tag_file("rock.\n\n" * 100, to="key", min_probability=0.9, each_sentence=sentences.append) == ""
    assert [sentence[1:] for sentence in sentences] == [("rock.", [])] * 100
    assert not caplog.text


@pytest.mark.parametrize("least", [-0.1, 80, float("nan"), "0.5", None])
def test_a_minimum_that_is_no_probability_is_refused(swedish, tag_file, least):
    for call, given_ in [(swedish.tag, "rock"), (swedish.tag, []), (swedish.tag_instances, []), (tag_file, "rock")]:
        with pytest.raises(GraphwsdError, match="from 0 to 1"):
            call(given_, min_probability=least)


PIECES = [
    "rock",
    "gitarr",
    "äter",
    "upp",
    "New",
    "York",
    "kappan",
    "gitarr-",
    "å",
    "🎸",
    "\ud800",
    ".",
    "",
    "\n",
    "\n\n",
    "\r",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join), max_size=40), st.booleans())
def test_strings_get_the_answers_that_each_gets_alone(swedish, texts, explain):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parts, "PART_CHARACTERS", 1)
        together = swedish.tag(iter(texts), explain=explain, workers=2)
    assert together == [swedish.tag(text, explain=explain) for text in texts]


def test_the_client_tells_strings_from_instances(folder):
    client, texts = Client(), ["gitarr", "rock", ""]
    for given_ in (texts, iter(texts), pd.Series(texts)):
        found = client.disambiguate(folder, given_, min_probability=0.6)
        assert [[answer.sense for answer in answers] for answers in found] == [["gitarr..1"], [None], []]
    assert client.disambiguate(folder, []) == []
    for bad, message in [
        (["rock", None], "None is not a string"),
        (pd.DataFrame({"rock": texts}), "a DataFrame cannot"),
    ]:
        with pytest.raises(GraphwsdError, match=message):
            client.disambiguate(folder, bad)


@pytest.fixture(scope="module")
def wordnet(swedish_model, folder_of):
    lexicon, weights = swedish_model
    senses = [Sense(sense.id, synset=f"of-{sense.id}") for sense in lexicon.senses]
    synsets = [Synset("of-rock..1", "a coat", (), "i7", "noun.artifact"), Synset("of-låda..1")]
    return Tagger(folder_of(replace(lexicon, senses=senses, synsets=synsets), weights))


def test_a_wordnets_answers_have_their_synsets(wordnet, swedish):
    found = [*wordnet.tag("rock låda"), *wordnet.tag("rock", min_probability=1), *swedish.tag("rock")]
    assert [(answer.synset, answer.ili, answer.supersense) for answer in found] == [
        ("of-rock..1", "i7", "noun.artifact"),
        ("of-låda..1", None, None),
        (None, None, None),
        (None, None, None),
    ]


def test_synsets_are_written_only_when_asked_for(wordnet, tag_file):
    plain, more = (json.loads(tag_file("rock", tagger=wordnet, synsets=wanted)) for wanted in (False, True))
    assert "synset" not in plain
    assert more == plain | {"synset": "of-rock..1", "ili": "i7", "supersense": "noun.artifact"}
    for content, suffix in [("rock", ".txt"), ("text,lemma\nrock,rock\n", ".csv")]:
        header, row = tag_file(content, suffix, tagger=wordnet, to="csv", synsets=True).splitlines()
        assert header.endswith(",sense,probability,synset,ili,supersense")
        assert row.endswith(",rock..1,0.5498,of-rock..1,i7,noun.artifact")
    assert "of-rock..1, i7, noun.artifact" in tag_file("rock", tagger=wordnet, to="text", synsets=True)


def test_synsets_need_a_wordnet_and_a_format_with_room_for_them(wordnet, tag_file):
    with pytest.raises(GraphwsdError, match="needs a wordnet"):
        tag_file("rock", synsets=True)
    with pytest.raises(InputError, match="with --synsets, conllu can be written as jsonl, csv or text, not 'conllu'"):
        tag_file(CONLLU.format("_", "_"), ".conllu", tagger=wordnet, to="conllu", synsets=True)
