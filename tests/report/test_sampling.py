import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import silhouette_score

from graphwsd.base.progress import silent
from graphwsd.induction.words import unit
from graphwsd.report.corpus import corpus_words
from graphwsd.report.maps import flatten
from graphwsd.report.sampling import LINES, LINES_A_WORD, Cell, Frequency, Line, quotas
from graphwsd.text.analyser import Analyser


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


def test_rare_senses_can_take_a_word_past_its_quota():
    lines = [Line(f"word{n % 7} text{n} ", "bank", "", "a.txt", None, 0.5, False) for n in range(LINES_A_WORD + 10)]
    cells = [Cell("bank", "n", None, {"label": f"bank.{n}"}, 505, lines[n::2]) for n in range(2)]
    (word,) = corpus_words(cells, Analyser("en"), silent)
    assert len(word["lines"]) == len(lines)
