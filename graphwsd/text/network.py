"""A small neural network over a window of tokens, in whole numbers so that every processor gives the same result.

hidden = Σ over the window's places and each token's traits of rows[trait, place]
output n = step × outputs[n] · max(hidden, 0)
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import Records, inlined
from graphwsd.text.grid import SENTENCE

Hidden = NDArray[np.int16]

CLASS_PLACES, PHRASE_PLACES = 6, 10
"""The network for word classes sees the first places of a `window`. That for phrases sees all, and then the phrase."""

PARTS = ("embeddings", "places", "divisor", "outputs", "step")
"""The arrays in which a network is kept."""

_CACHE_LINE, _ROWS_AT_ONCE = 64, 128


class Network(NamedTuple):
    rows: NDArray[np.int8]
    outputs: NDArray[np.int16]
    step: float

    @classmethod
    def of(
        cls, embeddings: NDArray[np.int8], places: NDArray[np.int8], divisor: Any, outputs: Any, step: Any
    ) -> "Network":
        """A trait has one short embedding, and a matrix for each place makes its rows from that."""
        # Exact, as the numbers are whole and small. A trait's rows lie together, since neighbours need them soon.
        rows = _aligned(len(embeddings) * places.shape[0] * places.shape[2]).reshape(len(embeddings), -1)
        matrix = np.hstack(list(places.astype(np.float32)))
        for first in range(0, len(rows), _ROWS_AT_ONCE):
            exact = embeddings[first : first + _ROWS_AT_ONCE].astype(np.float32) @ matrix
            rows[first : first + _ROWS_AT_ONCE] = np.rint(exact * np.float32(1 / divisor)).clip(-127, 127)
        return cls(rows.reshape(len(rows), len(places), -1), outputs, float(step))


def _aligned(size: int) -> NDArray[np.int8]:
    spacious = np.empty(size + _CACHE_LINE, np.int8)
    return spacious[-spacious.ctypes.data % _CACHE_LINE :][:size]


NO_NETWORK = Network(np.zeros((0, 0, 0), np.int8), np.zeros((0, 0), np.int16), 0.0)


def new_hidden(network: Network) -> Hidden:
    return np.zeros(network.rows.shape[2], np.int16)


@inlined
def window(tokens: Records, first: int, last: int) -> tuple[int, ...]:
    """The tokens that are seen for the word from `first` to `last`, with -1 beyond the sentence's ends."""
    left, right = token_before(tokens, first), token_after(tokens, last)
    second_left = token_before(tokens, left)
    return (
        first,
        left,
        second_left,
        token_before(tokens, second_left),
        right,
        token_after(tokens, right),
        first + 1,
        last - 1,
        last,
    )


@inlined
def token_before(tokens: Records, at: int) -> int:
    return at - 1 if at > 0 and tokens[at].gap < SENTENCE else -1


@inlined
def token_after(tokens: Records, at: int) -> int:
    return at + 1 if 0 <= at < len(tokens) - 1 and tokens[at + 1].gap < SENTENCE else -1


@inlined
def look_at(network: Network, tokens: Records, first: int, last: int, hidden: Hidden) -> None:
    """Set `hidden` from the window of a word."""
    for unit in range(len(hidden)):
        hidden[unit] = 0
    for place, at in enumerate(window(tokens, first, last)):
        if at >= 0 and place < network.rows.shape[1]:
            add_traits(network.rows, place, tokens[at], hidden)


@inlined
def add_traits(rows: NDArray[np.int8], place: int, token: Any, hidden: Hidden) -> None:
    """A network may know only the commonest forms. Row 0 is zeros."""
    at = np.uint64(place)
    form, ending = rows[np.uint64(token.form if token.form < len(rows) else 0), at], rows[np.uint64(token.ending), at]
    profile, style = rows[np.uint64(token.profile), at], rows[np.uint64(token.style), at]
    for unit in range(len(hidden)):
        hidden[unit] += np.int16(form[unit]) + np.int16(profile[unit]) + np.int16(ending[unit]) + np.int16(style[unit])


@inlined
def output(network: Network, number: int, hidden: Hidden) -> float:
    total, weights = np.int32(0), network.outputs[number]
    for unit in range(len(hidden)):
        total = np.int32(total + np.int32(weights[unit]) * np.int32(max(hidden[unit], np.int16(0))))
    return network.step * float(total)
