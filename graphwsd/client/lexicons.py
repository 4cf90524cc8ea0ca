"""The verbs that put a lexicon into the graph."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath, expand
from graphwsd.base.settings import check_name
from graphwsd.client.arguments import listed
from graphwsd.client.session import Session

if TYPE_CHECKING:
    from graphwsd.lexicons.lexicon import Lexicon

log = logging.getLogger(__name__)


class LexiconVerbs(Session):
    def load_lexicon(self, lexicon: Lexicon, *, name: str, force: bool = False) -> None:
        """Store a lexicon, or update the stored one in place.

        Without `force`, refuse to remove a sense or lemma that users' work or a corpus depends on.
        """
        from graphwsd.store import catalogue
        from graphwsd.store.lexicons import write_lexicon

        with self.writing(name) as graph:
            write_lexicon(graph, name, lexicon, force=force, progress=self.progress)
            dataset = catalogue.find(graph, name)
            if dataset.revision is None:
                self._folders.remove(name)
        log.info("loaded %s: %s", name, dataset.summary)

    def read_lexicon(self, name: str) -> Lexicon:
        """The stored lexicon, equal to the value that was loaded."""
        from graphwsd.store import catalogue
        from graphwsd.store.lexicons import read_lexicon

        graph = self.connect()
        return read_lexicon(graph, catalogue.require(graph, name, "lexicon"), self.progress)

    def load_saldo(
        self,
        file: StrPath,
        *,
        morphology: StrPath | None = None,
        name: str = "saldo",
        encoding: str | None = None,
        force: bool = False,
    ) -> None:
        """Load SALDO from LMF or its seven columns, with inflected forms from XML or a table."""
        from graphwsd.lexicons.saldo import read_saldo

        check_name(name)
        self.progress("Reading SALDO", 0, None)
        self.load_lexicon(read_saldo(file, morphology=morphology, encoding=encoding), name=name, force=force)

    def load_wordnet(
        self,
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
        from graphwsd.lexicons import wordnet

        check_name(name)
        links = expand(listed(links)) if links else ()
        self.progress("Reading the wordnet", 0, None)
        lexicon = wordnet.read_wordnet(path, encoding=encoding)
        if borrow_from or wordnet.can_borrow(lexicon):
            lexicon = self._with_borrowed(lexicon, name, borrow_from)
        self.load_lexicon(wordnet.with_links(lexicon, links, encoding=encoding), name=name, force=force)

    def load_table(
        self,
        file: StrPath,
        *,
        name: str,
        language: str,
        morphology: StrPath | None = None,
        encoding: str | None = None,
        force: bool = False,
    ) -> None:
        """Load a CSV, TSV or Excel file with the columns sense and lemma, and any of pos, gloss and related."""
        from graphwsd.lexicons.table import read_table

        check_name(name)
        lexicon = read_table(file, language=language, morphology=morphology, encoding=encoding)
        self.load_lexicon(lexicon, name=name, force=force)

    def _with_borrowed(self, lexicon: Lexicon, name: str, chosen: str | None) -> Lexicon:
        """The lender is the chosen one, or else the one called `wordnet`, or else the first by name."""
        from graphwsd.lexicons import wordnet
        from graphwsd.store import catalogue

        english = [
            dataset.name
            for dataset in catalogue.datasets(self.connect()).values()
            if (dataset.kind, dataset.language, dataset.state) == ("lexicon", "en", None)
        ]
        if name in english:
            raise GraphwsdError(f"this would replace the English lexicon {name!r}; give another --name")
        for lender in [chosen] if chosen else sorted(english, key=lambda other: (other != "wordnet", other)):
            if (lent := self.read_lexicon(lender)).synset_relations:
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
