"""Senseval's lexical sample: `<lexelt item="bank.n">` holds instances, each with a `<context>` and perhaps answers."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from html.entities import html5

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.instances import Instance
from graphwsd.base.xml import Element, attribute, fault, line_of, read_elements
from graphwsd.formats.answers import Labelled, MarkedInstance, word_name
from graphwsd.formats.marked import around, inherited
from graphwsd.formats.parts import Part, Request, instance_parts
from graphwsd.formats.recognition import PROLOG

_ITEM = re.compile(r"(.+?)(?:[.-]([nvarjp]))?", re.DOTALL)
_POS = {"j": "a", "p": None}  # "p" is for a word whose class is left open
_AMPERSAND = re.compile(rb"&(?!#\w+;)(?:(\w+;))?")
_UNFINISHED = re.compile(rb"(?:&#?\w{0,32})?\Z")


def read(source: Source, request: Request) -> Iterator[Part]:
    return instance_parts(source.name, (_as_phrase(*pair) for pair in _instances(source)))


def passages(source: Source) -> Iterator[tuple[str, Instance]]:
    return ((source.name, instance) for instance, _ in _instances(source))


def read_labels(source: Source, fields: Sequence[str]) -> Iterator[tuple[int | None, Labelled]]:
    for instance, element in _instances(source):
        if not (senses := _answers(source, element)):
            raise fault(source, element, "this <instance> has no <answer>; a test set's are in a key file of their own")
        yield line_of(element), Labelled(instance.id, word_name(instance.lemma, instance.pos), senses)


def labelled(source: Source) -> Iterator[MarkedInstance]:
    for instance, element in _instances(source):
        yield MarkedInstance(_as_phrase(instance, element), instance.id, _answers(source, element))


def _answers(source: Source, element: Element) -> list[str]:
    return [attribute(source, answer, "senseid") for answer in element.iter("answer")]


def _instances(source: Source) -> Iterator[tuple[Instance, Element]]:
    """Only `<context>` is read, so answers never reach a method. Of several heads, the first is the word."""
    found = False
    for element in read_elements(_Mended(source), "instance"):
        if (context := element.find("context")) is None:
            raise fault(source, element, "this <instance> has no <context>")
        before, head, after = around(source, context, "head")
        text, word = " ".join((before + head + after).split()), " ".join(head.split())
        stop = len(" ".join((before + head).split()))
        item = _ITEM.fullmatch(inherited(source, element, "lexelt", "item"))
        assert item
        pos = item[2] or next(element.iterancestors("lexelt")).get("pos", "").replace("unk", "") or "p"
        name = attribute(source, element, "id")
        yield Instance(name, text, stop - len(word), stop, item[1], _POS.get(pos, pos)), element
        found = True
    if not found:
        raise InputError(source.name, None, "it holds no <instance>; is it a Senseval lexical sample?")


def _as_phrase(instance: Instance, element: Element) -> Instance:
    """`<head sats="call_for.018:0">` says that the word, with its satellites, is "call for"."""
    phrase = re.split(r"\.\d", next(element.iter("head")).get("sats", ""))[0].split("_")
    return instance._replace(lemma=" ".join(phrase)) if instance.lemma in phrase else instance


class _Mended(Source):
    """The tasks' files are SGML rather than XML: they may have no root, a bare `&`, or entities from their DTD."""

    def __init__(self, given: Source) -> None:
        self.name, self._given = given.name, given

    def blocks(self) -> Iterator[bytes]:
        held = None
        for block in self._given.blocks():
            if held is None:
                prolog = PROLOG.match(block)
                assert prolog
                held, block = b"<file>" + b"\n" * prolog[0].count(b"\n"), block[prolog.end() :]
            data = held + block
            unfinished = _UNFINISHED.search(data, max(len(data) - 40, 0))
            assert unfinished
            held = unfinished[0]
            yield _AMPERSAND.sub(_as_xml, data[: unfinished.start()])
        yield _AMPERSAND.sub(_as_xml, b"<file>" if held is None else held) + b"</file>"


def _as_xml(entity: re.Match[bytes]) -> bytes:
    """A name that HTML lacks too, such as the BNC's `&bquo;`, becomes a space."""
    return escape(html5.get(entity[1].decode(), " ") if entity[1] else "&").replace("\n", " ").encode()
