"""A neighbourhood as py2neo's `Subgraph`."""

from py2neo import Node, Relationship, Subgraph

from graphwsd.wsd.exploring import Surroundings


def as_subgraph(lexicon: str, surroundings: Surroundings) -> Subgraph:
    """The nodes are copies, bound to no graph, so pushing them cannot change the lexicon."""
    nodes = {
        id: Node("Synset" if is_synset else "Sense", lexicon=lexicon, id=id, words=words, gloss=gloss, pagerank=rank)
        for (id, is_synset, words, gloss), rank in surroundings.concepts
    }
    return Subgraph(nodes.values(), [Relationship(nodes[a], kind, nodes[b]) for a, kind, b in surroundings.relations])
