"""Probabilities from vectors, as `Scoring` defines them.

Vectors and weights are whole numbers. That halves the memory to read, and makes every sum exact: no answer
depends on the order of additions, on where a batch began, or on the processor.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, inlined, kernel, prefetch, wide
from graphwsd.tagging.batch import Batch
from graphwsd.tagging.collocations import collocation, pack
from graphwsd.tagging.tables import Vectors
from graphwsd.tagging.weights import Weights
from graphwsd.tagging.window import Place, Window, far_weight_of, first_from, is_own, near_weight_of
from graphwsd.text.dictionary import AHEAD

Int16s = NDArray[np.int16]
Int32s = NDArray[np.int32]

# These keep every sum within 32 bits. A position holds up to three words: the parts of a compound.
_CONTEXT_COMPONENT = 1 << 13
_SENSE_LENGTH, _CONTEXT_LENGTH = (1 << 15) - 1, 60_000
_TALLIES = 1 << 12
_PADDING = 32  # vectors are as long as a multiple of this


class _Scratch(NamedTuple):
    lemmas: Int32s
    weights: Int32s
    far: Int32s
    tally: Int32s
    """How many items of the far window have each spelling, modulo the length."""
    total: Int32s
    context: Int16s


def quantised(weights: Weights) -> Vectors:
    senses, contexts = weights.sense_vectors, weights.context_vectors
    sense_step = math.sqrt(np.einsum("ij,ij->i", senses, senses).max(initial=0)) / _SENSE_LENGTH or 1.0
    context_step = float(max(contexts.max(initial=0), -contexts.min(initial=0))) / _CONTEXT_COMPONENT or 1.0
    step = np.array([sense_step * context_step])
    return Vectors(step, *pack(weights), _in_steps(senses, sense_step), _in_steps(contexts, context_step))


def _in_steps(vectors: NDArray[np.float32], step: float) -> Int16s:
    rows, size = vectors.shape
    steps = np.zeros((rows, size + -size % _PADDING), np.int16)
    for at in range(0, rows, 1 << 14):
        steps[at : at + (1 << 14), :size] = np.rint(vectors[at : at + (1 << 14)] / step)
    return steps


def score(vectors: Vectors, lemmas: Records, window: Window, batch: Batch) -> None:
    """Add what the context says of each candidate to its `score`."""
    listed = np.empty((2, 2 * len(batch.items) + 4), np.int32)
    sums, tally = np.zeros((2, vectors.senses.shape[1]), np.int32), np.zeros(_TALLIES, np.int32)
    scratch = _Scratch(listed[0], listed[1], sums[0], tally, sums[1], sums[1].astype(np.int16))
    _score(vectors, lemmas, window, batch, scratch)


@kernel
def _score(vectors: Vectors, lemmas: Records, window: Window, batch: Batch, scratch: _Scratch) -> None:
    items, candidates = batch.items, batch.candidates
    near_first = near_last = far_first = far_last = fetched = 0
    for number, target in enumerate(batch.targets):
        _prefetch_senses(vectors, batch, number + AHEAD // 2)
        known, leader = 0, -1
        for at in range(target.last - 1, target.first - 1, -1):
            if candidates[at].sense >= 0:
                known, leader = known + 1, at
        if known < 2:
            continue
        position, own = batch.words[target.word].position, lemmas[candidates[leader].lemma].spelling
        place = Place(target.word, position, batch.words[target.word].sentence, own)
        near_first = first_from(items, near_first, position - (len(window.near) - 1))
        near_last = first_from(items, near_last, position + len(window.near))
        if window.far:
            far_first, far_last = _slide(vectors, window, items, far_first, far_last, position, scratch)
        reached = max(near_last, far_last)
        for at in range(max(fetched, reached), min(reached + AHEAD, len(items))):
            fetched = at + 1
            prefetch(vectors.contexts, items[at].lemma)

        count = uses = 0
        for at in range(near_first, near_last):
            item = items[np.uint64(at)]
            uses += int(item.spelling == own)
            count = _listed(scratch, count, item.lemma, near_weight_of(window, item, place))
        for at in range(target.first, target.last):
            candidates[at].score += window.step * _collocations(vectors, candidates[at].sense, scratch, count)
        only_near = window.far >= len(window.near) and scratch.tally[own & (_TALLIES - 1)] == uses
        for at in range(near_first, near_last) if only_near else range(far_first, far_last):
            if is_own(items[at], place):
                count = _listed(scratch, count, items[at].lemma, -far_weight_of(window, items, at))
        step = _sum_context(vectors, scratch, count) * vectors.step[0] * window.step
        for at in range(target.first, target.last):
            sense = candidates[at].sense
            if sense >= 0:
                candidates[at].score += step * _dot(vectors.senses[sense], scratch.context)


@inlined
def _prefetch_senses(vectors: Vectors, batch: Batch, number: int) -> None:
    targets, candidates = batch.targets, batch.candidates
    if number < len(targets) and targets[number].last - targets[number].first > 1:
        for at in range(targets[number].first, targets[number].last):
            prefetch(vectors.senses, candidates[at].sense)


@inlined
def _listed(scratch: _Scratch, count: int, lemma: int, weight: int) -> int:
    scratch.lemmas[np.uint64(count)], scratch.weights[np.uint64(count)] = lemma, weight
    return count + int(weight != 0)


@inlined
def _collocations(vectors: Vectors, sense: int, scratch: _Scratch, count: int) -> float:
    total = 0.0
    if len(vectors.collocations) and sense >= 0:
        for at in range(count):
            total += scratch.weights[at] * collocation(vectors, sense, scratch.lemmas[at])
    return total


@inlined
def _slide(
    vectors: Vectors, window: Window, items: Records, first: int, last: int, position: int, scratch: _Scratch
) -> tuple[int, int]:
    """Move the running sum of `items[first:last]` to the far window around `position`."""
    new_first = first_from(items, first, position - window.far)
    new_last = first_from(items, max(last, new_first), position + window.far + 1)
    for at in range(first, min(last, new_first)):
        _add_far(vectors, window, items, at, -1, scratch)
    for at in range(max(last, new_first), new_last):
        _add_far(vectors, window, items, at, 1, scratch)
    return new_first, new_last


@inlined
def _add_far(vectors: Vectors, window: Window, items: Records, at: int, sign: int, scratch: _Scratch) -> None:
    vector, weight = vectors.contexts[items[at].lemma], np.int32(sign * far_weight_of(window, items, at))
    scratch.tally[items[at].spelling & (_TALLIES - 1)] += sign
    for k in range(len(vector)):
        scratch.far[k] += weight * vector[k]


@inlined
def _sum_context(vectors: Vectors, scratch: _Scratch, count: int) -> float:
    """Add the listed vectors to the far sum, and shorten that to 16 bits. Return what one step is then worth."""
    lemmas, weights, far, _, total, context = scratch
    for spare in range(count, count + 3):
        lemmas[spare], weights[spare] = 0, 0
    for k in range(len(total)):
        total[k] = far[k]
    for at in range(0, count, 4):  # four vectors a pass spare most of the loads and stores
        a, b = vectors.contexts[lemmas[at]], vectors.contexts[lemmas[at + 1]]
        c, d = vectors.contexts[lemmas[at + 2]], vectors.contexts[lemmas[at + 3]]
        wa, wb, wc, wd = weights[at], weights[at + 1], weights[at + 2], weights[at + 3]
        for k in range(len(total)):
            total[k] += wa * a[k] + wb * b[k] + wc * c[k] + wd * d[k]
    largest = np.int32(1)
    for k in range(len(total)):
        largest = max(largest, np.int32(abs(total[k])))
    scale = np.float32(_CONTEXT_LENGTH / math.sqrt(len(total)) / largest)
    for k in range(len(total)):
        context[k] = np.int32(np.rint(np.float32(total[k]) * scale))
    return 1 / np.float64(scale)


@inlined
def _dot(sense: Int16s, context: Int16s) -> int:
    total = np.int32(0)
    for k in range(len(sense)):
        total = np.int32(total + np.int32(sense[k]) * np.int32(context[k]))
    return wide(total)
