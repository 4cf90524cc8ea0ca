// For each of $keys that holds something which is not ours to remove, what that is.
UNWIND $keys AS key
MATCH (n:Graphwsd {key: key}) USING INDEX SEEK n:Graphwsd(key)
WITH n, split(n.key, '/')[0] + '/' AS dataset, [l IN labels(n) WHERE l IN keys($node_properties)][0] AS ours
WITH n,
     [l IN labels(n) WHERE NOT l IN ['Graphwsd', ours] | 'the label ' + l] +
     [p IN keys(n) WHERE p <> 'key' AND NOT p IN $node_properties[ours] | 'the property ' + p] +
     COLLECT {
       MATCH (n)-[r]-(other)
       WHERE r.graphwsd IS NULL
          OR any(p IN keys(r) WHERE p <> 'graphwsd' AND NOT p IN coalesce($relationship_properties[type(r)], []))
          OR endNode(r) = n AND NOT other.key STARTS WITH dataset
       RETURN CASE WHEN r.graphwsd AND endNode(r) = n AND NOT other.key STARTS WITH dataset
                THEN 'a ' + type(r) + ' relationship from the corpus ' + split(other.key, '/')[0]
                ELSE 'a ' + type(r) + ' relationship that a user made or added to' END
       LIMIT 1
     } AS found
WHERE size(found) > 0
RETURN n.key AS key, found[0] AS work
