"""The context words that decided an answer."""

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, inlined, kernel, record, wide
from graphwsd.tagging.batch import Batch
from graphwsd.tagging.collocations import collocation
from graphwsd.tagging.results import TIE
from graphwsd.tagging.tables import Vectors
from graphwsd.tagging.window import Place, Window, far_weight_of, first_from, is_own, near_weight_of

CLUE = record(weight="f8", word="i4")
CLUES = 3


def explain(vectors: Vectors, lemmas: Records, window: Window, batch: Batch) -> Records:
    """For each scored target, the `CLUES` words that most favour its sense over the runner-up.

    A clue's weight is what its word adds to the log odds. Unused places have the weight 0.
    """
    clues = np.zeros((len(batch.targets), CLUES), CLUE)
    _explain(vectors, lemmas, window, batch, clues)
    return clues


@kernel
def _explain(vectors: Vectors, lemmas: Records, window: Window, batch: Batch, clues: Records) -> None:
    items, candidates, first = batch.items, batch.candidates, 0
    reach = max(len(window.near) - 1, window.far)
    for number, target in enumerate(batch.targets):
        rival = own = -1
        for at in range(target.last - 1, target.first - 1, -1):
            if candidates[at].sense >= 0:
                own = lemmas[candidates[at].lemma].spelling
                if at != target.best and (rival < 0 or candidates[at].score >= candidates[rival].score):
                    rival = at
        if rival < 0:
            continue
        position = batch.words[target.word].position
        place = Place(target.word, position, batch.words[target.word].sentence, own)
        first, total = first_from(items, first, position - reach), 0.0
        for at in range(first, first_from(items, first, position + reach + 1)):
            item = items[at]
            distance = abs(item.position - position)
            near = near_weight_of(window, item, place) if distance < len(window.near) else 0
            is_far = distance <= window.far and not is_own(item, place)
            weight = near + (far_weight_of(window, items, at) if is_far else 0)
            for sense, sign in ((candidates[target.best].sense, 1), (candidates[rival].sense, -1)):
                product = vectors.step[0] * _wide_dot(vectors.senses[sense], vectors.contexts[item.lemma])
                total += sign * window.step * (weight * product + near * collocation(vectors, sense, item.lemma))
            if at + 1 == len(items) or items[at + 1].position != item.position:  # a word's items count as one
                _keep(clues[number], total, item.word)
                total = 0.0


@inlined
def _wide_dot(sense: NDArray[np.int16], context: NDArray[np.int16]) -> int:
    total = wide(0)
    for k in range(len(sense)):
        total += wide(sense[k]) * context[k]
    return total


@inlined
def _keep(clues: Records, weight: float, word: int) -> None:
    """Insert into clues that are sorted by falling weight."""
    for clue in clues:
        if weight > clue.weight + TIE:
            clue.weight, clue.word, weight, word = weight, word, clue.weight, clue.word
