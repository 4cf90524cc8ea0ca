from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from labelled import labels_file

from graphwsd import Tagger
from graphwsd.lexicons.lexicon import Lexicon, Sense, Synset
from graphwsd.lexicons.reading import ranked_lemmas
from graphwsd.tagging.model_folder import write_model
from graphwsd.wsd.descent import Learned, Problem, Sums, descend
from graphwsd.wsd.labels import read_labelled
from graphwsd.wsd.ppr import PprOptions, train_ppr
from graphwsd.wsd.priors import with_labelled
from graphwsd.wsd.teaching import taught

GLOSSES = {"operate": "to be in charge of a firm", "hurry": "to move fast on foot"}
VERBS = Lexicon(
    "en",
    [Sense(f"{verb}.{synset}", synset=synset) for verb in ("run", "race") for synset in GLOSSES],
    ranked_lemmas([(verb, "v", f"{verb}.{synset}") for verb in ("run", "race") for synset in GLOSSES]),
    synsets=[Synset(*pair) for pair in GLOSSES.items()],
)
# Only the word after the verb tells the senses apart, and each sense has as many uses.
RUNS = [(f"{who} run {rest}", f"run.{sense}") for who in ("We", "They", "You") for rest, sense in
        [("the place", "operate"), ("to the place", "hurry")]]  # fmt: skip
ROCKS = [
    ("Trafiken stod still för en rock av metall.", "rock..2"),
    ("På vägen låg en rock vid bilen.", "rock..2"),
    ("Bilen körde med rock på motorvägen.", "rock..2"),
    ("Katten åt frukost i sin rock.", "rock..1"),
    ("Mjölk och bröd i en rock.", "rock..1"),
    ("Maten hamnade på hans rock.", "rock..1"),
]


@pytest.fixture
def teach(tmp_path):
    def teach(lexicon, uses, **options):
        labels = read_labelled([labels_file(tmp_path / "labels.jsonl", uses)], lexicon)
        return taught(lexicon, train_ppr(lexicon, PprOptions()), labels, **options)

    return teach


@pytest.fixture
def chance(tmp_path):
    def chance(lexicon, weights, text, sense):
        write_model(lexicon, weights, tmp_path / "model", origin={})
        return next(x.candidates[sense] for x in Tagger(tmp_path / "model").tag(text) if sense in x.candidates)

    return chance


def test_a_few_labels_change_the_answer_in_similar_sentences(toy, teach, chance):
    before, after = train_ppr(toy, PprOptions()), teach(toy, ROCKS)
    for text, sense in ("Rock hörs i trafiken.", "rock..2"), ("Rock och flingor till frukost.", "rock..1"):
        assert chance(toy, after, text, sense) > max(0.6, chance(toy, before, text, sense) + 0.1)
    assert chance(toy, after, "Hon sjunger rock på konserten.", "rock..2") > 0.8
    assert after.recipe == before.recipe | {"labelled_uses": 6}


@pytest.mark.parametrize("verb", ["run", "race"])
def test_function_words_count_and_synonyms_gain(teach, chance, verb):
    weights = teach(VERBS, RUNS)
    assert chance(VERBS, weights, f"I {verb} to it", f"{verb}.hurry") > 0.6
    assert chance(VERBS, weights, f"I {verb} the show", f"{verb}.operate") > 0.6


def test_a_function_word_can_be_the_clue(teach, tmp_path):
    write_model(VERBS, teach(VERBS, RUNS), tmp_path / "model", origin={})
    answer = next(x for x in Tagger(tmp_path / "model").tag("I run to it", explain=True) if x.word == "run")
    assert answer.clues[0].word == "to"


def test_new_labels_move_the_priors_but_those_that_were_counted_do_not(teach):
    def lead(counts):
        senses = [sense._replace(frequency=counts.get(sense.id, 0)) for sense in VERBS.senses]
        lexicon = replace(VERBS, senses=senses)
        return (teach(lexicon, RUNS[1::2]).priors - train_ppr(lexicon, PprOptions()).priors).max()

    assert lead({}) == pytest.approx(0.6 * np.log(4))
    assert lead({"run.hurry": 3, "race.hurry": 3000}) == pytest.approx(0.6 * np.log(7 / 4), abs=0.001)
    assert lead({"run.hurry": 3}) == 0


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 50)), min_size=1))
def test_a_count_lies_between_the_larger_and_the_sum(pairs):
    listed, labelled = np.array(pairs, float).T
    counts = with_labelled(listed, labelled)
    assert (np.maximum(listed, labelled) <= counts).all()
    assert (counts <= listed + labelled).all()


def test_only_the_seed_changes_the_result(toy, teach):
    first, same, other = teach(toy, ROCKS, workers=1), teach(toy, ROCKS[::-1], workers=2), teach(toy, ROCKS, seed=1)
    for name in ("sense_vectors", "priors", "neighbour_forms", "neighbour_vectors"):
        assert np.array_equal(getattr(first, name), getattr(same, name))
    assert not np.array_equal(first.sense_vectors, other.sense_vectors)


@pytest.mark.parametrize("use", [("gitarr", "gitarr..1"), ("rock", "rock..2")])
def test_labels_with_no_rival_or_no_context_do_no_harm(toy, teach, chance, use):
    assert chance(toy, teach(toy, [use]), "Han tog sin rock och hatt.", "rock..1") > 0.6


@given(st.integers(0, 1000))
def test_a_step_follows_the_gradient(seed):
    random, numbers = np.random.default_rng(seed), np.arange(4, dtype=np.int32)

    def normal(*shape):
        return random.normal(size=shape).astype(np.float32) / 4

    def learned(count):
        sums = Sums(numbers[: count + 1], numbers[:count], np.full(count, 2, np.float32))
        return Learned(sums, normal(count, 5) / 2, np.ones(count, np.float32), 0.1)

    gold = np.array([0, 1, 0], np.float32)
    problem = Problem(numbers[::3].copy(), numbers[:3], normal(3), gold, normal(3, 5), normal(1, 5))
    senses, contexts = learned(3), learned(1)
    vectors, context = problem.sense_vectors + 2 * senses.vectors, problem.contexts[0] + 2 * contexts.vectors[0]
    odds = np.exp(problem.scores + vectors @ context - problem.sense_vectors @ problem.contexts[0])
    errors = gold - odds / odds.sum()
    expected = [
        side.vectors + 0.1 * 2 * gradients / np.sqrt(1 + np.square(gradients).sum(1, keepdims=True))
        for side, gradients in ((senses, np.outer(errors, context)), (contexts, errors[None] @ vectors))
    ]
    descend(problem, senses, contexts, np.zeros(1, np.int64))
    assert senses.vectors == pytest.approx(expected[0], abs=1e-5)
    assert contexts.vectors == pytest.approx(expected[1], abs=1e-5)


def test_the_command_stores_a_taught_model(client, loaded, run, tmp_path, monkeypatch):
    labels = labels_file(tmp_path / "labels.jsonl", [*ROCKS, ("En rock.", "rock..9")])
    assert "1 label for a sense that the lexicon lacks" in run("train", loaded, "--labels", labels).stderr
    here = run("disambiguate", loaded, stdin="Rock hörs i trafiken.").stdout
    assert "labelled_uses=6" in client.list().set_index("name").model[loaded]
    monkeypatch.setenv("GRAPHWSD_HOME", str(tmp_path / "elsewhere"))  # so that the model comes from the graph
    assert run("disambiguate", loaded, stdin="Rock hörs i trafiken.").stdout == here
