"""Supersenses: the 45 broad classes, such as `noun.animal`, that Princeton's lexicographer files stand for."""

import re

from graphwsd.lexicons.lexicon import Lexicon

_NOUNS = """Tops act animal artifact attribute body cognition communication event feeling food group location motive
    object person phenomenon plant possession process quantity relation shape state substance time"""
_VERBS = """body change cognition communication competition consumption contact creation emotion motion perception
    possession social stative weather"""
_NAMES = ["adj.all", "adj.pert", "adv.all"]
_NAMES += [*(f"noun.{name}" for name in _NOUNS.split()), *(f"verb.{name}" for name in _VERBS.split()), "adj.ppl"]

SUPERSENSES = {f"{number:02}": name for number, name in enumerate(_NAMES)}
"""By the file's number, as data files and sense keys write it."""

_FILE_IN_KEY = re.compile(r"%[1-5]:(\d\d):")


def supersenses_of(lexicon: Lexicon) -> dict[str, str]:
    """By synset id. Where a synset does not say, the keys of its senses may."""
    found = {synset.id: synset.supersense for synset in lexicon.synsets if synset.supersense}
    for sense in lexicon.senses:
        unknown = sense.synset and sense.synset not in found
        if unknown and (match := _FILE_IN_KEY.search(sense.id)) and match[1] in SUPERSENSES:
            found[str(sense.synset)] = SUPERSENSES[match[1]]
    return found
