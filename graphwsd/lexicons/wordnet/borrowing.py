"""Giving a wordnet that lists only words the graph of an English one."""

import logging
from collections import Counter
from dataclasses import replace

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.garbage import collector_paused
from graphwsd.lexicons.lexicon import Lemma, Lexicon, Relation
from graphwsd.lexicons.reading import ranked_lemmas
from graphwsd.lexicons.wordnet.links import LINK
from graphwsd.lexicons.wordnet.offsets import by_offset, offset_id
from graphwsd.lexicons.wordnet.supersenses import supersenses_of

log = logging.getLogger(__name__)


def can_borrow(wordnet: Lexicon) -> bool:
    """Whether it lacks relations, and names its synsets so that an English wordnet's can be found."""
    named = any(synset.ili or offset_id(synset.id) for synset in wordnet.synsets)
    return named and wordnet.language != "en" and not wordnet.synset_relations


@collector_paused()
def borrow(wordnet: Lexicon, english: Lexicon) -> Lexicon:
    """`wordnet` with all the synsets, glosses and relations of `english`, but none of its words or added links.

    Relations between English senses become relations between their synsets. If `wordnet` has no
    counts, each word's senses are ranked by how often English uses their synsets.
    """
    lent_ids = _matched(wordnet, english)
    own_ids = {lent: own for own, lent in lent_ids.items()}
    synsets = {synset.id: synset for synset in wordnet.synsets}
    for lent in english.synsets:
        own = synsets.get(own_ids.get(lent.id, ""), lent)
        synsets[own.id] = own._replace(gloss=own.gloss or lent.gloss, examples=own.examples or lent.examples)
    supersenses, ilis = supersenses_of(english), {synset.id: synset.ili for synset in english.synsets}
    for name, own in synsets.items():
        lender = lent_ids.get(name, name)
        synsets[name] = own._replace(
            ili=own.ili or ilis.get(lender), supersense=own.supersense or supersenses.get(lender)
        )
    ids = {synset.id: own_ids.get(synset.id, synset.id) for synset in english.synsets}
    ids |= {sense.id: ids[str(sense.synset)] for sense in english.senses}
    offered = english.synset_relations + english.sense_relations + english.sense_synset_relations
    relations = wordnet.synset_relations + [
        Relation(ids[source], kind, ids[target])
        for source, kind, target in offered
        if kind != LINK and ids[source] != ids[target]
    ]
    # Of several synsets with one ILI, one gets the English relations and the others are joined to it.
    relations += [Relation(own, "EQ_SYNONYM", own_ids[lent]) for own, lent in lent_ids.items() if own != own_ids[lent]]
    if links := sum(relation.type == LINK for relation in offered):
        message = (
            "left out the lender's %d added links, as their licence may forbid your use; --links adds a file of them"
        )
        log.warning(message, links)
    uses: Counter[str | None] = Counter()
    for sense in english.senses:
        uses[ids[sense.id]] += sense.frequency
    counted = any(sense.frequency for sense in wordnet.senses)
    lemmas = wordnet.lemmas if counted else _reranked(wordnet, uses)
    return replace(wordnet, lemmas=lemmas, synsets=list(synsets.values()), synset_relations=relations)


def _matched(wordnet: Lexicon, english: Lexicon) -> dict[str, str]:
    """The English synset for each of the wordnet's own: by ILI, which holds across versions, or else by offset."""
    by_ili = {synset.ili: synset.id for synset in english.synsets if synset.ili}
    if by_ili and any(synset.ili for synset in wordnet.synsets):
        found = [by_ili.get(synset.ili or "") for synset in wordnet.synsets]
    else:
        offsets = by_offset(english.synsets)
        found = [offsets.get(offset_id(synset.id) or "") for synset in wordnet.synsets]
    missing = found.count(None)
    if missing > len(found) / 2:  # the rest are then found by chance
        raise GraphwsdError(
            f"{missing} of the {len(found)} synsets are not in the English wordnet, which must be another "
            "version; borrow from WordNet 3.0, or from a WN-LMF wordnet that has ILIs"
        )
    if missing:
        log.warning("%d of %d synsets are not in the English wordnet, and borrow nothing", missing, len(found))
    return {own.id: lent for lent, own in zip(found, wordnet.synsets, strict=True) if lent}


def _reranked(wordnet: Lexicon, uses: Counter[str | None]) -> list[Lemma]:
    weight = {sense.id: uses[sense.synset] for sense in wordnet.senses}
    words = sorted(
        (-weight[sense], rank, lemma.form, lemma.pos, sense)
        for lemma in wordnet.lemmas
        for sense, rank in zip(lemma.senses, lemma.ranks, strict=True)
    )
    forms = {(lemma.form, lemma.pos): lemma.inflections for lemma in wordnet.lemmas}
    return [
        lemma._replace(inflections=forms[lemma.form, lemma.pos]) for lemma in ranked_lemmas(word[2:] for word in words)
    ]
