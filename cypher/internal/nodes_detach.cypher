UNWIND $keys AS key
MATCH (n:Graphwsd {key: key}) USING INDEX SEEK n:Graphwsd(key)
MATCH (n)-[r]-()
WITH DISTINCT r LIMIT $limit
DELETE r
RETURN count(*) AS deleted
