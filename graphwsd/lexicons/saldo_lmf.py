"""The parts of LMF that SALDO and its morphology share."""

from graphwsd.base.errors import InputError
from graphwsd.base.files import StrPath, open_bytes
from graphwsd.base.xml import Element


def is_xml(path: StrPath) -> bool:
    """Whether the file starts with a tag, in any of the encodings that people save it in."""
    with open_bytes(path) as file:
        return file.read(1024).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def features(path: StrPath, element: Element, *names: str) -> list[str]:
    """The values of the named `<feat att="…" val="…"/>` children, all of which must be there."""
    found = {child.get("att"): child.get("val") for child in element}
    values = []
    for name in names:
        if not (value := found.get(name)):
            raise InputError(path, element.sourceline, f"<{element.tag}> has no {name}")
        values.append(value)
    return values
