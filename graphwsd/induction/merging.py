"""Clustering for skewed senses: split too finely, then merge. k-means would cut a dominant sense in half."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from graphwsd.base.arrays import Floats
from graphwsd.base.instances import Instance
from graphwsd.induction.words import SAMPLE, Labels, Partition, membership, renumbered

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
    labels = _merged(cosines, _split(cosines, _SPLITS[0], senses or 1), gap, senses)
    if not labels.max():
        return labels
    # Beside a dominant sense, two rare ones look alike until they are seen alone.
    finer = labels * _SPLITS[1]
    for inside in membership(labels).T > 0:
        finer[inside] += _split(cosines[inside][:, inside], _SPLITS[1], 1)
    return _merged(cosines, renumbered(finer), gap, senses)


def _split(cosines: Floats, parts: int, fewest: int) -> Labels:
    """Cut an average-link tree."""
    parts = max(min(parts, len(cosines) // _SMALLEST), fewest)
    if parts == 1:
        return np.zeros(len(cosines), np.intp)
    centred = _centred(cosines)
    tree = linkage(np.maximum(squareform(1 - centred, checks=False), 0), "average")
    return _without_strays(centred, cut_tree(tree, parts).ravel(), fewest)


def _merged(cosines: Floats, labels: Labels, gap: float, senses: int | None) -> Labels:
    others = cosines - np.diag(cosines.diagonal())
    noise = _noise(others) if labels.max() else 0.0
    while labels.max() + 1 > (senses or 1):
        gaps = _gaps(others, labels, noise)
        if not senses and gaps.min() > gap:
            break
        kept, gone = np.unravel_index(gaps.argmin(), gaps.shape)
        labels = renumbered(np.where(labels == gone, kept, labels))
    return labels


def _centred(cosines: Floats) -> Floats:
    """The cosines of the vectors less their mean."""
    means = cosines.mean(0)
    products = cosines - means - means[:, None] + means.mean()
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-6))
    return products / lengths / lengths[:, None]


def _without_strays(cosines: Floats, labels: Labels, fewest: int) -> Labels:
    """The members of a tiny cluster join the nearest larger one."""
    sizes = np.bincount(labels)
    large = np.flatnonzero(sizes >= _SMALLEST)
    if len(large) < fewest:
        return labels
    nearest = large[(cosines @ membership(labels) / sizes)[:, large].argmax(1)]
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
    least = _NOISE * noise + max(noise - overall, 0) + 1e-6
    gaps = (within - sums / np.outer(sizes, sizes)) / np.maximum(within, least)
    np.fill_diagonal(gaps, np.inf)
    return gaps
