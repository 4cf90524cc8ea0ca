UNWIND $keys AS key
MATCH (k:Graphwsd {key: key}) USING INDEX SEEK k:Graphwsd(key)
SET k.size = COUNT { (k)<-[:IN_CLUSTER {graphwsd: true}]-() }
