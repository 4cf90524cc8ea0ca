"""How well induced clusters agree with gold senses.

Read the measures together: one cluster a word gets a high paired F, and one an instance a high V-measure.
"""

import logging
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn import metrics

from graphwsd.base.errors import GraphwsdError
from graphwsd.formats.answers import Labelled

log = logging.getLogger(__name__)


class ClusterScore(NamedTuple):
    """Means over words, with measures in percent. The official ones are SemEval-2010's, weighted by instances."""

    system: str
    subset: str
    words: int
    paired_f: float
    v_measure: float
    ari: float
    clusters: float
    senses: float
    official_f: float
    official_v: float


def score_clusters(gold: Sequence[Labelled], predicted: Sequence[Labelled]) -> list[ClusterScore]:
    """The first label counts. A word's instances that have no cluster form one more."""
    words = _paired(gold, predicted)
    short = [word for word in words if len(word.rsplit(".", 1)[0]) == 1]
    subsets = {"all": list(words)}
    if short:
        subsets |= {"one character": short, "longer": [word for word in words if word not in short]}
    scores = []
    for system in ("predicted", "one cluster"):
        measured = {
            word: _measure(
                [sense for sense, _ in pairs], [label if system == "predicted" else None for _, label in pairs]
            )
            for word, pairs in words.items()
        }
        for subset, chosen in subsets.items():
            if chosen:
                table = np.array([measured[word] for word in chosen])
                official = np.average(table[:, -2:], 0, [len(words[word]) for word in chosen])
                values = np.append(table[:, :-2].mean(0), official).round(2) + 0.0  # no negative zero
                scores.append(ClusterScore(system, subset, len(chosen), *values.tolist()))
    return scores


def _paired(gold: Sequence[Labelled], predicted: Sequence[Labelled]) -> dict[str, list[tuple[str, str | None]]]:
    """Each word's gold senses, with the cluster of each. Some formats repeat ids from word to word."""
    uses = Counter(item.id for item in gold) | Counter(item.id for item in predicted)
    answers = {(item.id, item.word if uses[item.id] > 1 else ""): item for item in predicted if item.labels}
    words = defaultdict(list)
    for name, word, senses in gold:
        answer = answers.get((name, word if uses[name] > 1 else ""))
        if senses:
            words[word or (answer.word if answer else "")].append((senses[0], answer.labels[0] if answer else None))
    clusters = [cluster for pairs in words.values() for _, cluster in pairs]
    if not any(clusters):
        raise GraphwsdError("the two files have no labelled id in common")
    if "" in words:
        log.warning("%d instances name no word, so they are scored as one word", len(words[""]))
    if missing := clusters.count(None):
        log.warning("%d of %d instances have no cluster; each word's count as one more", missing, len(clusters))
    return words


def _measure(senses: Sequence[Hashable], clusters: Sequence[Hashable]) -> list[float]:
    """One word's values for the fields of `ClusterScore`, from `paired_f` on."""
    truth, answer = _numbered(senses), _numbered(clusters)
    table = metrics.cluster.contingency_matrix(truth, answer)
    sense_sizes, cluster_sizes = table.sum(1), table.sum(0)
    right, claimed = _pairs(table), _pairs(sense_sizes) + _pairs(cluster_sizes)
    # The official scorer counts a lone instance as a pair with itself, which is right if it is alone on both sides.
    lone_right = table[sense_sizes == 1][:, cluster_sizes == 1].sum()
    lone = (sense_sizes == 1).sum() + (cluster_sizes == 1).sum()
    v_measure = 100 * metrics.v_measure_score(truth, answer)
    return [
        200 * right / claimed if claimed else 100,
        v_measure,
        100 * metrics.adjusted_rand_score(truth, answer),
        len(cluster_sizes),
        len(sense_sizes),
        200 * (right + lone_right) / (claimed + lone),
        v_measure,
    ]


def _numbered(labels: Sequence[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]


def _pairs(sizes: np.ndarray) -> int:
    return int((sizes * (sizes - 1) // 2).sum())
