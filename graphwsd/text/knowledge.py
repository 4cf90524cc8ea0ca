"""What the reader knows apart from the lexicon's entries: the names of tags, and what it has learned of a language."""

from collections.abc import Mapping
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from graphwsd.base.kernels import Records, interpreted
from graphwsd.text import grammar
from graphwsd.text.dictionary import FORM, PHRASE, POS, Dictionary, hashes_of, slots_of, spread
from graphwsd.text.letters import unaccented_letters
from graphwsd.text.network import NO_NETWORK, PARTS, Network

LEARNED = Path(__file__).with_name("learned")
"""A file for each language, made by scripts/word_classes/learn.py."""

BROAD_LEXICON = 10_000
"""With this many lemmas, a lexicon should know most of a text."""

PARTICLE = 1
"""Among the `uses` of a tag's slot."""

_SAMPLE = 20_000  # readings, which lie in the order of their hashes

Arrays = Mapping[str, Any]


class Knowledge(NamedTuple):
    slots: Records
    """A FORM's or PHRASE's `first` is its row in the networks. A POS has that of its word class in `grammar.FIT`."""
    classes: Network
    phrases: Network
    unaccented: Records
    """Letters without their accents, in a language that may leave them out."""
    is_broad: bool = False
    has_names: bool = False
    """Whether the lexicon writes any lemma with a capital. If not, its "apple" may well include the company."""


def knowledge_of(language: str, dictionary: Dictionary, learned: Arrays | None = None) -> Knowledge:
    """`learned` takes the place of the language's own file."""
    knowledge = _shipped(language) if learned is None else _from_arrays(language, learned)
    has_names = bool(dictionary.readings["case"][:_SAMPLE].any())
    return knowledge._replace(is_broad=len(dictionary.lemmas) >= BROAD_LEXICON, has_names=has_names)


@cache
def _shipped(language: str) -> Knowledge:
    file = LEARNED / f"{language}.npz"
    with np.load(file) if file.exists() else nullcontext({}) as learned:
        return _from_arrays(language, learned)


def _from_arrays(language: str, learned: Arrays) -> Knowledge:
    letters, tags = unaccented_letters(), [*grammar.CLASS_OF, *grammar.PARTICLES]
    with interpreted():
        hashes = hashes_of(letters, tags)
    classes = [grammar.CLASS_OF.get(tag, grammar.ANY) for tag in tags]
    slots = [slots_of(hashes, POS, first=classes, uses=[PARTICLE * (tag in grammar.PARTICLES) for tag in tags])]
    networks = [NO_NETWORK, NO_NETWORK]
    for number, (name, kind) in enumerate((("classes", FORM), ("phrases", PHRASE)) if learned else ()):
        slots.append(slots_of(learned[f"{name}.hashes"], kind, first=learned[f"{name}.rows"]))
        networks[number] = Network.of(*(learned[f"{name}.{part}"] for part in PARTS))
    return Knowledge(spread(slots), networks[0], networks[1], letters if language == "en" else letters[:0])
