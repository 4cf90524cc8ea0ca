"""Streaming XML, with no external entities and a limit on depth."""

from collections.abc import Iterator

from lxml import etree

from graphwsd.base.errors import InputError
from graphwsd.base.files import StrPath, open_bytes

Element = etree._Element


def read_elements(path: StrPath, *tags: str) -> Iterator[Element]:
    """Each element with one of `tags`, whole. It is emptied once the caller moves on."""
    with open_bytes(path) as file:
        try:
            for _, element in etree.iterparse(file, tag=tags, resolve_entities=False, no_network=True):
                yield element
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
        except etree.XMLSyntaxError as error:
            raise InputError(path, error.lineno, f"the XML is cut off or malformed: {error.msg}") from error
