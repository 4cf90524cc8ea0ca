"""The spaCy component `graphwsd`. spaCy finds it by the entry point in pyproject.toml."""

from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc, Token

from graphwsd.base.kernels import Bytes, Records
from graphwsd.client import Client
from graphwsd.formats.annotations import Places
from graphwsd.formats.parts import EVERYTHING
from graphwsd.tagging import Tagger
from graphwsd.tagging.model_folder import copy_model
from graphwsd.tagging.results import check_probability
from graphwsd.text.grid import BLANK, IF_KNOWN, NOTHING, PASSAGE, SENTENCE, Grid, Layout, grid_of_cells
from graphwsd.text.reader import Analysis, Reader

_ATTRIBUTES = ("sense", "sense_probability", "sense_gloss")
_ANNOTATIONS = ("POS", "TAG", "LEMMA", "DEP", "ENT_IOB")
_LAYOUT = Layout(4, form=0, lemma=1, pos=2, relation=3)
# The entities that are names, in the English, Swedish and multilingual pipelines. Dates and nationalities are not.
_NAMING = {"PERSON", "PER", "PRS", "ORG", "GPE", "LOC", "FAC", "PRODUCT", "OBJ", "EVENT", "EVN", "WORK_OF_ART", "WRK"}


@Language.factory(
    "graphwsd",
    default_config={"lexicon": "saldo", "min_probability": 0.0, "fast": False},
    assigns=[f"token._.{name}" for name in _ATTRIBUTES],
)
class SenseTagger:
    """`lexicon` is a name or a model folder. It is opened on first use, so a saved pipeline can bring its own."""

    def __init__(self, nlp: Language, name: str, lexicon: str, min_probability: float, fast: bool) -> None:
        # Not on import: spaCy imports this module for every pipeline, and another may have its own `sense`.
        for attribute in _ATTRIBUTES:
            if not Token.has_extension(attribute):
                Token.set_extension(attribute, default=None)
        self._model: str | Path = lexicon
        self._least, self._fast = check_probability(min_probability), fast
        self._tagger: Tagger | None = None

    def __call__(self, doc: Doc) -> Doc:
        """Each token of a multiword entry gets its sense. A token that holds several words gets the longest's."""
        self._tagger = self._tagger or Tagger(self._folder(), fast=self._fast)
        if len(doc) and any(map(doc.has_annotation, _ANNOTATIONS)):
            answers = self._tagger.tag_content(_DocTokens.of(doc), min_probability=self._least)
        else:
            answers = self._tagger.tag(doc.text, min_probability=self._least)
        for answer in sorted(answers, key=lambda answer: len(answer.word)):
            for start, stop in [(answer.start, answer.stop), *(part[1:] for part in answer.parts)]:
                assert start is not None and stop is not None
                for token in doc.char_span(start, stop, alignment_mode="expand") or ():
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


class _DocTokens(NamedTuple):
    """A document's tokens with what earlier components say of them, and their characters in its text."""

    grid: Grid
    offsets: NDArray[np.int64]
    own: slice = EVERYTHING

    @classmethod
    def of(cls, doc: Doc) -> "_DocTokens":
        tokens = [token for token in doc if not token.is_space]
        grid = grid_of_cells([cell for token in tokens for cell in _cells(token)], _LAYOUT)
        grid.rows["role"], grid.rows["gap"][1:] = IF_KNOWN, _gaps(doc, tokens)
        return cls(grid, np.array([(token.idx, token.idx + len(token)) for token in tokens], np.int64).reshape(-1, 2))

    def analyse(self, reader: Reader) -> Analysis:
        return reader.tokens(self.grid)

    def places(self, data: Bytes, words: Records, rows: NDArray[np.int32]) -> Places:
        return Places(None, self.offsets[rows])


def _cells(token: Token) -> tuple[str, str, str, str]:
    # The lemma of another class is a common word's. An article, as in "The United States", is no name of its own.
    if token.ent_type_ in _NAMING and token.pos_ not in ("PROPN", "DET"):
        return token.text, "", "PROPN", token.dep_
    return token.text, token.lemma_, token.pos_ or token.tag_, token.dep_


def _gaps(doc: Doc, tokens: list[Token]) -> list[int]:
    """What comes between each token and the next. Where no component has marked sentences, a full stop ends one."""
    text, has_sentences, gaps = doc.text, doc.has_annotation("SENT_START"), []
    for token, following in pairwise(tokens):
        between = text[token.idx + len(token) : following.idx]
        if has_sentences:
            ends = any(doc[at].is_sent_start for at in range(token.i + 1, following.i + 1))
        else:
            ends = token.text in (".", "!", "?", "。")
        gaps.append(PASSAGE if between.count("\n") > 1 else SENTENCE if ends else BLANK if between else NOTHING)
    return gaps
