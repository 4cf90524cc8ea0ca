import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from graphwsd.base.arrays import unit
from graphwsd.induction import kmeans
from graphwsd.induction.relevance import relevance_graph, spread, tf_idf, transitions
from graphwsd.induction.words import count_matrix

FORMS = ["river", "flood", "sandbag", "water", "fish", "lake", "bridge"]
EXAMPLE = count_matrix(
    [["river", "flood", "sandbag"], ["river", "water", "fish"], ["water", "lake", "bridge"]],
    {form: column for column, form in enumerate(FORMS)},
)


def exact(counts, graph):
    steps = graph / np.maximum(graph.sum(1, keepdims=True), 1e-30)
    return np.linalg.solve(np.eye(len(graph)) - 0.85 * steps.T, 0.15 * counts.T).T


@pytest.mark.parametrize(("weights", "expected"), [(EXAMPLE, 0.120), (tf_idf(EXAMPLE), 0.101)])
def test_the_papers_example_reaches_words_two_steps_away(weights, expected):
    spread_out = spread(EXAMPLE.toarray(), transitions(relevance_graph(weights)))
    assert spread_out[0, -2:] == pytest.approx([expected, expected], abs=5e-4)
    assert spread_out == pytest.approx(exact(EXAMPLE.toarray(), (weights.T @ weights).toarray()), abs=1e-3)


@given(arrays(np.float32, st.tuples(st.integers(1, 6), st.integers(1, 9)), elements=st.sampled_from([0, 0, 1, 2])))
def test_spreading_equals_an_exact_solve(counts):
    graph = relevance_graph(tf_idf(sparse.csr_array(counts)), edges=3)
    assert (graph.data > 0).all() and np.diff(graph.indptr).max() <= 3
    assert spread(counts, transitions(graph)) == pytest.approx(exact(counts, graph.toarray()), abs=2e-3)


@pytest.mark.parametrize("seed", range(3))
def test_the_graph_is_the_papers_matrix_cut_to_its_strongest_edges(seed):
    weights = sparse.random_array((40, 300), density=0.1, rng=seed).tocsr()
    values, vectors = np.linalg.eigh((weights.T @ weights).toarray())
    rank = next(rank for rank in range(1, 41) if values[-rank:].sum() >= 0.85 * values.sum())
    full = vectors[:, -rank:] * values[-rank:] @ vectors[:, -rank:].T
    strongest = np.where(full >= np.sort(full)[:, [-5]], full.clip(0), 0)
    assert rank < 40
    assert relevance_graph(weights, edges=5).toarray() == pytest.approx(strongest, abs=1e-8)


def test_pk2_takes_the_last_gain_that_stands_out():
    assert kmeans.pk2(np.cumprod([1, 1.5, 1.4, 1.05, 1.02, 1.01, 1.01, 1.01])) == 3
    assert kmeans.pk2(np.cumprod([1, 1.5, 1.1, 1.05, 1.02, 1.01, 1.01, 1.01])) == 2
    assert kmeans.pk2([4, 4, 4, 4]) == 1


@pytest.mark.parametrize("senses", [2, 3])
def test_kmeans_and_pk2_find_clear_senses(senses):
    truth = np.arange(60) % senses
    vectors = unit(np.eye(40)[truth] + np.random.default_rng(0).normal(0, 0.05, (60, 40)))
    labels = kmeans.cluster(vectors @ vectors.T, None, 0)
    assert len(set(labels)) == len(set(zip(labels, truth, strict=True))) == senses
