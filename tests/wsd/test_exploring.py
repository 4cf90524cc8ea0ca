from itertools import pairwise

import numpy as np
import pytest

from graphwsd import GraphwsdError
from graphwsd.lexicons.lexicon import Lemma, Lexicon, Relation, Sense, Synset
from graphwsd.wsd.exploring import Explorer


def test_walks_follow_the_tree_and_their_seed(client, loaded, toy):
    walks = list(client.walks(loaded, walks_per_sense=3, seed=1))
    assert [walk[0] for walk in walks] == [sense.id for sense in toy.senses for _ in range(3)]
    edges = {frozenset((a, b)) for a, kind, b in toy.sense_relations if kind == "PRIMARY"}
    assert {frozenset(step) for walk in walks for step in pairwise(walk)} <= edges
    assert 3 < np.mean(list(map(len, walks))) < 5
    assert walks == list(client.walks(loaded, walks_per_sense=3, seed=1))
    assert walks != list(client.walks(loaded, walks_per_sense=3, seed=2))
    assert list(client.walks(loaded, [])) == []


def test_a_mistake_is_raised_by_the_call_and_not_by_the_loop(client, loaded):
    for verb in (client.walks, client.neighbourhoods):
        with pytest.raises(GraphwsdError, match="no sense 'rock'"):
            verb(loaded, "rock")
    with pytest.raises(GraphwsdError, match="restart"):
        client.neighbourhoods(loaded, restart=0)


def test_a_lexicon_that_is_loaded_again_is_read_again(client, loaded):
    assert next(client.neighbourhoods(loaded, "rock..1"))[1]
    client.load_lexicon(Lexicon("sv", [Sense("a")], [Lemma("a", "", "", ("a",), (1,))]), name=loaded)
    assert list(client.neighbourhoods(loaded)) == [("a", {})]


def test_neighbourhoods_match_the_exact_pagerank(toy):
    rows, size = toy.sense_rows, len(toy.senses)
    edges = np.zeros((size, size))
    for a, _, b in toy.sense_relations:
        edges[[rows[a], rows[b]], [rows[b], rows[a]]] += 1
    exact = 0.15 * np.linalg.inv(np.eye(size) - 0.85 * edges / edges.sum(1, keepdims=True))
    np.fill_diagonal(exact, 0)
    found = dict(Explorer(toy).neighbourhoods(None, limit=4))
    assert list(found) == list(rows)
    for sense, nearest in found.items():
        assert list(nearest.values()) == pytest.approx(sorted(exact[rows[sense]])[:-5:-1], abs=1e-3)
        assert nearest == pytest.approx({other: exact[rows[sense], rows[other]] for other in nearest}, abs=1e-3)


def test_a_wordnets_neighbours_are_synsets():
    senses = [Sense("dog%1", synset="1-n"), Sense("hound%1", synset="1-n"), Sense("animal%1", synset="2-n")]
    lemmas = [Lemma(sense.id[:-2], "n", "", (sense.id,), (1,)) for sense in senses]
    relations = [Relation("1-n", "HYPERNYM", "2-n")]
    explorer = Explorer(Lexicon("en", senses, lemmas, [], [Synset("1-n", "it barks"), Synset("2-n")], relations))
    concepts, found = explorer.surroundings("hound%1", limit=5)
    assert [concept for concept, _ in concepts] == [
        ("1-n", True, ["dog", "hound"], "it barks"),
        ("2-n", True, ["animal"], ""),
    ]
    assert found == relations
