"""Finding the senses that a label names, however a person has written it."""

import re
import unicodedata
from collections import defaultdict
from functools import cached_property

from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.lexicons.wordnet.offsets import offset_id

_BETWEEN_LABELS = re.compile(r"[\s|,;]+")


class SenseNames:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def rows(self, label: str) -> list[list[int]]:
        """For each name in the label, its rows of `Lexicon.senses`. A synset's id names all the synset's senses.

        A label is taken for a list of names only if the lexicon does not know it whole.
        """
        if found := self._named(label):
            return [found]
        listed = [self._named(name) for name in _BETWEEN_LABELS.split(label) if name]
        return listed if any(listed) else [[]]

    def _named(self, name: str) -> list[int]:
        if name in self._lexicon.sense_rows:
            return [self._lexicon.sense_rows[name]]
        plain = _plain(name)
        return self._senses.get(plain) or self._synsets.get(plain) or self._synsets.get(offset_id(plain) or "", [])

    @cached_property
    def _senses(self) -> dict[str, list[int]]:
        rows = defaultdict(list)
        for row, sense in enumerate(self._lexicon.senses):
            rows[_plain(sense.id)].append(row)
        return rows

    @cached_property
    def _synsets(self) -> dict[str, list[int]]:
        members = defaultdict(list)
        for row, sense in enumerate(self._lexicon.senses):
            members[sense.synset].append(row)
        names = ((name, synset) for synset in self._lexicon.synsets for name in (synset.ili, offset_id(synset.id)))
        by_other_name = {_plain(name): members[synset.id] for name, synset in names if name}
        return by_other_name | {_plain(synset.id): members[synset.id] for synset in self._lexicon.synsets}


def _plain(name: str) -> str:
    return "_".join(unicodedata.normalize("NFC", name).lower().split())
