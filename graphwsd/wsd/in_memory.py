"""A model that is still being trained, as the tagger takes it."""

from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.tagging.building import build_tables
from graphwsd.tagging.model_folder import Model
from graphwsd.tagging.weights import Weights
from graphwsd.tagging.window import Window
from graphwsd.text.reader import Reader


def model_in_memory(lexicon: Lexicon, weights: Weights) -> Model:
    """It has no header and no bytes, so it cannot be sent to another process."""
    tables = build_tables(lexicon, weights)
    return Model({}, b"", tables, Window.of(weights.scoring), Reader(tables.dictionary, lexicon.language))
