"""Clustering for skewed senses: split too finely, then merge. k-means would cut a dominant sense in half."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from graphwsd.base.instances import Instance
from graphwsd.induction.words import SAMPLE, Floats, Labels, Partition, membership, renumbered, unit

_SPLITS = (6, 2)
"""The contexts are split into six parts, and what is left after merging into two each: twelve senses at most."""

_SMALLEST = 2
_DOUBT = 16
_NOISE = 2.5
_CHUNK = 2000


def split_and_merge(
    contexts: Sequence[Instance], embed: Callable[[Sequence[Instance]], Floats], gap: float, senses: int | None
) -> Partition:
    """Cluster the sample, and give each other context to the cluster that it is most like on average."""
    sample = embed(contexts[:SAMPLE])
    cosines = sample @ sample.T
    labels = cluster(cosines, gap, senses)
    members = membership(labels)
    means = sample.T @ members / members.sum(0)
    rest = [
        (embed(contexts[first : first + _CHUNK]) @ means).argmax(1) for first in range(SAMPLE, len(contexts), _CHUNK)
    ]
    return Partition(np.concatenate([labels, *rest]), cosines)


def cluster(cosines: Floats, gap: float, senses: int | None = None) -> Labels:
    """A label for each context. Clusters merge until all lie `gap` apart, or else until `senses` are left."""
    if senses and senses >= len(cosines):
        return np.arange(len(cosines))
    if len(cosines) < 2 * _SMALLEST and not senses:
        return np.zeros(len(cosines), np.intp)
    others = cosines - np.diag(cosines.diagonal())
    labels = _merged(others, _split(cosines, _SPLITS[0], senses or 1), gap, senses)
    if labels.max():
        # Beside a dominant sense, two rare ones look alike until they are seen alone.
        finer = labels * _SPLITS[1]
        for inside in membership(labels).T > 0:
            finer[inside] += _split(cosines[inside][:, inside], _SPLITS[1], 1)
        labels = _merged(others, renumbered(finer), gap, senses)
    settled = _settled(others, _settled(others, labels))
    return labels if senses and settled.max() < labels.max() else _without_strays(others, settled, senses or 1)


def _split(cosines: Floats, parts: int, fewest: int) -> Labels:
    """Cut an average-link tree."""
    parts = max(min(parts, len(cosines) // _SMALLEST), fewest)
    if parts == 1:
        return np.zeros(len(cosines), np.intp)
    affinity = _shared_neighbours(cosines)
    tree = linkage(np.maximum(squareform(1 - affinity, checks=False), 0), "average")
    return _without_strays(affinity, cut_tree(tree, parts).ravel(), fewest)


def _merged(others: Floats, labels: Labels, gap: float, senses: int | None) -> Labels:
    """`others` are the cosines with zeros on the diagonal."""
    noise = _noise(others)
    while labels.max() + 1 > (senses or 1):
        gaps = _gaps(others, labels, noise)
        if not senses and gaps.min() > gap:
            break
        kept, gone = np.unravel_index(gaps.argmin(), gaps.shape)
        labels = renumbered(np.where(labels == gone, kept, labels))
    return labels


def _shared_neighbours(cosines: Floats) -> Floats:
    """Two contexts are alike if the same others are nearer to them than the average."""
    means = cosines.mean(0)
    centred = cosines - means - means[:, None] + means.mean()
    lengths = np.sqrt(np.maximum(centred.diagonal(), 1e-6))
    near = np.maximum(centred / lengths / lengths[:, None], 0)
    np.fill_diagonal(near, 0)
    np.fill_diagonal(near, near.max(1))
    near = unit(near)
    return near @ near.T


def _without_strays(affinity: Floats, labels: Labels, fewest: int) -> Labels:
    """The members of a tiny cluster join the nearest larger one."""
    sizes = np.bincount(labels)
    large = np.flatnonzero(sizes >= _SMALLEST)
    if len(large) < fewest:
        return labels
    nearest = large[(affinity @ membership(labels) / sizes)[:, large].argmax(1)]
    return renumbered(np.where(sizes[labels] >= _SMALLEST, labels, nearest))


def _noise(others: Floats) -> float:
    """The standard deviation of the cosines, apart from some contexts being nearer to all."""
    means = others.sum(0) / (len(others) - 1)
    return float((others - means - means[:, None])[~np.eye(len(others), dtype=bool)].std())


def _gaps(others: Floats, labels: Labels, noise: float) -> Floats:
    """For each two clusters, by what share the mean cosine between them falls short of that within them.

    A small cluster can be tight by chance, so its mean is drawn towards that of the whole word. Vectors from
    little text give cosines near zero, and the share is then of a few times their noise.
    """
    members = membership(labels)
    sizes, sums = members.sum(0), members.T @ others @ members
    overall = sums.sum() / (len(labels) * (len(labels) - 1))
    inner = np.maximum((sums.diagonal() / np.maximum(sizes - 1, 1) + _DOUBT * overall) / (sizes + _DOUBT), 0)
    within = np.sqrt(np.outer(inner, inner))
    gaps = (within - sums / np.outer(sizes, sizes)) / np.maximum(within, _NOISE * noise + 1e-6)
    np.fill_diagonal(gaps, np.inf)
    return gaps


def _settled(others: Floats, labels: Labels) -> Labels:
    """Each context moves to the cluster whose other members it is most like."""
    members = membership(labels)
    return renumbered((others @ members / np.maximum(members.sum(0) - members, 1)).argmax(1))
