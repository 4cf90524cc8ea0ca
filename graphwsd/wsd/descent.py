"""Gradient descent on the look-up scorer's errors in labelled uses. `teaching.py` says what is learned."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.kernels import inlined, kernel
from graphwsd.text.cooccurrence import Floats

Integers = NDArray[np.int32]

_NEGLIGIBLE = 0.01  # an error in a probability


class Sums(NamedTuple):
    """Vector `n` is the sum of some learned vectors: `weights[i]` times that of `rows[i]`, for i from `starts[n]`."""

    starts: Integers
    rows: Integers
    weights: Floats


class Learned(NamedTuple):
    """Vectors that move by AdaGrad: each step is `rate` times the gradient, divided by the root of `squares`."""

    sums: Sums
    vectors: Floats
    squares: Floats
    """For each vector, the sum of its gradients' squared lengths so far. What it starts at damps the first steps."""
    rate: float


class Problem(NamedTuple):
    """Use `n` has the candidates from `starts[n]` to `starts[n + 1]`."""

    starts: Integers
    senses: Integers
    scores: Floats
    gold: Floats
    """These three are the candidates' senses, their scores before teaching, and the probabilities that are right."""
    sense_vectors: Floats
    contexts: Floats
    """Before teaching, for each sense and for each use."""


def descend(problem: Problem, senses: Learned, contexts: Learned, order: NDArray[np.int64]) -> None:
    """Take a step for each use in `order`, up the logarithm of the probability of its gold senses.

    With Δv from `senses` and Δc from `contexts`, a candidate's score grows by (v + Δv) · (c + Δc) - v · c.
    """
    most, size = int(np.diff(problem.starts).max(initial=0)), problem.contexts.shape[1]
    context, gradient = np.empty((2, size), np.float32)
    _descend(
        problem,
        senses,
        contexts,
        order,
        _UseInHand(context, gradient, np.empty((most, size), np.float32), np.empty(most)),
    )


class _UseInHand(NamedTuple):
    context: Floats
    gradient: Floats
    senses: Floats
    probabilities: NDArray[np.float64]


@kernel
def _descend(
    problem: Problem, senses: Learned, contexts: Learned, order: NDArray[np.int64], scratch: _UseInHand
) -> None:
    for use in order:
        first, count = problem.starts[use], problem.starts[use + 1] - problem.starts[use]
        _sum(contexts, use, problem.contexts[use], scratch.context)
        for at in range(count):
            sense = problem.senses[first + at]
            _sum(senses, sense, problem.sense_vectors[sense], scratch.senses[at])
            scratch.probabilities[at] = problem.scores[first + at] + _dot(scratch.senses[at], scratch.context)
            scratch.probabilities[at] -= _dot(problem.sense_vectors[sense], problem.contexts[use])
        _softmax(scratch.probabilities[:count])

        scratch.gradient[:] = 0
        for at in range(count):
            error = problem.gold[first + at] - scratch.probabilities[at]
            if abs(error) > _NEGLIGIBLE:
                _add(scratch.gradient, error, scratch.senses[at])
                _step(senses, problem.senses[first + at], error, scratch.context)
        _step(contexts, use, 1.0, scratch.gradient)


@inlined
def _sum(learned: Learned, number: int, start: Floats, out: Floats) -> None:
    out[:] = 0
    _add(out, 1.0, start)
    for at in range(learned.sums.starts[number], learned.sums.starts[number + 1]):
        _add(out, learned.sums.weights[at], learned.vectors[learned.sums.rows[at]])


@inlined
def _step(learned: Learned, number: int, factor: float, direction: Floats) -> None:
    """Move the parts of one sum, whose gradient is `factor` times `direction`."""
    square = factor**2 * _dot(direction, direction)
    for at in range(learned.sums.starts[number], learned.sums.starts[number + 1]):
        row = learned.sums.rows[at]
        learned.squares[row] += square
        size = learned.rate * factor * learned.sums.weights[at] / math.sqrt(learned.squares[row])
        _add(learned.vectors[row], size, direction)


@inlined
def _softmax(scores: NDArray[np.float64]) -> None:
    highest, total = -math.inf, 0.0
    for score in scores:
        highest = max(highest, score)
    for at in range(len(scores)):
        scores[at] = math.exp(scores[at] - highest)
        total += scores[at]
    for at in range(len(scores)):
        scores[at] /= total


@inlined
def _add(total: Floats, factor: float, vector: Floats) -> None:
    narrow = np.float32(factor)
    for k in range(len(total)):
        total[k] += narrow * vector[k]


@inlined
def _dot(first: Floats, second: Floats) -> float:
    total = np.float32(0)
    for k in range(len(first)):
        total += first[k] * second[k]
    return float(total)
