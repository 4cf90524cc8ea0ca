"""Further links between a wordnet's synsets or senses: SyntagNet, or any file of two columns."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace

from graphwsd.base.errors import InputError
from graphwsd.base.files import StrPath
from graphwsd.base.tables import TableReader
from graphwsd.lexicons.lexicon import Lexicon, Relation
from graphwsd.lexicons.reading import LexiconFile
from graphwsd.lexicons.wordnet.offsets import by_offset, from_debian, offset_id

log = logging.getLogger(__name__)

LINK = "LINK"

_End = tuple[str, str]  # a name, and any word that the file says is in that synset


def with_links(lexicon: Lexicon, paths: Iterable[StrPath], *, encoding: str | None = None) -> Lexicon:
    """The wordnet with each file's links. An end is a synset's id, offset or ILI, or a sense's id."""
    if not (paths := list(paths)):
        return lexicon
    finder = _Finder(lexicon)
    between_senses, between_synsets = [], []
    for path in paths:
        for one, other in _found_links(LexiconFile(path, encoding), finder):
            if one in finder.senses and other in finder.senses:
                between_senses.append(Relation(one, LINK, other))
            else:
                between_synsets.append(Relation(finder.senses.get(one, one), LINK, finder.senses.get(other, other)))
    return replace(
        lexicon,
        sense_relations=lexicon.sense_relations + between_senses,
        synset_relations=lexicon.synset_relations + between_synsets,
    )


class _Finder:
    def __init__(self, lexicon: Lexicon) -> None:
        self.senses = {sense.id: str(sense.synset) for sense in lexicon.senses}
        self.offsets = by_offset(lexicon.synsets)
        self.names = {synset.ili: synset.id for synset in lexicon.synsets if synset.ili}
        self.names |= {name: name for name in (*self.senses, *(synset.id for synset in lexicon.synsets))}
        self.members = None
        if lexicon.language == "en":
            self.members = {
                (self.senses[sense], lemma.form.lower()) for lemma in lexicon.lemmas for sense in lemma.senses
            }

    def find(self, name: str, word: str) -> str | None:
        found = self.names.get(name)
        if found is None and (offset := offset_id(name)):
            # Debian's offsets are less than a line off, so one of them is never another synset's.
            found = self.offsets.get(offset) or self.offsets.get(from_debian(offset))
        if word and self.members and (found, word.lower().replace("_", " ")) not in self.members:
            return None
        return found


def _found_links(source: LexiconFile, finder: _Finder) -> list[tuple[str, str]]:
    links, lost = [], []
    offsets: dict[str, str | None] = {}
    for line, ends in _rows(source):
        one, other = found = [finder.find(*end) for end in ends]
        offsets |= {name: hit for (name, _), hit in zip(ends, found, strict=True) if offset_id(name)}
        if one and other:
            links.append((one, other))
        else:
            lost.append((line, ends[bool(one)][0]))
    # Among another build's offsets a few are found by chance, and would join the wrong synsets.
    if (missing := list(offsets.values()).count(None)) > len(offsets) / 2:
        cause = (
            f"{missing} of its {len(offsets)} synsets are not in this wordnet, so it is made for another "
            "version; load that version, or use links between sense keys"
        )
        raise InputError(source.name, lost[0][0], cause)
    if not links:
        raise InputError(source.name, None, "it links no synsets or senses of this wordnet")
    if lost:
        message = "%s: left out %d of %d links, as an end is not in this wordnet (line %d: %s)"
        log.warning(message, source.name, len(lost), len(lost) + len(links), *lost[0])
    return links


def _rows(source: LexiconFile) -> Iterator[tuple[int, tuple[_End, _End]]]:
    for line, cells in TableReader(source).without_header((2, 6), "2 columns, or SyntagNet's 6"):
        # SyntagNet has two synsets, then the word and part of speech of each.
        words = cells[2::2] or ["", ""]
        yield line, ((cells[0], words[0]), (cells[1], words[1]))
