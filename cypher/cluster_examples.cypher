// The contexts of one induced sense, the most typical first.
// $cluster: a cluster's label, such as bank#1, or its name
// $corpus: the corpus's name
// $limit = 10: how many lines
// $width = 40: characters on each side
MATCH (root:Graphwsd {key: $corpus + '/'}) USING INDEX SEEK root:Graphwsd(key) WHERE root.state IS NULL
MATCH (cluster:Graphwsd) USING INDEX SEEK cluster:Graphwsd(key)
WHERE cluster.key STARTS WITH $corpus + '/cluster/' AND $cluster IN [cluster.label, cluster.name]
MATCH (cluster)<-[member:IN_CLUSTER]-(context:Context)<-[:HAS]-(sentence:Sentence)<-[:HAS]-(document:Document)
WHERE document.state IS NULL
WITH * ORDER BY coalesce(member.typicality, -2) DESC, context.key LIMIT $limit
RETURN right(left(sentence.text, context.start), $width) AS left,
       substring(sentence.text, context.start, context.stop - context.start) AS word,
       left(substring(sentence.text, context.stop), $width) AS right,
       member.typicality AS typicality, context.id AS id
