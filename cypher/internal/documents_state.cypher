UNWIND $keys AS key
MATCH (n:Graphwsd {key: key}) USING INDEX SEEK n:Graphwsd(key)
SET n.state = $state
