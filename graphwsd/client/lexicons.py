"""The verbs that put a lexicon into the graph."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from graphwsd.base.files import StrPath
from graphwsd.base.settings import check_name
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
        """Load SALDO from LMF or its seven columns, with inflected forms from LMF or a table."""
        from graphwsd.lexicons.saldo import read_saldo

        check_name(name)
        self.progress("Reading SALDO", 0, None)
        self.load_lexicon(read_saldo(file, morphology=morphology, encoding=encoding), name=name, force=force)
