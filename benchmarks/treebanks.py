"""A treebank's raw sentences, with the place of each word in them."""

import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class GoldWord(NamedTuple):
    start: int
    stop: int
    lemma: str
    tag: str
    """A Universal one."""
    relation: str = ""


class GoldSentence(NamedTuple):
    text: str
    words: list[GoldWord]


def read_treebank(path: Path) -> Iterator[GoldSentence]:
    """From CoNLL-U with `# text`. A word that is not spelled out there is left out."""
    for block in lzma.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        lines = block.splitlines()
        text = next(line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
        words, at = [], 0
        for number, form, lemma, tag, _, _, _, relation, *_ in (line.split("\t") for line in lines if line[0] != "#"):
            if number.isdecimal() and text[at:].lstrip().startswith(form):
                at = text.index(form, at) + len(form)
                words.append(GoldWord(at - len(form), at, lemma, tag, relation))
        yield GoldSentence(text, words)
