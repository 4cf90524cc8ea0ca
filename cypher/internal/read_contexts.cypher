MATCH (n:Graphwsd) USING INDEX SEEK n:Graphwsd(key)
WHERE n.key >= $first AND n.key < $end
WITH n ORDER BY n.key LIMIT $size
OPTIONAL MATCH (d:Document)-[:HAS {graphwsd: true}]->(s:Sentence)-[:HAS {graphwsd: true}]->(n)
WHERE n.lemma IS NOT NULL AND d.state IS NULL
RETURN max(n.key) AS last,
       collect(CASE WHEN s IS NOT NULL
         THEN [n.key, n.graphwsd_loaded IS NOT NULL, n.row, coalesce(n.id, n.key), s.text, n.start, n.stop, n.lemma, n.pos]
       END) AS rows
