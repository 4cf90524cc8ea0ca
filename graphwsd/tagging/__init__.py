"""Tagging text from a model folder.

Bytes become `words`; each word gets its `readings`; a `batch` of context and candidates goes to `scoring`;
a format writes the result. `pipeline` does this for one part of the input, and `Tagger` for a stream of parts.
"""

from graphwsd.formats.parts import Answer, Clue
from graphwsd.tagging.sentences import Sentence
from graphwsd.tagging.tagger import Tagger

__all__ = ["Answer", "Clue", "Sentence", "Tagger"]
