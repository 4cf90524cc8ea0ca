"""Training the encoder tier: an encoder reads definitions and uses, and `prototypes.py` learns from its vectors."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath
from graphwsd.base.garbage import collector_paused
from graphwsd.base.languages import base_language
from graphwsd.base.progress import Progress, silent
from graphwsd.encoder.checkpoints import Checkpoint, checkpoint
from graphwsd.encoder.kept import kept_vectors
from graphwsd.encoder.vectors import Encoder, load
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.tagging.marking import REACH
from graphwsd.tagging.prototypes import Prototypes
from graphwsd.tagging.weights import Weights
from graphwsd.wsd.concepts import Concepts
from graphwsd.wsd.definitions import definitions, senses_with_rivals
from graphwsd.wsd.in_memory import model_in_memory
from graphwsd.wsd.labels import Labels
from graphwsd.wsd.prototypes import Encoded, fit_prototypes
from graphwsd.wsd.uses import Uses, example_uses, labelled_uses, text_uses

_MANY_LANGUAGES = "mul"


class TrainedTier(NamedTuple):
    checkpoint: Checkpoint
    prototypes: Prototypes
    trust: float

    def added_to(self, weights: Weights) -> Weights:
        return replace(
            weights,
            scoring=replace(weights.scoring, trust=self.trust),
            recipe=weights.recipe | {"encoder": self.checkpoint.name, "encoder_revision": self.checkpoint.revision},
            **{f"prototype_{name}": array for name, array in self.prototypes._asdict().items()},
        )


def encoder_for(lexicon: Lexicon, name: StrPath, device: str | None = None, progress: Progress = silent) -> Encoder:
    """A wordnet's glosses may be borrowed from English, so `auto` gives any other wordnet a multilingual encoder."""
    progress("Loading the encoder", 0, None)
    is_mixed = base_language(lexicon.language) != "en" and any(synset.gloss for synset in lexicon.synsets)
    return load(checkpoint(name, _MANY_LANGUAGES if is_mixed else lexicon.language), device)


@collector_paused()
def train_encoder_tier(
    lexicon: Lexicon,
    weights: Weights,
    encoder: Encoder,
    texts: Sequence[str] = (),
    labels: Labels | None = None,
    *,
    kept: Path | None = None,
    workers: int | None = None,
    progress: Progress = silent,
) -> TrainedTier:
    """`weights` must not have learned from the `labels`, or their mistakes on those would teach nothing.

    The file `kept` holds the encoder's vectors from one training to the next.
    """
    progress("Choosing what to encode", 0, None)
    concepts, model = Concepts(lexicon), model_in_memory(lexicon, weights)
    senses = senses_with_rivals(concepts)
    if not len(senses):
        raise GraphwsdError("no word of this lexicon has two senses, so an encoder has nothing to do; leave it out")
    wanted = np.unique(concepts.of_sense[senses])
    defined = definitions(concepts, wanted)
    labelled = Uses.joined(labelled_uses(model, labels) if labels else ())
    uses = Uses.joined(chain(example_uses(model, concepts, wanted), text_uses(model, texts), [labelled]))
    del model

    vectors = kept_vectors(encoder, [*defined, *uses.texts], REACH, kept, workers=workers, progress=progress)
    progress("Learning prototypes", 0, None)
    encoded = Encoded.of(wanted, defined, uses, vectors)
    prototypes, trust = fit_prototypes(concepts, weights.sense_vectors, senses, encoded, len(labelled.sizes))
    return TrainedTier(encoder.checkpoint, prototypes, round(trust, 3))
