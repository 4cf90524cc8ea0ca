"""From a batch's scores to its results: each word's senses with their probabilities, the likeliest first."""

import math

from graphwsd.base.kernels import kernel
from graphwsd.formats.results import Results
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
            known = candidates[at].sense >= 0
            candidates[at].probability = (
                1.0 if at == best else math.exp(candidates[at].score - highest) if known else 0.0
            )
            total += candidates[at].probability
        for at in range(target.first, target.last if best >= 0 else 0):
            candidates[at].probability /= total
        target.best = best


@kernel
def rank(results: Results) -> None:
    """Sort each target's candidates, the best first, and leave out those that the lexicon lacks."""
    candidates = results.candidates
    for target in results.targets:
        last = target.first
        for at in range(target.first, target.last):
            probability, sense, lemma = candidates[at].probability, candidates[at].sense, candidates[at].lemma
            if sense < 0:
                continue
            place, last = last, last + 1
            while place > target.first and (at == target.best or candidates[place - 1].probability < probability - TIE):
                candidates[place], place = candidates[place - 1], place - 1
            candidates[place].probability, candidates[place].sense, candidates[place].lemma = probability, sense, lemma
        target.last, target.best = last, target.first if last > target.first else -1
