// A word's induced senses, largest first.
// $word: a target word
// $corpus: the corpus's name
MATCH (root:Graphwsd {key: $corpus + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (cluster:Graphwsd) USING INDEX SEEK cluster:Graphwsd(key)
WHERE cluster.key STARTS WITH $corpus + '/cluster/' AND cluster.lemma = $word
RETURN cluster.label AS cluster, cluster.name AS name, cluster.size AS size, cluster.keywords AS keywords,
       COLLECT { MATCH (cluster)-[fit:MATCHES]->(sense) RETURN sense.id ORDER BY fit.score DESC } AS senses,
       cluster.examples[0] AS example
ORDER BY size DESC, cluster
