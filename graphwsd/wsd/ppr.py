"""The `ppr` method: a sense's vector is made of what lies in its personalised PageRank neighbourhood."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import reverse_cuthill_mckee

from graphwsd.base.garbage import collector_paused
from graphwsd.base.progress import Progress, silent, tracked
from graphwsd.base.workers import map_in_order
from graphwsd.lexicons.lexicon import Lemma, Lexicon
from graphwsd.lexicons.morphology import with_common_forms
from graphwsd.tagging.weights import Scoring, Weights, pack_words
from graphwsd.text.cooccurrence import Floats, unit
from graphwsd.wsd import priors, spaces
from graphwsd.wsd.collocations import Collocations
from graphwsd.wsd.concepts import Concepts, Matrix, scaled_rows
from graphwsd.wsd.evidence import Evidence
from graphwsd.wsd.options import RESTART, check_limits
from graphwsd.wsd.pagerank import Neighbourhoods, pushed
from graphwsd.wsd.relatives import shortfalls
from graphwsd.wsd.self_training import retrained_priors
from graphwsd.wsd.vocabulary import TrainingWords
from graphwsd.wsd.walker import is_tree
from graphwsd.wsd.word_vectors import WordVectors

_DECAY = 0.5
# The far window slows tagging by 15%, and with SALDO it gained nothing over a wide one in the sentence.
_SENTENCE = Scoring(window=20, decay=_DECAY)
_DOCUMENT = Scoring(window=10, decay=_DECAY, far_window=150, far_weight=0.02)

_OWN_WEIGHT = 0.25  # of a concept's own words, beside its whole neighbourhood
_FLATTENING = 0.6  # this power of the shares lets far concepts count, which are many
_SPACE_WEIGHTS = {1: [5.5], 2: [2.0, 2.75], 3: [1.5, 2.0, 1.5]}  # by their number: they partly say the same
_STARTS_A_BLOCK = 500
_SAMPLED_A_BLOCK = 5000  # the more walks step together, the less each costs


@dataclass(frozen=True)
class PprOptions:
    stop_probability: float = RESTART
    tolerance: float = 1e-4
    """Of forward push, for each unit of degree."""
    walks_per_sense: int = 100
    """Where the neighbourhoods are sampled instead."""
    dimensions: int = 200
    seed: int = 0
    workers: int | None = None
    """Threads. Their number does not change the result."""

    def __post_init__(self) -> None:
        check_limits(
            self,
            stop_probability=(0.01, 0.99),
            tolerance=(1e-7, 0.01),
            walks_per_sense=(1, 10_000),
            dimensions=(3, 2048),
            seed=(0, 2**32 - 1),
        )


class _Surroundings(NamedTuple):
    """What each concept's neighbourhood holds."""

    vectors: Floats
    commonness: NDArray[np.floating]
    collocations: Matrix


@collector_paused()
def train_ppr(
    lexicon: Lexicon,
    options: PprOptions,
    *,
    texts: Iterable[str] = (),
    vectors: WordVectors | None = None,
    neighbourhoods: Neighbourhoods | None = None,
    progress: Progress = silent,
) -> Weights:
    """Train on the lexicon, and on any untagged `texts` (sentences or paragraphs) and word `vectors`.

    With no `neighbourhoods`, they are computed in memory by forward push.
    """
    progress("Reading glosses and text", 0, None)
    concepts, lemma_priors, texts = Concepts(lexicon), priors.lemma_priors(lexicon), list(texts)
    evidence = Evidence(concepts, TrainingWords(lexicon, lemma_priors), texts, vectors)
    own_vectors, contexts, cuts = _joined_spaces(evidence, options, progress)
    scoring, context_weight = (_SENTENCE, 1.25) if is_tree(lexicon) else (_DOCUMENT, 1.0)
    contexts *= context_weight * concepts.link_discount
    finder = neighbourhoods or pushed(concepts.graph, restart=options.stop_probability, tolerance=options.tolerance)
    # Each block of forward push needs work space for the whole graph.
    size = _SAMPLED_A_BLOCK if neighbourhoods else max(_STARTS_A_BLOCK, concepts.count // 500)
    around = _survey(evidence, own_vectors, cuts, finder, size, options.workers, progress)
    del own_vectors

    others = np.flatnonzero(contexts[evidence.vocabulary.in_lexicon :].any(1))
    other_lemmas = [Lemma(evidence.other_words[other], "", "", (), ()) for other in others]
    context_rows = np.concatenate([evidence.vocabulary.of_lemma, evidence.vocabulary.in_lexicon + others])
    recipe: dict[str, Any] = {"method": "ppr", "walker": "cypher" if neighbourhoods else "memory", **asdict(options)}
    del recipe["workers"], recipe["tolerance" if neighbourhoods else "walks_per_sense"]
    recipe |= {"text_words": int(evidence.text_counts.sum()), "vector_words": len(evidence.given_counts.nonzero()[0])}
    weights = Weights(
        sense_vectors=_never_zero(around.vectors, options.seed)[concepts.of_sense],
        context_vectors=contexts[context_rows],
        priors=priors.sense_priors(concepts, around.commonness),
        lemma_priors=lemma_priors,
        scoring=scoring,
        recipe=recipe,
        other_words=pack_words(other_lemmas and with_common_forms(other_lemmas, lexicon.language)),
    )
    collocations = _by_sense(evidence, around.collocations)
    if texts:
        first = _with_collocations(weights, collocations)
        weights = replace(weights, priors=retrained_priors(concepts, first, texts, progress))
    if not concepts.is_vast:  # there, weighing a relative against the prior is what the constants were chosen for
        comparable = np.log(priors.shares_of_spelling(concepts, weights.priors, lemma_priors))
        collocations = (collocations + shortfalls(evidence, around.vectors, contexts, comparable)).sorted_indices()
    return _with_collocations(weights, collocations)


def _with_collocations(weights: Weights, collocations: Matrix) -> Weights:
    return replace(
        weights,
        collocation_offsets=collocations.indptr.astype(np.int64),
        collocation_lemmas=collocations.indices.astype(np.int32),
        collocation_scores=collocations.data,
    )


def _joined_spaces(evidence: Evidence, options: PprOptions, progress: Progress) -> tuple[Floats, Floats, list[int]]:
    """The concepts' and the words' vectors, with the spaces side by side, and the columns where those meet."""
    makers = [spaces.lexicon_space]
    makers += [spaces.text_space] * bool(len(evidence.text)) + [spaces.given_space] * bool(evidence.given_counts.any())
    edges = [options.dimensions * number // len(makers) for number in range(len(makers) + 1)]
    making = (make(evidence, b - a, options.seed) for make, (a, b) in zip(makers, pairwise(edges), strict=True))
    made = list(tracked(making, "Learning vectors", len(makers), progress))
    concepts, contexts = made[0] if len(made) == 1 else map(np.hstack, zip(*made, strict=True))
    contexts *= np.repeat(_SPACE_WEIGHTS[len(makers)], np.diff(edges))
    return concepts, contexts, edges[1:-1]


def _survey(
    evidence: Evidence,
    own: Floats,
    cuts: list[int],
    find: Neighbourhoods,
    size: int,
    workers: int | None,
    progress: Progress,
) -> _Surroundings:
    """Go through the neighbourhoods a block at a time, since all together would fill the memory."""
    count, collocations = evidence.concepts.count, Collocations(evidence.concepts)
    vectors, commonness, own_commonness = np.empty_like(own), np.empty(count), priors.commonness(evidence)
    # Concepts that lie together have much the same neighbourhood, which then stays in the processor's cache.
    order = reverse_cuthill_mckee(evidence.concepts.graph, symmetric_mode=True).astype(np.int64)

    def survey(_: None, first: int) -> Matrix:
        starts = order[first : first + size]
        shares = find(starts)
        parts = np.split(shares.power(_FLATTENING) @ own, cuts, 1)
        pairs = zip(parts, np.split(own[starts], cuts, 1), strict=True)
        vectors[starts] = np.hstack([unit(unit(part) + _OWN_WEIGHT * unit(itself)) for part, itself in pairs])
        # A concept's own lemma is as common for its rivals as for it.
        commonness[starts] = shares @ own_commonness - shares[np.arange(len(starts)), starts] * own_commonness[starts]
        return collocations.of(shares)

    blocks = range(0, count, size)
    surveying = map_in_order(survey, None, blocks, workers=workers)
    found = list(tracked(surveying, "Finding neighbourhoods", len(blocks), progress))
    return _Surroundings(vectors, commonness, sparse.vstack(found, "csr")[np.argsort(order)])


def _by_sense(evidence: Evidence, collocations: Matrix) -> Matrix:
    """The concepts' collocations, for each sense that has a rival."""
    concepts = evidence.concepts
    has_rival = np.zeros(len(concepts.of_sense))
    has_rival[concepts.choice_senses[evidence.sense_counts[evidence.choice_words] > 1]] = 1
    return scaled_rows(collocations[concepts.of_sense], has_rival).sorted_indices()


def _never_zero(vectors: Floats, seed: int) -> Floats:
    """A concept of which nothing is known gets a direction of its own, too short to sway a score."""
    unknown = np.flatnonzero(~vectors.any(1))
    vectors[unknown] = 1e-6 * np.random.default_rng(seed).standard_normal((len(unknown), vectors.shape[1]), np.float32)
    return vectors
