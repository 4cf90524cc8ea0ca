// For each Word: its form, its neighbours and their weights, and the contexts that hold it and how often.
MATCH (n:Graphwsd) USING INDEX SEEK n:Graphwsd(key)
WHERE n.key >= $first AND n.key < $end
WITH n ORDER BY n.key LIMIT $size
WITH n, CASE WHEN $edges THEN [(n)-[r:RELEVANT {graphwsd: true}]->() | r] ELSE [] END AS edges,
     [(n)<-[r:CONTAINS {graphwsd: true}]-() | r] AS uses
RETURN max(n.key) AS last,
       collect([n.form, [r IN edges | endNode(r).form], [r IN edges | r.weight],
                [r IN uses | startNode(r).key], [r IN uses | r.count]]) AS rows
