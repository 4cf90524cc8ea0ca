"""The verbs that put a lexicon into the graph."""

import logging
from collections.abc import Sequence

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath, expand
from graphwsd.base.settings import check_name
from graphwsd.lexicons import wordnet
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.lexicons.saldo import read_saldo
from graphwsd.lexicons.table import read_table
from graphwsd.operations.arguments import listed
from graphwsd.operations.session import Session
from graphwsd.store import catalogue, lexicons

log = logging.getLogger(__name__)


def load_lexicon(session: Session, lexicon: Lexicon, *, name: str, force: bool = False) -> None:
    """Store a lexicon, or update the stored one in place.

    Without `force`, refuse to remove a sense or lemma that users' work or a corpus depends on.
    """
    with session.writing(name) as graph:
        lexicons.write_lexicon(graph, name, lexicon, force=force, progress=session.progress)
        dataset = catalogue.find(graph, name)
        if dataset.revision is None:
            session.folders.remove(name)
    log.info("loaded %s: %s", name, dataset.summary)


def read_lexicon(session: Session, name: str) -> Lexicon:
    """The stored lexicon, equal to the value that was loaded."""
    graph = session.connect()
    return lexicons.read_lexicon(graph, catalogue.require(graph, name, "lexicon"), session.progress)


def load_saldo(
    session: Session,
    file: StrPath,
    *,
    morphology: StrPath | None = None,
    name: str = "saldo",
    encoding: str | None = None,
    force: bool = False,
) -> None:
    """Load SALDO from LMF or its seven columns, with inflected forms from XML or a table."""
    check_name(name)
    session.progress("Reading SALDO", 0, None)
    load_lexicon(session, read_saldo(file, morphology=morphology, encoding=encoding), name=name, force=force)


def load_wordnet(
    session: Session,
    path: StrPath,
    *,
    links: StrPath | Sequence[StrPath] = (),
    name: str = "wordnet",
    borrow_from: str | None = None,
    encoding: str | None = None,
    force: bool = False,
) -> None:
    """Load a folder or zip of Princeton's files, or a WN-LMF file, with the further links in `links`.

    A wordnet with no relations borrows those of a loaded English one, which `borrow_from` can name.
    """
    check_name(name)
    links = expand(listed(links)) if links else ()
    session.progress("Reading the wordnet", 0, None)
    lexicon = wordnet.read_wordnet(path, encoding=encoding)
    if borrow_from or wordnet.can_borrow(lexicon):
        lexicon = _with_borrowed(session, lexicon, name, borrow_from)
    load_lexicon(session, wordnet.with_links(lexicon, links, encoding=encoding), name=name, force=force)


def load_table(
    session: Session,
    file: StrPath,
    *,
    name: str,
    language: str,
    morphology: StrPath | None = None,
    encoding: str | None = None,
    force: bool = False,
) -> None:
    """Load a CSV, TSV or Excel file with the columns sense and lemma, and any of pos, gloss and related."""
    check_name(name)
    lexicon = read_table(file, language=language, morphology=morphology, encoding=encoding)
    load_lexicon(session, lexicon, name=name, force=force)


def _with_borrowed(session: Session, lexicon: Lexicon, name: str, chosen: str | None) -> Lexicon:
    """The lender is the chosen one, or else the one called `wordnet`, or else the first by name."""
    english = [
        dataset.name
        for dataset in catalogue.datasets(session.connect()).values()
        if (dataset.kind, dataset.language, dataset.state) == ("lexicon", "en", None)
    ]
    if name in english:
        raise GraphwsdError(f"this would replace the English lexicon {name!r}; give another --name")
    for lender in [chosen] if chosen else sorted(english, key=lambda other: (other != "wordnet", other)):
        if (lent := read_lexicon(session, lender)).synset_relations:
            log.info("borrowing the synsets and relations of %s, whose licence then applies too", lender)
            return wordnet.borrow(lexicon, lent)
    if chosen:
        raise GraphwsdError(f"{chosen!r} is not a wordnet with relations")
    log.warning(
        "%s has no relations, so it will hardly tell senses apart; "
        "to borrow some, run `graphwsd fetch wordnet` and load it again",
        name,
    )
    return lexicon
