// A sense's personalised PageRank, estimated from where random walks end.
// $sense: a sense's id
// $lexicon: the lexicon's name
// $limit = 10: how many neighbours
// $walks = 2000: more give a better estimate
// $restart = 0.15: the chance that a walk ends at each node
MATCH (root:Graphwsd {key: $lexicon + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (start:Graphwsd {key: $lexicon + '/sense/' + $sense}) USING INDEX SEEK start:Graphwsd(key)
UNWIND range(1, $walks) AS number
WITH start, toInteger(log(1 - rand()) / log(1 - $restart)) AS steps
WITH start, reduce(here = start, step IN range(1, steps) |
  [near IN [[(here)-[{graphwsd: true}]-(next:Sense|Synset) | next]] |
    coalesce(near[toInteger(rand() * size(near))], here)][0]
) AS node
WHERE node <> start
WITH node, 1.0 * count(*) / $walks AS pagerank ORDER BY pagerank DESC, node.id LIMIT $limit
RETURN node.id AS id, pagerank, coalesce(node.gloss, [(node)-[:IN_SYNSET]->(synset) | synset.gloss][0]) AS gloss
