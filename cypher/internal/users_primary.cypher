// The senses to which users have added a PRIMARY relationship.
MATCH (n:Graphwsd) USING INDEX SEEK n:Graphwsd(key)
WHERE n.key >= $first AND n.key < $end
WITH n ORDER BY n.key LIMIT $size
RETURN max(n.key) AS last,
       collect(CASE WHEN EXISTS { (n)-[r:PRIMARY]-() WHERE r.graphwsd IS NULL } THEN n.key END) AS rows
