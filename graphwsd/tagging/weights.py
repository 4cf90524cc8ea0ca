"""What training gives, whatever the method. With its `Lexicon`, it is all that tagging needs."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphwsd.lexicons.lexicon import Lemma
from graphwsd.tagging.prototypes import Prototypes


@dataclass(frozen=True)
class Scoring:
    """How the tagger turns vectors into probabilities. The defaults are the `walks` paper's.

    A content word within `window` tokens weighs `distance ** -decay`, and one within `far_window` another `far_weight`.
    Scores are divided by `temperature`. `terms.py` has the formula.
    """

    window: int = 10
    decay: float = 0.0
    far_window: int = 0
    far_weight: float = 0.0
    temperature: float = 1.0
    trust: float = 1.0
    """The factor for these scores where an encoder adds its own, since the two partly say the same."""


@dataclass(frozen=True)
class Weights:
    sense_vectors: NDArray[np.float32]
    """A row for each of `Lexicon.senses`."""
    context_vectors: NDArray[np.float32]
    """A row for each of `Lexicon.lemmas`, then for each of `other_words`."""
    priors: NDArray[np.float32]
    """A score for each sense of each lemma, in the order of `Lexicon.lemmas` and `Lemma.senses`."""
    lemma_priors: NDArray[np.float32]
    """The logarithm of how common each lemma is, to weigh the readings of a form that several share."""
    scoring: Scoring
    recipe: dict[str, Any]
    """How the model was made: `method` and every option, as JSON values."""
    collocation_offsets: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64))
    """Sense s has the collocations from `offsets[s]` to `offsets[s + 1]`. Empty if the method has none."""
    collocation_lemmas: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, np.int32))
    """Rows of `Lexicon.lemmas`, rising within each sense."""
    collocation_scores: NDArray[np.float32] = field(default_factory=lambda: np.zeros(0, np.float32))
    """What that lemma adds to the sense's score, beyond what the vectors say."""
    other_words: NDArray[np.uint8] = field(default_factory=lambda: np.zeros(0, np.uint8))
    """Words that count as context although the lexicon lacks them, as `pack_words` gives them."""
    neighbour_forms: NDArray[np.uint64] | None = None
    """The hashes of the forms that `neighbours.py` tells apart. Only labels give these."""
    neighbour_vectors: NDArray[np.float32] | None = None
    """A row for each `neighbour_row`."""
    prototype_rows: NDArray[np.int32] | None = None
    prototype_scales: NDArray[np.float32] | None = None
    prototype_space: NDArray[np.float32] | None = None
    prototype_vectors: NDArray[np.int8] | None = None
    """These are the fields of `Prototypes`. Only an encoder gives them, and the recipe then names it."""

    @property
    def prototypes(self) -> Prototypes | None:
        arrays = [getattr(self, f"prototype_{name}") for name in Prototypes._fields]
        return None if self.prototype_rows is None else Prototypes(*arrays)


def pack_words(lemmas: list[Lemma]) -> NDArray[np.uint8]:
    """A line for each lemma, with tabs between its forms, in UTF-8."""
    lines = ("\t".join((lemma.form, *lemma.inflections)) for lemma in lemmas)
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def unpack_words(packed: NDArray[np.uint8]) -> list[Lemma]:
    lines = (line.split("\t") for line in packed.tobytes().decode().split("\n") if line)
    return [Lemma(form, "", "", (), (), tuple(inflections)) for form, *inflections in lines]
