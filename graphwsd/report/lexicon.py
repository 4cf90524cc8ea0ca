"""A lexicon's page: each sense's way to the root, and its neighbourhood laid out as a tree."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from graphwsd.base.errors import GraphwsdError
from graphwsd.base.garbage import collector_paused
from graphwsd.lexicons.lexicon import PRIMARY, Lemma
from graphwsd.wsd.exploring import Concept, Explorer, Surroundings

NEIGHBOURS = 24

_UP = {PRIMARY, "SECONDARY", "HYPERNYM", "INSTANCE_HYPERNYM"}


@collector_paused()
def lexicon_words(
    explorer: Explorer, words: Sequence[str], path_to_root: Callable[[str], list[str]]
) -> list[dict[str, Any]]:
    """An entry for each part of speech of each word."""
    ranked: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for lemma in _lemmas(explorer.lexicon.lemmas, words):
        ranked[lemma.form, lemma.pos].update(zip(lemma.senses, lemma.ranks, strict=True))

    def describe(sense: str) -> dict[str, Any]:
        above = {concept.id: concept for concept in map(explorer.concept, path_to_root(sense))}
        picture = _picture(explorer.surroundings(sense, limit=NEIGHBOURS))
        return {"id": sense, "path": list(map(_node, above.values())), **picture}

    return [
        {
            "lemma": form,
            "pos": pos,
            "size": len(ranks),
            "senses": [describe(id) for id in sorted(ranks, key=ranks.__getitem__)],
        }
        for (form, pos), ranks in ranked.items()
    ]


def _lemmas(lemmas: list[Lemma], words: Sequence[str]) -> list[Lemma]:
    """In the order of `words`, whatever their case."""
    found: dict[str, list[Lemma]] = {word.casefold(): [] for word in words}
    for lemma in lemmas:
        found.get(lemma.form.casefold(), []).append(lemma)
    for word in words:
        if not found[word.casefold()]:
            bases = sorted({lemma.form for lemma in lemmas if word in lemma.inflections})
            hint = f"; try {' or '.join(bases)}" if bases else ""
            raise GraphwsdError(f"the lexicon has no lemma {word!r}{hint}")
    return [lemma for same in found.values() for lemma in same]


def _node(concept: Concept) -> dict[str, Any]:
    """An id like `rock..2` is the best name, but a synset's or a table's may be just a number."""
    is_telling = not concept.is_synset and any(word.replace(" ", "_") in concept.id for word in concept.words)
    name = concept.id if is_telling or not concept.words else concept.words[0]
    return {"id": concept.id, "name": name, "words": concept.words, "gloss": concept.gloss}


def _picture(surroundings: Surroundings) -> dict[str, Any]:
    """Each concept hangs from a nearer one. What lies above the sense goes to the left, and the rest to the right."""
    numbers = {concept.id: number for number, (concept, _) in enumerate(surroundings.concepts)}
    edges = [(numbers[a], kind, numbers[b]) for a, kind, b in surroundings.relations]
    children = _spanning_tree(edges)
    above = {b for a, kind, b in edges if a == 0 and kind in _UP}
    left = [child for child in children[0] if child in above]
    places = {0: (0.0, 0.0)} | _lay_out(children, left, -1)
    places |= _lay_out(children, [child for child in children[0] if child not in above], 1)
    nodes = {
        number: _node(concept) | {"pagerank": round(rank, 4), "place": places[number], "children": children[number]}
        for number, (concept, rank) in enumerate(surroundings.concepts)
        if number in places
    }
    return {"nodes": nodes, "edges": [(a, kind.lower().replace("_", " "), b) for a, kind, b in edges if a in nodes]}


def _spanning_tree(edges: list[tuple[int, str, int]]) -> dict[int, list[int]]:
    """Each node's children, breadth first from node 0."""
    children: dict[int, list[int]] = {}
    queue = [0]
    for node in queue:  # it grows meanwhile
        children[node] = sorted({a if b == node else b for a, _, b in edges if node in (a, b)} - set(queue))
        queue += children[node]
    return children


def _lay_out(children: dict[int, list[int]], roots: list[int], side: int) -> dict[int, tuple[float, float]]:
    """A column for each depth and a row for each leaf."""
    places: dict[int, tuple[int, float]] = {}
    rows = count()

    def place(node: int, depth: int) -> float:
        below = [place(child, depth + 1) for child in children[node]] or [next(rows)]
        places[node] = side * depth, (below[0] + below[-1]) / 2
        return places[node][1]

    for root in roots:
        place(root, 1)
    middle = (next(rows) - 1) / 2
    return {node: (column, middle - row) for node, (column, row) in places.items()}
