"""Cosine k-means, with k from the PK2 rule of Pedersen and Kulkarni (2006)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphwsd.base.arrays import Floats
from graphwsd.induction.words import Labels, membership

MAX_SENSES = 10
_ITERATIONS = 100
_RESTARTS = 10


class Run(NamedTuple):
    labels: Labels
    criterion: float
    """I2: the sum of every vector's cosine with its cluster's centroid."""


def cluster(cosines: Floats, senses: int | None, seed: int) -> Labels:
    """Cluster unit vectors, given their cosines. With no `senses`, PK2 chooses from 1 to `MAX_SENSES`."""
    if senses:
        return kmeans(cosines, min(senses, len(cosines)), seed).labels
    tried = [kmeans(cosines, k, seed) for k in range(1, min(MAX_SENSES, len(cosines)) + 1)]
    return tried[pk2([run.criterion for run in tried]) - 1].labels


def pk2(criteria: Sequence[float]) -> int:
    """The k whose gain over k - 1 is the smallest that stands out by a standard deviation, or else 1.

    `criteria` are the values of the criterion function for k = 1, 2, …
    """
    if len(criteria) < 3 or min(criteria) <= 0:
        return 1
    gains = np.divide(criteria[1:], criteria[:-1])
    standing_out = np.flatnonzero(gains > gains.mean() + gains.std() + 1e-6)
    return int(standing_out[gains[standing_out].argmin()]) + 2 if len(standing_out) else 1


def kmeans(cosines: Floats, k: int, seed: int) -> Run:
    """The best of several runs. It needs the cosines alone, so the size of the vocabulary costs nothing."""
    random = np.random.default_rng(seed)
    runs = (_converge(cosines, _first_labels(cosines, k, random)) for _ in range(_RESTARTS))
    return max(runs, key=lambda run: run.criterion)


def _first_labels(cosines: Floats, k: int, random: np.random.Generator) -> Labels:
    """k-means++: each further seed is likely to lie far from the earlier ones."""
    seeds: list[int] = []
    distance = cosines.diagonal().astype(np.float64)  # 0 for a context with no words, which is a poor seed
    for _ in range(k):
        chance = np.maximum(distance, 0) + 1e-9
        chance[seeds] = 0
        seeds.append(random.choice(len(chance), p=chance / chance.sum()))
        distance = np.minimum(distance, 1 - cosines[seeds[-1]])
    labels = cosines[seeds].argmax(0)
    labels[seeds] = range(k)
    return labels


def _converge(cosines: Floats, labels: Labels) -> Run:
    """Few vectors move in a round, so the sums are corrected and not made anew."""
    members = membership(labels)
    sums = (cosines @ members).astype(np.float64)
    for _ in range(_ITERATIONS):
        nearest = (sums / np.sqrt(np.maximum((members * sums).sum(0), 1e-12))).argmax(1)
        moved = np.flatnonzero(nearest != labels)
        if not len(moved) or np.count_nonzero(np.bincount(nearest)) < members.shape[1]:  # none may become empty
            break
        joined = membership(nearest)
        sums += cosines[moved].T @ (joined[moved] - members[moved])
        labels, members = nearest, joined
    return Run(labels, float(np.sqrt(np.maximum((members * sums).sum(0), 0)).sum()))
