"""How much each context word counts for a target, in whole steps."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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
