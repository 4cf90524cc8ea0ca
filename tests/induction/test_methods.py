import random
from importlib.resources import files

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from graphwsd.base.arrays import unit
from graphwsd.base.errors import GraphwsdError
from graphwsd.base.instances import Instance
from graphwsd.induction import features, merging
from graphwsd.induction.corpus import read_contexts
from graphwsd.induction.methods import METHODS, Options, induce
from graphwsd.induction.words import SAMPLE
from graphwsd.text.analyser import Analyser

PLAIN = Analyser("qaa", stop_words=("the",))
WITHOUT_MODEL = [method for method in METHODS if method != "encoder"]


def invented(*sizes):
    """Contexts of "bank" in which each sense draws on words of its own. The id starts with the sense."""
    draw, instances = random.Random(0), []
    for sense, size in enumerate(sizes):
        for number in range(size):
            words = [f"{'abc'[sense]}{draw.randrange(12):02}" for _ in range(8)]
            text = " ".join([*words[:4], "bank", *words[4:]])
            instances.append(Instance(f"{sense}.{number}", text, 16, 20, "bank"))
    return instances


def agreement(clusters):
    pairs = [(member.id[0], cluster.label) for cluster in clusters for member in cluster.members]
    return adjusted_rand_score(*zip(*pairs, strict=True))


@pytest.mark.parametrize("method", [method for method in WITHOUT_MODEL if method != "one-cluster"])
def test_each_method_finds_two_clear_senses_past_the_sample(method):
    first, second = induce(invented(700, 400), PLAIN, Options(method=method))
    assert first.size + second.size > SAMPLE
    assert (first.label, first.size, agreement([first, second])) == ("bank#1", 700, 1)
    assert {keyword[0] for keyword in second.keywords} == {"b"}


def test_the_default_method_keeps_a_dominant_sense_whole():
    assert agreement(induce(invented(90, 8), PLAIN)) == 1


def test_the_default_method_answers_one_for_one_sense():
    assert len(induce(invented(60), PLAIN)) == 1


def test_merging_finds_skewed_clusters_of_vectors():
    truth = np.repeat([0, 1, 2], [100, 12, 6])
    vectors = unit(1 / 8 + np.eye(64)[truth] + np.random.default_rng(0).normal(0, 0.1, (118, 64)))
    assert adjusted_rand_score(truth, merging.cluster(vectors @ vectors.T, features.GAP)) == 1


@pytest.mark.parametrize("method", WITHOUT_MODEL)
@pytest.mark.parametrize("texts", [["bank"], ["bank", "bank."], ["bank mud"] * 5, ["bank the", "bank", "bank the the"]])
def test_hardly_any_context_gives_one_cluster(method, texts):
    instances = [Instance(str(number), text, 0, 4, "bank") for number, text in enumerate(texts)]
    for analyser in (PLAIN, Analyser("zh")) if method == "default" else (PLAIN,):
        (cluster,) = induce(instances, analyser, Options(method=method))
        assert sorted(cluster.members) == instances


@pytest.mark.parametrize("method", ["default", "relevance"])
@pytest.mark.parametrize(("senses", "expected"), [(1, 1), (4, 4), (13, 13), (50, 20)])
def test_the_number_of_senses_can_be_fixed(method, senses, expected):
    assert len(induce(invented(12, 8), PLAIN, Options(method=method, senses=senses))) == expected


@pytest.mark.parametrize("method", ["default", "relevance"])
def test_ids_order_and_workers_change_nothing(method):
    def texts(instances, workers):
        clusters = induce(instances, PLAIN, Options(method=method, senses=5, workers=workers))
        return [[member.text for member in cluster.members] for cluster in clusters]

    instances = invented(30, 20) + [instance._replace(pos="v") for instance in invented(9, 9)]
    renamed = [instance._replace(id=str(number)) for number, instance in enumerate(reversed(instances))]
    assert texts(instances, 1) == texts(renamed, 2)


def test_the_demo_shows_two_senses_of_each_word():
    corpus = read_contexts([files("graphwsd.demo") / "chinese.txt"], Analyser("zh"), targets=["苹果", "病毒"])
    clusters = induce(corpus.contexts, corpus.analyser, texts=corpus.text)
    assert [cluster.lemma for cluster in clusters] == ["病毒", "病毒", "苹果", "苹果"]
    for clues in (("感染", "电脑"), ("手机", "水果")):
        assert sum(any(clue in cluster.keywords for clue in clues) for cluster in clusters) >= 2
        assert not any(set(clues) <= set(cluster.keywords) for cluster in clusters)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "lda"}, "no method 'lda'"),
        ({"senses": 0}, "from 1 to"),
        ({"method": "bow", "encoder": "bert"}, "uses no encoder"),
        ({"method": "one-cluster", "senses": 2}, "no number of senses"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, message):
    with pytest.raises(GraphwsdError, match=message):
        Options(**options)
