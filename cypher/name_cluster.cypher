// Name an induced sense. The name follows its contexts when senses are induced again. It needs --write.
// $cluster: a cluster's label, such as bank#1, or its present name
// $name: the new name; an empty one removes it
// $corpus: the corpus's name
MATCH (root:Graphwsd {key: $corpus + '/'}) WHERE root.state IS NULL
MATCH (cluster:Graphwsd) USING INDEX SEEK cluster:Graphwsd(key)
WHERE cluster.key STARTS WITH $corpus + '/cluster/' AND $cluster IN [cluster.label, cluster.name]
SET cluster.name = nullIf($name, ''), cluster.anchor = CASE cluster.size WHEN 0 THEN cluster.anchor END,
    cluster.anchor_name = nullIf($name, '')
RETURN cluster.label AS cluster, cluster.name AS name, cluster.size AS size, cluster.keywords AS keywords
