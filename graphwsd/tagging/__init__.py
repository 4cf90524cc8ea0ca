"""Tagging text from a model folder.

Bytes become `tokens`, and those `words`; each word gets its `readings`; a `batch` of context and candidates goes
to `scoring`; a format writes the result. `pipeline` does this for one part of the input, and `Tagger` for a stream.
`indexing` builds the `tables` that all these read, and `model_folder` keeps them.
"""

from graphwsd.formats.parts import Answer, Clue
from graphwsd.tagging.sentences import Sentence
from graphwsd.tagging.tagger import Tagger

__all__ = ["Answer", "Clue", "Sentence", "Tagger"]
