// $rows: [old key, new key]. A node that has the new key is deleted.
UNWIND $rows AS row
MATCH (n:Graphwsd {key: row[0]}) USING INDEX SEEK n:Graphwsd(key)
OPTIONAL MATCH (displaced:Graphwsd {key: row[1]}) USING INDEX SEEK displaced:Graphwsd(key)
WITH collect([n, displaced, row[1]]) AS moves
UNWIND moves AS move
WITH move[0] AS n, move[1] AS displaced, move[2] AS key
DETACH DELETE displaced
SET n.key = key
