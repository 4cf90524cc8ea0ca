"""Taking nodes along to where their text has gone, with all that is on them, in place of deleting them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import chain

from graphwsd.store.anchors import anchor_of, document_of, sentence_of
from graphwsd.store.contents import StoredContext, StoredSentence
from graphwsd.store.keys import lexicon_of
from graphwsd.store.layout import CorpusLayout

WithWork = Callable[[Sequence[str]], Collection[str]]
"""Which of these keys' nodes hold users' work."""


def relocate(layout: CorpusLayout, with_work: WithWork) -> dict[str, str]:
    """Change `layout.held` as the graph is to be changed, and return each moving node's new key by its old one."""
    origins = _move_sentences(layout, with_work)
    _move_contexts(layout, origins, with_work)
    return {origin: key for key, origin in origins.items()}


def dying_contexts(layout: CorpusLayout) -> dict[str, StoredContext]:
    dying = {key: old for held in layout.held.values() for one in held.values() for key, old in one.contexts.items()}
    for sentence in layout.sentences() if dying else ():
        for context in sentence.contexts:
            dying.pop(context.key, None)
    return dying


def _vacated(layout: CorpusLayout) -> dict[str, list[str]]:
    """By anchor, the sentences that this command finds to have left their documents."""
    vacated: dict[str, list[str]] = defaultdict(list)
    for document, held in layout.held.items():
        read = {key for key, *_ in layout.reading(document)} if held else set()
        for key, sentence in held.items():
            is_ours = sentence.tagged != layout.loading or not (layout.loading or document in layout.documents)
            if sentence.exists and is_ours and key not in read:
                vacated[anchor_of(key)].append(key)
    return vacated


def _move_sentences(layout: CorpusLayout, with_work: WithWork) -> dict[str, str]:
    """Those that have come into another document. Users' work displaces a plain twin. Returns old keys by new."""

    def sentence(key: str) -> StoredSentence:
        return layout.held[document_of(key)].setdefault(key, StoredSentence())

    if not (vacated := _vacated(layout)):
        return {}
    places = [key for document in layout.documents for key, *_ in layout.reading(document) if anchor_of(key) in vacated]
    sources = {anchor: vacated[anchor] for anchor in map(anchor_of, places)}
    worked = with_work([*chain.from_iterable(sources.values()), *(key for key in places if sentence(key).exists)])
    for keys in sources.values():
        keys.sort(key=lambda key: key in worked)  # the last is taken first
    origins = {}
    for key in sorted(places, key=lambda key: sentence(key).exists):
        if not (keys := sources[anchor_of(key)]) or key in worked:
            continue
        source, target = sentence(keys[-1]), sentence(key)
        stays_loaded = not layout.loading and any(context.loaded for context in source.contexts.values())
        if target.exists and (keys[-1] not in worked or stays_loaded):
            continue
        origins[key] = origin = keys.pop()
        source.exists, target.exists, target.tagged = False, True, source.tagged or target.tagged
        for context in list(source.contexts):
            if (moved := key + context.removeprefix(origin)) not in target.contexts:
                target.contexts[moved], origins[moved] = source.contexts.pop(context), context
    return origins


def _move_contexts(layout: CorpusLayout, origins: dict[str, str], with_work: WithWork) -> None:
    """Those that would go although the same word of an equal sentence is there. Users' work displaces a plain twin."""
    dying: dict[str, list[str]] = defaultdict(list)
    for key in dying_contexts(layout):
        dying[anchor_of(key)].append(key)
    places: dict[str, list[str]] = defaultdict(list)
    for sentence in layout.sentences() if dying else ():
        for context in sentence.contexts:
            if context.use and (anchor := anchor_of(context.key)) in dying:
                places[anchor].append(context.key)

    def contexts_beside(key: str) -> dict[str, StoredContext]:
        return layout.held[document_of(key)].setdefault(sentence_of(key), StoredSentence()).contexts

    involved = {origins.get(key, key): key for anchor in places for key in dying[anchor] + places[anchor]}
    worked = {involved[origin] for origin in with_work(list(involved))}
    for anchor, keys in places.items():
        # The last is taken first.
        free = sorted((key for key in keys if key not in worked), key=lambda key: key not in contexts_beside(key))
        for source in sorted(dying[anchor], key=lambda key: key not in worked):
            if not free:
                break
            mover, twin = contexts_beside(source)[source], contexts_beside(free[-1]).get(free[-1])
            if twin and (source not in worked or (layout.loading and twin.loaded > mover.loaded)):
                continue
            del contexts_beside(source)[source]
            target = free.pop()
            contexts_beside(target)[target] = _in_place_of(twin, mover) if twin else mover
            origins[target] = origins.pop(source, source)


def _in_place_of(twin: StoredContext, mover: StoredContext) -> StoredContext:
    """It takes over what it lacks: other lexicons' tags, and the part of `load corpus`, which `nodes_move` copies."""
    lexicons = set(map(lexicon_of, mover.tags))
    tags = mover.tags | {sense: twin.tags[sense] for sense in twin.tags if lexicon_of(sense) not in lexicons}
    return replace(twin, tags=tags, settled=mover.settled) if twin.loaded > mover.loaded else replace(mover, tags=tags)
