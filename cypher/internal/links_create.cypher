// $rows: [source key, target key, properties]
// Without the hints, the statistics of a nearly empty database lead to a plan that scans.
UNWIND $rows AS row
MATCH (a:Graphwsd {key: row[0]}) USING INDEX SEEK a:Graphwsd(key)
MATCH (b:Graphwsd {key: row[1]}) USING INDEX SEEK b:Graphwsd(key)
CREATE (a)-[r:$($type) {graphwsd: true}]->(b)
SET r += row[2]
RETURN count(*) AS written
