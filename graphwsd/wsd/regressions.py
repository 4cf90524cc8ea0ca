"""Linear maps between an encoder's space and what a lexicon knows of its concepts.

Both are ridge regressions on the known uses. A concept's weight levels off with its uses, so rare ones count too.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

from graphwsd.base.arrays import Floats, unit
from graphwsd.wsd.concepts import Matrix, scaled_rows

Rows = NDArray[np.integer]

_HALF_WEIGHT_USES = 2
_CENTROID_RIDGE, _DIRECTION_RIDGE = 30.0, 1.0
_DEFINITION = 0.2  # with nothing to learn from, a centroid is taken to be this much of the definition's vector
_ROWS_AT_ONCE = 8192


class Described(NamedTuple):
    """Concepts in the encoder's space, by what the lexicon says of them."""

    concepts: Rows
    words: Floats
    definitions: Floats
    """For each of `concepts`, a unit vector for the words that open its definition, and one for the rest."""


def expected_centroids(described: Described, relations: Matrix, graph: Floats, known: Matrix, uses: Floats) -> Floats:
    """For each described concept, the mean that its uses would have.

    It goes by the concept's words, its definition, its relatives' of both, and its vector in the `graph`.
    `known` has a row for each concept, and a column for each of `uses`.
    """
    both, counts = unit(described.words + described.definitions), known.sum(1)
    own = Matrix((np.ones(len(both), np.float32), (described.concepts, range(len(both)))), (len(graph), len(both)))
    relatives = Matrix(relations @ own)

    def features(rows: Rows) -> Floats:
        said = own[rows] @ described.words, own[rows] @ described.definitions
        return np.hstack([*said, unit(relatives[rows] @ both), graph[rows]])

    def observations() -> Iterator[tuple[Floats, Floats, Floats]]:
        for rows in in_chunks(np.flatnonzero(counts)):
            unexplained = known[rows] @ uses / counts[rows, None] - _DEFINITION * (own[rows] @ both)
            yield features(rows), unexplained, counts[rows] / (counts[rows] + _HALF_WEIGHT_USES)

    mapping = _ridge(observations(), 3 * both.shape[1] + graph.shape[1], both.shape[1], _CENTROID_RIDGE)
    return _DEFINITION * both + np.concatenate([features(rows) @ mapping for rows in in_chunks(described.concepts)])


def map_to_graph(graph: Floats, known: Matrix, uses: Floats) -> Floats:
    """The matrix that takes a use to its concept's vector in the `graph`."""
    by_use = Matrix(scaled_rows(known, 1 / (known.sum(1) + _HALF_WEIGHT_USES)).T)
    weights = by_use.sum(1)
    observations = (
        (uses[rows], by_use[rows] @ graph / weights[rows, None], weights[rows])
        for rows in in_chunks(np.flatnonzero(weights))
    )
    return _ridge(observations, uses.shape[1], graph.shape[1], _DIRECTION_RIDGE)


def small_ridge(inputs: Floats, outputs: Floats, penalty: float) -> Floats:
    """With fewer rows than columns, a smaller system gives the same result."""
    if len(inputs) < inputs.shape[1]:
        return inputs.T @ np.linalg.solve(inputs @ inputs.T + penalty * np.eye(len(inputs), dtype=np.float32), outputs)
    return _ridge(iter([(inputs, outputs, np.ones(len(inputs)))]), inputs.shape[1], outputs.shape[1], penalty)


def in_chunks(rows: NDArray[np.number]) -> list[NDArray]:
    return [rows[first : first + _ROWS_AT_ONCE] for first in range(0, len(rows), _ROWS_AT_ONCE)]


def _ridge(chunks: Iterator[tuple[Floats, Floats, Floats]], width: int, outputs: int, penalty: float) -> Floats:
    """From chunks of inputs, outputs and the rows' weights, since all together would take gigabytes."""
    gram, moments = penalty * np.eye(width, dtype=np.float32), np.zeros((width, outputs), np.float32)
    for given, wanted, weights in chunks:
        roots = np.sqrt(weights[:, None], dtype=np.float32)
        weighted = roots * given
        gram += weighted.T @ weighted
        moments += weighted.T @ (roots * wanted)
    return linalg.solve(gram, moments, assume_a="pos")
