// Each sentence's document, key and text, and its contexts' keys and starts.
// One that an interrupted load left without a document stays, until the load is repeated.
MATCH (n:Graphwsd) USING INDEX SEEK n:Graphwsd(key)
WHERE n.key >= $first AND n.key < $end
WITH n ORDER BY n.key LIMIT $size
WITH n, [(d)-[:HAS {graphwsd: true}]->(n) | d.key][0] AS document
RETURN max(n.key) AS last, collect(CASE WHEN document IS NOT NULL
  THEN [document, n.key, n.text, [(n)-[:HAS {graphwsd: true}]->(c) | [c.key, c.start]]] END) AS rows
