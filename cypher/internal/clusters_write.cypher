// $rows: {key, properties, matches: [[sense key, score]]}. A match that a user has added to stays, without a score.
UNWIND $rows AS row
MERGE (k:Graphwsd {key: row.key})
SET k:Cluster, k += row.properties
WITH k, row
CALL (k) {
  MATCH (k)-[m:MATCHES {graphwsd: true}]->()
  REMOVE m.score
  WITH m WHERE keys(m) = ['graphwsd']
  DELETE m
}
UNWIND row.matches AS match
MATCH (s:Graphwsd {key: match[0]}) USING INDEX SEEK s:Graphwsd(key)
MERGE (k)-[m:MATCHES {graphwsd: true}]->(s)
SET m.score = match[1]
