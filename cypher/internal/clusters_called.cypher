MATCH (cluster:Graphwsd) USING INDEX SEEK cluster:Graphwsd(key)
WHERE cluster.key STARTS WITH $corpus + '/cluster/' AND $name IN [cluster.label, cluster.name]
WITH coalesce(cluster.label, 'an empty cluster of ' + cluster.lemma) AS label ORDER BY label
RETURN collect(label) AS labels
