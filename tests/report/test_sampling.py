import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import silhouette_score

from graphwsd.base.arrays import unit
from graphwsd.base.progress import silent
from graphwsd.report.corpus import corpus_data
from graphwsd.report.maps import flatten
from graphwsd.report.sampling import LINES, LINES_A_WORD, WIDTH, Cell, Frequency, Line, quotas, thinned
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
    (word,) = corpus_data(cells, "wn", Analyser("en"), silent)["words"]
    assert len(word["lines"]) == len(lines)


def test_a_sentence_is_on_the_page_once_and_endless_text_is_cut():
    sentence = [
        Line("", "cats", " sleep", "a.txt", None, 1, False),
        Line("cats ", "sleep", "", "a.txt", None, 1, False),
    ]
    endless = Line("x" * (WIDTH + 1), "dog", "y" * WIDTH, "a.txt", None, 1, False)
    cells = [Cell(line.word, None, None, None, 1, [line]) for line in (*sentence, endless)]
    texts = corpus_data(cells, None, Analyser("en"), silent)["texts"]
    assert sorted(texts) == ["a.txt", "cats sleep", f"…{'x' * WIDTH}dog{'y' * WIDTH}"]


def test_long_contexts_make_fewer_lines_but_no_sense_loses_all():
    lines = [Line(f"{number:0996}", "bank", "", "a.txt", None, 1, False) for number in range(100)]
    cells = [Cell("bank", None, None, {"label": "1"}, 99, lines[1:]), Cell("bank", None, None, None, 1, lines[:1])]
    assert thinned(cells, 100_000) == cells
    assert [(cell.size, len(cell.lines)) for cell in thinned(cells, 10_000)] == [(99, 10), (1, 1)]
