"""The `ppr` method's neighbourhoods, sampled by walks inside Neo4j."""

import numpy as np

from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.store.graph import Graph
from graphwsd.store.keys import sense_key, synset_key
from graphwsd.store.walker import take_walks
from graphwsd.wsd.concepts import LINK_WEIGHT
from graphwsd.wsd.pagerank import Neighbourhoods, sampled
from graphwsd.wsd.ppr import PprOptions
from graphwsd.wsd.walker import Dice, Rows


def neighbourhoods_in_graph(graph: Graph, name: str, lexicon: Lexicon, options: PprOptions) -> Neighbourhoods:
    keys = [synset_key(name, synset.id) for synset in lexicon.synsets]  # in the order of `Concepts`
    keys += [sense_key(name, sense.id) for sense in lexicon.senses if not sense.synset]
    rows = {key: row for row, key in enumerate(keys)}

    def walk(dice: Dice) -> Rows:
        visited = take_walks(graph, name, "walk_concepts", keys, dice, link_weight=LINK_WEIGHT)
        return np.fromiter(map(rows.__getitem__, visited), np.int64, len(visited))

    return sampled(walk, len(keys), restart=options.stop_probability, walks=options.walks_per_sense, seed=options.seed)
