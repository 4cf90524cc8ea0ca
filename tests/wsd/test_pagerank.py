import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.sparse.linalg import spsolve

from graphwsd.lexicons.lexicon import Lemma, Lexicon, Relation, Sense, Synset
from graphwsd.store.neighbourhoods import neighbourhoods_in_graph
from graphwsd.wsd.concepts import Concepts, matrix, strongest
from graphwsd.wsd.pagerank import pushed
from graphwsd.wsd.ppr import PprOptions


def exact(graph, restart):
    """A row for each start. A walk stays at a node with no neighbours."""
    weights = graph.toarray().astype(float)
    weights += np.diag(weights.sum(1) == 0)
    steps = sparse.csc_array(weights / weights.sum(1, keepdims=True))
    identity = sparse.eye_array(len(weights), format="csc")
    return restart * spsolve(identity - (1 - restart) * steps, identity).toarray()


def wordnet():
    """It has every kind of edge: between synsets, between senses, links, a loop, and none at all."""
    synsets = {"a1": "a", "a2": "a", "b1": "b", "c1": "c", "lone": None, "hermit": None}
    return Lexicon(
        "en",
        [Sense(sense, synset=synset) for sense, synset in synsets.items()],
        [Lemma(f"word {sense}", "n", "", (sense,), (1,)) for sense in synsets],
        [Relation(*line.split()) for line in ["a1 ANTONYM c1", "a1 ALSO a2", "lone LINK b1", "c1 ALSO c1"]],
        [Synset(name) for name in ("a", "b", "c", "wordless")],
        [Relation(*line.split()) for line in ["a HYPERNYM b", "b HYPONYM a", "b LINK c", "c HYPERNYM wordless"]],
    )


def test_senses_lend_their_relations_to_their_synsets():
    # The rows are a, b, c, wordless, hermit and lone.
    assert Concepts(wordnet()).graph.toarray().tolist() == [
        [2, 2, 1, 0, 0, 0],
        [2, 0, 4, 0, 0, 4],
        [1, 4, 0, 1, 0, 0],
        [0, 0, 1, 0, 0, 0],
        [0, 0, 0, 0, 0, 0],
        [0, 4, 0, 0, 0, 0],
    ]


edges = st.lists(st.tuples(st.integers(0, 19), st.integers(0, 19), st.integers(1, 4)), min_size=1, max_size=60)


@given(edges, st.sampled_from([0.05, 0.15, 0.6]))
def test_a_fine_push_is_exact_pagerank(edges, restart):
    sources, targets, weights = zip(*edges, strict=True)
    graph = matrix(sources + targets, targets + sources, (20, 20), weights + weights)
    found = pushed(graph, restart=restart, tolerance=1e-7)(np.arange(20))
    assert found.toarray() == pytest.approx(exact(graph, restart), abs=1e-4)


@given(edges)
def test_a_coarse_push_keeps_within_its_stated_error(edges):
    sources, targets, _ = zip(*edges, strict=True)
    graph = matrix(sources + targets, targets + sources, (20, 20)).sign()
    short = exact(graph, 0.15) - pushed(graph, restart=0.15, tolerance=0.005)(np.arange(20)).toarray()
    assert short.min() > -1e-6
    assert (short <= 0.005 * (graph.sum(1) + 1)).all()


@pytest.mark.parametrize("kind", ["wordnet", "saldo"])
def test_walks_in_neo4j_sample_exact_pagerank(client, name, toy, kind):
    lexicon = wordnet() if kind == "wordnet" else toy
    client.load_lexicon(lexicon, name=name)
    users = "MATCH (s:Sense {lexicon: $name}) WITH collect(s) AS ss WITH ss[0] AS a, ss[-1] AS b "
    client.query(users + "CREATE (a)-[:LINK]->(b), (a)-[:ALSO]->(:Note {of: $name})", write=True, name=name)
    graph = Concepts(lexicon).graph
    starts = np.arange(graph.shape[0])[:: 1 if kind == "wordnet" else 20]
    sample = neighbourhoods_in_graph(client.connect(), name, lexicon, PprOptions(walks_per_sense=3000))
    found = sample(starts).toarray()
    assert found == pytest.approx(exact(graph, 0.15)[starts], abs=0.015)
    assert np.array_equal(sample(starts[:1]).toarray(), sample(starts[:1]).toarray())
    client.query("MATCH (note:Note {of: $name}) DETACH DELETE note", write=True, name=name)


@given(st.lists(st.lists(st.integers(0, 3), min_size=5, max_size=5), min_size=1, max_size=5), st.integers(1, 6))
def test_strongest_keeps_each_rows_highest(rows, most):
    kept = strongest(sparse.csr_array(np.array(rows, np.float32)), most).toarray()
    for row, found in zip(rows, kept.tolist(), strict=True):
        best = sorted(range(5), key=lambda at: -row[at])[:most]
        assert found == [value * (at in best) for at, value in enumerate(row)]
