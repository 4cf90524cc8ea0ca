"""The verb `train`."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING, Any, Literal

from graphwsd.client.session import Session

if TYPE_CHECKING:
    from graphwsd.lexicons.lexicon import Lexicon
    from graphwsd.store.graph import Graph
    from graphwsd.wsd.weights import Weights

log = logging.getLogger(__name__)

Method = Literal["walks"]
Walker = Literal["cypher", "memory"]


class TrainingVerbs(Session):
    def train(
        self, lexicon: str, *, method: Method = "walks", walker: Walker | None = None, **options: Any
    ) -> None:
        """Replace the lexicon's model. `options` are the fields of `WalkOptions`."""
        from graphwsd.store import catalogue, lexicons, models

        catalogue.require(self.connect(), lexicon, "lexicon")
        with self.writing(lexicon) as graph:
            value = lexicons.read_lexicon(graph, catalogue.require(graph, lexicon, "lexicon"), self.progress)
            weights = self._train_walks(graph, lexicon, value, walker or "cypher", options)
            revision = models.write_model(graph, lexicon, value, weights, self.progress)
            self._folders.write(graph, lexicon, revision, value, weights)
            models.write_vectors(graph, lexicon, value, weights, self.progress)
        log.info("trained %s by %s", lexicon, method)

    def _train_walks(
        self, graph: Graph, name: str, lexicon: Lexicon, walker: Walker, options: dict[str, Any]
    ) -> Weights:
        from graphwsd.store.walker import CypherWalker
        from graphwsd.wsd.walks import WalkOptions, train_walks

        chosen = WalkOptions(**options)
        in_graph = (
            CypherWalker(graph, name, lexicon, weighted=chosen.weighted) if walker == "cypher" else None
        )
        return train_walks(lexicon, chosen, walker=in_graph, progress=self.progress)
