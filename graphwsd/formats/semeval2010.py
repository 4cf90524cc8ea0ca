"""SemEval-2010 task 14: each element's name is an instance's id, and it marks the sentence but not the word."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.instances import Instance
from graphwsd.base.xml import discard, line_of, read_events
from graphwsd.formats.locating import Locator
from graphwsd.formats.marked import around
from graphwsd.formats.parts import Part, Request, instance_parts

_ID = re.compile(r"(.+)\.([nvar])\.\d+")
_MARK = "TargetSentence"


def read(source: Source, request: Request) -> Iterator[Part]:
    return instance_parts(source.name, _instances(source))


def passages(source: Source) -> Iterator[tuple[str, Instance]]:
    return ((source.name, instance) for instance in _instances(source))


class _Use(NamedTuple):
    name: re.Match[str]
    line: int | None
    before: str
    sentence: str
    after: str


def _instances(source: Source) -> Iterator[Instance]:
    locator = Locator(source, "en")
    for (name, line, before, sentence, after), read in locator.with_words(_uses(source), lambda use: use.sentence):
        lemma, pos = name.groups()
        if span := locator.find(read, lemma, line):
            offset = len(before) + 1 if before else 0
            text = " ".join(filter(None, [before, sentence, after]))
            yield Instance(name[0], text, offset + span[0], offset + span[1], lemma, pos)
    locator.report()


def _uses(source: Source) -> Iterator[_Use]:
    found = False
    for _, element in read_events(source, ("end",)):
        if name := _ID.fullmatch(element.tag):
            # The training files mark no sentence.
            pieces = around(source, element, _MARK) if len(element) else ("", element.text or "", "")
            yield _Use(name, line_of(element), *(" ".join(piece.split()) for piece in pieces))
            discard(element)
            found = True
    if not found:
        raise InputError(source.name, None, "it holds no element such as <access.n.1>; is it from SemEval-2010?")
