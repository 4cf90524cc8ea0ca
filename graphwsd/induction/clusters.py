"""From a method's labels to clusters that a person can read: sizes, keywords and typical contexts."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphwsd.base.arrays import Floats
from graphwsd.base.instances import Instance
from graphwsd.induction.words import SAMPLE, Labels, Method, Word, count_words
from graphwsd.text.analyser import Analyser
from graphwsd.text.chinese import is_chinese, simplified

FITS = 0.5
"""The lowest score of a match."""

KEYWORDS = 8
EXAMPLES = 3
_EXAMPLE_REACH = 60


class Match(NamedTuple):
    lexicon: str
    sense: str
    score: float


@dataclass(frozen=True)
class Cluster:
    """One induced sense."""

    lemma: str
    pos: str | None
    label: str
    """As `bank.n#1`, where 1 is the word's largest cluster."""
    members: list[Instance]
    """The most typical first."""
    typicality: list[float | None]
    """A member's mean similarity to the others, less that to other clusters. None outside the sample."""
    keywords: list[str]
    name: str | None = None
    """What a user has called it in the graph."""
    matches: tuple[Match, ...] = ()
    """The word's senses in a lexicon that fit it, best first."""
    novelty: float | None = None
    """From 0 to 1: how likely it seems that the lexicon lacks this sense."""
    nearest: tuple[str, ...] = ()
    """The senses of other words that lie nearest to it."""

    @property
    def is_missing(self) -> bool:
        """Whether it was compared with a lexicon, and fits no sense there."""
        return self.novelty is not None and self.novelty > 1 - FITS

    @property
    def size(self) -> int:
        return len(self.members)

    @property
    def examples(self) -> list[str]:
        """The most typical contexts, shortened, with the target in brackets."""
        return list(dict.fromkeys(map(_excerpt, self.members[:100])))[:EXAMPLES]


class Clusterer(NamedTuple):
    """All that a worker needs, apart from the word."""

    method: Method
    analyser: Analyser
    senses: int | None
    seed: int


def find_clusters(job: Clusterer, word: Word) -> list[Cluster]:
    """The word's clusters, largest first."""
    labels, similarity = job.method(word, job.senses, job.seed)
    sample = labels[:SAMPLE]
    typicality = _typicality(similarity, sample)
    forms, counts = word.bags or count_words(job.analyser, Word(word.lemma, word.pos, word.copies[:SAMPLE]))
    holding = (counts[:SAMPLE] > 0).astype(np.float32)
    sizes = Counter(label for label, copies in zip(labels.tolist(), word.copies, strict=True) for _ in copies)
    clusters = []
    for number, (label, _) in enumerate(sizes.most_common(), 1):
        rows = sorted(np.flatnonzero(labels == label).tolist(), key=lambda row: -typicality.get(row, -np.inf))
        members = [instance for row in rows for instance in word.copies[row]]
        scores = [typicality.get(row) for row in rows for _ in word.copies[row]]
        keywords = [
            forms[column]
            for column in _key_columns((sample == label) @ holding, holding.sum(0), (sample == label).mean())
        ]
        if is_chinese(job.analyser.language):
            keywords = [_as_written(keyword, members) for keyword in keywords]
        clusters.append(Cluster(word.lemma, word.pos, f"{word.name}#{number}", members, scores, keywords))
    return clusters


def _typicality(similarity: Floats, labels: Labels) -> dict[int, float]:
    together = labels[:, None] == labels
    others = together & ~np.eye(len(labels), dtype=bool)
    inside = (similarity * others).sum(1) / np.maximum(others.sum(1), 1)
    outside = (similarity * ~together).sum(1) / np.maximum((~together).sum(1), 1)
    return dict(enumerate((inside - outside).round(4).tolist()))


def _key_columns(inside: Floats, everywhere: Floats, share: float) -> list[int]:
    """Words that many of a cluster's contexts hold, and few others. It has this `share` of all contexts."""
    own = inside / np.maximum(everywhere, 1)
    scores = inside * own * (own >= share)
    if scores[inside > 1].any():  # a word of a single context is only better than nothing
        scores[inside <= 1] = 0
    return [column for column in np.argsort(-scores, kind="stable")[:KEYWORDS] if scores[column] > 0]


def _as_written(keyword: str, members: list[Instance]) -> str:
    """In Traditional characters if the corpus is."""
    for member in members:
        if (start := simplified(member.text).find(keyword)) >= 0:
            return member.text[start : start + len(keyword)]
    return keyword


def _excerpt(instance: Instance) -> str:
    _, text, start, stop, *_ = instance
    before = text[:start] if start <= _EXAMPLE_REACH else "…" + text[start - _EXAMPLE_REACH : start]
    after = text[stop:] if len(text) - stop <= _EXAMPLE_REACH else text[stop : stop + _EXAMPLE_REACH] + "…"
    return " ".join(f"{before}[{text[start:stop]}]{after}".split())
