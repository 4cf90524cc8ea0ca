MATCH (n:Graphwsd) USING INDEX SEEK n:Graphwsd(key)
WHERE n.key >= $first AND n.key < $end
WITH n ORDER BY n.key LIMIT $size
RETURN max(n.key) AS last,
       collect([n.id, n.gloss, n.examples, n.ili, n.graphwsd_supersense,
                [(n)-[r {graphwsd: true}]->(m) | [type(r), m.id]]]) AS rows
