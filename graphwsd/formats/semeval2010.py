"""SemEval-2010 task 14: each element's name is an instance's id, and it marks the sentence but not the word."""

import re
from collections.abc import Iterator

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


def _instances(source: Source) -> Iterator[Instance]:
    locator, found = Locator(source, "en"), False
    for _, element in read_events(source, ("end",)):
        if match := _ID.fullmatch(element.tag):
            name, lemma, pos = match[0], *match.groups()
            # The training files mark no sentence.
            pieces = around(source, element, _MARK) if len(element) else ("", element.text or "", "")
            before, sentence, after = (" ".join(piece.split()) for piece in pieces)
            if span := locator.find(sentence, lemma, line_of(element)):
                offset = len(before) + 1 if before else 0
                text = " ".join(filter(None, [before, sentence, after]))
                yield Instance(name, text, offset + span[0], offset + span[1], lemma, pos)
            discard(element)
            found = True
    if not found:
        raise InputError(source.name, None, "it holds no element such as <access.n.1>; is it from SemEval-2010?")
    locator.report()
