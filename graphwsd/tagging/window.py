"""How much each context word counts for a target, in whole steps."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, inlined
from graphwsd.tagging.weights import Scoring

_WINDOW_WEIGHT = (1 << 16) - 1  # in all, so that the scorer's sums stay within 32 bits


class Window(NamedTuple):
    """The weights of a `Scoring`, in steps."""

    near: NDArray[np.float64]
    """The weight at each distance, within the sentence."""
    far: int
    far_weight: float
    step: float

    @classmethod
    def of(cls, scoring: Scoring) -> "Window":
        near = np.maximum(np.arange(scoring.window + 1.0), 1) ** -scoring.decay
        far, far_weight = (
            (scoring.far_window, scoring.far_weight) if scoring.far_window * scoring.far_weight else (0, 0)
        )
        steps = _WINDOW_WEIGHT / (2 * near.sum() + (2 * far + 1) * abs(far_weight))
        return cls(near * steps, far, float(far_weight * steps), float(1 / steps / scoring.temperature))

    @property
    def reach(self) -> int:
        return max(len(self.near) - 1, self.far)


class Place(NamedTuple):
    """A target among the words, and its lemma's spelling."""

    word: int
    position: int
    sentence: int
    spelling: int


@inlined
def first_from(items: Records, at: int, position: int) -> int:
    """The first item from `at` on that is not before `position`."""
    while at < len(items) and items[np.uint64(at)].position < position:
        at += 1
    return at


@inlined
def is_own(item: Any, place: Place) -> bool:
    """The target itself tells nothing, and nor do other uses of its lemma."""
    return (item.spelling == place.spelling) | (item.word == place.word)


@inlined
def near_weight_of(window: Window, item: Any, place: Place) -> int:
    """The item must lie within the near window."""
    counts = (item.sentence == place.sentence) & (not is_own(item, place))
    return int(window.near[np.uint64(abs(item.position - place.position))] * item.weight + 0.5) * int(counts)


@inlined
def far_weight_of(window: Window, items: Records, at: int) -> int:
    return int(window.far_weight * items[at].weight + 0.5)
