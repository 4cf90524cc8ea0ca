"""Clustering for skewed senses: split too finely, then merge. k-means would cut a dominant sense in half."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from graphwsd.base.instances import Instance
from graphwsd.induction.words import SAMPLE, Floats, Labels, Partition, membership, renumbered, unit

_SMALLEST = 2
_DOUBT = 16
_VOTERS = 10
_CHUNK = 2000


class Rule(NamedTuple):
    parts: int
    """How many clusters to start from, and so the most senses that are found."""
    threshold: float
    """Two clusters merge if the similarity between them is this share of that within them."""
    one_sense: float


def split_and_merge(
    contexts: Sequence[Instance], embed: Callable[[Sequence[Instance]], Floats], rule: Rule, senses: int | None
) -> Partition:
    """Cluster the sample. Each other context goes where most of its nearest neighbours in the sample are."""
    sample = embed(contexts[:SAMPLE])
    cosines = sample @ sample.T
    labels = [cluster(cosines, rule, senses)]
    members, mean = membership(labels[0]), sample.mean(0)
    for first in range(SAMPLE, len(contexts), _CHUNK):
        near = (embed(contexts[first : first + _CHUNK]) - mean) @ unit(sample - mean).T
        voters = np.argpartition(-near, _VOTERS)[:, :_VOTERS]
        labels.append(members[voters].sum(1).argmax(1))
    return Partition(np.concatenate(labels), cosines)


def cluster(cosines: Floats, rule: Rule, senses: int | None = None) -> Labels:
    """A label for each context. With `senses` there are that many clusters, if there are that many contexts."""
    size = len(cosines)
    if senses and senses >= size:
        return np.arange(size)
    if not senses and size < 2 * _SMALLEST:
        return np.zeros(size, np.intp)
    affinity = _shared_neighbours(cosines)
    tree = linkage(np.maximum(squareform(1 - affinity, checks=False), 0), "average")
    parts = cut_tree(tree, min(size, max(rule.parts, senses or 0))).ravel()
    return _merged(cosines, _without_strays(affinity, parts, senses or 1), rule, senses)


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


def _merged(cosines: Floats, labels: Labels, rule: Rule, senses: int | None) -> Labels:
    others = cosines - np.diag(cosines.diagonal())
    while labels.max() + 1 > (senses or 1):
        closeness = _closeness(others, labels)
        if not senses and closeness.max() < rule.threshold:
            break
        kept, gone = np.unravel_index(closeness.argmax(), closeness.shape)
        labels = renumbered(np.where(labels == gone, kept, labels))
    return labels


def _closeness(cosines: Floats, labels: Labels) -> Floats:
    """For each two clusters, the mean cosine between them over that within them.

    A small cluster can be tight by chance, so its mean is drawn towards that of the whole word.
    """
    members = membership(labels)
    sizes, sums = members.sum(0), members.T @ cosines @ members
    overall = sums.sum() / (len(labels) * (len(labels) - 1))
    within = np.maximum((sums.diagonal() / np.maximum(sizes - 1, 1) + _DOUBT * overall) / (sizes + _DOUBT), 1e-6)
    closeness = sums / np.outer(sizes, sizes) / np.sqrt(np.outer(within, within))
    np.fill_diagonal(closeness, -np.inf)
    return closeness
