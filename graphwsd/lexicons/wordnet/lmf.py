"""WN-LMF, the XML of the Open English WordNet and the Open Multilingual Wordnet."""

import logging
import re
from collections import defaultdict

from graphwsd.base.errors import InputError
from graphwsd.base.files import StrPath
from graphwsd.base.languages import base_language
from graphwsd.base.xml import Element, attribute, discard, fault, is_xml, line_of, read_events
from graphwsd.lexicons.kinds import WORDNET, expecting
from graphwsd.lexicons.lexicon import Lexicon, Relation, Sense, Synset
from graphwsd.lexicons.morphology import with_common_forms
from graphwsd.lexicons.reading import LexiconFile, ranked_lemmas
from graphwsd.lexicons.wordnet.english import inflected
from graphwsd.lexicons.wordnet.supersenses import SUPERSENSES

log = logging.getLogger(__name__)

_SENSE_KEY = re.compile(r".+%[1-5]:\d\d:\d\d:.*:(\d\d)?")
# The Open English WordNet spells the key into the id: oewn-abandon__2.40.00..
_SPELLED_KEY = re.compile(r".+__([1-5])\.(\d\d)\.(\d\d)\.(.*)\.(\d\d|)")
_SPELLED_SIGNS = {"-sp-": "_", "-ap-": "'", "-apos-": "'", "-sl-": "/", "-sol-": "/"}
_PARTICLE = re.compile(r"(?<=\w)\+(?=[\u4e00-\u9fff])")  # 寄生+的


def read_lmf(path: StrPath, encoding: str | None) -> Lexicon:
    source = LexiconFile(path, encoding)
    with expecting(WORDNET, source):
        return _read(source)


def _read(source: LexiconFile) -> Lexicon:
    if not is_xml(source):
        cause = "this is not WN-LMF; for Princeton's format, name the folder that holds data.noun"
        raise InputError(source.name, None, cause)
    reader = _LmfReader(source)
    handlers = {
        "Lexicon": reader.add_language,
        "LexiconExtension": reader.refuse_extension,
        "LexicalEntry": reader.add_entry,
        "Synset": reader.add_synset,
    }
    for _, element in read_events(source, ("end",), *handlers):
        handlers[element.tag.rpartition("}")[2]](element)
        discard(element)
    return reader.lexicon()


class _LmfReader:
    def __init__(self, source: LexiconFile) -> None:
        self.source = source
        self.languages: set[str] = set()
        self.senses: dict[str, Sense] = {}  # by the file's id, which relations use
        self.synsets: dict[str, Synset] = {}
        self.lines: dict[str, int | None] = {}
        self.words: list[tuple[tuple[int, int, bool], str, str, str]] = []  # precedence, form, pos, sense
        self.forms: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.relations: list[Relation] = []
        self.key_synsets: dict[str, str] = {}
        self.sense_examples: dict[str, list[str]] = defaultdict(list)  # by synset
        self.senseless: list[str] = []

    def add_language(self, element: Element) -> None:
        self.languages.add(base_language(attribute(self.source, element, "language")))
        if len(self.languages) > 1:
            cause = f"it holds wordnets of {' and '.join(sorted(self.languages))}; load one language a file"
            raise fault(self.source, element, cause)

    def refuse_extension(self, element: Element) -> None:
        cause = "this only extends another wordnet; load a whole one"
        raise fault(self.source, element, cause)

    def add_entry(self, entry: Element) -> None:
        lemma = entry.find("Lemma")
        if lemma is None or lemma.get("writtenForm") is None:
            cause = "this entry has no <Lemma writtenForm=…>; SALDO's LMF goes to `load saldo`"
            raise fault(self.source, entry, cause)
        written = attribute(self.source, lemma, "writtenForm").replace("_", " ")
        pos = attribute(self.source, lemma, "partOfSpeech").replace("s", "a")
        form, *particles = _PARTICLE.split(written)
        others = [attribute(self.source, other, "writtenForm") for other in entry.iterchildren("Form")]
        self.forms[form.lower(), pos] += [*others, form + "".join(particles)] if particles else others
        if entry.find("Sense") is None:
            self.senseless.append(written)
        for place, element in enumerate(entry.iterchildren("Sense"), 1):
            name = self._identify(element, "SenseRelation")
            count = sum(self._number(child, child.text) for child in element.iterchildren("Count"))
            synset = attribute(self.source, element, "synset")
            key = _sense_key(element, form) or name
            # "A" and "a" can share a key, but a key that another synset has would merge two senses.
            sense = Sense(key if self.key_synsets.setdefault(key, synset) == synset else name, "", synset, count)
            self.senses[name] = sense
            precedence = (-count, self._number(element, element.get("n") or str(place)), not form.islower())
            self.words.append((precedence, form, pos, sense.id))
            if examples := _texts(element, "Example"):
                self.sense_examples[synset] += examples

    def add_synset(self, element: Element) -> None:
        name = self._identify(element, "SynsetRelation")
        definitions, examples = _texts(element, "Definition"), _texts(element, "Example")
        ili = None if element.get("ili", "") in ("", "in") else element.get("ili")
        self.synsets[name] = Synset(name, "; ".join(definitions), examples, ili, _supersense(element))

    def _identify(self, element: Element, relation_tag: str) -> str:
        """Note a sense's or synset's id and its relations."""
        name = attribute(self.source, element, "id")
        if name in self.lines:
            cause = f"the id {name} is also used on line {self.lines[name]}"
            raise fault(self.source, element, cause)
        self.lines[name] = line_of(element)
        for relation in element.iterchildren(relation_tag):
            kind = re.sub("[^A-Z0-9]", "_", attribute(self.source, relation, "relType").upper())
            self.relations.append(Relation(name, kind, attribute(self.source, relation, "target")))
        return name

    def _number(self, element: Element, text: str | None) -> int:
        try:
            return int(text or 0)
        except ValueError as error:
            raise fault(self.source, element, f"{text!r} is not a number") from error

    def lexicon(self) -> Lexicon:
        if not self.senses or not self.languages:
            raise InputError(self.source.name, None, "it holds no WN-LMF <Lexicon> with senses")
        for name, sense in self.senses.items():
            if sense.synset not in self.synsets:
                cause = f"{name} is in the synset {sense.synset}, which is not in the file"
                raise InputError(self.source.name, self.lines[name], cause)
        if self.senseless:
            message = "%s: left out %d entries that have no sense, such as %s"
            log.warning(message, self.source.name, len(self.senseless), self.senseless[0])
        for name, examples in self.sense_examples.items():
            synset = self.synsets[name]
            self.synsets[name] = synset._replace(examples=tuple(dict.fromkeys([*synset.examples, *examples])))
        (language,) = self.languages
        lemmas = ranked_lemmas(word[1:] for word in sorted(self.words))
        if language == "en":
            lemmas = inflected(lemmas, self.forms)
        else:
            lemmas = [
                lemma._replace(inflections=tuple(sorted(set(self.forms[lemma.form.lower(), lemma.pos]))))
                for lemma in lemmas
            ]
            lemmas = with_common_forms(lemmas, language)
        senses = {sense.id: sense for sense in self.senses.values()}
        between_senses, between_synsets, mixed = self._sorted_relations()
        synsets = list(self.synsets.values())
        return Lexicon(language, list(senses.values()), lemmas, between_senses, synsets, between_synsets, mixed)

    def _sorted_relations(self) -> tuple[list[Relation], list[Relation], list[Relation]]:
        """Those between senses, those between synsets, and those from a sense to a synset."""
        between_senses, between_synsets, mixed, lost = [], [], [], []
        for source, kind, target in self.relations:
            if source in self.senses and target in self.senses:
                between_senses.append(Relation(self.senses[source].id, kind, self.senses[target].id))
            elif source in self.senses and target in self.synsets:
                mixed.append(Relation(self.senses[source].id, kind, target))
            elif target in self.synsets:
                between_synsets.append(Relation(source, kind, target))
            elif target in self.senses:  # a synset's relation is meant to end in a synset
                between_synsets.append(Relation(source, kind, str(self.senses[target].synset)))
            else:
                lost.append(target)
        if lost:
            message = "%s: left out %d of %d relations, as their target is not in the file, such as %s"
            log.warning(message, self.source.name, len(lost), len(self.relations), lost[0])
        return between_senses, between_synsets, mixed


def _texts(element: Element, tag: str) -> tuple[str, ...]:
    return tuple(text for child in element.iterchildren(tag) if (text := " ".join((child.text or "").split())))


def _supersense(synset: Element) -> str | None:
    """Before WN-LMF had `lexfile`, it went in `dc:subject`. Some wordnets have a topic there."""
    subjects = (str(value) for name, value in synset.items() if str(name).endswith("}subject"))
    return synset.get("lexfile") or next((name for name in subjects if name in SUPERSENSES.values()), None)


def _sense_key(sense: Element, form: str) -> str | None:
    for name, value in sense.items():
        if str(name).endswith("}identifier") and _SENSE_KEY.fullmatch(str(value)):
            return str(value)
    if not (match := _SPELLED_KEY.fullmatch(sense.get("id", ""))):
        return None
    tail = re.sub("|".join(_SPELLED_SIGNS), lambda sign: _SPELLED_SIGNS[sign[0]], ":".join(match.groups()))
    return f"{form.lower().replace(' ', '_')}%{tail}"
