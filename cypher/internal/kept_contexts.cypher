// Contexts with a MEANS relationship that a user made or confirmed; and if there are $words, those of other lemmas.
MATCH (n:Graphwsd) USING INDEX SEEK n:Graphwsd(key)
WHERE n.key >= $first AND n.key < $end
WITH n ORDER BY n.key LIMIT $size
WITH n, EXISTS { (n)-[r:MEANS]->() WHERE r.graphwsd IS NULL OR r.confirmed } AS reviewed
RETURN max(n.key) AS last, collect(
  CASE WHEN reviewed OR size($words) > 0 AND NOT n.lemma IN $words AND EXISTS { (n)-[:MEANS]->() }
    THEN [n.key, [(n)-[:MEANS {graphwsd: true}]->(sense) | sense.key], reviewed] END) AS rows
