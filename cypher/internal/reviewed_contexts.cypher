// Contexts with a MEANS relationship that a user made or confirmed.
MATCH (n:Graphwsd) USING INDEX SEEK n:Graphwsd(key)
WHERE n.key >= $first AND n.key < $end
WITH n ORDER BY n.key LIMIT $size
RETURN max(n.key) AS last, collect(
  CASE WHEN EXISTS { (n)-[r:MEANS]->() WHERE r.graphwsd IS NULL OR r.confirmed }
    THEN [n.key, [(n)-[:MEANS {graphwsd: true}]->(sense) | sense.key]] END) AS rows
