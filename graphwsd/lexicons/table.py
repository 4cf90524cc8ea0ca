"""A user's own lexicon, from a spreadsheet with a row for each sense of each lemma."""

import logging
import re
from collections import defaultdict
from collections.abc import Container
from dataclasses import replace

from graphwsd.base.errors import InputError
from graphwsd.base.files import Source, StrPath
from graphwsd.base.garbage import collector_paused
from graphwsd.base.languages import base_language
from graphwsd.base.tables import TableReader
from graphwsd.lexicons.kinds import expecting
from graphwsd.lexicons.lexicon import Lexicon, Relation, Sense
from graphwsd.lexicons.morphology import with_common_forms, with_morphology
from graphwsd.lexicons.reading import LexiconFile, ranked_lemmas

log = logging.getLogger(__name__)

RELATED = "RELATED"

_COLUMNS = {
    "sense": ["sense", "senseid"],
    "lemma": ["lemma", "headword", "word"],
    "pos": ["pos", "partofspeech"],
    "gloss": ["gloss", "definition"],
    "related": ["related", "relatedsenses", "relatedsense", "relations"],
}

_Rows = list[tuple[int, dict[str, str]]]


@collector_paused()
def read_table(
    path: StrPath, *, language: str, morphology: StrPath | None = None, encoding: str | None = None
) -> Lexicon:
    """Read and check a table. A lemma's senses rank in the order of their rows.

    Inflected forms come from `morphology`, or else from simplemma where it knows the language.
    """
    language = base_language(language)
    source = LexiconFile(path, encoding)
    rows = _rows(source)
    glosses = _glosses(source, rows)
    relations = [
        Relation(row["sense"], RELATED, target)
        for line, row in rows
        for target in _related(source, line, row["related"], glosses)
    ]
    tags: dict[str, str] = {}  # "N" and "n" are one part of speech
    words = [(row["lemma"], tags.setdefault(row["pos"].lower(), row["pos"]), row["sense"]) for _, row in rows]
    lexicon = Lexicon(language, [Sense(*sense) for sense in glosses.items()], ranked_lemmas(words), relations)
    if morphology is not None:
        return with_morphology(lexicon, morphology, encoding)
    return replace(lexicon, lemmas=with_common_forms(lexicon.lemmas, language))


def _rows(source: Source) -> _Rows:
    with expecting(None, source):
        reader = TableReader(source)
        if not (table := reader.with_header(_COLUMNS, {"sense", "lemma"})):
            raise reader.refusal("the columns sense and lemma")
    if unread := [repr(name) for at, name in enumerate(table.header) if name and at not in table.columns.values()]:
        log.warning(
            "%s: left out %s; the columns that are read are %s", source.name, ", ".join(unread), ", ".join(_COLUMNS)
        )
    rows = list(table.fields(_COLUMNS))
    senses = defaultdict(set)
    for line, row in rows:
        for column in ("sense", "lemma"):
            if not row[column]:
                raise InputError(source.name, line, f"the {column} is empty")
        row["lemma"] = row["lemma"].replace("_", " ").strip() or row["lemma"]
        senses[row["lemma"]].add(row["sense"])
    if not rows:
        raise InputError(source.name, None, "it has a header but no senses")
    # Lemmas that share a sense are synonyms, which numbering each lemma's senses from 1 does not mean.
    if len(senses) > 1 and all("1" in own for own in senses.values()):
        cause = "every lemma has a sense 1, but each sense needs an id of its own, such as bank.1"
        raise InputError(source.name, None, cause)
    return rows


def _glosses(source: Source, rows: _Rows) -> dict[str, str]:
    glosses = dict.fromkeys((row["sense"] for _, row in rows), "")
    for line, row in rows:
        sense, gloss = row["sense"], row["gloss"]
        if gloss and glosses[sense] not in ("", gloss):
            cause = f"the sense {sense} already has the gloss {glosses[sense]!r}; give each sense its own id"
            raise InputError(source.name, line, cause)
        glosses[sense] = glosses[sense] or gloss
    return glosses


def _related(source: Source, line: int, cell: str, senses: Container[str]) -> list[str]:
    """Ids between bars, semicolons, commas or spaces. An id may itself hold spaces."""
    pieces = [cell] if cell in senses else [piece.strip() for piece in re.split("[|;,；，、]", cell)]
    targets = [target for piece in pieces for target in ([piece] if piece in senses else piece.split())]
    for target in targets:
        if target not in senses:
            raise InputError(source.name, line, f"the related sense {target!r} is not in the table")
    return targets
