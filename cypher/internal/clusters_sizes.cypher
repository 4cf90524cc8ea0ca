UNWIND $keys AS key
MATCH (k:Graphwsd {key: key}) USING INDEX SEEK k:Graphwsd(key)
RETURN collect([key, COUNT { (k)<-[:IN_CLUSTER {graphwsd: true}]-() }]) AS rows
