"""Inflected forms: from SALDO's morphology in XML, from a table, or from simplemma's word lists."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source, StrPath
from graphwsd.base.tables import Rows, TableReader
from graphwsd.base.xml import Element, fault, is_xml, read_elements
from graphwsd.lexicons.kinds import MORPHOLOGY, expecting
from graphwsd.lexicons.lexicon import Lemma, Lexicon
from graphwsd.lexicons.reading import LexiconFile
from graphwsd.lexicons.saldo_lmf import features

log = logging.getLogger(__name__)

_COLUMNS = {
    "form": ["form", "wordform", "word", "writtenform"],
    "lemma": ["lemma", "lemgram", "baseform"],
    "pos": ["pos", "partofspeech"],
    "msd": ["msd"],
}
_COMPOUND_MSD = {"c", "ci", "cm", "sms", "frag"}
# "pres ind aktiv 1:2-3" is word 2 of 3 in variant 1 of a multiword form.
_PHRASE_MSD = re.compile(r"(.*\d):(\d+)-(\d+)")

_Forms = dict[tuple[str, str], list[str]]  # by lemgram or lemma, and pos


def with_morphology(lexicon: Lexicon, path: StrPath, encoding: str | None = None) -> Lexicon:
    """The lexicon with the file's forms added to its lemmas."""
    source = LexiconFile(path, encoding)
    with expecting(MORPHOLOGY, source):
        return _with_forms(lexicon, source)


def with_common_forms(lemmas: list[Lemma], language: str) -> list[Lemma]:
    """The lemmas with the forms that simplemma lists for them, if it knows the language."""
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if language not in SUPPORTED_LANGUAGES:
        return lemmas
    forms: dict[str, list[str]] = {lemma.form: [] for lemma in lemmas}
    for form, base in DEFAULT_DICTIONARY_FACTORY.get_dictionary(language).items():
        if base in forms and form.lower() != base.lower():
            forms[base].append(form)
    return [lemma._replace(inflections=tuple(sorted({*lemma.inflections, *forms[lemma.form]}))) for lemma in lemmas]


def _with_forms(lexicon: Lexicon, source: Source) -> Lexicon:
    rows = _xml_rows(source) if is_xml(source) else _table_rows(source)
    if not any(lemma.pos for lemma in lexicon.lemmas):
        rows = ((form, lemma, "", msd) for form, lemma, _, msd in rows)
    whole, compounding = _group_forms(source, rows)
    listed = whole.keys() | compounding.keys()
    unused = set(listed)
    lemmas = []
    for lemma in lexicon.lemmas:
        forms, parts = set(lemma.inflections), set(lemma.compound_forms)
        for key in {(lemma.lemgram or lemma.form, pos) for pos in (lemma.pos.lower(), "")}:
            unused.discard(key)
            forms.update(whole.get(key, ()))
            parts.update(compounding.get(key, ()))
        lemmas.append(Lemma(*lemma[:5], tuple(sorted(forms - {lemma.form})), tuple(sorted(parts))))
    if unused == listed:
        raise InputError(source.name, None, "it inflects no lemma of the lexicon; is it the morphology file?")
    if unused:
        message = "%s: %d of its lemmas are not in the lexicon, such as %s"
        log.warning(message, source.name, len(unused), " ".join(min(unused)).strip())
    return replace(lexicon, lemmas=lemmas)


def _group_forms(source: Source, rows: Iterator[Sequence[str]]) -> tuple[_Forms, _Forms]:
    """Whole forms and compound forms by lemma, with the words of multiword forms joined."""
    whole, compounding = defaultdict(list), defaultdict(list)
    phrases: dict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
    for form, lemma, pos, msd in rows:
        pos = pos.lower()
        if msd in _COMPOUND_MSD:
            compounding[lemma, pos].append(form.rstrip("-"))
        elif ":" in msd and (match := _PHRASE_MSD.fullmatch(msd)):
            variant, position, length = match.groups()
            words = phrases[lemma, pos, variant]
            words[position] = form
            if len(words) == int(length):
                whole[lemma, pos].append(" ".join(words[at] for at in sorted(words, key=int)))
                del phrases[lemma, pos, variant]
        else:
            whole[lemma, pos].append(form)
    if phrases:
        log.warning("%s: left out %d multiword forms that lack a word", source.name, len(phrases))
    return whole, compounding


def _xml_rows(source: Source) -> Iterator[Sequence[str]]:
    """Språkbanken publishes saldom.xml in two layouts: LMF, and the one with a `<table>` that Sparv downloads."""
    for entry in read_elements(source, "LexicalEntry"):
        if (table := entry.find("table")) is not None:
            lemmas = [_texts(source, entry, "lem", "pos")]
            words = [_texts(source, word, "wf", "param") for word in table]
        else:
            lemmas = [features(source, lemma, "lemgram", "partOfSpeech") for lemma in entry.iter("FormRepresentation")]
            words = [features(source, word, "writtenForm", "msd") for word in entry.iterchildren("WordForm")]
        if words and not lemmas:
            raise fault(source, entry, "this entry has forms, but no <FormRepresentation> that names their lemma")
        yield from ((form, lemgram, pos, msd) for lemgram, pos in lemmas for form, msd in words)


def _texts(source: Source, element: Element, *tags: str) -> list[str]:
    """The texts of the named children, all of which must be there."""
    found = {child.tag: (child.text or "").strip() for child in element}
    for tag in tags:
        if not found.get(tag):
            raise fault(source, element, f"<{element.tag}> has no <{tag}>")
    return [found[tag] for tag in tags]


def _table_rows(source: Source) -> Iterator[Sequence[str]]:
    reader = TableReader(source)
    rows: Rows
    if table := reader.with_header(_COLUMNS, {"form", "lemma"}):
        rows = ((line, list(fields.values())) for line, fields in table.fields(_COLUMNS))
    else:
        rows = reader.without_header((2, 3, 4), "2 to 4 columns (form, lemma, pos, msd)")
    for line, cells in rows:
        if not (cells[0] and cells[1]):
            raise InputError(source.name, line, "the form or the lemma is empty")
        yield cells if len(cells) == 4 else [*cells, "", ""][:4]
