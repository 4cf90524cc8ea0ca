"""The spaCy component `graphwsd`. spaCy finds it by the entry point in pyproject.toml."""

from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.tokens import Doc, Token

from graphwsd.client import Client
from graphwsd.tagging import Tagger
from graphwsd.tagging.model_folder import copy_model

_ATTRIBUTES = ("sense", "sense_probability", "sense_gloss")


@Language.factory("graphwsd", default_config={"lexicon": "saldo"}, assigns=[f"token._.{name}" for name in _ATTRIBUTES])
class SenseTagger:
    """`lexicon` is a name or a model folder. It is opened on first use, so a saved pipeline can bring its own."""

    def __init__(self, nlp: Language, name: str, lexicon: str) -> None:
        # Not on import: spaCy imports this module for every pipeline, and another may have its own `sense`.
        for attribute in _ATTRIBUTES:
            if not Token.has_extension(attribute):
                Token.set_extension(attribute, default=None)
        self._model: str | Path = lexicon
        self._tagger: Tagger | None = None

    def __call__(self, doc: Doc) -> Doc:
        """Each token of a multiword entry gets its sense. A token that holds several words gets the longest's."""
        self._tagger = self._tagger or Tagger(self._folder())
        for answer in sorted(self._tagger.tag(doc.text), key=lambda answer: len(answer.word)):
            assert answer.start is not None and answer.stop is not None
            for token in doc.char_span(answer.start, answer.stop, alignment_mode="expand") or ():
                if not token.is_space:
                    token._.sense = answer.sense
                    token._.sense_probability = answer.probability
                    token._.sense_gloss = answer.gloss
        return doc

    def to_disk(self, path: Path, **_: Any) -> None:
        copy_model(self._folder(), path)

    def from_disk(self, path: Path, **_: Any) -> Self:
        self._model, self._tagger = Path(path).resolve(), None
        return self

    def _folder(self) -> Path:
        with Client() as client:
            return client.model_folder(self._model)
