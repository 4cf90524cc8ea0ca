// For each document: the keys of its first $size sentences in key order, how many it has, and whether they were tagged.
UNWIND $keys AS key
MATCH (d:Graphwsd {key: key}) USING INDEX SEEK d:Graphwsd(key)
CALL (d) {
  MATCH (d)-[:HAS {graphwsd: true}]->(s)
  WITH s ORDER BY s.key
  RETURN collect(s.key)[..$size] AS sample, count(*) AS count, count(s.position) > 0 AS tagged
}
RETURN collect([key, sample, count, tagged]) AS rows
