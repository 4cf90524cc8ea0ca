"""Contexts as an encoder sees them."""

import heapq
from collections.abc import Sequence

import numpy as np

from graphwsd.base.arrays import Floats, unit
from graphwsd.base.instances import Instance
from graphwsd.encoder.checkpoints import Checkpoint
from graphwsd.encoder.pieces import Marked
from graphwsd.encoder.vectors import load
from graphwsd.induction.merging import split_and_merge
from graphwsd.induction.words import Partition, Word, digest, membership

GAP = 0.1
REACH = 20
"""Tokens kept on each side of the target."""

_BACKGROUND = 128  # contexts
_RARE_FORM = 3  # contexts
_DIRECTIONS = 5
_TOKENS_PER_DIRECTION = 400


class EncoderMethod:
    """It holds the model's name and not the model, so each worker of a cluster loads that for itself, once."""

    def __init__(
        self, checkpoint: Checkpoint, words: Sequence[Word], device: str | None = None, threads: int | None = None
    ) -> None:
        self._checkpoint, self._device, self._threads = checkpoint, device, threads
        contexts = (context for word in words for context in word.contexts)
        sample = heapq.nsmallest(_BACKGROUND, contexts, key=lambda context: digest(context.text, context.start))
        # What all tokens share, and the few ways in which they differ most, say nothing of a word's sense.
        tokens = self._surroundings(sample)
        self._mean = tokens.sum(0) / max(len(tokens), 1)
        tokens -= self._mean
        dropped = min(_DIRECTIONS, len(tokens) // _TOKENS_PER_DIRECTION, tokens.shape[1] // 16)
        self._directions = np.linalg.eigh(tokens.T @ tokens)[1][:, ::-1][:, :dropped]

    def __call__(self, word: Word, senses: int | None, seed: int) -> Partition:
        return split_and_merge(word.contexts, self.embed, GAP, senses)

    def embed(self, contexts: Sequence[Instance]) -> Floats:
        """A unit vector for each context."""
        encoder = load(self._checkpoint, self._device)
        vectors = unit(encoder.vectors(_marked(contexts), REACH, self._threads)) - self._mean
        forms = [context.text[context.start : context.stop].lower() for context in contexts]
        return _less_inflection(unit(vectors - vectors @ self._directions @ self._directions.T), forms)

    def _surroundings(self, contexts: Sequence[Instance]) -> Floats:
        """Every token around the targets."""
        encoder = load(self._checkpoint, self._device)
        parts = [np.zeros((0, encoder.size), np.float32)]
        for excerpt, states in encoder.states(encoder.cutter.excerpts(_marked(contexts), REACH), self._threads):
            plain = ~np.isin(excerpt.ids, encoder.cutter.special_ids)
            plain[slice(*excerpt.spans[0])] = False
            parts.append(states[plain])
        return unit(np.concatenate(parts))


def _marked(contexts: Sequence[Instance]) -> list[Marked]:
    return [Marked(context.text, [(context.start, context.stop)]) for context in contexts]


def _less_inflection(vectors: Floats, forms: Sequence[str]) -> Floats:
    """A model sets "swam" apart from "swimming". Half of that is removed, since a form also hints at a sense."""
    members = membership(np.unique(forms, return_inverse=True)[1])
    offsets = members.T @ (vectors - vectors.mean(0)) / (members.sum(0)[:, None] + _RARE_FORM)
    return unit(vectors - members @ offsets / 2)
