"""Sparv's XML, old and new: each token's `sense` set is ranked and scored, and no other byte changes."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from graphwsd.base.files import Source
from graphwsd.formats.markup import Stretch, stretches, with_attributes
from graphwsd.formats.parts import Part, Token, Tokens
from graphwsd.formats.tagged import Answers

_ATTRIBUTES = [["sense"], ["baseform", "lemma"], ["lemgram", "lex"], ["upos"]]
_SENSE = 0
_NOT_SCORED = "-1.000"
_SCORE = re.compile(r":-?\d+\.\d+")
_REFERENCE = re.compile(r":(?<=\d:)\d+(?![^|\0])")  # to the first word of a multiword unit: `äga_rum..1:5`
_LATER_MEMBERS = re.compile(r"(?:\||:\d)[^\0]*")


def read(source: Source) -> Iterator[Part]:
    before = 0
    for stretch in stretches(source, ["token", "w"], _ATTRIBUTES):
        # Each column of sets is cleaned as one string.
        senses, lemmas, lemgrams = (_without_outer_bars(column) for column in stretch.columns[:3])
        senses = _SCORE.sub("", senses)
        given = senses.split("\0")
        # An empty set stays empty, while a token with no such attribute is looked up in the lexicon.
        rows = np.flatnonzero(np.array(list(map(bool, given))) | (stretch.spans[:, _SENSE, 0] < 0)).tolist()
        ids: list[str | None] = [None] * len(given)
        for row in rows:
            ids[row] = str(before + row + 1)
        *_, tags, forms = stretch.columns
        columns = (_LATER_MEMBERS.sub("", lemmas), _REFERENCE.sub("", lemgrams), _REFERENCE.sub("", senses))
        first_lemmas, lemgram_sets, candidates = (column.split("\0") for column in columns)
        tokens = list(map(Token, forms, first_lemmas, tags, lemgram_sets, candidates, ids))
        write = partial(_write, source, stretch, rows, given)
        yield Part(Tokens(stretch.sentences(tokens)), source.name, write)
        before += len(tokens)


def _without_outer_bars(sets: list[str]) -> str:
    return "\0".join(sets).replace("\0|", "\0").replace("|\0", "\0").strip("|")


def _write(source: Source, stretch: Stretch, rows: list[int], given: list[str], answers: Answers) -> bytes:
    values = [_ranked(given[row], scored) for row, scored in zip(rows, answers.scored, strict=True)]
    return with_attributes(source, stretch, rows, {(_SENSE, "sense"): values})


def _ranked(given: str, scored: str) -> str:
    """The set with its new scores. Members that the lexicon lacks come last, marked as not scored."""
    if not given or (":" not in given and given.count("|") + 1 == scored.count(":")):
        return f"|{scored}|" if scored else "|"
    scores = dict(member.rsplit(":", 1) for member in scored.split("|") if member)
    ranked = [(member, scores.get(_REFERENCE.sub("", member), _NOT_SCORED)) for member in given.split("|")]
    return "|" + "".join(f"{member}:{score}|" for member, score in sorted(ranked, key=lambda pair: -float(pair[1])))
