"""The `ppr` method's neighbourhoods, sampled by walks inside Neo4j.

All the walks of a batch step together. They crowd on hubs, whose relations the server then lists once for all.
"""

import numpy as np
from numpy.typing import NDArray

from graphwsd.base.errors import GraphwsdError
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.store.graph import Graph
from graphwsd.store.keys import sense_key, synset_key
from graphwsd.wsd.concepts import LINK_WEIGHT
from graphwsd.wsd.pagerank import Neighbourhoods, sampled
from graphwsd.wsd.ppr import PprOptions
from graphwsd.wsd.walker import Dice, Rows


def neighbourhoods_in_graph(graph: Graph, name: str, lexicon: Lexicon, options: PprOptions) -> Neighbourhoods:
    keys = [synset_key(name, synset.id) for synset in lexicon.synsets]  # in the order of `Concepts`
    keys += [sense_key(name, sense.id) for sense in lexicon.senses if not sense.synset]
    rows = {key: row for row, key in enumerate(keys)}
    rows |= {sense_key(name, s.id): rows[synset_key(name, s.synset)] for s in lexicon.senses if s.synset}

    def step(places: Rows, throws: NDArray[np.float64]) -> list[int]:
        """Where each throw leads. `places` is sorted."""
        concepts, firsts = np.unique(places, return_index=True)
        groups = zip(concepts.tolist(), np.split(throws, firsts[1:]), strict=True)
        asked = [(keys[concept], own.tolist()) for concept, own in groups]
        reached = graph.read("step_concepts", rows=asked, link_weight=LINK_WEIGHT)[0]["reached"]
        if len(reached) != len(throws):
            raise GraphwsdError(f"{name!r} changed while it was being walked; train it again")
        return [rows[key] for key in reached]

    def walk(dice: Dice) -> Rows:
        visited, steps = np.empty(len(dice.throws), np.int64), np.diff(dice.ends)
        places = np.repeat(dice.starts, dice.walks)
        for number in range(steps.max()):
            walking = np.flatnonzero(steps > number)
            walking = walking[np.argsort(places[walking], kind="stable")]
            throws = dice.ends[walking] + number
            places[walking] = visited[throws] = step(places[walking], dice.throws[throws])
        return visited

    return sampled(walk, len(keys), restart=options.stop_probability, walks=options.walks_per_sense, seed=options.seed)
