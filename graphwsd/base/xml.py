"""Streaming XML, with a limit on depth. No DTD or external entity is ever opened."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain
from typing import Any, Literal, cast

from lxml import etree

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.workers import map_on_threads

Element = etree._Element

MAX_DEPTH = 256  # libxml2's own limit, like its 10 MB for one text or attribute
TOO_DEEP = f"the XML is nested deeper than the limit of {MAX_DEPTH} elements"

_OPTIONS: dict[str, Any] = {
    "encoding": "utf-8",  # what a `Source` gives, whatever the declaration says
    "resolve_entities": "internal",
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
    "collect_ids": False,  # a table of ids would grow with the file, and refuse an id that is used twice
}
_UNDEFINED_ENTITY = (etree.ErrorTypes.ERR_UNDECLARED_ENTITY, etree.ErrorTypes.WAR_UNDECLARED_ENTITY)
_BLOCKS_AHEAD = 6
_FEED_BYTES = 1 << 15  # small trees stay in the processor's cache


def is_xml(source: Source) -> bool:
    return source.peek().lstrip().startswith(b"<")


def read_events(
    source: Source, events: tuple[Literal["start", "end"], ...], *tags: str
) -> Iterator[tuple[str, Element]]:
    """The `start` or `end` events of `tags`, or of all. The caller must `discard` what it has read."""
    parser = etree.XMLPullParser(events, tag=[f"{{*}}{tag}" for tag in tags] or None, **_OPTIONS)
    parser.resolvers.add(_NothingOutside())
    with _explained(source):
        for block in source.blocks():
            for start in range(0, len(block), _FEED_BYTES):
                parser.feed(block[start : start + _FEED_BYTES])
                yield from parser.read_events()  # type: ignore[misc]
        parser.close()
        yield from parser.read_events()  # type: ignore[misc]


def read_elements(source: Source, *tags: str) -> Iterator[Element]:
    """Each element with one of `tags`, whole. It is emptied once the caller moves on."""
    for _, element in read_events(source, ("end",), *tags):
        yield element
        discard(element)


def checked_blocks(source: Source, *, on_thread: bool = True) -> Iterator[bytes]:
    """The source's blocks, which must be well-formed XML. No tree is built, so depth is the caller's to check.

    The check takes as long as all other reading, so a thread of its own can do it, a few blocks ahead.
    """
    parser = etree.XMLParser(target=cast(Any, _NoTree()), **_OPTIONS)
    parser.resolvers.add(_NothingOutside())
    with _explained(source):
        blocks = chain(source.blocks(), [None])
        checked = (
            map_on_threads(_check, parser, blocks, 1, ahead=_BLOCKS_AHEAD)
            if on_thread
            else (_check(parser, x) for x in blocks)
        )
        with closing(checked):
            yield from filter(None, checked)


def _check(parser: etree.XMLParser, block: bytes | None) -> bytes | None:
    if block is None:
        parser.close()
    else:
        parser.feed(block)
    return block


class _NothingOutside(etree.Resolver):
    """Answers for every file or address with an empty text. Without `collect_ids`, libxml2 asks for the DTD."""

    def resolve(self, url: str, public_id: str, context: Any) -> Any:  # type: ignore[override]
        return self.resolve_string("", context, base_url=None)


class _NoTree:
    def close(self) -> None:
        pass


def discard(element: Element) -> None:
    """Free an element's content and its earlier siblings."""
    element.clear()
    if (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]


def attribute(source: Source, element: Element, name: str) -> str:
    """An attribute that must be there."""
    if not (value := element.get(name, "").strip()):
        raise fault(source, element, f"<{element.tag}> has no {name}")
    return value


def line_of(element: Element) -> int | None:
    return cast(int | None, element.sourceline)


def fault(source: Source, element: Element, cause: str) -> InputError:
    return InputError(source.name, line_of(element), cause)


@contextmanager
def _explained(source: Source) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        detail = re.sub(r",? (use|try) XML_PARSE_HUGE.*|, line \d+, column \d+$", "", error.msg, flags=re.DOTALL)
        cause = TOO_DEEP if "Excessive depth" in detail else f"the XML is cut off or malformed: {detail.strip()}"
        if error.code in _UNDEFINED_ENTITY:  # type: ignore[attr-defined]
            cause = f"{detail.strip()}: no DTD or other file is opened, so write the entity's text in its place"
        raise InputError(source.name, error.lineno or None, cause) from error
