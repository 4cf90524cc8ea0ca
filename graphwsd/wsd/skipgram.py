"""Skip-gram with negative sampling, with senses and context words in separate tables."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.compiler import compiled
from graphwsd.base.kernels import prefetch

_NOISE_SLOTS_PER_WORD = 16


class SkipGram:
    """Threads may call `learn` at once. They share the tables without locks, as word2vec's do."""

    def __init__(
        self, senses: int, word_counts: NDArray[Any], *, dimensions: int, negatives: int, random: np.random.Generator
    ) -> None:
        self.sense_vectors = (random.random((senses, dimensions), np.float32) - 0.5) / dimensions
        self.word_vectors = np.zeros((len(word_counts), dimensions), np.float32)
        self._negatives = negatives
        # Each word fills slots in proportion to count ** 0.75, so that a draw is one look-up.
        shares = np.cumsum(word_counts**0.75)
        slots = np.linspace(0, shares[-1], _NOISE_SLOTS_PER_WORD * len(shares), endpoint=False)
        self._noise = np.searchsorted(shares, slots, side="right").astype(np.int32)

    def learn(self, senses: NDArray[Any], words: NDArray[Any], rate: float, random: np.random.Generator) -> None:
        """One step of gradient ascent for each (sense, word) pair, in order."""
        contexts = self._noise[random.integers(len(self._noise), size=(len(words), 1 + self._negatives))]
        contexts[:, 0] = words
        learn_pairs(self.sense_vectors, self.word_vectors, senses, contexts, np.float32(rate))


@compiled(nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy")
def learn_pairs(
    sense_vectors: NDArray[np.float32],
    word_vectors: NDArray[np.float32],
    senses: NDArray[Any],
    contexts: NDArray[np.int32],
    rate: np.float32,
) -> None:
    """Raise `log σ(s·w) + Σ log σ(−s·n)`. Each row of `contexts` is the word w, then the noise words n."""
    dimensions = sense_vectors.shape[1]
    step = np.empty(dimensions, np.float32)
    for pair in range(len(senses)):
        sense = sense_vectors[senses[pair]]
        step[:] = 0
        for column in range(contexts.shape[1]):
            # Waiting for memory is most of the cost, so ask now for the next pair's vector.
            prefetch(word_vectors, contexts[min(pair + 1, len(senses) - 1), column])
            if column and contexts[pair, column] == contexts[pair, 0]:
                continue
            word = word_vectors[contexts[pair, column]]
            score = np.float32(0)
            for i in range(dimensions):
                score += sense[i] * word[i]
            gradient = rate * (np.float32(column == 0) - np.float32(1) / (np.float32(1) + np.exp(-score)))
            for i in range(dimensions):
                step[i] += gradient * word[i]
                word[i] += gradient * sense[i]
        for i in range(dimensions):
            sense[i] += step[i]
