"""From a batch's scores to its results: each word's senses with their probabilities, the likeliest first."""

import math

import numpy as np

from graphwsd.base.kernels import Records, kernel
from graphwsd.formats.annotations import Annotations
from graphwsd.tagging.batch import Batch

TIE = 1e-9
"""Numbers closer than this are equal, so that the order of a sum never decides between two senses."""


@kernel
def normalise(batch: Batch) -> None:
    """Set each `probability` to exp(score) / Σ exp(score), and each target's `best`: of equals, the first."""
    candidates = batch.candidates
    for target in batch.targets:
        best, highest, total = -1, -math.inf, 0.0
        for at in range(target.first, target.last):
            if candidates[at].score > highest + TIE:
                best, highest = at, candidates[at].score
        for at in range(target.first, target.last):
            candidate = candidates[at]
            candidate.probability = 1.0 if at == best else math.exp(candidate.score - highest) if best >= 0 else 0.0
            total += candidate.probability
        for at in range(target.first, target.last if total > 1 else 0):
            candidates[at].probability /= total
        target.best = best


def annotate(batch: Batch) -> Annotations:
    """The normalised batch, in the form that is written."""
    ranking, rows = np.empty(len(batch.candidates), np.int32), np.empty(len(batch.targets), np.int32)
    annotations = Annotations(batch.targets, rows, batch.candidates, ranking)
    _rank(batch.words, annotations)
    return annotations


@kernel
def _rank(words: Records, annotations: Annotations) -> None:
    """Fill in `rows` and `ranking`. Equals keep their order, and senses that the lexicon lacks come last."""
    candidates, ranking = annotations.candidates, annotations.ranking
    for number, target in enumerate(annotations.targets):
        annotations.rows[number] = words[target.word].row
        for at in range(target.first, target.last):
            place = at
            while place > target.first and (
                at == target.best or candidates[ranking[place - 1]].score < candidates[at].score - TIE
            ):
                ranking[place], place = ranking[place - 1], place - 1
            ranking[place] = at
