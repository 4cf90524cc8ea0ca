"""Walks taken inside Neo4j, with our dice."""

from itertools import pairwise, repeat

import numpy as np

from graphwsd.base.errors import GraphwsdError
from graphwsd.lexicons.lexicon import Lexicon
from graphwsd.store.graph import Graph
from graphwsd.store.keys import sense_key
from graphwsd.wsd.walker import Dice, Rows, is_tree


class CypherWalker:
    def __init__(self, graph: Graph, name: str, lexicon: Lexicon, *, weighted: bool) -> None:
        self._graph, self._name = graph, name
        self._query = "walk_graph" if not is_tree(lexicon) else "walk_weighted" if weighted else "walk_tree"
        self._keys = [sense_key(name, sense.id) for sense in lexicon.senses]
        self._rows = lexicon.sense_rows
        # Reading each relationship's mark doubles the cost of a step, so it is done only if users have added any.
        self._all_ours = not any(graph.rows("users_primary", sense_key(name, "")))

    def __call__(self, dice: Dice) -> Rows:
        throws, ends = dice.throws.tolist(), dice.ends.tolist()
        starts = [
            (self._keys[start], [throws[a:b] for a, b in pairwise(ends[first : first + dice.walks + 1]) if a < b])
            for start, first in zip(dice.starts.tolist(), range(0, len(ends) - 1, dice.walks), strict=True)
        ]
        visited = self._graph.read(self._query, starts=starts, all_ours=self._all_ours)[0]["visited"]
        if len(visited) != len(throws):
            raise GraphwsdError(f"{self._name!r} changed while it was being walked; train it again")
        return np.fromiter(map(self._rows.get, visited, repeat(-1)), np.int64, len(visited))
