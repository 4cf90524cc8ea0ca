"""Teaching the look-up scorer from labelled uses."""

from dataclasses import replace

from graphwsd.base.progress import Progress, silent
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.tagging.weights import Weights
from graphwsd.wsd.labels import Labels


def taught(lexicon: Lexicon, weights: Weights, labels: Labels, *, progress: Progress = silent) -> Weights:
    """The weights after learning from the labels."""
    return replace(weights, recipe=weights.recipe | {"labelled_uses": labels.uses})
