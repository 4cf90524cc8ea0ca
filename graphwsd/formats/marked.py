"""What the XML formats for induction share: an element's text, with one child that marks a stretch of it."""

from graphwsd.base.files import Source
from graphwsd.base.xml import Element, fault


def around(source: Source, element: Element, tag: str) -> tuple[str, str, str]:
    """The text before, in and after the first child called `tag`."""
    pieces, mark = [element.text or ""], None
    for child in element:
        if mark is None and child.tag == tag:
            mark = len(pieces)
        pieces += ["".join(map(str, child.itertext())) if len(child) else child.text or "", child.tail or ""]
    if mark is None or not pieces[mark].strip():
        raise fault(source, element, f"<{element.tag}> has no <{tag}> with text in it")
    return "".join(pieces[:mark]), pieces[mark], "".join(pieces[mark + 1 :])
