"""Web pages, read as the text that a browser would show."""

import re
from collections.abc import Iterator
from typing import Any, cast

from lxml import etree

from graphwsd.base.files import Source
from graphwsd.formats import text
from graphwsd.formats.parts import Part, Passage, Request

_HIDDEN = {"script", "style", "template", "noscript", "iframe", "svg", "math", "rt", "rp", "teiheader"}
_INLINE = set(
    """a abbr b bdi bdo big cite code data del dfn em font hi i img ins kbd mark nobr q ruby s samp small span strike
    strong time tt u var wbr""".split()  # noqa: SIM905
)
_APART = {"sub", "sup"}  # a footnote's number is no part of the word before it
_SPACES = re.compile(r"[ \t\r\n\f]+")


def read(source: Source, request: Request) -> Iterator[Part]:
    return text.read(_Page(source), request)


def passages(source: Source) -> Iterator[Passage]:
    return (Passage(source.name, line) for _, line in _Page(source).lines() if line.strip())


class _Page(Source):
    """The page's text, with a line for each paragraph, heading or cell."""

    def __init__(self, markup: Source) -> None:
        self.name, self._markup = markup.name, markup

    def blocks(self) -> Iterator[bytes]:
        shown = _Shown()
        parser = etree.HTMLParser(target=cast(Any, shown), encoding="utf-8", no_network=True, huge_tree=True)
        parser.feed(b"<html>")  # the parser refuses an empty page
        for block in self._markup.blocks():
            parser.feed(block)
            yield shown.take()
        parser.close()
        yield shown.take()


class _Shown:
    """A target for lxml's parser, which needs no tree."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._hidden = 0
        self._gap: str | None = None
        """What is to come before the next word. None before the first."""

    def start(self, tag: str, _: object) -> None:
        self._part(tag)
        self._hidden += tag in _HIDDEN

    def end(self, tag: str) -> None:
        self._hidden -= tag in _HIDDEN
        self._part(tag)

    def data(self, data: str) -> None:
        if self._hidden:
            return
        spaced = _SPACES.sub(" ", data)
        if words := spaced.strip(" "):
            self._pieces += ["" if self._gap is None else self._gap or " " * spaced.startswith(" "), words]
            self._gap = ""
        if self._gap == "" and spaced.endswith(" "):
            self._gap = " "

    def close(self) -> None:
        pass

    def take(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return "".join(pieces).encode()

    def _part(self, tag: str) -> None:
        if self._gap is not None and not self._hidden and tag not in _INLINE and tag not in _HIDDEN:
            self._gap = (self._gap or " ") if tag in _APART else "\n"
