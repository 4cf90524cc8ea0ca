"""The verb `train`."""

import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from os import PathLike
from typing import Any, get_args

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.files import StrPath
from graphwsd.formats import read_texts
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.operations.arguments import Method, Walker, listed
from graphwsd.operations.session import Session
from graphwsd.store import catalogue, lexicons, models
from graphwsd.store.graph import Graph
from graphwsd.store.neighbourhoods import neighbourhoods_in_graph
from graphwsd.store.walker import CypherWalker
from graphwsd.tagging.weights import Weights
from graphwsd.wsd.encoding import encoder_for, train_encoder_tier
from graphwsd.wsd.labels import read_labelled
from graphwsd.wsd.ppr import PprOptions, train_ppr
from graphwsd.wsd.teaching import taught
from graphwsd.wsd.walks import WalkOptions, train_walks
from graphwsd.wsd.word_vectors import WordVectors, read_vectors

KEPT_VECTORS = "encoded.sqlite"

Trainer = Callable[[Graph, str, Lexicon], Weights]

log = logging.getLogger(__name__)


def train(
    session: Session,
    lexicon: str,
    *,
    method: Method = "ppr",
    walker: Walker | None = None,
    text: StrPath | Sequence[StrPath] = (),
    labels: StrPath | Sequence[StrPath] = (),
    format: str | None = None,
    columns: str | Sequence[str] = (),
    vectors: StrPath | WordVectors | None = None,
    encoder: StrPath | None = None,
    device: str | None = None,
    encoding: str | None = None,
    **options: Any,
) -> None:
    """Replace the lexicon's model. `options` are the fields of `PprOptions` or `WalkOptions`.

    `ppr` also learns from files of untagged `text`, from files with sense `labels`, and from word `vectors`: a file or
    gensim's `KeyedVectors`. With an `encoder`, which is a Hugging Face name, a folder or `auto`, the model gets a
    second tier that is slower and much more accurate. `device` says where that runs.
    """
    if method not in get_args(Method):
        raise GraphwsdError(f"there is no method {method!r}; use ppr or walks")
    if walker not in (None, *get_args(Walker)):
        raise GraphwsdError(f"there is no walker {walker!r}; use cypher or memory")
    if method == "walks" and (text or labels or vectors is not None or encoder is not None):
        others = "--text, --labels, --vectors and --encoder"
        raise GraphwsdError(f"walks learns from the lexicon alone; for {others}, use --method ppr")
    if device and encoder is None:
        raise GraphwsdError("--device says where an encoder runs, so it needs --encoder")
    language = catalogue.require(session.connect(), lexicon, "lexicon").language
    if method == "walks":
        trainer = _walks(session, walker != "memory", options)
    else:
        texts = read_texts(listed(text), encoding, format=format, columns=columns, language=language) if text else None
        trainer = _ppr(session, walker == "cypher", options, texts, listed(labels), vectors, encoding, encoder, device)
    with session.writing(lexicon) as graph:
        value = lexicons.read_lexicon(graph, catalogue.require(graph, lexicon, "lexicon"), session.progress)
        weights = trainer(graph, lexicon, value)
        revision = models.write_model(graph, lexicon, value, weights, session.progress)
        models.write_vectors(graph, lexicon, value, weights, session.progress)
        # Last, so that a fault on this machine cannot keep the graph from being whole.
        session.folders.write(graph, lexicon, revision, value, weights)
    log.info("trained %s by %s", lexicon, method)


def _walks(session: Session, in_graph: bool, options: dict[str, Any]) -> Trainer:
    _refuse_others(options, WalkOptions, "walks")
    chosen = WalkOptions(**options)

    def train(graph: Graph, name: str, lexicon: Lexicon) -> Weights:
        walker = CypherWalker(graph, name, lexicon, weighted=chosen.weighted) if in_graph else None
        return train_walks(lexicon, chosen, walker=walker, progress=session.progress)

    return train


def _ppr(
    session: Session,
    in_graph: bool,
    options: dict[str, Any],
    texts: Iterable[str] | None,
    labelled: list[StrPath],
    vectors: StrPath | WordVectors | None,
    encoding: str | None,
    encoder: StrPath | None,
    device: str | None,
) -> Trainer:
    _refuse_others(options, PprOptions, "ppr")
    if (unused := "tolerance" if in_graph else "walks_per_sense") in options:
        raise GraphwsdError(f"with this walker, ppr has no option --{unused.replace('_', '-')}")
    chosen = PprOptions(**options)
    given = read_vectors(vectors, encoding) if isinstance(vectors, str | PathLike) else vectors

    def train(graph: Graph, name: str, lexicon: Lexicon) -> Weights:
        progress, lines = session.progress, list(texts or ())
        loaded = None if encoder is None else encoder_for(lexicon, encoder, device, progress)
        labels = read_labelled(labelled, lexicon, encoding=encoding, progress=progress) if labelled else None
        sampled = neighbourhoods_in_graph(graph, name, lexicon, chosen) if in_graph else None
        plain = train_ppr(lexicon, chosen, texts=lines, vectors=given, neighbourhoods=sampled, progress=progress)
        if texts and not plain.recipe["text_words"]:
            raise GraphwsdError("the files after --text hold no text")
        weights, workers = plain, chosen.workers
        if labels:
            weights = taught(lexicon, plain, labels, seed=chosen.seed, workers=workers, progress=progress)
        if loaded:
            kept = session.settings.home / KEPT_VECTORS
            tier = train_encoder_tier(
                lexicon, plain, loaded, lines, labels, kept=kept, workers=workers, progress=progress
            )
            weights = tier.added_to(weights)
        return weights

    return train


def _refuse_others(options: dict[str, Any], known: type, method: str) -> None:
    if others := options.keys() - {field.name for field in fields(known)}:
        raise GraphwsdError(f"{method} has no option --{min(others).replace('_', '-')}")
