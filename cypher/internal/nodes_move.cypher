// $rows: [old key, new key]. A node that has the new key is deleted, after handing over what it has from another
// command: a sentence's position, or all that `load corpus` gave a context.
UNWIND $rows AS row
MATCH (n:Graphwsd {key: row[0]}) USING INDEX SEEK n:Graphwsd(key)
OPTIONAL MATCH (displaced:Graphwsd {key: row[1]}) USING INDEX SEEK displaced:Graphwsd(key)
WITH collect([n, displaced, row[1]]) AS moves
UNWIND moves AS move
WITH move[0] AS n, move[1] AS displaced, move[2] AS key
CALL (n, displaced) {
  WITH * WHERE displaced.graphwsd_loaded AND n.graphwsd_loaded IS NULL
  SET n += displaced {.id, .lemma, .pos, .stop, .row, .graphwsd_loaded}
  WITH n, displaced
  MATCH (displaced)-[old:CONTAINS {graphwsd: true}]->(word)
  MERGE (n)-[new:CONTAINS {graphwsd: true}]->(word)
  SET new.count = old.count
}
SET n.position = coalesce(n.position, displaced.position)
DETACH DELETE displaced
SET n.key = key
