// Name an induced sense. The name follows its contexts when senses are induced again. It needs --write.
// $cluster: a cluster's label, such as bank#1, or its present name
// $name: the new name, which no other cluster of the corpus may have; an empty one removes it
// $corpus: the corpus's name
MATCH (root:Graphwsd {key: $corpus + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (cluster:Graphwsd) USING INDEX SEEK cluster:Graphwsd(key)
WHERE cluster.key STARTS WITH $corpus + '/cluster/'
WITH collect(CASE WHEN $cluster IN [cluster.label, cluster.name] THEN cluster END) AS chosen,
     collect(CASE WHEN $name IN [cluster.label, cluster.name] THEN cluster END) AS namesakes
WHERE size(chosen) = 1 AND namesakes IN [[], chosen]
WITH chosen[0] AS cluster
SET cluster.name = nullIf($name, ''), cluster.anchor = CASE cluster.size WHEN 0 THEN cluster.anchor END,
    cluster.anchor_name = nullIf($name, '')
RETURN cluster.label AS cluster, cluster.name AS name, cluster.size AS size, cluster.keywords AS keywords
