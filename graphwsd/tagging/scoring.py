"""The scores that `terms.py` defines, fast: the weighted context vectors are summed first, once for each target.

Vectors and weights are whole numbers. That halves the memory to read, and makes every sum exact: no answer
depends on the order of additions, on where a batch began, or on the processor.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, inlined, kernel, prefetch
from graphwsd.tagging.batch import Batch
from graphwsd.tagging.collocations import collocation, pack
from graphwsd.tagging.neighbours import NO_FORMS, PLACES, form_table, neighbour_row
from graphwsd.tagging.tables import Vectors, dot
from graphwsd.tagging.weights import Weights
from graphwsd.tagging.window import Window
from graphwsd.text.dictionary import AHEAD

Int16s = NDArray[np.int16]
Int32s = NDArray[np.int32]

Stretch = tuple[int, int]
"""The items from the first number up to the second."""

# These keep every sum of vectors within 32 bits. A position holds up to three words: the parts of a compound.
_CONTEXT_COMPONENT, _SENSE_LENGTH = 1 << 13, (1 << 15) - 1
_TALLIES = 1 << 12
_PADDING = 32  # vectors are as long as a multiple of this
_AT_ONCE = 4  # vectors added in one pass, which spares most of the loads and stores


class _Scratch(NamedTuple):
    lemmas: Int32s
    weights: Int32s
    """The lemmas whose vectors are to be added to the far sum for this target, and their weights."""
    far_sum: Int32s
    """Of the weighted vectors in the far window. It is kept up as the window slides."""
    tally: Int32s
    """How many items of the far window have each spelling, modulo the length."""
    context: Int32s


class _Place(NamedTuple):
    """A target among the words, and its lemma's spelling."""

    word: int
    position: int
    sentence: int
    spelling: int


def quantised(weights: Weights) -> Vectors:
    senses, contexts = weights.sense_vectors, weights.context_vectors
    forms = NO_FORMS if weights.neighbour_forms is None else form_table(weights.neighbour_forms)
    if weights.neighbour_vectors is not None:
        contexts = np.vstack([contexts, weights.neighbour_vectors])
    sense_step = math.sqrt(np.einsum("ij,ij->i", senses, senses).max(initial=0)) / _SENSE_LENGTH or 1.0
    context_step = float(max(contexts.max(initial=0), -contexts.min(initial=0))) / _CONTEXT_COMPONENT or 1.0
    step = np.array([sense_step * context_step])
    return Vectors(step, forms, *pack(weights), _in_steps(senses, sense_step), _in_steps(contexts, context_step))


def _in_steps(vectors: NDArray[np.float32], step: float) -> Int16s:
    rows, size = vectors.shape
    steps = np.zeros((rows, size + -size % _PADDING), np.int16)
    for at in range(0, rows, 1 << 14):
        steps[at : at + (1 << 14), :size] = np.rint(vectors[at : at + (1 << 14)] / step)
    return steps


def score(vectors: Vectors, lemmas: Records, window: Window, batch: Batch) -> None:
    """Add what the context says of each candidate to its `score`."""
    listed = np.empty((2, 2 * len(batch.items) + PLACES + _AT_ONCE), np.int32)
    sums, tally = np.zeros((2, vectors.senses.shape[1]), np.int32), np.zeros(_TALLIES, np.int32)
    _score(vectors, lemmas, window, batch, _Scratch(listed[0], listed[1], sums[0], tally, sums[1]))


@kernel
def _score(vectors: Vectors, lemmas: Records, window: Window, batch: Batch, scratch: _Scratch) -> None:
    """score(sense) += v(sense) · (Σ (near + far)(word) v(word) + Σ v(neighbour)) + Σ near(word) collocation(…)"""
    items, near, far = batch.items, (0, 0), (0, 0)
    for number, target in enumerate(batch.targets):
        _prefetch_senses(vectors, batch, number + AHEAD // 2)
        candidates = batch.candidates[target.first : target.last]
        lemma = _contested_lemma(candidates)
        if lemma < 0:
            continue
        word = batch.words[target.word]
        place = _Place(target.word, word.position, word.sentence, lemmas[lemma].spelling)
        reached, near = max(near[1], far[1]), _moved(items, near, place.position, len(window.near) - 1)
        if window.far:
            far = _slide(vectors, window, items, far, place.position, scratch)
        _prefetch_contexts(vectors, items, reached, max(near[1], far[1]))

        count = _list_near(window, items, near, place, scratch)
        if len(vectors.collocations):
            _add_collocations(vectors, window, candidates, scratch, count)
        if window.far:
            count = _list_own(window, items, near, far, place, scratch, count)
        if len(vectors.forms):
            count = _list_neighbours(vectors, len(lemmas), window, batch, place, scratch, count)
        _sum_context(vectors, scratch, count)
        for candidate in candidates:
            if candidate.sense >= 0:
                candidate.score += window.step * vectors.step[0] * dot(vectors.senses[candidate.sense], scratch.context)


@inlined
def _contested_lemma(candidates: Records) -> int:
    """The lemma of the first candidate in the lexicon, or -1 if that has no rival."""
    known, lemma = 0, -1
    for at in range(len(candidates) - 1, -1, -1):
        if candidates[at].sense >= 0:
            known, lemma = known + 1, candidates[at].lemma
    return lemma if known > 1 else -1


@inlined
def _moved(items: Records, stretch: Stretch, position: int, reach: int) -> Stretch:
    """The items within `reach` of `position`. They lie no earlier than `stretch`."""
    first, last = stretch
    while first < len(items) and items[np.uint64(first)].position < position - reach:
        first += 1
    last = max(first, last)
    while last < len(items) and items[np.uint64(last)].position <= position + reach:
        last += 1
    return first, last


@inlined
def _slide(vectors: Vectors, window: Window, items: Records, far: Stretch, position: int, scratch: _Scratch) -> Stretch:
    """Move the far window to `position`, and its sum with it."""
    first, last = _moved(items, far, position, window.far)
    for at in range(far[0], min(far[1], first)):
        _add_far(vectors, window, items[at], -1, scratch)
    for at in range(max(far[1], first), last):
        _add_far(vectors, window, items[at], 1, scratch)
    return first, last


@inlined
def _add_far(vectors: Vectors, window: Window, item: Any, sign: int, scratch: _Scratch) -> None:
    vector, weight = vectors.contexts[item.lemma], np.int32(sign * _far_weight(window, item))
    scratch.tally[item.spelling % _TALLIES] += sign
    for k in range(len(vector)):
        scratch.far_sum[k] += weight * vector[k]


@inlined
def _list_near(window: Window, items: Records, near: Stretch, place: _Place, scratch: _Scratch) -> int:
    """List the near window's lemmas with their weights, and give their number."""
    count = 0
    for at in range(near[0], near[1]):
        item = items[np.uint64(at)]
        weight = int(window.near[np.uint64(abs(item.position - place.position))] * item.weight + 0.5)
        counts = (item.sentence == place.sentence) & (not _is_own(item, place))
        count = _listed(scratch, count, item.lemma, weight * int(counts))
    return count


@inlined
def _list_own(
    window: Window, items: Records, near: Stretch, far: Stretch, place: _Place, scratch: _Scratch, count: int
) -> int:
    """List the target's own lemma with negative weights, which takes it out of the far sum."""
    near_uses = 0
    for at in range(near[0], near[1]):
        near_uses += int(items[np.uint64(at)].spelling == place.spelling)
    all_are_near = window.far >= len(window.near) and scratch.tally[place.spelling % _TALLIES] == near_uses
    first, last = near if all_are_near else far
    for at in range(first, last):
        item = items[np.uint64(at)]
        if _is_own(item, place):
            count = _listed(scratch, count, item.lemma, -_far_weight(window, item))
    return count


@inlined
def _list_neighbours(
    vectors: Vectors, first_row: int, window: Window, batch: Batch, place: _Place, scratch: _Scratch, count: int
) -> int:
    for at in range(PLACES):
        row = first_row + neighbour_row(vectors.forms, batch, place.word, at)
        prefetch(vectors.contexts, row)
        count = _listed(scratch, count, row, int(window.near[0] + 0.5))
    return count


@inlined
def _listed(scratch: _Scratch, count: int, lemma: int, weight: int) -> int:
    scratch.lemmas[np.uint64(count)], scratch.weights[np.uint64(count)] = lemma, weight
    return count + int(weight != 0)


@inlined
def _is_own(item: Any, place: _Place) -> bool:
    return (item.spelling == place.spelling) | (item.word == place.word)


@inlined
def _far_weight(window: Window, item: Any) -> int:
    return int(window.far_weight * item.weight + 0.5)


@inlined
def _add_collocations(vectors: Vectors, window: Window, candidates: Records, scratch: _Scratch, count: int) -> None:
    for candidate in candidates:
        sense = candidate.sense
        if sense >= 0 and vectors.buckets[sense] < vectors.buckets[sense + 1]:
            total = 0.0
            for at in range(count):
                total += scratch.weights[at] * collocation(vectors, sense, scratch.lemmas[at])
            candidate.score += window.step * total


@inlined
def _sum_context(vectors: Vectors, scratch: _Scratch, count: int) -> None:
    """context = far sum + Σ weight · v(lemma), over the `count` listed lemmas"""
    lemmas, weights, far_sum, _, context = scratch
    for spare in range(count, count + _AT_ONCE - 1):
        lemmas[spare], weights[spare] = 0, 0
    for k in range(len(context)):
        context[k] = far_sum[k]
    for at in range(0, count, _AT_ONCE):
        a, b = vectors.contexts[lemmas[at]], vectors.contexts[lemmas[at + 1]]
        c, d = vectors.contexts[lemmas[at + 2]], vectors.contexts[lemmas[at + 3]]
        wa, wb, wc, wd = weights[at], weights[at + 1], weights[at + 2], weights[at + 3]
        for k in range(len(context)):
            context[k] += wa * a[k] + wb * b[k] + wc * c[k] + wd * d[k]


@inlined
def _prefetch_senses(vectors: Vectors, batch: Batch, number: int) -> None:
    target = batch.targets[min(number, len(batch.targets) - 1)]
    for at in range(target.first, target.last if target.last - target.first > 1 else 0):
        prefetch(vectors.senses, batch.candidates[at].sense)


@inlined
def _prefetch_contexts(vectors: Vectors, items: Records, reached_before: int, reached: int) -> None:
    """Keep `AHEAD` items in front of the windows."""
    for at in range(max(reached_before + AHEAD, reached), min(reached + AHEAD, len(items))):
        prefetch(vectors.contexts, items[at].lemma)
