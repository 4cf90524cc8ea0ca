"""What the XML formats of marked instances share: an element's text, in which another element marks a stretch."""

from graphwsd.base.files import Source
from graphwsd.base.xml import Element, attribute, fault


def around(source: Source, element: Element, tag: str) -> tuple[str, str, str]:
    """The text before, in and after the first element called `tag` inside this one."""
    mark = next(element.iterdescendants(tag), None)
    if mark is None or not (marked := _text(mark)).strip():
        raise fault(source, element, f"<{element.tag}> has no <{tag}> with text in it")
    before = after = ""
    while mark is not element and (parent := mark.getparent()) is not None:
        earlier = [_text(other) + (other.tail or "") for other in mark.itersiblings(preceding=True)]
        before = "".join([parent.text or "", *reversed(earlier), before])
        after = "".join([after, mark.tail or "", *(_text(other) + (other.tail or "") for other in mark.itersiblings())])
        mark = parent
    return before, marked, after


def inherited(source: Source, element: Element, tag: str, name: str) -> str:
    """An attribute of the `tag` that an instance must be inside."""
    if (ancestor := next(element.iterancestors(tag), None)) is None:
        raise fault(source, element, f"this <instance> is not inside a <{tag} {name}=…>")
    return attribute(source, ancestor, name)


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext())) if len(element) else element.text or ""
