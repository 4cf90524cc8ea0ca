// For each cluster that still remembers keys: the text and start of its loaded contexts, and its tagged ones' keys.
MATCH (n:Graphwsd) USING INDEX SEEK n:Graphwsd(key)
WHERE n.key >= $first AND n.key < $end
WITH n ORDER BY n.key LIMIT $size
RETURN max(n.key) AS last, collect(CASE WHEN size(split(n.anchor[0], '/')) > 2 THEN [
  n.key,
  COLLECT {
    UNWIND n.anchor AS key
    MATCH (c:Graphwsd {key: key})<-[:HAS {graphwsd: true}]-(s) USING INDEX SEEK c:Graphwsd(key)
    RETURN [s.text, c.start]
  },
  [key IN n.anchor WHERE key STARTS WITH $corpus + '/stored/']
] END) AS rows
