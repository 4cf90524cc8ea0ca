// Each lemma's number of contexts, and whether it may have several senses or clusters.
MATCH (n:Graphwsd) USING INDEX SEEK n:Graphwsd(key)
WHERE n.key >= $first AND n.key < $end
WITH n ORDER BY n.key LIMIT $size
WITH n.lemma AS lemma, max(n.key) AS last, count(*) AS count,
     max(n.cluster IS NOT NULL OR NOT EXISTS { (n)-[:MEANS]->() }
         OR EXISTS { (n)-[m:MEANS]->() WHERE coalesce(m.probability, 0) < 1 OR m.confirmed IS NOT NULL }) AS open
RETURN max(last) AS last, collect(CASE WHEN lemma IS NOT NULL THEN [lemma, count, open] END) AS rows
