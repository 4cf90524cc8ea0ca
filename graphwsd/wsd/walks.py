"""The `walks` method: sense vectors from random walks (Nieto Piña and Johansson 2016)."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from graphwsd.base.progress import Progress, silent, tracked
from graphwsd.base.workers import map_in_order
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.tagging.weights import Scoring, Weights
from graphwsd.wsd.options import check_limits
from graphwsd.wsd.priors import lemma_priors
from graphwsd.wsd.skipgram import SkipGram
from graphwsd.wsd.walker import MemoryWalker, Rows, Walker, throw_dice

NEGATIVES = 5
_LEARNING_RATE = 0.025
_WALKS_A_TURN = 20  # senses take turns, so that none is fitted to word vectors that have yet to be learnt
_STARTS_A_BATCH = 1000
_WALKS_FOR_COUNTS = 4


@dataclass(frozen=True)
class WalkOptions:
    weighted: bool = True
    stop_probability: float = 0.25
    walks_per_sense: int = 200
    passes: int = 2
    dimensions: int = 200
    seed: int = 0
    workers: int | None = None
    """Threads. Only with one does a seed give exactly the same vectors."""

    def __post_init__(self) -> None:
        check_limits(
            self,
            stop_probability=(0.01, 0.99),
            walks_per_sense=(1, 100_000),
            passes=(1, 1000),
            dimensions=(1, 2048),
            seed=(0, 2**63 - 1),
        )


def train_walks(
    lexicon: Lexicon, options: WalkOptions, *, walker: Walker | None = None, progress: Progress = silent
) -> Weights:
    """Fit each sense to the words that walks from it visit. With no `walker`, they are taken in memory."""
    take_walks = walker or MemoryWalker(lexicon, weighted=options.weighted)
    sense_words, lemma_words = _words(lexicon)
    senses = len(lexicon.senses)

    def pairs(starts: Rows, walks: int, random: np.random.Generator) -> tuple[Rows, Rows]:
        dice = throw_dice(starts, walks, options.stop_probability, random)
        # Each walk visits its own start first.
        walk_starts = np.repeat(starts, walks)
        words = sense_words[np.insert(take_walks(dice), dice.ends[:-1], walk_starts)]
        return np.repeat(walk_starts, np.diff(dice.ends) + 1)[words >= 0], words[words >= 0]

    random = np.random.default_rng(options.seed)
    sample = [pairs(starts, _WALKS_FOR_COUNTS, random)[1] for starts in _batches(np.arange(senses))]
    counts = np.bincount(np.concatenate(sample), minlength=lemma_words.max() + 1)
    model = SkipGram(senses, counts, dimensions=options.dimensions, negatives=NEGATIVES, random=random)

    whole, rest = divmod(options.walks_per_sense, _WALKS_A_TURN)
    turns = ([_WALKS_A_TURN] * whole + [rest] * bool(rest)) * options.passes
    total = len(turns) * len(sample)
    batches = ((starts, walks) for walks in turns for starts in _batches(random.permutation(senses)))

    def learn(_: None, batch: tuple[int, tuple[Rows, int]]) -> None:
        number, (starts, walks) = batch
        own_random = np.random.default_rng([options.seed, number + 1])
        model.learn(*pairs(starts, walks, own_random), _LEARNING_RATE * (1 - number / total), own_random)

    learning = map_in_order(learn, None, enumerate(batches), workers=options.workers)
    for _ in tracked(learning, "Walking and training", total, progress):
        pass
    recipe: dict[str, Any] = {"method": "walks", "walker": "cypher" if walker else "memory", **asdict(options)}
    del recipe["workers"]
    return Weights(
        sense_vectors=model.sense_vectors,
        context_vectors=model.word_vectors[lemma_words],
        priors=np.zeros(sum(len(lemma.senses) for lemma in lexicon.lemmas), np.float32),
        lemma_priors=lemma_priors(lexicon),
        scoring=Scoring(),
        recipe=recipe,
    )


def _batches(senses: Rows) -> Iterator[Rows]:
    return (senses[first : first + _STARTS_A_BATCH] for first in range(0, len(senses), _STARTS_A_BATCH))


def _words(lexicon: Lexicon) -> tuple[Rows, Rows]:
    """The context word of each sense (then a -1, for the row -1) and of each lemma.

    Lemmas of one form and part of speech are one word, and so are spellings with just the same senses.
    """
    groups: dict[tuple[str, str], set[str]] = {}
    for lemma in lexicon.lemmas:
        groups.setdefault((lemma.form, lemma.pos), set()).update(lemma.senses)
    words: dict[frozenset[str], int] = {}
    sense_words = np.full(len(lexicon.senses) + 1, -1)
    for senses in sorted(map(frozenset, groups.values()), key=len):
        word = words.setdefault(senses, len(words))
        sense_words[[lexicon.sense_rows[sense] for sense in senses]] = word
    return sense_words, np.array([words[frozenset(groups[lemma.form, lemma.pos])] for lemma in lexicon.lemmas])
