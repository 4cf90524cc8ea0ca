"""SALDO, in LMF or in its layout of seven columns."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source, StrPath
from graphwsd.base.garbage import collector_paused
from graphwsd.base.tables import TableReader
from graphwsd.base.xml import attribute, fault, is_xml, line_of, read_elements
from graphwsd.lexicons.kinds import SALDO, expecting
from graphwsd.lexicons.lexicon import PRIMARY, SECONDARY, Lemma, Lexicon, Relation, Sense
from graphwsd.lexicons.morphology import with_morphology
from graphwsd.lexicons.reading import LexiconFile
from graphwsd.lexicons.saldo_lmf import features

ROOT = "PRIM..1"


@dataclass
class _Entry:
    line: int | None
    id: str
    primary: list[str]
    secondary: list[str]
    lemmas: list[tuple[str, ...]]  # form, pos, lemgram


@collector_paused()
def read_saldo(path: StrPath, *, morphology: StrPath | None = None, encoding: str | None = None) -> Lexicon:
    """Read and check a whole SALDO file, and the inflected forms in `morphology`."""
    source = LexiconFile(path, encoding)
    with expecting(SALDO, source):
        entries = _merged(source.name, _lmf_entries(source) if is_xml(source) else _table_entries(source))
    _check_descriptors(source.name, entries)
    _check_tree(source.name, entries)
    relations = [
        Relation(entry.id, kind, target)
        for entry in entries.values()
        for kind, targets in ((PRIMARY, entry.primary), (SECONDARY, entry.secondary))
        for target in targets
    ]
    senses = [Sense(entry.id, _gloss(entry)) for entry in entries.values()]
    lexicon = Lexicon("sv", senses, _lemmas(entries), relations)
    return lexicon if morphology is None else with_morphology(lexicon, morphology, encoding)


def _lmf_entries(source: Source) -> Iterator[_Entry]:
    for element in read_elements(source, "LexicalEntry"):
        if not (senses := list(element.iterchildren("Sense"))):
            raise fault(source, element, "this entry has no <Sense id=…>; morphology goes after --morphology")
        lemmas = [
            tuple(features(source, lemma, "writtenForm", "partOfSpeech", "lemgram"))
            for lemma in element.iter("FormRepresentation")
        ]
        for sense in senses:
            targets: dict[str, list[str]] = {"primary": [], "secondary": []}
            for relation in sense.iterchildren("SenseRelation"):
                if (label := features(source, relation, "label")[0]) not in targets:
                    raise fault(source, relation, f"a descriptor is primary or secondary, but this one is {label!r}")
                targets[label] += attribute(source, relation, "targets").split()
            sense_id = attribute(source, sense, "id")
            yield _Entry(line_of(sense), sense_id, targets["primary"], targets["secondary"], lemmas.copy())


def _table_entries(source: Source) -> Iterator[_Entry]:
    for number, cells in TableReader(source).without_header([7], "SALDO's 7 columns"):
        sense, primary, secondary, lemgram, form, pos, _ = cells
        if not (lemgram and form):
            raise InputError(source.name, number, "the lemgram or the written form is empty")
        if not (pos.isascii() and pos.isalpha()):
            raise InputError(source.name, number, f"{pos!r} is not a part of speech, such as nn")
        others = [target for target in secondary.split() if target != ROOT]  # here the root means "none"
        yield _Entry(number, sense, primary.split(), others, [(form, pos.lower(), lemgram)])


def _merged(path: StrPath, rows: Iterator[_Entry]) -> dict[str, _Entry]:
    """One entry a sense: the table has a row for each of a sense's lemmas."""
    entries: dict[str, _Entry] = {}
    for row in rows:
        if not row.id.rpartition("..")[2].isdecimal() or ".." not in row.id:
            raise InputError(path, row.line, f"{row.id!r} is not a SALDO sense id, such as rock..2")
        first = entries.setdefault(row.id, row)
        if first is not row:
            if first.primary != row.primary:
                raise InputError(path, row.line, f"{row.id} has another primary descriptor on line {first.line}")
            first.secondary += row.secondary
            first.lemmas += row.lemmas
    if not entries.keys() - {ROOT}:
        raise InputError(path, None, "it holds no SALDO senses")
    entries[ROOT] = _Entry(None, ROOT, [], [], [])
    return entries


def _check_descriptors(path: StrPath, entries: dict[str, _Entry]) -> None:
    for entry in entries.values():
        if len(entry.primary) != 1 and entry.id != ROOT:
            raise InputError(path, entry.line, f"{entry.id} needs one primary descriptor, but has {len(entry.primary)}")
        for target in entry.primary + entry.secondary:
            if target not in entries:
                raise InputError(path, entry.line, f"{entry.id} has the descriptor {target}, which is not in the file")


def _check_tree(path: StrPath, entries: dict[str, _Entry]) -> None:
    rooted = {ROOT}
    for sense in entries:
        trail: dict[str, int] = {}
        while sense not in rooted:
            if sense in trail:
                cycle = " → ".join([*list(trail)[trail[sense] :][:20], sense])
                raise InputError(path, entries[sense].line, f"primary descriptors form a cycle: {cycle}")
            trail[sense] = len(trail)
            sense = entries[sense].primary[0]
        rooted.update(trail)


def _word(sense_id: str) -> str:
    return sense_id.rpartition("..")[0].replace("_", " ").strip()


def _gloss(entry: _Entry) -> str:
    """SALDO has no definitions: a sense is known by its descriptors."""
    descriptors = dict.fromkeys(entry.primary + sorted(entry.secondary))
    return ", ".join(_word(descriptor) for descriptor in descriptors if descriptor != ROOT)


def _lemmas(entries: dict[str, _Entry]) -> list[Lemma]:
    candidates: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for entry in entries.values():
        for form, pos, lemgram in entry.lemmas:
            candidates[form, pos][entry.id].add(lemgram)
    lemmas = []
    for (form, pos), lemgrams in candidates.items():
        # By number; of equal numbers, the sense that is named after this form comes first.
        ordered = sorted((int(sense.rpartition("..")[2]), _word(sense) != form, sense) for sense in lemgrams)
        ranks: dict[str, dict[str, int]] = defaultdict(dict)
        for rank, (_, _, sense) in enumerate(ordered, 1):
            for lemgram in lemgrams[sense]:
                ranks[lemgram][sense] = rank
        lemmas += [Lemma(form, pos, name, tuple(own), tuple(own.values())) for name, own in ranks.items()]
    return lemmas
