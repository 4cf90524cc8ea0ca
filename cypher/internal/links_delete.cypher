// $rows: [source key, target key]
UNWIND $rows AS row
MATCH (a:Graphwsd {key: row[0]}) USING INDEX SEEK a:Graphwsd(key)
MATCH (b:Graphwsd {key: row[1]}) USING INDEX SEEK b:Graphwsd(key)
MATCH (a)-[r {graphwsd: true}]->(b) WHERE type(r) = $type
DELETE r
