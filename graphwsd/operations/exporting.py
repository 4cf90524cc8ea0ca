"""The verb `export`, and sense vectors for gensim."""

import logging
from typing import TYPE_CHECKING, get_args

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath, format_suffix
from graphwsd.base.output import open_output
from graphwsd.bridges.word2vec import write_word2vec
from graphwsd.operations.arguments import Export
from graphwsd.operations.session import Session
from graphwsd.store import catalogue
from graphwsd.store.keys import sense_key
from graphwsd.tagging.model_folder import copy_model

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

log = logging.getLogger(__name__)


_VECTORS_A_PAGE = 2000


def export(session: Session, lexicon: str, output: StrPath, *, to: Export = "model") -> None:
    """Write a model folder that tags with no server, or the sense vectors (binary if `output` ends in `.bin`)."""
    if to == "model":
        graph = session.connect()
        copy_model(session.folders.refresh(graph, catalogue.require_model(graph, lexicon).name), output)
    elif to == "word2vec":
        with open_output(output) as file:
            ids, vectors = _read_vectors(session, lexicon)
            session.progress("Writing the file", 0, None)
            write_word2vec(ids, vectors, file, binary=format_suffix(output) == ".bin")
    else:
        raise GraphwsdError(f"a lexicon cannot be exported as {to!r}; try {' or '.join(get_args(Export))}")
    log.info("exported %s to %s", lexicon, output)


def vectors(session: Session, lexicon: str) -> "KeyedVectors":
    """The graph's sense vectors, by sense id."""
    from graphwsd.bridges.gensim import keyed_vectors  # gensim may not be installed

    return keyed_vectors(*_read_vectors(session, lexicon))


def _read_vectors(session: Session, lexicon: str) -> tuple[list[str], NDArray[np.float32]]:
    graph = session.connect()
    before = catalogue.require_model(graph, lexicon)
    ids, vectors = [], []
    for page in graph.pages("read_vectors", sense_key(lexicon, ""), size=_VECTORS_A_PAGE):
        ids += [sense for sense, _ in page]
        vectors += [np.array(vector, np.float32) for _, vector in page]
        session.progress("Reading vectors", len(ids), None)
    if catalogue.find(graph, lexicon) != before:
        raise GraphwsdError(f"{lexicon!r} changed while its vectors were being read; try again")
    if len({len(vector) for vector in vectors}) != 1:
        raise GraphwsdError(f"the vectors of {lexicon!r} have been edited; run `graphwsd train {lexicon}`")
    return ids, np.stack(vectors)
