"""Inflected forms, from SALDO's morphology in LMF or from a table of form, lemma, pos and msd."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from graphwsd.base.errors import InputError
from graphwsd.base.files import StrPath, read_lines
from graphwsd.base.xml import read_elements
from graphwsd.lexicons.lexicon import Lemma, Lexicon
from graphwsd.lexicons.saldo_lmf import features, is_xml

log = logging.getLogger(__name__)

_COMPOUND_MSD = {"c", "ci", "cm", "sms"}
# "pres ind aktiv 1:2-3" is word 2 of 3 in variant 1 of a multiword form.
_PHRASE_MSD = re.compile(r"(.*\d+):(\d+)-(\d+)")

_Row = tuple[int | None, str, str, str, str]  # line, form, lemgram or lemma, pos, msd


def with_morphology(lexicon: Lexicon, path: StrPath, encoding: str | None = None) -> Lexicon:
    """The lexicon with the file's forms added to its lemmas."""
    whole, compounding = _group_forms(path, _lmf_rows(path) if is_xml(path) else _table_rows(path, encoding))
    used: set[tuple[str, str]] = set()

    def inflected(lemma: Lemma) -> Lemma:
        names = [(lemma.lemgram or lemma.form, lemma.pos), (lemma.lemgram or lemma.form, "")]
        used.update(names)
        forms = {form for name in names for form in whole.get(name, ())} - {lemma.form}
        parts = {form for name in names for form in compounding.get(name, ())}
        return lemma._replace(inflections=tuple(sorted(forms)), compound_forms=tuple(sorted(parts)))

    lemmas = [inflected(lemma) for lemma in lexicon.lemmas]
    unused = whole.keys() - used
    if len(unused) == len(whole):
        raise InputError(path, None, "it inflects no lemma of the lexicon; is it the morphology file?")
    if unused:
        log.warning("%s: %d of its lemmas are not in the lexicon, such as %s", path, len(unused), min(unused)[0])
    return replace(lexicon, lemmas=lemmas)


def _group_forms(path: StrPath, rows: Iterator[_Row]) -> tuple[dict[tuple[str, str], list[str]], ...]:
    """Whole forms and compound forms by lemma, with the words of multiword forms joined."""
    whole, compounding = defaultdict(list), defaultdict(list)
    phrases: dict[tuple[str, str, str], dict[str, str]] = defaultdict(dict)
    for _, form, lemma, pos, msd in rows:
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
        log.warning("%s: left out %d multiword forms that lack a word", path, len(phrases))
    return whole, compounding


def _lmf_rows(path: StrPath) -> Iterator[_Row]:
    for entry in read_elements(path, "LexicalEntry"):
        for lemma in entry.iterfind("Lemma/FormRepresentation"):
            lemgram, pos = features(path, lemma, "lemgram", "partOfSpeech")
            for word in entry.iterchildren("WordForm"):
                form, msd = features(path, word, "writtenForm", "msd")
                yield word.sourceline, form, lemgram, pos, msd


def _table_rows(path: StrPath, encoding: str | None) -> Iterator[_Row]:
    for number, line in read_lines(path, encoding):
        cells = line.split("\t")
        if len(cells) == 4:
            yield number, cells[0], cells[1], cells[2], cells[3]
        elif line.strip():
            raise InputError(path, number, f"expected form, lemgram, pos and msd, but found {len(cells)} columns")
