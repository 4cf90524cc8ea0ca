// As in links.cypher, and then a sentence's position, or a context's lemma, origin and the lexicons that users settled.
MATCH (n:Graphwsd) USING INDEX SEEK n:Graphwsd(key)
WHERE n.key >= $first AND n.key < $end
WITH n ORDER BY n.key LIMIT $size
RETURN max(n.key) AS last, collect([
  n.key, [(n)-[r {graphwsd: true}]->(m) | [type(r), m.key, properties(r)]],
  n.position, n.lemma, n.graphwsd_loaded IS NOT NULL,
  [(n)-[r:MEANS]->(m) WHERE r.graphwsd IS NULL OR r.confirmed |
    CASE WHEN m:Graphwsd AND m.lexicon IS NOT NULL THEN m.lexicon ELSE '' END]
]) AS rows
