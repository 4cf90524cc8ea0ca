import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import silhouette_score

from graphwsd.induction.words import unit
from graphwsd.report.maps import flatten
from graphwsd.report.sampling import LINES, LINES_A_WORD, Frequency, quotas


@given(
    st.dictionaries(st.text(max_size=3), st.builds(Frequency, st.integers(1, 10**9), st.booleans())),
    st.integers(1, 5000),
)
def test_quotas_keep_to_the_budget_and_leave_no_word_out(words, lines):
    found = quotas(words, lines)
    assert [lemma for lemma, _, _ in found] == list(words)
    assert sum(quota for _, quota, _ in found) <= lines
    assert all(quota <= min(words[lemma].contexts, LINES_A_WORD) and least >= 1 for lemma, quota, least in found)


def test_a_small_corpus_is_shown_whole():
    found = quotas({"a": Frequency(700, True), "b": Frequency(3, False), "c": Frequency(50_000, False)})
    assert [quota for _, quota, _ in found] == [700, 3, LINES_A_WORD]


def test_in_a_large_corpus_ambiguous_words_get_most_lines():
    words = {str(rank): Frequency(500_000 // rank, rank % 5 == 1) for rank in range(1, 50_001)}
    found = {lemma: quota for lemma, quota, _ in quotas(words)}
    assert 0.5 * LINES < sum(found.values()) <= LINES
    assert found["101"] > 5 * found["100"] > 0


def test_a_map_keeps_groups_apart_but_makes_up_none():
    random = np.random.default_rng(0)
    labels = np.arange(150) % 3
    noise = random.normal(size=(150, 50))
    assert silhouette_score(flatten(unit(random.normal(size=(3, 50))[labels] + 1.5 * noise)), labels) > 0.7
    assert silhouette_score(flatten(unit(noise)), labels) < 0.1
    assert np.isfinite(flatten(np.ones((8, 5), np.float32))).all()
