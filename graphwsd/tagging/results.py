"""From a batch's scores to its results: each word's senses with their probabilities, the likeliest first."""

import math
from numbers import Real

import numpy as np

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.kernels import Records, kernel
from graphwsd.formats.annotations import PART, Annotations
from graphwsd.formats.buffers import DECIMALS
from graphwsd.tagging.batch import Batch
from graphwsd.text.reader import Analysis

TIE = 1e-9
"""Numbers closer than this are equal, so that the order of a sum never decides between two senses."""

_NO_PARTS = np.empty(0, PART)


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


def check_probability(least: float) -> float:
    if not (isinstance(least, Real) and 0 <= least <= 1):
        raise GraphwsdError(f"the minimum probability must be a number from 0 to 1, such as 0.8, not {least!r}")
    return least


def first_needed(analysis: Analysis, start: int) -> int:
    """The byte from which words must be scored. An entry that begins before `start` can have a part after it."""
    if not start:
        return 0
    heads = analysis.parts["word"][analysis.parts["start"] >= start]
    return int(analysis.words["start"][heads].min(initial=start))


def annotate(analysis: Analysis, batch: Batch, start: int, min_probability: float) -> Annotations:
    """The normalised batch from the byte `start` on, in the form that is written. An unsure word loses its `best`."""
    targets, candidates = batch.targets, batch.candidates
    ranking, rows = np.empty(len(candidates), np.int32), np.empty(len(targets), np.int32)
    _rank(batch.words, Annotations(targets, rows, candidates, ranking, _NO_PARTS))
    if min_probability and len(candidates):  # by the figure that is shown
        targets["best"][candidates["probability"][targets["best"]].round(DECIMALS) < min_probability] = -1
    earlier = int(targets["start"].searchsorted(start)) if start else 0
    parts = _parts(analysis, targets, earlier) if len(analysis.parts) and len(targets) else _NO_PARTS
    return Annotations(targets[earlier:], rows[earlier:], candidates, ranking, parts)


def _parts(analysis: Analysis, targets: Records, earlier: int) -> Records:
    numbers = targets["word"].searchsorted(analysis.parts["word"]).clip(max=len(targets) - 1)
    answered = targets["word"][numbers] == analysis.parts["word"]
    later, numbers = analysis.parts[answered], numbers[answered]
    parts = np.empty(len(later), PART)
    for own, shared in zip(("start", "stop", "row"), ("first", "last", "best"), strict=True):
        parts[own], parts[shared] = later[own], targets[shared][numbers]
    parts["head"], parts["target"] = analysis.words["row"][later["word"]], numbers - earlier
    return parts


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
