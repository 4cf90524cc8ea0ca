"""The definition of a candidate's score, as a term for each context word. `scoring.py` is its fast twin.

    score(sense) = log prior + Σ term(sense, word) + Σ v(sense) · v(neighbour)
    term(sense, word) = (near(word) + far(word)) · v(sense) · v(word) + near(word) · collocation(sense, word)

`near` is `distance ** -decay` within the window and the sentence, and `far` is constant within the far window. Both are
divided by the temperature and scaled by the share of the word's reading. Uses of the target's own lemma weigh nothing.
Only a model that labels have taught has vectors for `neighbours.py`, whose terms are divided by the temperature too.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, interpreted, kernel
from graphwsd.tagging.batch import Batch
from graphwsd.tagging.collocations import collocation
from graphwsd.tagging.neighbours import PLACES, neighbour_rows
from graphwsd.tagging.tables import Vectors, dot
from graphwsd.tagging.window import Window

Floats = NDArray[np.float64]


class ContextWeights(NamedTuple):
    """A row for each target, with a column for each item within reach. Short rows are filled up with weight 0."""

    items: NDArray[np.intp]
    """Places in `Batch.items`. They rise by one along a row, until the last of the batch."""
    near: Floats
    far: Floats


def context_weights(window: Window, lemmas: Records, batch: Batch, targets: Records) -> ContextWeights:
    """For one or more of the batch's targets, in their order."""
    words, positions = batch.words[targets["word"], None], batch.items["position"]
    first = np.searchsorted(positions, words["position"] - window.reach)
    last = np.searchsorted(positions, words["position"] + window.reach, "right")
    columns = first + np.arange((last - first).max(initial=0))
    items = columns.clip(max=len(positions) - 1)
    sentence, spelling, word, share = (batch.items[name][items] for name in ("sentence", "spelling", "word", "weight"))

    is_own = (word == targets["word"][:, None]) | (spelling == _spellings(lemmas, batch, targets)[:, None])
    weight = window.step * share * ((columns < last) & ~is_own)
    distance = np.abs(positions[items] - words["position"])
    near = np.append(window.near, 0).take(distance, mode="clip") * (sentence == words["sentence"])
    return ContextWeights(items, weight * near, weight * window.far_weight * (distance <= window.far))


def terms(vectors: Vectors, batch: Batch, weights: ContextWeights, senses: NDArray[np.int32]) -> Floats:
    """What each item adds to the score of one sense of each target, in the shape of `weights`."""
    lemmas, result = batch.items["lemma"][weights.items], weights.near + weights.far
    _multiply(vectors, senses, lemmas, result)
    if len(rows := np.flatnonzero(vectors.buckets[senses] < vectors.buckets[senses + 1])):
        with interpreted():  # as plain Python, it takes whole arrays
            result[rows] += weights.near[rows] * collocation(vectors, senses[rows, None], lemmas[rows])  # type: ignore[arg-type]
    return result


def neighbour_terms(
    vectors: Vectors, lemmas: Records, window: Window, batch: Batch, targets: Records, senses: NDArray[np.int32]
) -> Floats:
    """What the neighbour in each place adds to the score of one sense of each target."""
    result = np.full((len(targets), PLACES), window.step * window.near[0] * bool(len(vectors.forms)))
    if len(vectors.forms):
        _multiply(vectors, senses, len(lemmas) + neighbour_rows(vectors.forms, batch, targets), result)
    return result


def _spellings(lemmas: Records, batch: Batch, targets: Records) -> NDArray[np.int32]:
    """That of each target's first candidate in the lexicon, or -1."""
    start, stop = targets["first"][0], targets["last"][-1]
    owners = np.append(batch.candidates["lemma"][start:stop], 0)  # the last is for a target that has none
    known = np.flatnonzero(owners >= 0)
    firsts = known[np.searchsorted(known, targets["first"] - start)]
    return np.where(start + firsts < targets["last"], lemmas["spelling"][owners[firsts]], -1)


@kernel
def _multiply(vectors: Vectors, senses: NDArray[np.int32], lemmas: NDArray[np.int32], weights: Floats) -> None:
    """weights[t, w] *= v(senses[t]) · v(lemmas[t, w]). NumPy would first copy a vector for every cell."""
    for row, sense in enumerate(senses):
        for column, lemma in enumerate(lemmas[row]):
            if weights[row, column]:
                weights[row, column] *= vectors.step[0] * dot(vectors.senses[sense], vectors.contexts[lemma])
