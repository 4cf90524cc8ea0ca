"""A lexicon as plain values. Readers and the store both give this; methods see nothing else."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

PRIMARY = "PRIMARY"
SECONDARY = "SECONDARY"


class Sense(NamedTuple):
    id: str
    gloss: str = ""
    """The sense in words, where it has no synset to say so."""
    synset: str | None = None
    frequency: int = 0
    """The count that the lexicon itself gives, if any."""


class Lemma(NamedTuple):
    """A word with one way of inflecting. In SALDO, two lemmas can share `form` and `pos`."""

    form: str
    """As written in text: a multiword entry has spaces."""
    pos: str
    lemgram: str
    """Tells apart lemmas of one form and part of speech. Empty where the lexicon has no need."""
    senses: tuple[str, ...]
    ranks: tuple[int, ...]
    """Each sense's place, from 1, among all the senses of this form and part of speech."""
    inflections: tuple[str, ...] = ()
    """Its other forms as a whole word or phrase."""
    compound_forms: tuple[str, ...] = ()
    """Its forms as the first or middle part of a compound."""


class Synset(NamedTuple):
    id: str
    gloss: str = ""
    examples: tuple[str, ...] = ()
    ili: str | None = None
    supersense: str | None = None
    """Its broad class, such as `noun.animal`."""


class Relation(NamedTuple):
    source: str
    type: str
    """In upper case: it names the relationship in the graph."""
    target: str


@dataclass
class Lexicon:
    """Every list is put in sorted order, so nothing later depends on the order of a file."""

    language: str
    senses: list[Sense]
    lemmas: list[Lemma]
    sense_relations: list[Relation] = field(default_factory=list)
    synsets: list[Synset] = field(default_factory=list)
    synset_relations: list[Relation] = field(default_factory=list)
    sense_synset_relations: list[Relation] = field(default_factory=list)
    """From one sense to a whole synset, such as its topic."""

    def __post_init__(self) -> None:
        self.senses = sorted(self.senses)
        self.lemmas = sorted(self.lemmas)
        self.synsets = sorted(self.synsets)
        self.sense_relations = sorted(dict.fromkeys(self.sense_relations))
        self.synset_relations = sorted(dict.fromkeys(self.synset_relations))
        self.sense_synset_relations = sorted(dict.fromkeys(self.sense_synset_relations))

    @cached_property
    def sense_rows(self) -> dict[str, int]:
        """Each sense id's position in `senses`."""
        return {sense.id: row for row, sense in enumerate(self.senses)}
