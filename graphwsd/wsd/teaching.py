"""Teaching the look-up scorer from labelled uses.

The labels are counted into the priors. Then what the scorer still gets wrong corrects the sense vectors, and gives
vectors to the targets' neighbours (`tagging/neighbours.py`). Related senses share part of their corrections, and so do
forms of one profile, so words that have no labels gain too.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from graphwsd.base.garbage import collector_paused
from graphwsd.base.progress import Progress, silent, tracked
from graphwsd.base.workers import map_in_order
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.tagging.batch import owners_of
from graphwsd.tagging.model_folder import Model
from graphwsd.tagging.neighbours import FIRST_FORM, PLACES, form_table, neighbour_rows, profile_kinds
from graphwsd.tagging.scoring import score
from graphwsd.tagging.terms import context_weights
from graphwsd.tagging.weights import Weights
from graphwsd.text.cooccurrence import Floats
from graphwsd.text.dictionary import Hashes
from graphwsd.wsd.concepts import Concepts, Matrix, matrix
from graphwsd.wsd.descent import Integers, Learned, Problem, Sums, descend
from graphwsd.wsd.in_memory import model_in_memory
from graphwsd.wsd.labels import LabelledPart, Labels
from graphwsd.wsd.priors import COUNT_WEIGHT, with_labelled

_MOST_FORMS = 2000
_PASSES = 2
_SENSE_RATE, _NEIGHBOUR_RATE = 0.7, 0.4
_NEIGHBOUR_DAMPING = 15.0
_LEAST_SQUARE = 25.0  # of a usual context's length: labels in empty contexts must not make the steps huge
_OWN_SHARE, _RELATIVES_SHARE = 1.5, 1.0  # in a sense's correction, beside its concept's 1
_TRUST = 0.85  # the text to be tagged is never quite like the labelled one
# While learning, the counts weigh this much more. Otherwise the vectors would learn to favour common senses.
_SHARPER_PRIORS = 0.3


class _Uses(NamedTuple):
    """The labelled words that have several candidates."""

    sizes: Integers
    contexts: Floats
    neighbours: Integers
    """For each use, its number of candidates, its weighted sum of context vectors, and its `neighbour_rows`."""
    senses: Integers
    scores: NDArray[np.float64]
    gold: NDArray[np.float64]
    """For each candidate, its sense, its score, and its share of the label."""


@collector_paused()
def taught(
    lexicon: Lexicon,
    weights: Weights,
    labels: Labels,
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = silent,
) -> Weights:
    """`weights` after learning from the labels. The number of `workers` does not change the result."""
    progress("Learning from labels", 0, None)
    concepts, model = Concepts(lexicon), model_in_memory(lexicon, weights)
    labelled, forms, profiles = _census(model, labels, len(lexicon.senses))
    listed = np.array([sense.frequency for sense in lexicon.senses], float)
    counts = np.log1p(with_labelled(listed, labelled))
    shifts = concepts.link_discount * COUNT_WEIGHT * (counts - np.log1p(listed))

    uses = _uses(model, weights.context_vectors, labels, forms, workers)
    uses.scores[:] += (shifts + _SHARPER_PRIORS * counts)[uses.senses]
    by_sense, by_kind = _sense_parts(concepts), _neighbour_parts(profiles)
    corrections, neighbours = _learn(uses, weights.sense_vectors, by_sense, by_kind, seed, progress)
    return replace(
        weights,
        sense_vectors=weights.sense_vectors + _TRUST * corrections,
        priors=(weights.priors + shifts[concepts.choice_senses]).astype(np.float32),
        neighbour_forms=forms,
        neighbour_vectors=_TRUST * neighbours,
        recipe=weights.recipe | {"labelled_uses": labels.uses},
    )


def _census(model: Model, labels: Labels, senses: int) -> tuple[NDArray[np.float64], Hashes, NDArray[np.int64]]:
    """Each sense's labelled uses; and the commonest forms of the labelled text, with the kinds of their profiles."""
    labelled, tokens = np.zeros(senses), []
    for part in labels.parts:
        batch = part.read(model.reader)[1]
        gold = part.gold(batch)
        np.add.at(labelled, gold.senses, gold.shares)
        tokens.append(batch.tokens[batch.words["first"]])
    hashes, profiles = (np.concatenate([some[name] for some in tokens]) for name in ("hash", "profile"))
    forms, firsts, counts = np.unique(hashes, return_index=True, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:_MOST_FORMS]
    return labelled, forms[commonest], profile_kinds(profiles[firsts[commonest]].astype(np.int64))


def _uses(model: Model, context_vectors: Floats, labels: Labels, forms: Hashes, workers: int | None) -> _Uses:
    lemmas, table = model.tables.dictionary.lemmas, form_table(forms)

    def uses_in(_: None, part: LabelledPart) -> _Uses:
        batch = part.read(model.reader)[1]
        score(model.tables.vectors, lemmas, model.window, batch)
        gold, shares = part.gold(batch), np.zeros(len(batch.candidates))
        shares[gold.candidates] = gold.shares
        sizes = batch.targets["last"] - batch.targets["first"]
        is_kept = (sizes > 1) & np.isin(np.arange(len(sizes)), gold.targets)
        targets, own = batch.targets[is_kept], is_kept[owners_of(batch)]
        contexts = np.zeros((len(targets), context_vectors.shape[1]), np.float32)
        if len(targets) and len(batch.items):
            items, near, far = context_weights(model.window, lemmas, batch, targets)
            cells = (near + far).astype(np.float32).ravel(), batch.items["lemma"][items].ravel()
            starts = items.shape[1] * np.arange(len(targets) + 1)
            contexts = Matrix((*cells, starts), (len(targets), len(context_vectors))) @ context_vectors
        senses, scores = batch.candidates["sense"][own], batch.candidates["score"][own]
        return _Uses(sizes[is_kept], contexts, neighbour_rows(table, batch, targets), senses, scores, shares[own])

    found = map_in_order(uses_in, None, labels.parts, workers=workers)
    return _Uses(*map(np.concatenate, zip(*found, strict=True)))


def _sense_parts(concepts: Concepts) -> Matrix:
    """A sense's correction is the sum of a part of its own, its concept's, and the mean of the related concepts'."""
    shared = Matrix(sparse.eye_array(concepts.count) + _RELATIVES_SHARE * concepts.steps)[concepts.of_sense]
    return sparse.hstack([_OWN_SHARE * sparse.eye_array(len(concepts.of_sense)), shared], "csr", np.float32)


def _neighbour_parts(profiles: NDArray[np.int64]) -> Matrix:
    """In each place, a listed form's vector is the sum of its own and its profile's."""
    kinds = FIRST_FORM + len(profiles)
    parts = sparse.eye_array(kinds) + matrix(range(FIRST_FORM, kinds), profiles, (kinds, kinds))
    return Matrix(sparse.kron(parts, sparse.eye_array(PLACES), "csr"), dtype=np.float32)


def _learn(
    uses: _Uses, sense_vectors: Floats, by_sense: Matrix, by_kind: Matrix, seed: int, progress: Progress
) -> tuple[Floats, Floats]:
    """The senses' corrections and the neighbours' vectors."""
    count, size = uses.contexts.shape
    met, senses = np.unique(uses.senses, return_inverse=True)
    by_sense = by_sense[:, np.unique(by_sense[met].indices)]  # the other parts would stay zero
    places = matrix(np.repeat(range(count), PLACES), uses.neighbours.ravel(), (count, by_kind.shape[0]))
    # By this measure, a first step changes a score by about as much in any model.
    usual_square = max(float(np.square(uses.contexts).sum()) / max(count, 1), _LEAST_SQUARE)
    corrections = _learned(by_sense[met], size, usual_square, _SENSE_RATE / usual_square**0.5)
    neighbours = _learned(Matrix(places @ by_kind), size, _NEIGHBOUR_DAMPING, _NEIGHBOUR_RATE)
    starts, scores, gold = np.cumsum([0, *uses.sizes]), uses.scores.astype(np.float32), uses.gold.astype(np.float32)
    problem = Problem(starts.astype(np.int32), senses.astype(np.int32), scores, gold, sense_vectors[met], uses.contexts)
    random = np.random.default_rng(seed)
    for _ in tracked(range(_PASSES), "Learning from labels", _PASSES, progress):
        descend(problem, corrections, neighbours, random.permutation(count))
    return by_sense @ corrections.vectors, by_kind @ neighbours.vectors


def _learned(parts: Matrix, size: int, damping: float, rate: float) -> Learned:
    sums = Sums(parts.indptr.astype(np.int32), parts.indices.astype(np.int32), parts.data)
    return Learned(
        sums, np.zeros((parts.shape[1], size), np.float32), np.full(parts.shape[1], damping, np.float32), rate
    )
