"""A concept's neighbourhood: its personalised PageRank, by forward push or from sampled walks."""

from collections.abc import Callable

import numba
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from graphwsd.wsd.concepts import Matrix, matrix, shares
from graphwsd.wsd.walker import Rows, Walker, throw_dice

Neighbourhoods = Callable[[Rows], Matrix]
"""Gives a row for each start: the share of its time that a walk, now and then sent back there, spends at each
concept. A walk stays at a concept that has no neighbours."""

_WALKS_AT_ONCE = 500_000


def pushed(graph: Matrix, *, restart: float, tolerance: float) -> Neighbourhoods:
    """Forward push (Andersen, Chung and Lang 2006). The time for a start does not grow with the graph.

    With equal weights, a concept's share is short by at most `tolerance` for each of its neighbours.
    Shares below `tolerance` are left out.
    """
    steps = shares(graph)
    limits = tolerance * np.diff(steps.indptr)[steps.indices]  # by edge, to spare a read from far away

    def neighbourhoods(starts: Rows) -> Matrix:
        found = _push(steps.indptr, steps.indices, steps.data, limits, starts, restart, tolerance)
        return Matrix(found, (len(starts), graph.shape[0]))

    return neighbourhoods


def sampled(walker: Walker, concepts: int, *, restart: float, walks: int, seed: int) -> Neighbourhoods:
    """The visits of `walks` walks from each start. `walker` gives the concept that each throw leads to."""

    def neighbourhoods(starts: Rows) -> Matrix:
        random, visits = np.random.default_rng([seed, starts[0]]), []
        for some in np.array_split(starts, min(len(starts), -(-len(starts) * walks // _WALKS_AT_ONCE))):
            dice, rows, shape = throw_dice(some, walks, restart, random), np.arange(len(some)), (len(some), concepts)
            later = matrix(np.repeat(rows, np.diff(dice.ends[::walks])), walker(dice), shape)
            visits.append(matrix(rows, some, shape, walks) + later)
        return shares(sparse.vstack(visits, "csr"))

    return neighbourhoods


@numba.njit(cache=True, nogil=True)
def _push(
    offsets: Rows,
    targets: Rows,
    steps: NDArray[np.float32],
    limits: NDArray[np.float64],
    starts: Rows,
    restart: float,
    tolerance: float,
) -> tuple[NDArray[np.float32], NDArray[np.int32], Rows]:
    """The values, columns and row offsets of the starts' neighbourhoods."""
    size = len(offsets)  # one more than the nodes, none of which is in the queue twice
    state = np.zeros((size, 2))  # side by side, since in a large graph the time goes to fetching them
    settled, waiting = state[:, 0], state[:, 1]
    queue, touched = np.empty(size, np.uint32), np.empty(size, np.uint32)
    values, columns, ends = [np.float32(0)][:0], [np.int32(0)][:0], np.zeros(len(starts) + 1, np.int64)
    for row, start in enumerate(starts):
        waiting[start], queue[0], touched[0] = 1.0, start, start
        head, tail, reached = 0, 1, 1
        while head != tail:
            node, head = queue[head], (head + 1) * (head + 1 < size)
            mass, waiting[node] = waiting[node], 0.0
            settled[node] += restart * mass if offsets[node] < offsets[node + 1] else mass
            for edge in range(np.uint64(offsets[node]), np.uint64(offsets[node + 1])):
                # Both lists get the node, and keep it only if they grow: there is no branch to mispredict.
                other = queue[np.uint64(tail)] = touched[np.uint64(reached)] = np.uint32(targets[edge])
                before = waiting[other]
                waiting[other] = after = before + (1 - restart) * mass * steps[edge]
                reached += before + settled[other] == 0
                tail += (before <= limits[edge]) & (limits[edge] < after)
                tail = 0 if tail == size else tail
        for node in touched[:reached]:
            share = settled[node] + restart * waiting[node]  # that much of what waits is sure to stay
            if share >= tolerance:
                values.append(np.float32(share))
                columns.append(np.int32(node))
            settled[node] = waiting[node] = 0.0
        ends[row + 1] = len(values)
    return np.array(values), np.array(columns), ends
