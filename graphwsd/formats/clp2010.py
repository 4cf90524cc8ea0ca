"""The CLP2010 induction task: `<lexelt>` holds instances and, in answer files, groups them by `<sense>`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from lxml import etree

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source
from graphwsd.base.instances import Instance
from graphwsd.base.xml import Element, attribute, line_of, read_elements
from graphwsd.formats.answers import Clustered, Labelled
from graphwsd.formats.marked import around, inherited
from graphwsd.formats.parts import Part, Request, instance_parts

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read(source: Source, request: Request) -> Iterator[Part]:
    return instance_parts(source.name, (_instance(source, element) for element in _elements(source)))


def passages(source: Source) -> Iterator[tuple[str, Instance]]:
    return ((source.name, _instance(source, element)) for element in _elements(source))


def read_labels(source: Source, fields: Sequence[str]) -> Iterator[tuple[int | None, Labelled]]:
    for element in _elements(source):
        word, label = inherited(source, element, "lexelt", "item"), inherited(source, element, "sense", "s")
        yield line_of(element), Labelled(attribute(source, element, "id"), word, [label])


def write_clusters(contexts: Sequence[Clustered]) -> bytes:
    """The root is the one `<lexelt>`, or for several words a `<corpus>`."""
    words: dict[str, dict[str, list[Instance]]] = defaultdict(lambda: defaultdict(list))
    for instance, cluster, _ in contexts:
        words[instance.lemma][cluster].append(instance)
    root = etree.Element("corpus")
    for word, clusters in words.items():
        lexelt = etree.SubElement(root, "lexelt", item=_legal(word))
        for number, cluster in enumerate(sorted(clusters, key=lambda label: (len(label), label))):
            sense = etree.SubElement(lexelt, "sense", s=f"S{number}")
            for name, text, start, stop, *_ in clusters[cluster]:
                element = etree.SubElement(sense, "instance", id=_legal(name))
                head = etree.SubElement(element, "head")
                text = _legal(text)
                element.text, head.text, head.tail = f"\n{text[:start]}", text[start:stop], f"{text[stop:]}\n"
                element.tail = "\n"
            sense.text = sense.tail = "\n"
        root.text = lexelt.text = lexelt.tail = "\n"
    return etree.tostring(root[0] if len(root) == 1 else root, encoding="utf-8", with_tail=False) + b"\n"


def _elements(source: Source) -> Iterator[Element]:
    found = False
    for element in read_elements(source, "instance"):
        found = True
        yield element
    if not found:
        raise InputError(source.name, None, "it holds no <instance>; is it in the CLP2010 format?")


def _instance(source: Source, element: Element) -> Instance:
    before, head, after = around(source, element, "head")
    text = (before + head + after).strip()
    start = len((before + head).lstrip()) - len(head.lstrip())
    lemma = inherited(source, element, "lexelt", "item")
    return Instance(attribute(source, element, "id"), text, start, start + len(head.strip()), lemma)


def _legal(text: str) -> str:
    return _NOT_XML.sub(" ", text)
