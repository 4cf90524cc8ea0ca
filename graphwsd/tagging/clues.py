"""The context words that decided an answer."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, record
from graphwsd.tagging.batch import Batch, owners_of
from graphwsd.tagging.tables import Vectors
from graphwsd.tagging.terms import Floats, context_weights, neighbour_terms, terms
from graphwsd.tagging.window import Window

CLUE = record(weight="f8", word="i4")
CLUES = 3

_TARGETS_AT_ONCE = 256


class Rescored(NamedTuple):
    """What the encoder has done since the look-up scorer."""

    factors: Floats
    """For each target, how much of its look-up score was kept."""
    clues: Callable[[NDArray[np.intp], NDArray[np.intp]], Floats]
    """For some targets and their rival candidates, the log odds that are due to each word around them."""


def explain(
    vectors: Vectors, lemmas: Records, window: Window, batch: Batch, rescored: Rescored | None = None
) -> Records:
    """For each scored target, the `CLUES` words that most favour its sense over the runner-up.

    A clue's weight is what its word adds to the log odds. Unused places have the weight 0.
    """
    clues, rivals = np.zeros((len(batch.targets), CLUES), CLUE), _runners_up(batch)
    contested, senses, positions = np.flatnonzero(rivals >= 0), batch.candidates["sense"], batch.items["position"]
    first_of_word = np.searchsorted(positions, positions)  # a word's readings, or a compound's parts, count as one
    for start in range(0, len(contested), _TARGETS_AT_ONCE):
        numbers = contested[start : start + _TARGETS_AT_ONCE]
        weights = context_weights(window, lemmas, batch, targets := batch.targets[numbers])
        best, rival = (terms(vectors, batch, weights, senses[at]) for at in (targets["best"], rivals[numbers]))
        rows, width = np.arange(len(numbers)), weights.items.shape[1]
        cells = width * rows[:, None] + first_of_word[weights.items] - weights.items[:, :1]
        odds: NDArray[np.number] = np.bincount(cells.ravel(), (best - rival).ravel(), cells.size).reshape(cells.shape)
        words = batch.items["word"][weights.items]
        if len(vectors.forms):
            best, rival = (
                neighbour_terms(vectors, lemmas, window, batch, targets, senses[at])
                for at in (targets["best"], rivals[numbers])
            )
            words, odds = _with_neighbours(batch, targets, words, odds, best - rival)
        if rescored:
            kept, added = odds * rescored.factors[numbers, None], rescored.clues(numbers, rivals[numbers])
            words, odds = _with_neighbours(batch, targets, words, kept, added)
        for place in range(min(CLUES, odds.shape[1])):
            columns = odds.argmax(1)
            clues["weight"][numbers, place] = odds[rows, columns].clip(0)
            clues["word"][numbers, place] = words[rows, columns]
            odds[rows, columns] = 0
    return clues


def _with_neighbours(
    batch: Batch, targets: Records, words: NDArray[np.integer], odds: NDArray[np.number], by_place: Floats
) -> tuple[NDArray[np.integer], Floats]:
    """Each target's row of words and their odds, with its neighbours'. The target's own form is no clue."""
    own, width, places = targets["word"][:, None], words.shape[1], by_place.shape[1]
    beside = own + np.arange(places) - places // 2
    found, target = batch.words[beside.clip(0, len(batch.words) - 1)], batch.words[own]
    is_word = (beside >= 0) & (beside < len(batch.words)) & (found["sentence"] == target["sentence"])
    added = by_place * (is_word & (found["position"] != target["position"]))
    words = np.hstack([words, beside.clip(0, len(batch.words) - 1)])
    summed, positions = np.hstack([odds, np.zeros_like(added)]), batch.words["position"][words]
    for place in range(places):  # a word that has a column already keeps it
        columns = (positions == positions[:, width + place, None]).argmax(1)
        summed[np.arange(len(targets)), columns] += added[:, place]
    return words, summed


def _runners_up(batch: Batch) -> NDArray[np.intp]:
    """Each target's second candidate by score, or -1. Of equals, the first."""
    targets, candidates = batch.targets, batch.candidates
    owners = owners_of(batch)
    others = np.flatnonzero((candidates["sense"] >= 0) & (np.arange(len(owners)) != targets["best"][owners]))
    others = others[np.lexsort((-candidates["score"][others], owners[others]))]
    rivals, (contested, firsts) = np.full(len(targets), -1), np.unique(owners[others], return_index=True)
    rivals[contested] = others[firsts]
    return rivals
