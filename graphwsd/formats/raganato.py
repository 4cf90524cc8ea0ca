"""The all-words format of Raganato, Camacho-Collados and Navigli (2017). Only an `<instance>` is answered."""

from collections.abc import Iterator
from functools import partial

from graphwsd.base.files import Source
from graphwsd.formats.markup import Stretch, stretches, with_attributes
from graphwsd.formats.parts import Part, Token, Tokens
from graphwsd.formats.tagged import Answers

_ATTRIBUTES = [["lemma"], ["pos"], ["id"], ["sense"], ["probability"]]
_ID, _SENSE, _PROBABILITY = 2, 3, 4


def read(source: Source) -> Iterator[Part]:
    for stretch in stretches(source, ["wf", "instance"], _ATTRIBUTES):
        lemmas, tags, ids, *_, forms = stretch.columns
        tokens = [
            Token(form, lemma.replace("_", " "), pos, "", "", name or None)
            for form, lemma, pos, name in zip(forms, lemmas, tags, ids, strict=True)
        ]
        yield Part(Tokens(stretch.sentences(tokens)), source.name, partial(_write, source, stretch))


def _write(source: Source, stretch: Stretch, answers: Answers) -> bytes:
    rows = [row for row, name in enumerate(stretch.columns[_ID]) if name]
    values = {
        (_SENSE, "sense"): [sense or "" for sense in answers.senses],
        (_PROBABILITY, "probability"): ["" if value is None else str(value) for value in answers.probabilities],
    }
    return with_attributes(source, stretch, rows, values)
