// Personalised PageRank in a target's relevance graph, estimated from where random walks end.
// $word: a target word
// $form = null: the word of its contexts where walks start; with none, they start from all
// $corpus: the corpus's name
// $limit = 10: how many neighbours
// $walks = 2000: more give a better estimate
// $restart = 0.15: the chance that a walk ends at each word
MATCH (root:Graphwsd {key: $corpus + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (start:Word {target: $word, corpus: root.name})<-[:CONTAINS]-() USING INDEX SEEK start:Word(target)
WHERE $form IS NULL OR start.form = $form
WITH collect(start) AS starts WHERE size(starts) > 0
UNWIND range(1, $walks) AS number
WITH starts[toInteger(rand() * size(starts))] AS start, toInteger(log(1 - rand()) / log(1 - $restart)) AS steps
// Each step races the edges: the first to arrive is chosen in proportion to its weight.
WITH reduce(here = start, step IN range(1, steps) |
  reduce(first = [here, 1e300], entry IN [(here)-[edge:RELEVANT]->(next) | [next, -log(1 - rand()) / edge.weight]] |
    CASE WHEN entry[1] < first[1] THEN entry ELSE first END)[0]
) AS node
WHERE $form IS NULL OR node.form <> $form
RETURN node.form AS form, 1.0 * count(*) / $walks AS pagerank
ORDER BY pagerank DESC, form LIMIT $limit
