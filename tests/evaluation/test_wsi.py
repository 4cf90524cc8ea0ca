from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphwsd import Client
from graphwsd.base.errors import GraphwsdError
from graphwsd.evaluation.wsi import score_clusters
from graphwsd.formats.answers import Labelled


def labelled(word, labels):
    return [Labelled(str(number), word, [str(label)]) for number, label in enumerate(labels)]


@pytest.mark.parametrize(
    ("system", "paired_f", "v_measure", "official_f", "official_v"),
    [
        ("duluth-wsi", 41.17, 13.45, 41.05, 9.04),
        ("ksu-kdd", 26.60, 24.62, 36.85, 15.70),
        ("hermit", 28.71, 23.39, 26.71, 16.24),
    ],
)
def test_published_systems_get_their_published_scores(shared_data, system, paired_f, v_measure, official_f, official_v):
    folder = shared_data / "en" / "semeval2010-sample"
    predicted, one = Client().evaluate_wsi(folder / "all.key.xz", folder / f"{system}.key.xz").itertuples()
    assert (predicted.paired_f, predicted.v_measure) == (paired_f, v_measure)
    assert (predicted.official_f, predicted.official_v) == (official_f, official_v)
    assert (one.paired_f, one.official_f, one.v_measure, one.ari, one.clusters) == (60.68, 63.43, 0, 0, 1)


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 3)), min_size=4))
def test_paired_f_counts_pairs(pairs):
    senses, clusters = zip(*pairs, strict=True)
    true, claimed = (
        {(i, j) for i, j in combinations(range(len(pairs)), 2) if x[i] == x[j]} for x in (senses, clusters)
    )
    score = score_clusters(labelled("bank", senses), labelled("bank", clusters))[0]
    assert score.paired_f == pytest.approx(200 * len(true & claimed) / (len(true) + len(claimed)), abs=0.01)


def test_one_character_words_are_scored_apart_and_ids_may_repeat_between_words():
    gold = labelled("打", "aabb") + labelled("中心.n", "aabb")
    scores = score_clusters(gold, labelled("中心.n", "xyxy") + labelled("打", "xxyy"))
    assert [(s.subset, s.ari) for s in scores[:3]] == [("all", 25), ("one character", 100), ("longer", -50)]


def test_files_with_nothing_in_common_are_refused():
    with pytest.raises(GraphwsdError, match="in common"):
        score_clusters(labelled("bank", "ab"), [Labelled("other", "bank", ["x"])])
