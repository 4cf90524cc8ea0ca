"""The part of LMF that SALDO and its morphology share."""

from graphwsd.base.files import Source
from graphwsd.base.xml import Element, fault


def features(source: Source, element: Element, *names: str) -> list[str]:
    """The values of the named `<feat att="…" val="…"/>` children, all of which must be there."""
    found = {child.get("att"): child.get("val") for child in element}
    values = []
    for name in names:
        if not (value := found.get(name)):
            raise fault(source, element, f"<{element.tag}> has no {name}")
        values.append(value)
    return values
