import random
from dataclasses import replace
from itertools import count, pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd import GraphwsdError, Instance, Tagger
from graphwsd.lexicons.lexicon import Lemma, Lexicon, Relation, Sense, Synset
from graphwsd.lexicons.reading import ranked_lemmas
from graphwsd.tagging.model_folder import write_model
from graphwsd.wsd.ppr import PprOptions, train_ppr

MONEY = ["cash", "loan", "mortgage", "cheque", "teller", "salary"]
WATER = ["river", "trout", "canoe", "reed", "otter", "mud"]


def table(language, *rows, relations=()):
    """Each row is a sense id, whose lemma is what stands before the full stop, and a gloss."""
    lemmas = ranked_lemmas([(sense.partition(".")[0], "n", sense) for sense, _ in rows])
    return Lexicon(language, [Sense(*row) for row in rows], lemmas, [Relation(*line.split()) for line in relations])


BANK = table("en", ("bank.1", "a firm that keeps cash and gives loans"), ("bank.2", "the edge of a river"))


def sentences(topic, count):
    dice = random.Random(0)
    return [" ".join(dice.sample(topic, 4)) for _ in range(count)]


@pytest.fixture
def tagged(tmp_path):
    """Trains, and gives a function from a text to the probabilities of its one ambiguous word."""

    def train(lexicon, **sources):
        write_model(lexicon, train_ppr(lexicon, PprOptions(), **sources), tmp_path / "model", origin={})
        tagger = Tagger(tmp_path / "model")

        def probabilities(text):
            (found,) = [answer.candidates for answer in tagger.tag(text) if len(answer.candidates) > 1]
            return found

        return probabilities

    return train


def test_the_graph_alone_decides(toy, tagged):
    tag = tagged(toy)
    assert tag("Hon sjunger rock på konserten.")["rock..2"] > 0.8
    assert tag("Han tog sin rock och hatt.")["rock..1"] > 0.8


def test_nearest_senses_are_the_related_ones(toy):
    vectors, rows = train_ppr(toy, PprOptions()).sense_vectors, toy.sense_rows
    music, coat, guitar, hat = (vectors[rows[sense]] for sense in ("rock..2", "rock..1", "gitarr..1", "hatt..1"))
    assert music @ guitar > 0.5 > music @ hat
    assert coat @ hat > 0.5 > coat @ guitar


def test_gloss_words_count_in_any_form_but_get_no_sense(tagged, tmp_path):
    tag = tagged(BANK)
    assert tag("Rivers flood the bank.")["bank.2"] > 0.8
    assert tag("The bank refused the loan.")["bank.1"] > 0.8
    assert 0.5 < tag("It is a bank that gleams.")["bank.1"] < 0.7
    assert [answer.word for answer in Tagger(tmp_path / "model").tag("river bank")] == ["bank"]


def test_a_word_of_the_stop_list_counts_unless_it_is_a_function_word(tagged):
    tag = tagged(table("en", ("nest.1", "a set of tables"), ("nest.2", "the home of a bird")))
    assert tag("Of all homes, the nest.")["nest.2"] > 0.8
    assert tag("It is the nest.") == tag("nest")
    senses = [(sense, "") for sense in ("Schlag.1", "Schlag.2", "Zeit.1")]
    assert tagged(table("de", *senses, relations=["Schlag.2 RELATED Zeit.1"]))("Zeit Schlag")["Schlag.2"] > 0.8


def test_on_an_island_only_a_senses_own_relatives_count_for_it(tagged):
    senses = [(sense, "") for sense in ("bank.1", "bank.2", "money.1", "coin.1", "river.1", "shore.1", "cat.1")]
    pairs = ["bank.1 money.1", "money.1 coin.1", "bank.2 river.1", "bank.2 shore.1"]
    tag = tagged(table("en", *senses, relations=[pair.replace(" ", " RELATED ") for pair in pairs]))
    assert tag("The money bank.")["bank.1"] > 0.9
    assert tag("The coin bank.")["bank.1"] > 0.9
    assert tag("The river bank.")["bank.2"] > 0.9
    assert tag("The cat bank.") == pytest.approx(tag("bank"), abs=0.01)


def generated(dice, size, shapes, glossed):
    """A table of `size` ambiguous words, and for each sense that has one relative, (that word, lemma, sense)."""
    words = ("q" + "".join("bdfgklmnpr"[int(digit)] + "a" for digit in str(number)) for number in count())
    senses, relations, cases, chain = [], [], [], []
    hubs, common = [f"{next(words)}.1" for _ in range(5)], [next(words) for _ in range(30)]
    for lemma in [next(words) for _ in range(size)]:
        for number, hub in enumerate(dice.sample(hubs, dice.randint(2, 4)), 1):
            sense, shape = f"{lemma}.{number}", dice.choice(shapes)
            others = [f"{next(words)}.1" for _ in range(dice.randint(2, 40) if shape == "star" else shape != "leaf")]
            relatives = others or [hub]
            senses += [sense, *others]
            relations += [dice.sample([sense, relative], 2) for relative in relatives]
            chain += others * (shape == "chain")
            if len(relatives) == 1:
                cases.append((relatives[0].removesuffix(".1"), lemma, sense))
    dice.shuffle(chain)
    rows = [
        (sense, " ".join([*dice.sample(common, 3), next(words)]) * (dice.random() < glossed)) for sense in senses + hubs
    ]
    return table("xx", *rows, relations=[f"{a} RELATED {b}" for a, b in (*relations, *pairwise(chain))]), cases


@pytest.mark.parametrize("glossed", [0, 0.3, 1])
@pytest.mark.parametrize(
    ("size", "shapes"),
    [
        (1, "island star"),
        (4, "island chain leaf"),
        (40, "island chain star leaf"),
        (300, "star leaf"),
        (1000, "island chain"),
    ],
)
def test_a_word_beside_its_senses_only_relative_gets_that_sense(tmp_path, size, shapes, glossed):
    lexicon, cases = generated(random.Random(size), size, shapes.split(), glossed)
    write_model(lexicon, train_ppr(lexicon, PprOptions()), tmp_path / "model", origin={})
    instances = [
        Instance("", f"{clue} {lemma}", len(clue) + 1, len(f"{clue} {lemma}"), lemma) for clue, lemma, _ in cases
    ]
    assert cases
    assert [answer.sense for answer in Tagger(tmp_path / "model").tag_instances(instances)] == [
        case[2] for case in cases
    ]


def test_chinese_glosses_are_segmented(tagged):
    tag = tagged(table("zh", ("苹果.1", "一种长在果园里的水果"), ("苹果.2", "生产手机和电脑的公司")))
    assert tag("苹果的手机很贵")["苹果.2"] > 0.8
    assert tag("果园里种着苹果")["苹果.1"] > 0.8


def test_text_teaches_words_that_the_lexicon_lacks(tagged):
    before = tagged(BANK)("an otter and a trout by the bank")["bank.2"]
    tag = tagged(BANK, texts=sentences(MONEY, 300) + sentences(WATER, 300))
    assert before < 0.5 < tag("an otter and a trout by the bank")["bank.2"]
    assert tag("a teller with a cheque and a mortgage at the bank")["bank.1"] > 0.6


def test_text_teaches_which_sense_is_in_use(tagged):
    both = sentences(MONEY, 300) + sentences(WATER, 300)
    before = tagged(BANK, texts=both)("bank")
    for topic, sense in ((MONEY, "bank.1"), (WATER, "bank.2")):
        after = tagged(BANK, texts=both + [f"bank {line}" for line in sentences(topic, 100)])("bank")
        assert after[sense] > max(0.5, before[sense] + 0.05)


def test_given_vectors_teach_words_that_the_lexicon_lacks(tagged):
    vectors, normal = pytest.importorskip("gensim.models").KeyedVectors(8), np.random.default_rng(0).normal
    vectors.add_vectors(["".join(letters) for letters in permutations("qxzvj")], normal(0, 1, (120, 8)))
    topics = np.eye(8)[[0] * len(MONEY) + [1] * len(WATER)]
    vectors.add_vectors([word.title() for word in MONEY + WATER], topics + normal(0, 0.2, topics.shape))
    tag = tagged(BANK, vectors=vectors)
    assert tag("an otter and a trout by the bank")["bank.2"] > 0.6
    assert tag("a teller with a cheque and a mortgage at the bank")["bank.1"] > 0.6


def test_links_become_collocations_of_ambiguous_senses():
    senses = [(sense, "") for sense in ("play.1", "play.2", "guitar.1", "chess.1")]
    lexicon = table("en", *senses, relations=["play.1 LINK guitar.1", "play.2 LINK chess.1"])
    weights = train_ppr(lexicon, PprOptions())
    owners = np.repeat([sense.id for sense in lexicon.senses], np.diff(weights.collocation_offsets))
    found = {(sense, lexicon.lemmas[at].form) for sense, at in zip(owners, weights.collocation_lemmas, strict=True)}
    assert found == {("play.1", "guitar"), ("play.1", "play"), ("play.2", "chess"), ("play.2", "play")}


def test_synsets_with_no_lemma_still_join_their_neighbours(tagged):
    synsets = {"打.1": "hit", "打.2": "phone", "拳头.1": "fist", "号码.1": "number"}
    pairs = ["hit fight", "fist fight", "phone call", "number call"]
    lexicon = replace(
        table("zh", *((sense, "") for sense in synsets)),
        senses=[Sense(sense, synset=synset) for sense, synset in synsets.items()],
        synsets=[Synset(name, f"an English {name}") for name in [*synsets.values(), "fight", "call"]],
        synset_relations=[Relation(pair.split()[0], "HYPERNYM", pair.split()[1]) for pair in pairs],
    )
    assert tagged(lexicon)("打这个号码")["打.2"] > 0.6


def test_a_seed_gives_one_result_with_any_number_of_threads():
    dice = random.Random(0)
    relations = [f"w{at // 2}.{at % 2} RELATED w{dice.randrange(600)}.0" for at in range(1200)]
    lexicon = table("xx", *((f"w{at // 2}.{at % 2}", "") for at in range(1200)), relations=relations)
    one, three = (train_ppr(lexicon, PprOptions(dimensions=16, seed=5, workers=count)) for count in (1, 3))
    for field in ("sense_vectors", "context_vectors", "priors"):
        assert np.array_equal(getattr(one, field), getattr(three, field))
    assert not np.array_equal(one.sense_vectors, train_ppr(lexicon, PprOptions(dimensions=16)).sense_vectors)


words = st.sampled_from(["the", "otter", "loan", "Reed", "水", "1", "two words"])


@given(
    st.lists(st.tuples(words, st.lists(words, max_size=3), st.integers(0, 9)), min_size=1, max_size=6),
    st.lists(st.tuples(st.integers(0, 5), st.sampled_from(["LINK", "RELATED"]), st.integers(0, 5)), max_size=6),
    st.booleans(),
)
def test_any_lexicon_gives_each_sense_a_finite_vector_that_is_not_zero(rows, relations, with_text):
    senses = [Sense(str(at), " ".join(gloss), frequency=count) for at, (_, gloss, count) in enumerate(rows)]
    lemmas = [Lemma(form, "", "", (str(at),), (1,)) for at, (form, _, _) in enumerate(rows)]
    relations = [Relation(str(a), kind, str(b)) for a, kind, b in relations if max(a, b) < len(rows)]
    texts = [f"{rows[0][0]} canoe"] * 6 * with_text
    weights = train_ppr(Lexicon("xx", senses, lemmas, relations), PprOptions(dimensions=8), texts=texts)
    assert weights.sense_vectors.shape == (len(senses), 8)
    assert weights.sense_vectors.any(1).all()
    assert all(np.isfinite(value).all() for value in vars(weights).values() if isinstance(value, np.ndarray))


def test_the_command_trains_with_either_walker_and_with_text_and_vectors(client, loaded, run, tmp_path):
    (tmp_path / "text.txt").write_text("Hon spelar gitarr och trummor på scenen.\n" * 9, "utf-8")
    (tmp_path / "vectors.txt").write_text("gitarr 1 0\nscen 0.9 0.1\nhatt 0 1\n", "utf-8")
    sources = ["--text", tmp_path / "text.txt", "--vectors", tmp_path / "vectors.txt"]
    run("train", loaded, "--walker", "cypher", "--walks-per-sense", 30, *sources)
    recipe = client.tagger(loaded).header["recipe"]
    assert (recipe["method"], recipe["walker"], recipe["vector_words"]) == ("ppr", "cypher", 3)
    assert recipe["text_words"] >= 36
    assert "rock..2" in [answer.sense for answer in client.disambiguate(loaded, "Det blir rock på scenen.")]


def test_what_cannot_be_used_is_refused_and_the_old_model_stays(client, trained, tmp_path):
    before = client.tagger(trained).header
    (tmp_path / "empty.txt").touch()
    (tmp_path / "other.txt").write_text("xyzzy 0.5 1\n")
    for options, message in [
        ({"method": "walks", "text": tmp_path / "other.txt"}, "use --method ppr"),
        ({"method": "walks", "labels": tmp_path / "other.txt"}, "use --method ppr"),
        ({"labels": tmp_path / "other.txt"}, "it has no labels"),
        ({"method": "pagerank"}, "use ppr or walks"),
        ({"passes": 2}, "ppr has no option --passes"),
        ({"walks_per_sense": 2}, "no option --walks-per-sense"),
        ({"stop_probability": 0}, "stop probability must be from"),
        ({"text": tmp_path / "missing.txt"}, "missing.txt"),
        ({"text": tmp_path / "empty.txt"}, "no text"),
        ({"text": tmp_path / "other.txt"}, "no words to learn from"),
        ({"vectors": tmp_path / "other.txt"}, "none of the lexicon's words"),
    ]:
        with pytest.raises(GraphwsdError, match=message):
            client.train(trained, **options)
    assert client.tagger(trained).header == before
