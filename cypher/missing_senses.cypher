// The clusters that fit no sense of the lexicon given to `induce --lexicon`, the likeliest new sense first.
// $corpus: the corpus's name
// $limit = 20: how many clusters
MATCH (root:Graphwsd {key: $corpus + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (cluster:Graphwsd) USING INDEX SEEK cluster:Graphwsd(key)
WHERE cluster.key STARTS WITH $corpus + '/cluster/' AND cluster.novelty > 0.5
RETURN cluster.label AS cluster, cluster.name AS name, cluster.size AS size, cluster.novelty AS novelty,
       cluster.keywords AS keywords, cluster.nearest AS nearest, cluster.examples[0] AS example
ORDER BY novelty DESC, size DESC, cluster LIMIT $limit
