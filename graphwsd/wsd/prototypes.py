"""From an encoder's vectors to a prototype for each sense, by linear solves. Nothing is fine-tuned.

    prototype = a · unit(centroid) + b · direction + correction

- The centroid is the mean of the sense's uses. What the lexicon says of the sense stands for a few uses more.
- The direction is the one in which a use comes nearer to the sense's vector in the graph.
- The correction sets apart the uses of one word: see `_corrections`.

The better a word's senses are attested, the higher is a and the lower b.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg
from scipy.special import softmax

from graphwsd.base.arrays import Floats, unit
from graphwsd.encoder.pieces import Marked
from graphwsd.tagging.prototypes import Prototypes, whitened
from graphwsd.wsd.concepts import Concepts, Matrix, matrix
from graphwsd.wsd.regressions import Described, Rows, expected_centroids, in_chunks, map_to_graph, small_ridge
from graphwsd.wsd.uses import Uses

_CENTROID, _DIRECTION = (4.0, 9.5), (24.0, 7.0)  # a and b, for a word that is not attested at all and one that is well
_WELL_ATTESTED, _WORD_USES = 0.35, 5  # a share of the concepts that have uses; and what that is worth to each word
_LEXICON_USES = 8.0
_SYNONYM = 0.4  # a use of a synonym counts for this much
_WORD_MEAN = 0.3  # this much of what a word's uses have in common is left out, as it says little of the sense
_MEAN_GUESS, _MEAN_GUESS_USES = 0.35, 3
_CORRECTION, _CORRECTION_RIDGE = 6.5, 8.0
_GUESS, _GUESS_USES = 12.0, 2
_TRUST, _DIRECTIONS_REPEAT, _HALF_REPEATING_CONCEPTS = 0.85, 0.28, 2000
_HALF_LARGE_CORPUS = 20_000  # labelled uses
_UNTAUGHT, _TAUGHT_LESS = 0.49, 0.37  # in the mix, for the largest corpus
_LABELS_REPEAT = 0.28  # labels teach both tiers, which then partly say the same
_USUAL_SIZE = 768  # in fewer dimensions, more of a product is chance

_SHRINKAGE, _GRAPH_SHRINKAGE = 1.0, 0.1
_FEW_VECTORS, _MANY_VECTORS = 5000, 50_000


class Encoded(NamedTuple):
    """What the encoder has read."""

    concepts: Rows
    """Those that have definitions."""
    words: Floats
    definitions: Floats
    """For each definition, a vector for the words that open it, and one for the rest."""
    uses: Uses
    vectors: Floats
    """One for each use."""

    @classmethod
    def of(cls, concepts: Rows, defined: Sequence[Marked], uses: Uses, vectors: Floats) -> "Encoded":
        """`vectors` are those of the definitions' spans, and then the uses'."""
        ends = np.cumsum([len(text.spans) for text in defined])
        words = np.empty((len(defined), vectors.shape[1]), vectors.dtype)
        for row, (first, stop) in enumerate(pairwise([0, *ends.tolist()])):
            words[row] = vectors[first : stop - 1].mean(0)
        return cls(concepts, words, vectors[ends - 1], uses, vectors[ends[-1] :])


class _Parts(NamedTuple):
    """A row for each prototype, before any correction."""

    sums: Floats
    """The centroid before it is divided by its uses."""
    scales: Floats
    places: Floats
    to_graph: Floats
    """The direction is a row of `places` times the transpose of this matrix."""
    biases: Floats


def fit_prototypes(
    concepts: Concepts, sense_vectors: Floats, senses: Rows, encoded: Encoded, labelled: int = 0
) -> tuple[Prototypes, float]:
    """The prototypes of `senses`, whose concepts must have definitions, and the factor for look-up's scores.

    The last `labelled` uses are from `--labels`. A large corpus has topics and habits that other text does not share,
    so the more there are, the more the result is mixed with the prototypes that they have not taught.
    """
    lacking = max(0, _FEW_VECTORS - len(encoded.vectors))
    space = _space(np.concatenate([_sample(encoded.vectors), _sample(encoded.words, lacking)]), _SHRINKAGE)
    seen, described = _all_whitened(space, encoded.vectors), _described(space, encoded)
    fit = partial(_fitted, concepts, _graph_vectors(concepts, sense_vectors), senses, described)
    vectors, biases, trust = fit(encoded.uses, seen)
    if labelled:
        largeness, others = labelled / (labelled + _HALF_LARGE_CORPUS), len(seen) - labelled
        other_vectors, other_biases, _ = fit(encoded.uses.first(others), seen[:others])
        for taught, untaught in ((vectors, other_vectors), (biases, other_biases)):
            taught *= 1 - _TAUGHT_LESS * largeness
            untaught *= _UNTAUGHT * largeness
            taught += untaught
        trust *= 1 - _LABELS_REPEAT * largeness

    steps = np.maximum(vectors.max(1, initial=1e-12), -vectors.min(1)) / 127
    vectors /= steps[:, None]
    scales = np.stack([steps, biases], 1, dtype=np.float32) * min(1, seen.shape[1] / _USUAL_SIZE) ** 0.5
    return Prototypes(_rows(concepts, senses), scales, space, np.rint(vectors, out=vectors).astype(np.int8)), trust


def _fitted(
    concepts: Concepts, graph: Floats, senses: Rows, described: Described, uses: Uses, seen: Floats
) -> tuple[Floats, Floats, float]:
    """The prototypes, their biases, and the factor for look-up. `seen` has the uses' whitened vectors."""
    owners, at = np.repeat(np.arange(len(seen)), uses.sizes), np.flatnonzero(uses.gold)
    by_sense = matrix(uses.senses[at], owners[at], (len(concepts.of_sense), len(seen)), uses.gold[at])
    by_concept = Matrix(_groups(concepts.of_sense, concepts.count) @ by_sense)
    own, is_known = concepts.of_sense[senses], by_concept.sum(1) > 0
    expected = expected_centroids(described, concepts.graph, graph, by_concept, seen)
    sums = _LEXICON_USES * expected[np.searchsorted(described.concepts, own)]
    sums += Matrix((1 - _SYNONYM) * by_sense[senses] + _SYNONYM * by_concept[own]) @ seen
    del expected

    words = _words(concepts)
    overall = min(1.0, float(is_known[described.concepts].mean()) / _WELL_ATTESTED)
    counts = np.bincount(words, by_sense.sum(1))[words[senses], None]
    attested = (counts + _WORD_USES * overall) / (counts + _WORD_USES)
    a, b = (np.interp(attested, (0, 1), ends).astype(np.float32) for ends in (_CENTROID, _DIRECTION))
    places, to_graph = b * graph[own], map_to_graph(graph, by_concept, seen)
    means, mean_rows = _word_means(words, senses, sums, uses, seen)
    vectors, biases = np.empty_like(sums), np.empty(len(senses), np.float32)
    for some in in_chunks(np.arange(len(senses))):
        vectors[some] = a[some] * unit(sums[some]) + places[some] @ to_graph.T
        biases[some] = -_WORD_MEAN * np.vecdot(means[mean_rows[some]], vectors[some])

    # The directions lead to look-up's own vectors, so the more they count, the more the two tiers repeat each other.
    known = int(is_known.sum())
    trust = _TRUST - _DIRECTIONS_REPEAT * (1 - overall) * known / (known + _HALF_REPEATING_CONCEPTS)
    parts = _Parts(sums, a[:, 0], places, to_graph, biases.copy())
    for some, change, mean in _corrections(parts, _rows(concepts, senses), uses, seen, trust):
        vectors[some] += change
        biases[some] -= change @ mean
    return vectors, biases, trust


def _rows(concepts: Concepts, senses: Rows) -> NDArray[np.int32]:
    rows = np.full(len(concepts.of_sense), -1, np.int32)
    rows[senses] = range(len(senses))
    return rows


def _space(vectors: Floats, shrinkage: float) -> NDArray[np.float32]:
    """As `Prototypes.space`. The fewer the vectors, the less their covariance is believed."""
    mean = vectors.mean(0, dtype=np.float32)
    centred = vectors - mean
    values, axes = linalg.eigh(centred.T @ centred / len(vectors))
    floor = max((shrinkage + 3 * len(mean) / len(vectors)) * values.mean(), 1e-12)
    return np.vstack([mean, axes / np.sqrt(values.clip(0) + floor) @ axes.T], dtype=np.float32)


def _graph_vectors(concepts: Concepts, sense_vectors: Floats) -> Floats:
    """Each concept's, whitened. A borrowed synset that has no sense gets zeros."""
    named, firsts = np.unique(concepts.of_sense, return_index=True)
    vectors, own = np.zeros((concepts.count, sense_vectors.shape[1]), np.float32), sense_vectors[firsts]
    vectors[named] = whitened(_space(_sample(own), _GRAPH_SHRINKAGE), own)
    return vectors


def _described(space: Floats, encoded: Encoded) -> Described:
    """Each kind of span has a mean of its own."""
    spaces = (np.vstack([some.mean(0, dtype=np.float32), space[1:]]) for some in (encoded.words, encoded.definitions))
    return Described(encoded.concepts, *map(_all_whitened, spaces, (encoded.words, encoded.definitions)))


def _words(concepts: Concepts) -> Rows:
    """A number for each sense. Those whose first lemmas have one form and word class share it."""
    numbers: dict[tuple[str, str], int] = {}
    of_lemma = np.array(
        [numbers.setdefault((lemma.form, lemma.pos), len(numbers)) for lemma in concepts.lexicon.lemmas]
    )
    of_sense = np.full(len(concepts.of_sense), len(numbers))
    np.minimum.at(of_sense, concepts.choice_senses, of_lemma[concepts.choice_lemmas])
    return of_sense


def _word_means(words: Rows, senses: Rows, sums: Floats, uses: Uses, seen: Floats) -> tuple[Floats, Rows]:
    """The mean of each word's uses, and each sense's row. With few uses, it is guessed from the word's centroids."""
    distinct, own = np.unique(words[senses], return_inverse=True)
    guessed = _MEAN_GUESS * unit(_groups(own, len(distinct)) @ unit(sums))
    firsts = np.cumsum(uses.sizes) - uses.sizes
    likeliest = np.lexsort((-uses.scores, -uses.gold, np.repeat(firsts, uses.sizes)))[firsts]
    found = _groups(words[uses.senses[likeliest]], int(words.max()) + 1)[distinct]
    return (found @ seen + _MEAN_GUESS_USES * guessed) / (found.sum(1)[:, None] + _MEAN_GUESS_USES), own


def _corrections(
    parts: _Parts, rows: Rows, uses: Uses, seen: Floats, trust: float
) -> Iterator[tuple[Rows, Floats, Floats]]:
    """For the uses that have the same candidates: their prototypes' rows, a change to each, and the uses' mean.

    From labelled uses, it is a ridge regression to the errors that are made on them. From the others, it leads towards
    the uses that each sense is given, which draws the line between senses where the text itself has a gap.
    """
    firsts, groups = np.cumsum(uses.sizes) - uses.sizes, defaultdict(list)
    for use in np.flatnonzero(uses.sizes > 1).tolist():
        candidates = slice(firsts[use], firsts[use] + uses.sizes[use])
        groups[bool(uses.gold[candidates].any()), *rows[uses.senses[candidates]].tolist()].append(use)
    for (is_labelled, *listed), numbers in groups.items():
        columns = np.flatnonzero(np.array(listed) >= 0)
        if len(columns) < 2 or len(numbers) < 2:
            continue
        own, at, vectors = np.array(listed)[columns], firsts[numbers, None] + columns, seen[numbers]
        gold, sums, mean = uses.gold[at], parts.sums[own], vectors.mean(0)
        # Each use is scored as if it had been left out of its sense's centroid.
        products = vectors @ sums.T
        cosines = (products - gold) / np.sqrt((np.vecdot(sums, sums) - gold * (2 * products - gold)).clip(1e-6))
        terms = parts.scales[own] * cosines + vectors @ (parts.to_graph @ parts.places[own].T) + parts.biases[own]
        shares = softmax(trust * uses.scores[at] + terms, 1).astype(np.float32)
        if is_labelled:
            errors = gold.astype(np.float32) - shares
            yield own, _CORRECTION * small_ridge(vectors - mean, errors, _CORRECTION_RIDGE).T, mean
        else:
            yield own, _GUESS * shares.T @ (vectors - mean) / (shares.sum(0)[:, None] + _GUESS_USES), mean


def _groups(numbers: Rows, count: int) -> Matrix:
    """Multiplying by it sums the rows that have the same number."""
    return matrix(numbers, np.arange(len(numbers)), (count, len(numbers)))


def _sample(vectors: Floats, most: int = _MANY_VECTORS) -> Floats:
    return vectors[np.linspace(0, len(vectors), min(most, len(vectors)), endpoint=False, dtype=int)]


def _all_whitened(space: Floats, vectors: Floats) -> Floats:
    """Without the copies that the whole at once would need."""
    result = np.empty(vectors.shape, np.float32)
    for given, made in zip(in_chunks(vectors), in_chunks(result), strict=True):
        made[:] = whitened(space, given)
    return result
