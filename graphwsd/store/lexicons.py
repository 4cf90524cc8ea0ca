"""A `Lexicon` into the graph and out again."""

import hashlib
import logging
from collections.abc import Iterator
from typing import Any

import orjson

from graphwsd.base.garbage import collector_paused
from graphwsd.base.progress import Progress, silent
from graphwsd.lexicons.lexicon import Lemma, Lexicon, Relation, Sense, Synset
from graphwsd.store import catalogue, models, sync
from graphwsd.store.graph import PAGE, Graph
from graphwsd.store.keys import lemma_key, sense_key, synset_key
from graphwsd.store.sync import Link, Node

log = logging.getLogger(__name__)


@collector_paused()
def write_lexicon(graph: Graph, name: str, lexicon: Lexicon, *, force: bool, progress: Progress) -> None:
    """Store it, or update what is stored. The caller holds the lock."""
    old = catalogue.claim(graph, name, "lexicon")
    prefixes = [f"{name}/{kind}/" for kind in ("sense", "lemma", "synset")]
    progress("Comparing with the graph", 0, None)
    stored = sync.snapshot(graph, prefixes)
    change = sync.plan(graph, stored, lambda: _nodes(name, lexicon), lambda: _links(name, lexicon), force=force)
    digest = _digest(lexicon)
    summary = f"{len(lexicon.senses):,} senses, {len(lexicon.lemmas):,} lemmas"
    remedy = "run the same `graphwsd load` or `graphwsd fetch` again"
    # From its first write on, a changed lexicon is neither the old one nor the new.
    properties = {"language": lexicon.language, "digest": digest if old and old.digest == digest else None}
    with catalogue.changing(graph, name, "lexicon", state="loading", remedy=remedy, **properties):
        change.apply(progress)
        if old and old.digest != digest:
            if old.revision:
                log.warning("%s has changed, so its model is void: run `graphwsd train %s` again", name, name)
            models.delete_model(graph, name)
        catalogue.update(graph, name, "lexicon", digest=digest, summary=summary)


@collector_paused()
def read_lexicon(graph: Graph, dataset: catalogue.Dataset, progress: Progress = silent) -> Lexicon:
    senses, synsets = [], []
    sense_relations, synset_relations = [], []
    for sense, gloss, frequency, links in _rows(graph, dataset.name, "sense", progress):
        synset = next((target for kind, target in links if kind == "IN_SYNSET"), None)
        senses.append(Sense(sense, gloss or "", synset, frequency or 0))
        sense_relations += [Relation(sense, kind, target) for kind, target in links if kind != "IN_SYNSET"]
    for synset, gloss, examples, ili, supersense, links in _rows(graph, dataset.name, "synset", progress):
        synsets.append(Synset(synset, gloss or "", tuple(examples or ()), ili, supersense))
        synset_relations += [Relation(synset, kind, target) for kind, target in links]
    ids = {sense.id for sense in senses}
    between_senses = [relation for relation in sense_relations if relation.target in ids]
    to_synsets = [relation for relation in sense_relations if relation.target not in ids]
    lemmas = list(read_lemmas(graph, dataset.name, progress))
    return Lexicon(dataset.language, senses, lemmas, between_senses, synsets, synset_relations, to_synsets)


def read_lemmas(graph: Graph, name: str, progress: Progress = silent) -> Iterator[Lemma]:
    for form, pos, lemgram, inflections, compounding, ranked in _rows(graph, name, "lemma", progress):
        if ranked:
            ranks, senses = zip(*sorted(ranked), strict=True)
            yield Lemma(form, pos, lemgram or "", senses, ranks, tuple(inflections or ()), tuple(compounding or ()))


def _rows(graph: Graph, name: str, kind: str, progress: Progress) -> Iterator[Any]:
    done = 0
    for page in graph.pages(f"read_{kind}s", f"{name}/{kind}/"):
        yield from page
        done += len(page)
        progress(f"Reading {kind}s", done, None)


def _nodes(name: str, lexicon: Lexicon) -> Iterator[Node]:
    """Empty values are left out, as Cypher's users expect."""
    properties: dict[str, Any]
    for sense, gloss, _, frequency in lexicon.senses:
        properties = {"lexicon": name, "id": sense, "gloss": gloss or None, "frequency": frequency or None}
        yield Node("Sense", sense_key(name, sense), properties)
    for synset, gloss, examples, ili, supersense in lexicon.synsets:
        properties = {
            "lexicon": name,
            "id": synset,
            "gloss": gloss or None,
            "examples": examples or None,
            "ili": ili,
            "graphwsd_supersense": supersense,
        }
        yield Node("Synset", synset_key(name, synset), properties)
    for lemma in lexicon.lemmas:
        properties = {
            "lexicon": name,
            "form": lemma.form,
            "pos": lemma.pos,
            "lemgram": lemma.lemgram or None,
            "inflections": lemma.inflections or None,
            "compound_forms": lemma.compound_forms or None,
        }
        yield Node("Lemma", lemma_key(name, lemma), properties)


def _links(name: str, lexicon: Lexicon) -> Iterator[Link]:
    for lemma in lexicon.lemmas:
        for sense_id, rank in zip(lemma.senses, lemma.ranks, strict=True):
            yield Link(lemma_key(name, lemma), "HAS_SENSE", sense_key(name, sense_id), {"rank": rank})
    for sense in lexicon.senses:
        if sense.synset:
            yield Link(sense_key(name, sense.id), "IN_SYNSET", synset_key(name, sense.synset))
    for source_key, relations, target_key in (
        (sense_key, lexicon.sense_relations, sense_key),
        (synset_key, lexicon.synset_relations, synset_key),
        (sense_key, lexicon.sense_synset_relations, synset_key),
    ):
        for source, kind, target in relations:
            yield Link(source_key(name, source), kind, target_key(name, target))


def _digest(lexicon: Lexicon) -> str:
    digest = hashlib.sha256(lexicon.language.encode())
    for part in (
        lexicon.senses,
        lexicon.lemmas,
        lexicon.sense_relations,
        [synset[:-1] for synset in lexicon.synsets],  # training reads no supersense, so one does not void a model
        lexicon.synset_relations,
        lexicon.sense_synset_relations,
    ):
        for first in range(0, len(part), PAGE):
            digest.update(orjson.dumps(part[first : first + PAGE], default=tuple))
    return digest.hexdigest()
