MATCH (n:Graphwsd) USING INDEX SEEK n:Graphwsd(key)
WHERE n.key >= $first AND n.key < $end
WITH n ORDER BY n.key LIMIT $size
RETURN max(n.key) AS last, collect(DISTINCT n.lemma) AS rows
