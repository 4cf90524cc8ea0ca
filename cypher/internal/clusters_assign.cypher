// $rows: [context key, typicality]. A relationship cannot be moved, so a new one takes over all that the old one held.
MATCH (k:Graphwsd {key: $key})
UNWIND $rows AS row
MATCH (c:Graphwsd {key: row[0]}) USING INDEX SEEK c:Graphwsd(key)
WITH k, c, row, [(c)-[r:IN_CLUSTER {graphwsd: true}]->() | r][0] AS old
WITH k, c, row, old, coalesce(properties(old), {graphwsd: true}) AS held, endNode(old) <> k AS moved
DELETE old
CREATE (c)-[r:IN_CLUSTER]->(k)
SET r = held, r.typicality = row[1], c.cluster = k.label
RETURN count(CASE WHEN moved AND any(p IN keys(held) WHERE NOT p IN ['graphwsd', 'typicality']) THEN 1 END) AS annotated
