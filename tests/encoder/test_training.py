import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from labelled import labels_file
from tiny_encoders import write_encoder

from graphwsd import GraphwsdError, Tagger
from graphwsd.lexicons.lexicon import Lexicon, Relation, Sense, Synset
from graphwsd.lexicons.reading import ranked_lemmas
from graphwsd.lexicons.table import read_table
from graphwsd.lexicons.wordnet import borrow
from graphwsd.tagging.model_folder import write_model
from graphwsd.wsd.concepts import Concepts
from graphwsd.wsd.definitions import definitions, senses_with_rivals
from graphwsd.wsd.encoding import encoder_for, train_encoder_tier
from graphwsd.wsd.labels import read_labelled
from graphwsd.wsd.ppr import PprOptions, train_ppr

TEXT = "Vi såg en rock där."
# No word but the target is in the lexicon, so only the encoder can learn from these.
ROCKS = [
    (f"{who} {verb} rock {place}.", sense)
    for who in ("Vi", "De", "Ni")
    for verb, place, sense in [("såg en", "där", "rock..1"), ("gillar mycket", "numera", "rock..2")]
]


def wordnet(language, words, synsets, relations=()):
    rows = [(word, "n", f"{word}.{synset}") for synset, own in words.items() for word in own.split()]
    senses = [Sense(sense, synset=sense.partition(".")[2]) for *_, sense in rows]
    return Lexicon(language, senses, ranked_lemmas(rows), synsets=synsets, synset_relations=list(relations))


def flat(*senses, unnamed=()):
    """A lexicon with no glosses and no relations. The `unnamed` senses have no lemma."""
    lemmas = ranked_lemmas([(sense.partition(".")[0], "n", sense) for sense in senses])
    return Lexicon("qaa", list(map(Sense, [*senses, *unnamed])), lemmas)


ENGLISH = wordnet(
    "en",
    {"firm": "bank lender", "slope": "bank", "river": "river", "cash": "cash"},
    [
        Synset("firm", "a firm that keeps cash", ("he went to the bank at noon", "the lender said no", ""), "i1"),
        Synset("slope", "land beside a river", ("they sat on a grassy bank", "it names no word of its own"), "i2"),
        Synset("river", "flowing water", ili="i3"),
        Synset("cash", "coins", ili="i4"),
    ],
    [Relation("firm", "ALSO", "cash"), Relation("slope", "ALSO", "river")],
)
BORROWED = borrow(
    wordnet(
        "de",
        {"a": "bank", "b": "bank ufer", "c": "fluss"},
        [Synset("a", ili="i1"), Synset("b", ili="i2"), Synset("c", ili="i3")],
    ),
    ENGLISH,
)
TABLE = "sense,lemma,gloss,related senses\nbank.1,bank,a firm,cash\nbank.2,bank,,river\ncash,cash,,\nriver,river,,\n"
LEXICONS = {
    "wordnet": ENGLISH,
    "borrowed": BORROWED,
    "one word": flat("bank.1", "bank.2"),
    "a sense without a lemma": flat("bank.1", "bank.2", "cash.1", unnamed=["a.1", "z.1"]),
    "a synset without a word": replace(ENGLISH, synsets=[*ENGLISH.synsets, Synset("empty", "nothing", ("a bank",))]),
}


@pytest.fixture
def train(bert, tmp_path):
    """Labels teach the encoder tier alone."""

    def train(lexicon, texts=(), uses=(), encoder=bert, **options):
        weights = train_ppr(lexicon, PprOptions(workers=1), texts=texts)
        labels = read_labelled([labels_file(tmp_path / "labels.jsonl", uses)], lexicon) if uses else None
        tier = train_encoder_tier(lexicon, weights, encoder_for(lexicon, encoder), texts, labels, **options)
        write_model(lexicon, tier.added_to(weights), tmp_path / "model", origin={})
        return Tagger(tmp_path / "model")

    return train


def chance(tagger, text, sense):
    return next(answer.candidates[sense] for answer in tagger.tag(text) if sense in answer.candidates)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("kind", ["saldo", "table", *LEXICONS])
@pytest.mark.parametrize("texts", [[], ["a bank by the river", "cash in a bank", "", "rock och jazz"] * 2])
@pytest.mark.parametrize("labelled", [0, 1, 3])
def test_any_lexicon_gets_a_tier_that_goes_by_context(train, toy, tmp_path, kind, texts, labelled):
    (tmp_path / "table.csv").write_text(TABLE)
    lexicon = toy if kind == "saldo" else LEXICONS.get(kind) or read_table(tmp_path / "table.csv", language="qaa")
    word = "rock" if kind == "saldo" else "bank"
    senses = [sense for lemma in lexicon.lemmas if lemma.form == word for sense in lemma.senses]
    tagger = train(lexicon, texts, [("so " * size + word, senses[size % 2]) for size in range(labelled)])
    first, second = (chance(tagger, text, senses[0]) for text in (f"xy {word}", f"{word} zw qv"))
    is_blind = kind in ("one word", "a sense without a lemma") and not labelled  # nothing tells the senses apart
    assert 0 <= first <= 1 and (first == second) == is_blind


def test_a_lexicon_with_no_ambiguous_word_is_refused(train):
    with pytest.raises(GraphwsdError, match="no word of this lexicon has two senses"):
        train(flat("bank.1", "cash.1"))


@pytest.mark.parametrize(
    ("lexicon", "expected"),
    [
        (ENGLISH, [["bank", "lender", "a firm that keeps cash"], ["bank", "land beside a river"]]),
        (BORROWED, [["bank", "a firm that keeps cash"], ["ufer", "bank", "land beside a river, fluss"]]),
        (LEXICONS["one word"], [["bank", "bank"]] * 2),
    ],
)
def test_a_definition_marks_its_words_and_what_is_said_of_them(lexicon, expected):
    concepts = Concepts(lexicon)
    found = definitions(concepts, np.unique(concepts.of_sense[senses_with_rivals(concepts)]))
    parts = [[text[start:stop] for start, stop in spans] for text, spans in found]
    assert [({*words}, gloss) for *words, gloss in parts] == [({*words}, gloss) for *words, gloss in expected]


@pytest.mark.parametrize(("lexicon", "expected"), [(ENGLISH, "bert-base-uncased"), (BORROWED, "xlm-roberta-base")])
def test_auto_reads_borrowed_glosses_with_a_multilingual_encoder(bert, monkeypatch, tmp_path, lexicon, expected):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(GraphwsdError, match=f"{expected}' is no folder"):
        encoder_for(lexicon if lexicon is ENGLISH else replace(lexicon, language="zh"), "auto")


def test_examples_teach_the_tier(train):
    firm, slope = (synset for synset in ENGLISH.synsets if synset.examples)
    others = [synset for synset in ENGLISH.synsets if not synset.examples]
    swapped = [firm._replace(examples=slope.examples), slope._replace(examples=firm.examples), *others]
    right, wrong = train(ENGLISH), train(replace(ENGLISH, synsets=swapped))
    for synset in firm, slope:
        use = synset.examples[0], f"bank.{synset.id}"
        assert chance(right, *use) > chance(wrong, *use) + 0.05


def test_labels_teach_the_tier(train, toy):
    before, after = train(toy), train(toy, uses=ROCKS)
    for use in ("Jag såg en rock där.", "rock..1"), ("Jag gillar mycket rock numera.", "rock..2"):
        assert chance(after, *use) > max(0.5, chance(before, *use) + 0.05)


def test_a_second_training_encodes_only_what_is_new(train, toy, tmp_path, encoded):
    options = {"texts": ["Bandet spelade rock hela natten."], "kept": tmp_path / "kept.sqlite"}
    first = train(toy, uses=ROCKS[:4], **options).header
    count = len(encoded)
    assert {*options["texts"], ROCKS[0][0]} < set(encoded)
    assert (train(toy, uses=ROCKS[:4], **options).header, len(encoded)) == (first, count)
    more = train(toy, uses=ROCKS, **options).header
    assert sorted(encoded[count:]) == sorted(text for text, _ in ROCKS[4:])
    assert first != more == train(toy, options["texts"], ROCKS).header
    encoded.clear()
    train(toy, uses=ROCKS[:4], encoder=write_encoder(tmp_path / "other", seed=1), **options)
    assert len(encoded) == count


def test_a_damaged_file_of_vectors_is_named(train, toy, tmp_path):
    (tmp_path / "kept.sqlite").write_text("This is no database." * 99)
    with pytest.raises(GraphwsdError, match=r"kept\.sqlite.*safe to delete"):
        train(toy, kept=tmp_path / "kept.sqlite")


def test_the_order_of_files_and_the_workers_change_nothing(client, loaded, bert, tmp_path):
    labels = [labels_file(tmp_path / f"{number}.jsonl", ROCKS[number::3]) for number in range(3)]
    texts = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for file, text in zip(texts, ["Bandet spelade rock.\nEn fil.", "En rock av ull.\nEtt band."], strict=True):
        file.write_text(text, "utf-8")
    found = []
    for step, workers in (1, 1), (-1, 3):
        client.train(loaded, text=texts[::step], labels=labels[::step], encoder=bert, workers=workers)
        found.append(client.tagger(loaded).header["file"])  # a checksum of all its arrays
        (client.settings.home / "encoded.sqlite").unlink()
    assert found[0] == found[1]


def test_the_graph_holds_the_whole_model(client, loaded, bert, run, tmp_path):
    run("train", loaded, "--encoder", bert, "--labels", labels_file(tmp_path / "labels.jsonl", ROCKS))
    header, answers = client.tagger(loaded).header, client.disambiguate(loaded, TEXT)
    assert answers != client.disambiguate(loaded, TEXT, fast=True)
    shutil.rmtree(client.model_folder(loaded))
    client.export(loaded, tmp_path / "exported")
    exported = Tagger(tmp_path / "exported")
    assert (exported.header, exported.tag(TEXT)) == (header, answers)
    client.train(loaded)
    assert not client.tagger(loaded).uses_encoder


def test_stored_tags_are_the_encoders_and_other_verbs_work_without_it(client, loaded, bert, tmp_path, encoded):
    client.train(loaded, encoder=(folder := shutil.copytree(bert, tmp_path / "copy")))
    (file := tmp_path / "text.txt").write_text(text := f"{TEXT}\n\nDe har en fil.\n\nNi har rock.", "utf-8")
    expected = [answer.probability for answer in client.disambiguate(loaded, text) if answer.lemma == "rock"]
    tags = "MATCH (:Context {corpus: $corpus, lemma: 'rock'})-[tag:MEANS]->() RETURN tag.probability AS chance"
    for corpus, words, count in (f"{loaded}all", [], 3), (f"{loaded}some", ["rock"], 2):
        encoded.clear()
        client.disambiguate_files(loaded, file, store=corpus, words=words)
        assert len(encoded) == count
        assert sorted(client.query(tags, corpus=corpus).chance) == pytest.approx(sorted(expected), abs=1.1e-4)

    shutil.rmtree(folder)
    assert "copy" in client.list().set_index("name").model[loaded]
    for name in corpus, loaded:
        client.report(name, tmp_path / "page.html", words="rock")
        assert f'data-name="{name}"' in (tmp_path / "page.html").read_text("utf-8")
    assert json.loads(client.induce(corpus, lexicon=loaded).encode("jsonl").splitlines()[0])["novelty"] > 0
    client.drop(loaded, force=True)
    assert loaded not in set(client.list().name)


def test_mistakes_leave_the_old_model(client, trained, bert, tmp_path):
    before = client.tagger(trained).header
    for options, cause in [
        ({"device": "cpu"}, "needs --encoder"),
        ({"encoder": bert, "device": "gpu"}, "device 'gpu'"),
        ({"encoder": bert, "method": "walks"}, "use --method ppr"),
        ({"encoder": tmp_path}, "not the folder"),
    ]:
        with pytest.raises(GraphwsdError, match=cause):
            client.train(trained, **options)
    assert client.tagger(trained).header == before
