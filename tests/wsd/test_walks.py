from dataclasses import replace

import numpy as np
import pytest

from graphwsd import GraphwsdError
from graphwsd.lexicons.lexicon import Lemma, Lexicon, Relation, Sense, Synset
from graphwsd.store.walker import CypherWalker
from graphwsd.wsd.walker import MemoryWalker, throw_dice
from graphwsd.wsd.walks import WalkOptions, train_walks


def lexicon_of(senses, relations, **more):
    lemmas = [Lemma(sense.id, "nn", "", (sense.id,), (1,)) for sense in senses]
    return Lexicon("sv", senses, lemmas, [Relation(*relation.split()) for relation in relations], **more)


# a is the root, above b and c. b is above d, e and f.
TREE = lexicon_of(
    [Sense(letter) for letter in "abcdef"],
    ["b PRIMARY a", "c PRIMARY a", "d PRIMARY b", "e PRIMARY b", "f PRIMARY b", "f SECONDARY c"],
)
TO_B = [0, 1, 0, 0, 0, 0]
WEIGHTED = [[0, 1 / 2, 1 / 2, 0, 0, 0], [1 / 2, 0, 0, 1 / 6, 1 / 6, 1 / 6], [1, 0, 0, 0, 0, 0], TO_B, TO_B, TO_B]
UNWEIGHTED = [WEIGHTED[0], [1 / 4, 0, 0, 1 / 4, 1 / 4, 1 / 4], *WEIGHTED[2:]]
# a and b share the synset x; b is related to c; d has no relation.
NET = lexicon_of(
    [Sense("a", synset="x"), Sense("b", synset="x"), Sense("c"), Sense("d")], ["b ALSO c"], synsets=[Synset("x")]
)
NET_STEPS = [[0, 0, 0, 0, 1], [0, 0, 1 / 2, 0, 1 / 2], [0, 1, 0, 0, 0], [0, 0, 0, 1, 0], [1 / 2, 1 / 2, 0, 0, 0]]


def assert_exact_visits(walker, steps, senses):
    """With P the step matrix and q the chance to go on, a walk's expected visits are qP + (qP)² + …"""
    onward = 0.75 * np.array(steps)
    expected = onward @ np.linalg.inv(np.eye(len(steps)) - onward)
    for start in range(senses):
        visited = walker(throw_dice(np.array([start]), 6000, 0.25, np.random.default_rng(start)))
        visits = np.bincount(visited % len(steps), minlength=len(steps)) / 6000
        np.testing.assert_allclose(visits, expected[start], rtol=0.06, atol=0.02)


CASES = [(TREE, True, WEIGHTED), (TREE, False, UNWEIGHTED), (NET, True, NET_STEPS)]


@pytest.mark.parametrize(("lexicon", "weighted", "steps"), CASES)
def test_memory_walker_has_the_exact_visit_probabilities(lexicon, weighted, steps):
    assert_exact_visits(MemoryWalker(lexicon, weighted=weighted), steps, len(lexicon.senses))


@pytest.mark.parametrize(("lexicon", "weighted", "steps"), CASES)
def test_cypher_walker_has_the_exact_visit_probabilities(client, name, lexicon, weighted, steps):
    client.load_lexicon(lexicon, name=name)
    assert_exact_visits(CypherWalker(client.connect(), name, lexicon, weighted=weighted), steps, len(lexicon.senses))


@pytest.mark.parametrize(("weighted", "steps"), [(True, WEIGHTED), (False, UNWEIGHTED)])
def test_cypher_walker_ignores_users_relationships(client, name, weighted, steps):
    client.load_lexicon(TREE, name=name)
    link = "MATCH (d:Sense {lexicon: $name, id: 'd'}), (c:Sense {lexicon: $name, id: 'c'}) CREATE (d)-[:PRIMARY]->(c)"
    client.query(link, name=name, write=True)
    assert_exact_visits(CypherWalker(client.connect(), name, TREE, weighted=weighted), steps, 6)


def test_a_seed_fixes_the_vectors_on_one_thread(toy):
    options = WalkOptions(workers=1, walks_per_sense=30, dimensions=16)
    first, again, other = (train_walks(toy, replace(options, seed=seed)) for seed in (1, 1, 2))
    assert first.sense_vectors.shape == (len(toy.senses), 16)
    assert np.array_equal(first.sense_vectors, again.sense_vectors)
    assert not np.array_equal(first.sense_vectors, other.sense_vectors)


@pytest.mark.parametrize("option", [{"stop_probability": 0}, {"passes": 0}, {"dimensions": -1}, {"seed": -1}])
def test_impossible_options_are_refused(option):
    with pytest.raises(GraphwsdError, match="must be from"):
        WalkOptions(**option)
