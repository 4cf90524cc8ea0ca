"""Probabilities from vectors, as `Scoring` defines them, and the context words that decided them."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, inlined, kernel, record, reordering
from graphwsd.formats.results import TIE
from graphwsd.tagging.batch import Batch
from graphwsd.tagging.collocations import collocation
from graphwsd.tagging.tables import Vectors
from graphwsd.wsd.weights import Scoring

CLUE = record(weight="f8", word="i4")
CLUES = 3

Floats = NDArray[np.float64]


class Window(NamedTuple):
    """A `Scoring`, with the temperature folded into the weights."""

    near: Floats
    """The weight at each distance, within the sentence."""
    far: int
    far_weight: float

    @classmethod
    def of(cls, scoring: Scoring) -> "Window":
        distances = np.maximum(np.arange(scoring.window + 1.0), 1)
        near = distances**-scoring.decay / scoring.temperature
        far = scoring.far_window if scoring.far_weight else 0
        return cls(near, far, scoring.far_weight / scoring.temperature)

    @property
    def reach(self) -> int:
        return max(len(self.near) - 1, self.far)


class _Scratch(NamedTuple):
    lemmas: NDArray[np.int32]
    weights: NDArray[np.float32]
    near: NDArray[np.float32]
    far: Floats
    context: Floats


def score(vectors: Vectors, lemmas: Records, window: Window, batch: Batch) -> None:
    """Turn each candidate's prior into its probability, and set each target's `best`: of equals, the first."""
    room, size = len(batch.items) + 4, vectors.senses.shape[1]
    scratch = _Scratch(
        np.empty(room, np.int32), np.empty(room, np.float32), np.empty(size, np.float32), np.zeros(size), np.empty(size)
    )
    _score(vectors, lemmas, window, batch, scratch)


def explain(vectors: Vectors, lemmas: Records, window: Window, batch: Batch) -> Records:
    """For each scored target, the `CLUES` words that most favour its sense over the runner-up.

    A clue's weight is what its word adds to the log odds. Unused places have the weight 0.
    """
    clues = np.zeros((len(batch.results.targets), CLUES), CLUE)
    _explain(vectors, lemmas, window, batch, clues)
    return clues


@kernel
def _score(vectors: Vectors, lemmas: Records, window: Window, batch: Batch, scratch: _Scratch) -> None:
    items, candidates = batch.items, batch.results.candidates
    near_first = far_first = far_last = 0
    for target in batch.results.targets:
        known = 0
        target.best = -1
        for at in range(target.last - 1, target.first - 1, -1):
            if candidates[at].sense >= 0:
                known, target.best = known + 1, at
        if known < 2:
            for at in range(target.first, target.last):
                candidates[at].probability = 1.0 if at == target.best else 0.0
            continue
        word, own = batch.words[target.word], lemmas[candidates[target.best].lemma].spelling
        near_first = _reach(items, near_first, word.position - (len(window.near) - 1))
        near = _sum_near(vectors, window, batch, near_first, target.word, own, scratch)
        if window.far:
            far_first, far_last = _slide(vectors, items, far_first, far_last, word.position, window.far, scratch.far)
        for k in range(len(scratch.context)):
            scratch.context[k] = scratch.near[k] + window.far_weight * scratch.far[k]
        for item in items[far_first:far_last]:
            if item.spelling == own or item.word == target.word:
                _add(scratch.context, vectors.contexts[item.lemma], -window.far_weight * item.weight)
        for candidate in candidates[target.first : target.last]:
            candidate.probability += _collocations(vectors, candidate.sense, scratch, near)
        target.best = target.first + _softmax(vectors, scratch.context, candidates[target.first : target.last])


@inlined
def _reach(items: Records, at: int, position: int) -> int:
    """The first item from `at` on that is not before `position`."""
    while at < len(items) and items[at].position < position:
        at += 1
    return at


@inlined
def _near_weight(window: Window, batch: Batch, at: int, target: int, own: int) -> float:
    """The weight of item `at` for the word `target`. Other uses of the target's own lemma tell nothing."""
    item, word = batch.items[at], batch.words[target]
    distance = abs(item.position - word.position)
    if distance >= len(window.near) or item.sentence != word.sentence or item.spelling == own or item.word == target:
        return 0.0
    return window.near[distance] * item.weight


@inlined
def _sum_near(vectors: Vectors, window: Window, batch: Batch, at: int, target: int, own: int, scratch: _Scratch) -> int:
    """List the near context's lemmas and weights, and sum their vectors. Return how many there are."""
    lemmas, weights, total, count = scratch.lemmas, scratch.weights, scratch.near, 0
    while at < len(batch.items) and batch.items[at].position < batch.words[target].position + len(window.near):
        lemmas[count], weights[count] = batch.items[at].lemma, _near_weight(window, batch, at, target, own)
        count, at = count + int(weights[count] != 0), at + 1
    for spare in range(count, count + 3):
        lemmas[spare], weights[spare] = 0, 0
    for k in range(len(total)):
        total[k] = 0
    # Four vectors a pass spare most of the loads and stores. The order of the additions stays fixed.
    for first in range(0, count, 4):
        a, b = vectors.contexts[lemmas[first]], vectors.contexts[lemmas[first + 1]]
        c, d = vectors.contexts[lemmas[first + 2]], vectors.contexts[lemmas[first + 3]]
        wa, wb, wc, wd = weights[first], weights[first + 1], weights[first + 2], weights[first + 3]
        for k in range(len(total)):
            total[k] += (wa * a[k] + wb * b[k]) + (wc * c[k] + wd * d[k])
    return count


@inlined
def _collocations(vectors: Vectors, sense: int, scratch: _Scratch, count: int) -> float:
    total = 0.0
    if sense >= 0 and vectors.buckets[sense] < vectors.buckets[sense + 1]:
        for at in range(count):
            total += np.float64(scratch.weights[at]) * collocation(vectors, sense, scratch.lemmas[at])
    return total


@inlined
def _slide(
    vectors: Vectors, items: Records, first: int, last: int, position: int, reach: int, total: Floats
) -> tuple[int, int]:
    """Move the running sum `total` of `items[first:last]` to the items within `reach` of `position`."""
    new_first = _reach(items, first, position - reach)
    new_last = _reach(items, max(last, new_first), position + reach + 1)
    if new_first >= last:
        first = last = new_first
        for k in range(len(total)):
            total[k] = 0
    for item in items[first:new_first]:
        _add(total, vectors.contexts[item.lemma], -item.weight)
    for item in items[last:new_last]:
        _add(total, vectors.contexts[item.lemma], item.weight)
    return new_first, new_last


@inlined
def _add(total: Floats, vector: NDArray[np.float32], weight: float) -> None:
    for k in range(len(total)):
        total[k] += np.float64(weight) * vector[k]


@reordering
def _dot(vector: NDArray[np.float32], other: NDArray[np.floating]) -> float:
    total = np.float64(0)
    for k in range(len(vector)):
        total += np.float64(vector[k]) * other[k]
    return total


@inlined
def _softmax(vectors: Vectors, context: Floats, candidates: Records) -> int:
    best, highest, total = 0, -math.inf, 0.0
    for at, candidate in enumerate(candidates):
        if candidate.sense < 0:
            candidate.probability = -math.inf
            continue
        candidate.probability += _dot(vectors.senses[candidate.sense], context)
        if candidate.probability > highest + TIE or candidates[best].sense < 0:
            best, highest = at, candidate.probability
    for candidate in candidates:
        candidate.probability = math.exp(candidate.probability - highest)
        total += candidate.probability
    for candidate in candidates:
        candidate.probability /= total
    return best


@kernel
def _explain(vectors: Vectors, lemmas: Records, window: Window, batch: Batch, clues: Records) -> None:
    items, candidates, first = batch.items, batch.results.candidates, 0
    reach = max(len(window.near) - 1, window.far)
    for number, target in enumerate(batch.results.targets):
        rival = own = -1
        for at in range(target.last - 1, target.first - 1, -1):
            if candidates[at].sense >= 0:
                own = lemmas[candidates[at].lemma].spelling
                if at != target.best and (rival < 0 or candidates[at].probability >= candidates[rival].probability):
                    rival = at
        if rival < 0:
            continue
        position = batch.words[target.word].position
        first, total = _reach(items, first, position - reach), 0.0
        for at in range(first, _reach(items, first, position + reach + 1)):
            item, weight = items[at], _near_weight(window, batch, at, target.word, own)
            total += weight * collocation(vectors, candidates[target.best].sense, item.lemma)
            total -= weight * collocation(vectors, candidates[rival].sense, item.lemma)
            if abs(item.position - position) <= window.far and item.spelling != own and item.word != target.word:
                weight += window.far_weight * item.weight
            context = vectors.contexts[item.lemma]
            total += weight * _dot(vectors.senses[candidates[target.best].sense], context)
            total -= weight * _dot(vectors.senses[candidates[rival].sense], context)
            if at + 1 == len(items) or items[at + 1].position != item.position:  # a word's items count as one
                _keep(clues[number], total, item.word)
                total = 0.0


@inlined
def _keep(clues: Records, weight: float, word: int) -> None:
    """Insert into clues that are sorted by falling weight."""
    for clue in clues:
        if weight > clue.weight + TIE:
            clue.weight, clue.word, weight, word = weight, word, clue.weight, clue.word
