"""The verb `export`, and sense vectors for gensim."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING, Literal, get_args

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath, format_suffix
from graphwsd.client.session import Session

if TYPE_CHECKING:
    import numpy as np
    from gensim.models import KeyedVectors
    from numpy.typing import NDArray

log = logging.getLogger(__name__)

Export = Literal["model", "word2vec"]

_VECTORS_A_PAGE = 2000


class ExportVerbs(Session):
    def export(self, lexicon: str, output: StrPath, *, to: Export = "model") -> None:
        """Write a model folder that tags with no server, or the sense vectors (binary if `output` ends in `.bin`)."""
        if to == "model":
            from graphwsd.store import catalogue
            from graphwsd.tagging.model_folder import copy_model

            graph = self.connect()
            copy_model(self._folders.refresh(graph, catalogue.require_model(graph, lexicon).name), output)
        elif to == "word2vec":
            from graphwsd.base.output import open_output
            from graphwsd.bridges.word2vec import write_word2vec

            with open_output(output) as file:
                ids, vectors = self._read_vectors(lexicon)
                self.progress("Writing the file", 0, None)
                write_word2vec(ids, vectors, file, binary=format_suffix(output) == ".bin")
        else:
            raise GraphwsdError(f"a lexicon cannot be exported as {to!r}; try {' or '.join(get_args(Export))}")
        log.info("exported %s to %s", lexicon, output)

    def vectors(self, lexicon: str) -> KeyedVectors:
        """The graph's sense vectors, by sense id."""
        from graphwsd.bridges.gensim import keyed_vectors

        return keyed_vectors(*self._read_vectors(lexicon))

    def _read_vectors(self, lexicon: str) -> tuple[list[str], NDArray[np.float32]]:
        import numpy as np

        from graphwsd.store import catalogue
        from graphwsd.store.keys import sense_key

        graph = self.connect()
        before = catalogue.require_model(graph, lexicon)
        ids, vectors = [], []
        for page in graph.pages("read_vectors", sense_key(lexicon, ""), size=_VECTORS_A_PAGE):
            ids += [sense for sense, _ in page]
            vectors += [np.array(vector, np.float32) for _, vector in page]
            self.progress("Reading vectors", len(ids), None)
        if catalogue.find(graph, lexicon) != before:
            raise GraphwsdError(f"{lexicon!r} changed while its vectors were being read; try again")
        if len({len(vector) for vector in vectors}) != 1:
            raise GraphwsdError(f"the vectors of {lexicon!r} have been edited; run `graphwsd train {lexicon}`")
        return ids, np.stack(vectors)
