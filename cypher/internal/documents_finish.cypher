UNWIND $keys AS key
MATCH (n:Graphwsd {key: key}) USING INDEX SEEK n:Graphwsd(key)
REMOVE n.state
