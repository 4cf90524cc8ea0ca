import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from graphwsd.wsd.skipgram import SkipGram, learn_pairs


def slow_twin(sense_vectors, word_vectors, senses, contexts, rate):
    for sense, (word, *noise) in zip(senses, contexts, strict=True):
        step = np.zeros(sense_vectors.shape[1])
        for other, label in [(word, 1), *((other, 0) for other in noise if other != word)]:
            error = label - 1 / (1 + np.exp(-sense_vectors[sense] @ word_vectors[other]))
            step += rate * error * word_vectors[other]
            word_vectors[other] += rate * error * sense_vectors[sense]
        sense_vectors[sense] += step


@given(st.integers(0, 2**32), st.integers(1, 40), st.integers(0, 60), st.integers(0, 6))
def test_kernel_matches_its_slow_twin(seed, dimensions, pairs, negatives):
    random = np.random.default_rng(seed)
    fast = [random.normal(0, 0.5, (rows, dimensions)).astype(np.float32) for rows in (4, 7)]
    slow = [table.astype(float) for table in fast]
    senses, contexts = random.integers(4, size=pairs), random.integers(7, size=(pairs, 1 + negatives), dtype=np.int32)
    learn_pairs(*fast, senses, contexts, np.float32(0.05))
    slow_twin(*slow, senses, contexts, 0.05)
    for ours, twins in zip(fast, slow, strict=True):
        np.testing.assert_allclose(ours, twins, atol=1e-4)


def test_scores_approach_shifted_pointwise_mutual_information():
    """The optimum of the objective, with noise words that equal the true word left out."""
    random = np.random.default_rng(0)
    shares = np.array([[0.5, 0.3, 0.15, 0.05], [0.1, 0.1, 0.3, 0.5]])
    counts = np.array([81.0, 16, 16, 81])
    model = SkipGram(2, np.tile(counts, 25), dimensions=8, negatives=2, random=random)
    noise = counts**0.75 / (25 * (counts**0.75).sum())
    for rate in np.geomspace(0.05, 0.0005, 40):
        senses = random.integers(2, size=20_000)
        words = (random.random((20_000, 1)) > shares.cumsum(1)[senses]).sum(1)
        model.learn(senses, words, rate, random)
    expected = np.log(shares / (2 * noise * (1 - shares)))
    np.testing.assert_allclose(model.sense_vectors @ model.word_vectors[:4].T, expected, atol=0.15)
