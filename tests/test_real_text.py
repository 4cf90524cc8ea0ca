"""Floors for accuracy, a little below the figures in docs/accuracy.md, and sentences that must be read rightly."""

from pathlib import Path
from statistics import mean

import accuracy
import pytest
import spacy
import words
from spacy.tokens import Doc

from graphwsd import Tagger
from graphwsd.lexicons.saldo import read_saldo
from graphwsd.lexicons.wordnet import read_wordnet
from graphwsd.tagging.model_folder import write_model
from graphwsd.wsd.ppr import PprOptions, train_ppr

WORDNET = Path("/usr/share/wordnet")


def trained(lexicon, folders):
    write_model(lexicon, train_ppr(lexicon, PprOptions()), folder := folders.mktemp("real") / "model", origin={})
    return folder


@pytest.fixture(scope="module")
def saldo(shared_data, tmp_path_factory):
    lexicon = read_saldo(shared_data / "sv/saldo.xml.gz", morphology=shared_data / "sv/saldom.tsv.xz")
    return Tagger(trained(lexicon, tmp_path_factory))


@pytest.fixture(scope="module")
def wordnet_folder(shared_data, tmp_path_factory):
    if not (WORDNET / "index.sense").exists():
        pytest.skip("Debian's wordnet-base and wordnet-sense-index are not installed")
    return trained(read_wordnet(WORDNET), tmp_path_factory)


@pytest.fixture(scope="module")
def wordnet(wordnet_folder):
    return Tagger(wordnet_folder)


def share_right(outcomes):
    return mean(outcome.right for outcome in outcomes)


def error_rates(tagger, data):
    return {measure: mean(error for error, _ in rows) for measure, rows in words.outcomes(tagger, data).items()}


def test_swedish_accuracy(saldo, shared_data):
    assert share_right(accuracy.swedish(saldo, shared_data)) > 0.67
    errors = error_rates(saldo, shared_data)
    assert errors[words.WRONG_CLASS] < 0.013
    assert errors[words.WRONG_OTHER] < 0.14
    assert errors[words.NO_SENSE] < 0.065


def test_english_accuracy(wordnet, shared_data):
    corpus = shared_data / "en/raganato/ALL.data.xml.xz"
    marked, plain = accuracy.answers_to(wordnet, corpus, "raganato"), accuracy.answers_to_plain_text(wordnet, corpus)
    assert share_right(accuracy.english(marked, shared_data, WORDNET)) > 0.697
    assert share_right(accuracy.english(plain, shared_data, WORDNET)) > 0.642
    errors = error_rates(wordnet, shared_data)
    assert errors[words.WRONG_CLASS] < 0.035
    assert errors[words.WRONG_OTHER] < 0.08
    assert errors[words.COMMON_SENSE] < 0.085
    assert errors[words.NO_SENSE] < 0.072


def lemmas(tagger, text):
    return ", ".join(f"{answer.lemma}/{answer.pos}" for answer in tagger.tag(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He turned the offer down.", "turn down/v, offer/n"),
        ("She was given a prize.", "give/v, prize/n"),
        ("The key was on the shelf.", "key/n, shelf/n"),
        ("We want to ship a box.", "want/v, ship/v, box/n"),
        ("The river flows.", "river/n, flow/v"),
        ("Shell's profits rose after Tim Baker spoke.", "profits/n, rise/v, speak/v"),
        ("The Civil War ended.", "civil war/n, end/v"),
        ("Inflation rose again.", "inflation/n, rise/v, again/r"),
        ("Two poets laureate strutted in a café.", "two/a, poet laureate/n, strut/v, cafe/n"),
    ],
)
def test_english_sentences(wordnet, text, expected):
    assert lemmas(wordnet, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Han lade inte fram planen.", "han/pn, lägga fram/vbm, inte/ab, plan/nn"),
        ("Vi åt middag.", "vi/pn, äta/vb, middag/nn"),
        ("Hon gick till skolan.", "hon/pn, gå/vb, till/pp, skola/nn"),
        ("Därför tycker han om kaffe.", "därför/ab, tycka om/vbm, han/pn, kaffe/nn"),
        ("Karin Berg läser EU:s regler.", "läsa/vb, EU/pma, regel/nn"),
    ],
)
def test_swedish_sentences(saldo, text, expected):
    assert lemmas(saldo, text) == expected


def test_the_article_of_a_spacy_entity_is_no_name(wordnet_folder):
    nlp = spacy.blank("en")
    nlp.add_pipe("graphwsd", config={"lexicon": str(wordnet_folder)})
    tags, entities = ["DET", "PROPN", "PROPN", "VERB"], ["B-GPE", "I-GPE", "I-GPE", "O"]
    doc = nlp(Doc(nlp.vocab, ["The", "United", "States", "won"], pos=tags, ents=entities))
    assert doc[1]._.sense.startswith("united_states%")
