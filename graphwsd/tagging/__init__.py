"""Tagging text from a model folder.

A format reads a file in parts. The `pipeline` has `graphwsd.text` analyse each, gathers a `batch` of context and
candidates, lets each scorer add to it, and turns the scores into `results`. Those become `answers`, or the `output`.
`Tagger` does this for strings and streams, with the `tables` that a `model_folder` keeps.
"""

from graphwsd.tagging.answers import Answer, Clue, LaterPart
from graphwsd.tagging.sentences import Sentence
from graphwsd.tagging.tagger import Tagger

__all__ = ["Answer", "Clue", "LaterPart", "Sentence", "Tagger"]
